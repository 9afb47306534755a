"""Who may use the server: this machine's own browser or, with a token, whoever has the link."""

import ipaddress
import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def _refusal(scope: Scope, token: str | None) -> str | None:
    """Why the request is refused, or None.

    Another site's page is refused by its Origin header. In case that site's name points to this
    machine (DNS rebinding), the Host header must also be a loopback name. With a token, which
    begins every path, any Host will do, as no other site knows the token.
    """
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if token:
        prefix = f"/{token}/".encode()
        if not secrets.compare_digest(scope["path"].encode()[: len(prefix)], prefix):
            return "this needs the link that tilefall play printed when it last started"
    is_own_host = token or _LOOPBACK.fullmatch(host)
    is_own_origin = headers.get("origin") in (None, f"http://{host}")
    if is_own_host and is_own_origin:
        return None
    return "this server answers only its own page"


def guarded(app: ASGIApp, token: str | None, added: dict[str, str]) -> ASGIApp:
    """`app` for those who may use it, with the `added` headers on every answer."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        refusal = _refusal(scope, token)
        answer = app
        if token and secrets.compare_digest(scope["path"].encode(), f"/{token}".encode()):
            answer = RedirectResponse(f"/{token}/")
        elif refusal and scope["method"] == "GET":  # a person reads this one
            answer = PlainTextResponse(f"{refusal.capitalize()}.", 403)
        elif refusal:
            answer = JSONResponse({"error": refusal}, 403)
        elif token:
            scope = dict(scope, root_path=f"/{token}")
        await answer(scope, receive, send_with_headers)

    return guard


def reachable(address: str) -> list[str]:
    """How a link names the address that the server listens on, likeliest first.

    The address for "everywhere" stands for each of this machine's own.
    """
    listening = ipaddress.ip_address(address)
    if not listening.is_unspecified:
        return [f"[{address}]" if listening.version == 6 else address]
    import ifaddr

    # An IPv4 address comes as a string, and an IPv6 address as a tuple that starts with one.
    own = (
        ip.ip if isinstance(ip.ip, str) else ip.ip[0]
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    )
    found = [ip for ip in map(ipaddress.ip_address, own) if ip.version == listening.version]
    outward = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)] or found
    # Home networks are mostly 192.168.x.x, while containers and tunnels take other private ranges.
    outward.sort(key=lambda ip: not str(ip).startswith("192.168."))
    return [name for ip in outward for name in reachable(str(ip))]

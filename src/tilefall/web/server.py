"""The server of `tilefall play`: the page's files, and its actions under `api/`.

`access.py` decides who may use it. A request has a limited size, and a search stops as soon as
the page no longer waits for it.
"""

import asyncio
import contextlib
import errno
import json
import mimetypes
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tilefall.core.board import Board
from tilefall.errors import InputError, TilefallError
from tilefall.web import access
from tilefall.web.actions import QUICK, SLOW
from tilefall.web.boards import opening
from tilefall.web.requests import Json

USUAL_PORT = 8339  # a browser keeps saved games by port, so the same one is tried first
MAX_REQUEST_BYTES = 12 << 20  # enough for the pixels of a picture
_WHY_SLOW = "The first search has to compile the solver."
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'self'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


def _json(content: Json, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")


async def _read_json(request: Request) -> Json:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, f"the page takes at most {MAX_REQUEST_BYTES >> 20} MB at once")
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None


class _Searches:
    """Runs one search at a time beside the event loop, and stops it when nobody waits for it."""

    def __init__(self, closing: Callable[[], bool]) -> None:
        self.closing = closing
        self.one_at_a_time = threading.Lock()

    async def run(self, request: Request, search: Callable[[threading.Event], Json]) -> Json:
        stop = threading.Event()
        answer: Future[Json] = Future()

        def work() -> None:
            with self.one_at_a_time:
                try:
                    answer.set_result({} if stop.is_set() else search(stop))
                except Exception as error:
                    answer.set_exception(error)

        # A daemon, since compiling cannot be stopped and must not hold up Ctrl-C.
        threading.Thread(target=work, daemon=True).start()
        try:
            while not answer.done():
                if self.closing() or await request.is_disconnected():
                    raise HTTPException(503, "the search was stopped")
                await asyncio.sleep(0.02)
            return answer.result()
        finally:
            stop.set()


def create_app(
    boards: list[Board], closing: Callable[[], bool] = lambda: False, token: str | None = None
) -> ASGIApp:
    """The page and its API. `boards` are those named on the command line."""
    fixed_answers = {"opening": opening(boards, _WHY_SLOW), "ping": {}}
    # A new game must not wait for a search about the old one, which may still be compiling.
    solving = _Searches(closing)
    new_boards = _Searches(closing)

    async def api(request: Request) -> Response:
        name = request.path_params["action"]
        try:
            data = await _read_json(request)
            if name in fixed_answers:
                return _json(fixed_answers[name])
            if name in QUICK:
                return _json(await run_in_threadpool(QUICK[name], data))
            if name in SLOW:
                searches = solving if name in ("advice", "review", "analysis") else new_boards
                return _json(await searches.run(request, lambda stop: SLOW[name](data, stop)))
            raise HTTPException(404, "no such action")
        except HTTPException as error:
            return _json({"error": error.detail}, error.status_code)
        except (TilefallError, ClientDisconnect) as error:
            return _json({"error": str(error)}, 400)

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain
    page = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    routes = [Route("/api/{action}", api, methods=["POST"]), Mount("/", page)]
    return access.guarded(Starlette(routes=routes), token, _HEADERS)


def listen(port: int | None, host: str = "127.0.0.1") -> socket.socket:
    """Without a `port`, the usual one or else any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:
        causes = {errno.EADDRINUSE: "it is in use", errno.EACCES: "it needs permission"}
        cause = causes.get(getattr(error, "errno", 0))
        if not cause:
            raise InputError(
                f"cannot listen on {host!r}: it is no address of this machine"
            ) from None
        if port is None:
            return listen(0, host)
        raise InputError(f"cannot listen on port {port}: {cause}") from None
    # Connections inherit this. Without it every small answer waits 40 ms for an acknowledgment.
    with contextlib.suppress(OSError):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    boards: list[Board], host: str | None, port: int | None, ready: Callable[[list[str]], None]
) -> None:
    """Serve until interrupted. `ready` gets the page's links once it takes connections.

    With a `host`, the links carry a token that every request needs.
    """
    token = None if host is None else access.new_token()
    app = create_app(boards, lambda: server.should_exit, token)
    config = uvicorn.Config(
        app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=2
    )
    server: uvicorn.Server = uvicorn.Server(config)
    with listen(port, host or "127.0.0.1") as listener:
        address, port, *_ = listener.getsockname()
        path = f"{token}/" if token else ""
        ready([f"http://{name}:{port}/{path}" for name in access.reachable(address)])
        server.run([listener])

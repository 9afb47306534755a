"""The built site, and a plain file host for it."""

import contextlib
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.helpers.page_steps import LEVELS, give_up
from tests.helpers.paths import ROOT

BUILD = [sys.executable, ROOT / "site/build.py"]


class Host(SimpleHTTPRequestHandler):
    def send_head(self):
        if any(part in self.path for part in self.server.broken):
            return self.send_error(503)
        if self.server.redirects_index and self.path.endswith("/index.html"):
            self.send_response(308)
            self.send_header("Location", self.path.removesuffix("index.html"))
            return self.end_headers()
        return super().send_head()

    def guess_type(self, path):
        if str(path).endswith(self.server.unknown_endings):
            return "application/octet-stream"
        return super().guess_type(path)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosting(folder):
    """A file host with these faults to turn on:

    broken           it fails every path that has one of these parts
    redirects_index  it redirects index.html to its folder, as Cloudflare Pages does
    unknown_endings  it has no type for these, as nginx has none for .mjs
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        server.broken = []
        server.redirects_index = False
        server.unknown_endings = ()
        server.handle_error = lambda *_: None  # browsers hang up freely
        server.address = f"http://127.0.0.1:{server.server_port}/some/path/"
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with the site under some/path."""
    if not (shutil.which("npm") and shutil.which("wasm-ld")):
        give_up("the site needs npm and wasm-ld")
    folder = tmp_path_factory.mktemp("host")
    (folder / "levels.txt").write_text(LEVELS)
    options = "--levels", folder / "levels.txt", "--output", folder / "some/path"
    subprocess.run([*BUILD, *options], check=True)
    return folder


@pytest.fixture
def host(built):
    with hosting(built) as server:
        yield server

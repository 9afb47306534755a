"""Builds the page that needs no server: `python site/build.py [--levels FILE] [--output DIR]`.

All but the first page goes into a folder named by its digest. So a browser can never mix the files
of two versions, whatever the host says about caching.
"""

import argparse
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import kernels
import runtime

import tilefall
from tilefall.native import cache
from tilefall.render.raster import board_image
from tilefall.web.boards import opening

HERE = Path(__file__).resolve().parent
PACKAGE = Path(tilefall.__file__).parent
BUILD = HERE.parent / "build"
_TOOLS = {"npm": "Node.js 18 or later, with npm", "wasm-ld": "LLVM's linker, the package lld"}
_NOT_FOR_THE_PAGE = "__pycache__", "static", "cli", "contest", "env", "engine"
# By their names in the site. Some hosts have no type for .mjs, and a browser then runs no script.
_PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob:">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="icon.png">
"""  # noqa: E501
_ABOUT = '<p>All runs on this device, and nothing is sent. <a href="licenses.txt">Licenses</a></p>'


def _kernels() -> Path:
    """Kept from one build to the next, as they take minutes."""
    digest = hashlib.sha256(cache.version() + (HERE / "kernels.py").read_bytes()).hexdigest()[:12]
    folder = BUILD / f"kernels-{digest}"
    if not folder.is_dir():
        print("Compiling the kernels, which takes some minutes.", file=sys.stderr)
        for old in BUILD.glob("kernels-*"):
            shutil.rmtree(old)
        unfinished = BUILD / "kernels-unfinished"
        unfinished.mkdir()
        kernels.build(unfinished)
        unfinished.rename(folder)
    return folder


def _files(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _pack(folder: Path) -> bytes:
    """A line of JSON with each file's name and size, and then their contents. See worker.js."""
    files = _files(folder)
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def _python(downloads: Path) -> dict[str, bytes]:
    """Pyodide, a pack with all that playing needs, and another with what searching adds."""
    pyodide = runtime.node_package(runtime.PYODIDE, downloads)
    with TemporaryDirectory() as name:
        stage = Path(name)
        rules = stage / "rules"
        solver = stage / "solver"
        runtime.unpack(runtime.FOR_RULES, downloads, rules)
        runtime.unpack(runtime.FOR_SOLVER, downloads, solver)
        shutil.copytree(
            PACKAGE, rules / "tilefall", ignore=shutil.ignore_patterns(*_NOT_FOR_THE_PAGE)
        )
        shutil.copytree(_kernels(), solver / "tilefall/native/kernels")
        subprocess.run(["node", HERE / "precompile.mjs", pyodide, stage], check=True)
        return {ours: (pyodide / its).read_bytes() for ours, its in _PYODIDE_FILES.items()} | {
            "pyodide-lock.json": _lock(pyodide),
            "python_stdlib.zip": (stage / "python_stdlib.zip").read_bytes(),
            "rules.pack": _pack(rules),
            "solver.pack": _pack(solver),
        }


def _lock(pyodide: Path) -> bytes:
    """Without the packages that Pyodide could fetch."""
    facts = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return json.dumps(facts | {"packages": {}}).encode()


def _licenses(downloads: Path) -> str:
    texts = {"tilefall": (HERE.parent / "LICENSE").read_text()} | runtime.licenses(downloads)
    byte_order_mark = "\ufeff"  # tells a browser the encoding, which a host may not
    return byte_order_mark + "".join(
        f"{'=' * 72}\n{what}\n\n{text}\n\n" for what, text in texts.items()
    )


def _first_page(html: str, version: str) -> bytes:
    """The page, with its files in the version's folder and with the site's additions."""
    html = re.sub(r'(href|src)="(?!#)', rf'\1="{version}/', html)
    html = html.replace("<title>", f"{_HEAD}<title>")
    return html.replace("<!-- about -->", _ABOUT).encode()


def _icon() -> bytes:
    board = board_image(tilefall.parse("y..\nrb.\nrbg"))
    without_margin = board.crop((21, 21, board.width - 21, board.height - 21))
    file = io.BytesIO()
    without_margin.resize((512, 512)).save(file, "PNG")
    return file.getvalue()


def _site(versioned: dict[str, bytes], downloads: Path) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    worker = (HERE / "offline.js").read_text()
    version = hashlib.sha256(repr([worker, *versioned.items()]).encode()).hexdigest()[:12]
    page = _first_page(versioned["index.html"].decode(), version)
    kept_offline = {f"{version}/{name}": content for name, content in versioned.items()} | {
        f"{version}/index.html": page,  # the copy that goes with this version
        "manifest.webmanifest": (HERE / "manifest.webmanifest").read_bytes(),
        "licenses.txt": _licenses(downloads).encode(),
        "icon.png": _icon(),
    }
    listing = json.dumps({"version": version, "files": list(kept_offline)})
    worker = worker.replace('JSON.parse("{}")', listing)
    return kept_offline | {"index.html": page, "offline.js": worker.encode()}


def _versioned_files(levels: str | None, downloads: Path) -> dict[str, bytes]:
    """The page's files with those of `page/` over them, and Python."""
    menu = opening(tilefall.load_all(levels) if levels else [], why_slow="")
    page = _files(PACKAGE / "web/static") | _files(HERE / "page")
    python = _python(downloads)
    sizes = {name: len(content) for name, content in python.items()}
    built = f"export const [opening, sizes] = {json.dumps([menu, sizes])};\n"
    files = {name: content for name, content in page.items() if not name.endswith(".d.ts")}
    files |= {f"python/{name}": content for name, content in python.items()}
    return files | {"backend/built.js": built.encode()}


def build(output: Path, levels: str | None = None) -> None:
    missing = [what for tool, what in _TOOLS.items() if not shutil.which(tool)]
    if missing:
        raise tilefall.TilefallError(f"the site needs {' and '.join(missing)}")
    if output.exists() and not (output / "offline.js").is_file() and any(output.iterdir()):
        raise tilefall.InputError("this folder holds other files than a site", str(output))
    downloads = BUILD / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    files = _site(_versioned_files(levels, downloads), downloads)
    shutil.rmtree(output, ignore_errors=True)
    for name, content in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the page that needs no server.")
    parser.add_argument("--levels", metavar="FILE", help="boards that the page opens with")
    parser.add_argument("--output", metavar="DIR", type=Path, default=BUILD / "site")
    options = parser.parse_args()
    try:
        build(options.output, options.levels)
    except (tilefall.TilefallError, subprocess.CalledProcessError) as error:
        parser.exit(2, f"error: {error}\n")
    print(f"The site is in {options.output}. To try it: python3 -m http.server -d {options.output}")

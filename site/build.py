"""Builds the page that needs no server: `python site/build.py [--levels FILE] [--output DIR]`.

The scripts, styles and Python go into a folder that is named by their hash. So a browser can never
mix the files of two versions, whatever the host says about caching.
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
# Each file's name in the site, and in Pyodide's package. The scripts are renamed because some hosts
# have no type for .mjs, and a browser then refuses to run them.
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


def _short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _kernels() -> Path:
    """The folder of compiled kernels. It is kept for the next build, as they take minutes."""
    sources = cache.version() + (HERE / "kernels.py").read_bytes()
    folder = BUILD / f"kernels-{_short_hash(sources)}"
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
    with TemporaryDirectory() as temporary:
        stage = Path(temporary)
        rules = stage / "rules"
        solver = stage / "solver"
        runtime.unpack(runtime.FOR_RULES, downloads, rules)
        runtime.unpack(runtime.FOR_SOLVER, downloads, solver)
        shutil.copytree(
            PACKAGE, rules / "tilefall", ignore=shutil.ignore_patterns(*_NOT_FOR_THE_PAGE)
        )
        shutil.copytree(_kernels(), solver / "tilefall/native/kernels")
        subprocess.run(["node", HERE / "precompile.mjs", pyodide, stage], check=True)
        copied = {name: (pyodide / source).read_bytes() for name, source in _PYODIDE_FILES.items()}
        return copied | {
            "pyodide-lock.json": _lock_file(pyodide),
            "python_stdlib.zip": (stage / "python_stdlib.zip").read_bytes(),
            "rules.pack": _pack(rules),
            "solver.pack": _pack(solver),
        }


def _lock_file(pyodide: Path) -> bytes:
    """Pyodide's lock file, without the list of packages that it could fetch."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return json.dumps(lock | {"packages": {}}).encode()


def _licenses(downloads: Path) -> str:
    texts = {"tilefall": (HERE.parent / "LICENSE").read_text()} | runtime.licenses(downloads)
    byte_order_mark = "\ufeff"  # tells a browser the encoding, which a host may not
    sections = [f"{'=' * 72}\n{what}\n\n{text}\n\n" for what, text in texts.items()]
    return byte_order_mark + "".join(sections)


def _index_page(html: str, version: str) -> bytes:
    """The page, with its files in the version's folder and with the site's additions."""
    html = re.sub(r'(href|src)="(?!#)', rf'\1="{version}/', html)
    html = html.replace("<title>", f"{_HEAD}<title>")
    return html.replace("<!-- about -->", _ABOUT).encode()


def _icon() -> bytes:
    board = board_image(tilefall.parse("y..\nrb.\nrbg"))
    margin = 21  # pixels around the board, which an icon has no room for
    without_margin = board.crop((margin, margin, board.width - margin, board.height - margin))
    file = io.BytesIO()
    without_margin.resize((512, 512)).save(file, "PNG")
    return file.getvalue()


def _site(versioned: dict[str, bytes], downloads: Path) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    worker = (HERE / "offline.js").read_text()
    version = _short_hash(repr([worker, *versioned.items()]).encode())
    page = _index_page(versioned["index.html"].decode(), version)
    kept_offline = {f"{version}/{name}": content for name, content in versioned.items()}
    kept_offline |= {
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
    is_older_site = (output / "offline.js").is_file()
    if output.exists() and any(output.iterdir()) and not is_older_site:
        raise tilefall.InputError("this folder holds other files than a site", str(output))
    downloads = BUILD / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    files = _site(_versioned_files(levels, downloads), downloads)
    shutil.rmtree(output, ignore_errors=True)
    for name, content in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the page that needs no server.")
    parser.add_argument("--levels", metavar="FILE", help="boards that the page opens with")
    parser.add_argument("--output", metavar="DIR", type=Path, default=BUILD / "site")
    options = parser.parse_args()
    try:
        build(options.output, options.levels)
    except (tilefall.TilefallError, subprocess.CalledProcessError) as error:
        parser.exit(2, f"error: {error}\n")
    print(f"The site is in {options.output}. To try it: python3 -m http.server -d {options.output}")


if __name__ == "__main__":
    main()

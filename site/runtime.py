"""What the site bundles: Pyodide and a few Python packages, with their licenses."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

PYODIDE = "pyodide@314.0.8"
_LICENSE_TEXTS = "spdx-license-list@6.10.0"
_PLATFORM = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"
FOR_RULES = (
    "pydantic==2.14.4",
    "pydantic_core==2.50.5",
    "annotated_types==0.8.0",
    "typing_extensions==4.16.0",
    "typing_inspection==0.4.5",
)
FOR_SOLVER = ("numpy==2.6.0",)
# The files of a wheel that the page never needs.
_UNUSED = re.compile(
    r"\.dist-info/|/tests?/|\.(pyi|pxd|h|a|c|typed)$|_tests\.|/_simd\.|^pydantic/(v1/|mypy)"
    r"|^numpy/(f2py|distutils|testing|_pyinstaller|random/_examples|_core/(include|lib))/"
)
# What Pyodide is built from, by the SPDX name of each license. Its package holds no license texts.
_IN_PYODIDE = {
    "MPL-2.0": "Pyodide, whose source is at https://github.com/pyodide/pyodide",
    "Python-2.0": "CPython, copyright the Python Software Foundation",
    "MIT": "Emscripten, musl, libffi, Expat, hiwire and HACL*, each copyright its authors",
    "Zlib": "zlib, copyright Jean-loup Gailly and Mark Adler",
    "bzip2-1.0.6": "bzip2",
    "BSD-2-Clause": "libmpdec, copyright Stefan Krah",
    "BSD-3-Clause": "Zstandard, copyright Meta Platforms",
}


def node_package(name: str, downloads: Path) -> Path:
    """The folder of an npm package, which is downloaded the first time."""
    folder = downloads / name
    if not folder.is_dir():
        command = [shutil.which("npm") or "npm", "pack", "--silent", name]
        packed = subprocess.check_output(command, cwd=downloads, text=True).strip()
        with tarfile.open(downloads / packed) as archive:
            archive.extractall(downloads, filter="data")
        (downloads / "package").rename(folder)
    return folder


def _wheel(pin: str, downloads: Path) -> ZipFile:
    """The wheel for a pin such as "numpy==2.6.0", which is downloaded the first time."""
    pattern = f"{pin.replace('==', '-')}-*.whl"
    if not any(downloads.glob(pattern)):
        options = "--quiet", "--no-deps", "--only-binary", ":all:", *_PLATFORM, "--dest", downloads
        subprocess.run([sys.executable, "-m", "pip", "download", *options, pin], check=True)
    return ZipFile(next(downloads.glob(pattern)))


def unpack(pins: tuple[str, ...], downloads: Path, folder: Path) -> None:
    """Put the files that the page needs from these wheels into `folder`."""
    for pin in pins:
        with _wheel(pin, downloads) as wheel:
            needed = [name for name in wheel.namelist() if not _UNUSED.search(name)]
            wheel.extractall(folder, needed)


def licenses(downloads: Path) -> dict[str, str]:
    """The text of each license, by what it is for."""
    texts = node_package(_LICENSE_TEXTS, downloads) / "licenses"
    found = {}
    for name, what in _IN_PYODIDE.items():
        found[what] = json.loads((texts / f"{name}.json").read_bytes())["licenseText"]
    for pin in FOR_RULES + FOR_SOLVER:
        with _wheel(pin, downloads) as wheel:
            for name in wheel.namelist():
                if re.search(r"dist-info/licenses/.*\w$", name):
                    found[name] = wheel.read(name).decode()
    return found

"""Turns Python source into bytecode, which spares each visit some seconds. It runs under Pyodide.

The packages in /stage are compiled in place. Of the standard library, the modules that the page
loads are compiled too. The others stay as source, which is smaller, or go if the page can never
need them.
"""

import importlib.util
import marshal
import re
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

_NEVER_USED = re.compile(
    r"(_pyrepl|unittest|xmlrpc|multiprocessing|wsgiref|dbm|email|xml|http|sqlite3|asyncio|logging)/"
    r"|(pydoc|pdb|doctest|pickletools|imaplib|optparse|mailbox|smtplib|ftplib|tarfile|_pyio)\.py"
    r"|encodings/(?!__init__|aliases|ascii|latin_1|utf_|cp437|idna|unicode_escape)"
)


def bytecode(source: bytes, name: str, keeps_docstrings: bool) -> bytes:
    """A .pyc file. The twelve zeros are its flags, and a date and size that nobody checks."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


for path in list(Path("/stage").rglob("*.py")):
    name = "/".join(path.parts[3:])  # without /stage/rules or /stage/solver
    compiled = bytecode(path.read_bytes(), name, keeps_docstrings="tilefall" in name)
    path.with_suffix(".pyc").write_bytes(compiled)
    path.unlink()

# Start the page's Python, to see which modules it loads.
sys.path += "/stage/rules", "/stage/solver"
importlib.import_module("tilefall.web.worker").prepared(for_searching=True)

library = next(entry for entry in sys.path if entry.endswith(".zip"))
loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
with ZipFile(library) as old, ZipFile("/stage/python_stdlib.zip", "w") as new:
    for entry in old.infolist():
        content = old.read(entry)
        if f"{library}/{entry.filename}" in loaded:
            content = bytecode(
                content, entry.filename, keeps_docstrings="pyodide" in entry.filename
            )
            entry.filename += "c"
        elif _NEVER_USED.match(entry.filename):
            continue
        new.writestr(entry, content, ZIP_DEFLATED, 9)

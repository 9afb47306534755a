"""Saying why a contestant's program cannot be started or has crashed, for the user's system."""

import os
import re
import shlex
import signal
from pathlib import Path

from tilefall.errors import InputError

ON_WINDOWS = os.name == "nt"

# By a source file's suffix: how to compile it, and what to run then.
_RECIPES = {
    **dict.fromkeys([".cpp", ".cc", ".cxx"], ("g++ -O2 -o {program} {source}", "{program}")),
    ".c": ("gcc -O2 -o {program} {source}", "{program}"),
    ".pas": ("fpc -O2 {source}", "{program}"),
    ".rs": ("rustc -O -o {program} {source}", "{program}"),
    ".go": ("go build -o {program} {source}", "{program}"),
    ".java": ("javac {source}", "java -cp {folder} {name}"),
    ".py": ("", "{python} {source}"),
}

_NO_DLL = "a DLL is missing or does not fit; add your compiler's bin folder to PATH, or use -static"
_WINDOWS_CRASHES = {
    0xC0000005: "access violation, as from an index out of range or a bad pointer",
    0xC00000FD: "stack overflow, as from endless recursion or a large local array",
    0xC0000094: "division by zero",
    0xC0000095: "integer overflow in a division",
    0xC000001D: "illegal instruction, as from a function that lacks its return",
    0xC0000374: "heap corruption, as from writing past the end of a vector",
    0xC0000409: "aborted, as from an uncaught exception or writing past a local array",
    0xC0000135: _NO_DLL,
    0xC0000139: _NO_DLL,
    0xC000007B: _NO_DLL,
}


def crash_cause(status: int, windows: bool = ON_WINDOWS) -> str:
    """What a process's return code means."""
    if status < 0:
        return f"signal {-status} ({signal.strsignal(-status)})"
    if status in _WINDOWS_CRASHES:
        return f"{_WINDOWS_CRASHES[status]} (0x{status:X})"
    if status >= 0x10000000:  # another of Windows's codes, which are known by their hex form
        return f"exit status 0x{status:X}"
    if windows and status == 3:
        return "exit status 3, as after a failed assert or an uncaught exception"
    return f"exit status {status}"


def exists(word: str) -> bool:
    """Whether a word of a command is a path. `Path.exists` raises an error for a very long one."""
    return os.access(word, os.F_OK)


def _quoted(word: str, windows: bool) -> str:
    """`word`, safe to paste into a shell."""
    if not windows:
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:\\-]+", word):
        return word
    # For cmd.exe, quotes keep all but `%` as it is, and no file's name holds a quote.
    return '"' + word.replace("%", '"^%"') + '"'


def _how_to_run_source(name: str, windows: bool) -> str:
    path = Path(name)
    program = f"{path.parent}{os.sep}{path.stem}"
    words = {
        "source": name,
        "program": f"{program}.exe" if windows else program,
        "folder": str(path.parent),
        "name": path.stem,
        "python": "python" if windows else "python3",
    }
    quoted = {key: _quoted(word, windows) for key, word in words.items()}
    build, start = (line.format_map(quoted) for line in _RECIPES[path.suffix.lower()])
    advice = f"end the command with `-- {start}`"
    return f"compile it with `{build}`, then {advice}" if build else advice


def cannot_start(name: str, error: OSError, windows: bool = ON_WINDOWS) -> InputError:
    """The error for a command whose first word is `name`, with the cure if we can tell it."""
    path = Path(name)
    cause = f"cannot run it: {error.strerror}"
    if not exists(name):
        return InputError(cause, name)
    if path.suffix.lower() in _RECIPES:
        cause = f"this is source code; {_how_to_run_source(name, windows)}"
    elif path.is_file() and name == path.name and not windows:
        cause += "; write ./ before its name"
    elif not os.access(name, os.X_OK):
        cause += "; if it is a program, allow that with chmod +x"
    return InputError(cause, name)

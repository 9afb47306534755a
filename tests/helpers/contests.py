"""Contestants' programs, and what a contest's input must keep to."""

import os
import shutil
import sys

import pytest

from tests.helpers.paths import CONTESTANTS
from tilefall.contest.running import STDIN_STDOUT, Limits, run
from tilefall.mayan.rules import runs

PYTHON = [sys.executable, "-S"]


def contestant(problem, *mistake):
    return [*PYTHON, str(CONTESTANTS / f"{problem}.py"), *mistake]


def cpp_source(problem, *mistakes):
    """A C++ program in one file, as a student hands it in."""
    header = (CONTESTANTS / "mistakes.h").read_text()
    source = (CONTESTANTS / f"{problem}.cpp").read_text().replace('#include "mistakes.h"', header)
    return f'#define MISTAKES "{" ".join(mistakes)}"\n{source}'


def ran(command, text, seconds=60, files=STDIN_STDOUT):
    return run(command, text, Limits(seconds), files)


def require_tools(*names):
    if not all(map(shutil.which, names)):
        missing = pytest.fail if os.environ.get("TILEFALL_REQUIRE_TOOLS") else pytest.skip
        missing(f"this needs {' and '.join(names)}; see .ci/run")


def is_contest_input(board):
    colors_fit = set(board.colors) == {str(k + 1) for k in range(min(len(board.colors), 10))}
    return 1 <= board.moves <= 5 and colors_fit and not board.cleared and not runs(board.columns)

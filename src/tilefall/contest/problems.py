"""The contest problems. Each is a folder with three modules, which have the same names in all.

judge.py
    judge(lines, source, trace)    the contest's output, in pieces
cases.py
    cases(random)                  endless inputs, aimed at known mistakes, small ones first
    text(case)                     the contest's input
    read(lines, source)            the cases in a user's file
    summary(case)                  its size, in words
    hardness(case)                 a key that sorts cases from easy to hard, made of counts
    LESSONS                        what a program has to get right, each with a test for it
    DISPUTED                       the lessons on which accepted programs differ, each explained
    AIMS                           the cases of a test set, the most needed first
faults.py
    smaller(case)                  valid inputs that are simpler, boldest first
    explain(case, ours, theirs)    what is wrong with an output, and the boards where it parts
    disputes(case, theirs)         the disputed points that can account for a wrong output

Beside them lie the statement, an input validator and an accepted solution, for a judge's package.
"""

import importlib
from types import ModuleType
from typing import Literal

from tilefall.errors import InputError
from tilefall.formats.text import numbered, quoted

# Each problem's other names, in lower case and without spaces.
PROBLEMS = {
    "uva339": ("339", "samegamesimulation"),
    "uva758": ("758", "poj1027", "1027", "thesamegame"),
    "mayan": ("p1312", "1312", "luogup1312", "noip2011", "noip2011mayan", "mayan游戏"),
}
TIME_LIMIT_SECONDS, MEMORY_LIMIT_MB = (
    3,
    128,
)  # Mayan's limits. UVa has the same time, and states no memory limit.


def problem_named(name: str) -> str:
    plain = "".join(filter(str.isalnum, name.lower()))
    for problem, others in PROBLEMS.items():
        if plain == problem or plain in others:
            return problem
    known = "uva339, uva758 (POJ1027) and mayan (P1312)"
    raise InputError(f"unknown problem {quoted(name)}; choose from {known}")


def problem_module(problem: str, name: Literal["judge", "cases", "faults"]) -> ModuleType:
    """Imported on first use, so that a judge starts at once."""
    return importlib.import_module(f"tilefall.contest.{problem}.{name}")


def answer(problem: str, text: str) -> str:
    """The contest's whole output for an input at hand."""
    return "".join(problem_module(problem, "judge").judge(numbered(text), None, None))

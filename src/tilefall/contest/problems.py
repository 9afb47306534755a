"""The list of contest problems, and what each one's folder provides.

A *case* is one contest input, as a Python value. Every folder has these five modules:

judge.py: the right answer
    judge(lines, source, trace)    the contest's output, in pieces
cases.py: inputs
    text(case)                     the contest's input
    read(lines, source)            the cases in a user's file
    summary(case)                  its size, in words
    size(case)                     a key that sorts cases by how much there is to read
    hardness(case)                 a key that sorts cases from easy to hard
    is_quick(case)                 whether every model answers it at once
    cases(random)                  endless cases for a stress test
    controls(random)               some of all kinds, which a slow program also finishes
    TEST_PLAN                      an entry for each test of a test set, the most needed first
model.py: a contestant's program, with a switch for each thing to get wrong
    Program(**switches).predict(case)
mistakes.py: the usual mistakes
    MISTAKES                       each with its name, and the switches that make it
    HABITS                         switches that change nothing in a right program
failures.py: what to do when a program gets a case wrong
    smaller(case)                  simpler valid cases, the largest cuts first
    explain(case, ours, theirs)    what is wrong with an output, and then boards that show it

`ours` is the lines of the right output, and `theirs` those of the program's. Beside the modules
lie the statement, an input validator and an accepted solution, for an online judge's package.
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

# These are Mayan's limits. UVa has the same time, and states no memory limit.
TIME_LIMIT_SECONDS = 3
MEMORY_LIMIT_MB = 128


def problem_named(name: str) -> str:
    """The key of PROBLEMS that a user means by `name`, such as "POJ 1027"."""
    normalized = "".join(filter(str.isalnum, name.lower()))
    for problem, other_names in PROBLEMS.items():
        if normalized == problem or normalized in other_names:
            return problem
    known = "uva339, uva758 (POJ1027) and mayan (P1312)"
    raise InputError(f"unknown problem {quoted(name)}; choose from {known}")


def problem_module(
    problem: str, name: Literal["judge", "cases", "model", "mistakes", "failures"]
) -> ModuleType:
    """Imported on first use, so that `tilefall judge` loads only what it needs."""
    return importlib.import_module(f"tilefall.contest.{problem}.{name}")


def expected_output(problem: str, text: str) -> str:
    """The contest's whole output for the input `text`."""
    return "".join(problem_module(problem, "judge").judge(numbered(text), None, None))

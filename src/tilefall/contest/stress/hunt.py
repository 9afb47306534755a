"""The loop: run cases until one fails, shrink it, and report."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from time import monotonic
from typing import Any

from tilefall.contest.judges import JUDGES
from tilefall.contest.stress import mayan, uva339, uva758
from tilefall.contest.stress.program import Run, run
from tilefall.formats.text import split_lines

PROBLEMS = {"mayan": mayan, "uva339": uva339, "uva758": uva758}
SHRINK_SECONDS = 15
SHOWN_LINES = 60


@dataclass(frozen=True)
class Failure:
    case: Any
    input: str
    expected: str
    run: Run


def as_judged(output: str) -> list[str]:
    """The lines of `output` without trailing whitespace, which judges ignore."""
    return [line.rstrip() for line in output.rstrip().split("\n")]


def _excerpt(text: str) -> str:
    lines = [line[:200] for line in as_judged(text)]
    shown = lines[:SHOWN_LINES] + ["..."] * (len(lines) > SHOWN_LINES)
    return "\n".join(shown) or "(nothing)"


@dataclass
class Hunt:
    """`passed` and `failure` are up to date at all times, so Ctrl-C loses nothing."""

    problem: str
    command: Sequence[str]
    timeout: float
    passed: int = 0
    failure: Failure | None = None

    def _attempt(self, case: Any, deadline: float) -> Failure | None:
        """Raises TimeoutError if the deadline comes first, which is no fault of the program."""
        text = PROBLEMS[self.problem].text(case)
        expected = "".join(JUDGES[self.problem](split_lines(text, None), None, None))
        seconds = min(self.timeout, deadline - monotonic())
        if seconds <= 0:
            raise TimeoutError
        result = run(self.command, text, seconds)
        if result.ending == "hang" and seconds < self.timeout:
            raise TimeoutError
        if result.ending == "exit" and as_judged(result.output) == as_judged(expected):
            return None
        return Failure(case, text, expected, result)

    def search(self, seed: int, seconds: float) -> None:
        cases = PROBLEMS[self.problem].cases(Random(seed))
        first = next(cases)  # compiles, if need be, before the clock starts
        deadline = monotonic() + seconds
        try:
            for case in chain([first], cases):
                self.failure = self._attempt(case, deadline)
                if self.failure:
                    return
                self.passed += 1
        except TimeoutError:
            return

    def shrink(self) -> None:
        """Move to a simpler case that fails in the same way, until there is none."""
        assert self.failure
        problem, ending = PROBLEMS[self.problem], self.failure.run.ending
        deadline = monotonic() + SHRINK_SECONDS
        reserve = self.timeout if ending == "hang" else 0  # to tell a hang from being cut off
        tried = {self.failure.input}
        cases = problem.smaller(self.failure.case)
        try:
            while (case := next(cases, None)) and monotonic() + reserve < deadline:
                text = problem.text(case)
                failure = None if text in tried else self._attempt(case, deadline)
                tried.add(text)
                if failure and failure.run.ending == ending:
                    self.failure, cases = failure, problem.smaller(case)
        except TimeoutError:
            return

    def report(self) -> str:
        assert self.failure
        result, boards = self.failure.run, []
        if result.ending == "exit":
            outputs = as_judged(self.failure.expected), as_judged(result.output)
            cause, *boards = PROBLEMS[self.problem].explain(self.failure.case, *outputs)
            headline = f"Wrong answer: {cause}"
        elif result.ending == "hang":
            headline = f"Hang: timed out after {self.timeout:g} s, so the program was ended"
        elif result.ending == "endless output":
            headline = "Endless output, so the program was ended"
        elif result.status < 0:
            headline = f"Crash: signal {-result.status} ({signal.strsignal(-result.status)})"
        else:
            headline = f"Crash: exit status {result.status}"
        parts = [
            f"{headline}.",
            f"Input:\n{self.failure.input.rstrip()}",
            f"Expected output:\n{self.failure.expected.rstrip()}",
            f"Your output:\n{_excerpt(result.output)}",
        ]
        if result.errors.strip():
            parts.append(f"The end of your stderr:\n{_excerpt(result.errors)}")
        return "\n\n".join(parts + boards)

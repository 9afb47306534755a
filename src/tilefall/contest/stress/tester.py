"""The loop: run cases until one fails, and shrink it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, product, zip_longest
from math import inf
from random import Random
from time import monotonic
from types import ModuleType
from typing import Any, NamedTuple

from tilefall.contest.problems import answer, problem_module
from tilefall.contest.stress.program import STANDARD, IOFiles, Run, run
from tilefall.contest.testset import timed_cases
from tilefall.contest.uva339.cases import without_zeros
from tilefall.errors import InputError
from tilefall.formats.notices import notice
from tilefall.formats.sources import source_name, stream_lines
from tilefall.formats.text import numbered

SHRINK_SECONDS = 15
_PROBE_SECONDS = 3  # for a try through other channels, on which a program may wait for ever
MAX_INPUT = 1 << 18  # characters in a user's case


class Failure(NamedTuple):
    case: Any
    input: str
    expected: str
    run: Run
    slow: bool  # whether time is all that is known to be wrong
    disputes: set[str]


class Timing(NamedTuple):
    seconds: float
    number: int
    case: Any


def as_judged(output: str) -> list[str]:
    """The lines of `output` without trailing whitespace, which most judges ignore."""
    return [line.rstrip() for line in output.rstrip().split("\n")]


def extra_output(expected: str, output: str) -> tuple[str, str] | None:
    """What stands before and after the answer in `output`, if that holds the whole answer."""
    before, answer, after = "\n".join(as_judged(output)).partition("\n".join(as_judged(expected)))
    is_prompt = not before or re.search(r"[^\d\s-]\s*\Z", before)
    # A longer last line, or one "Grid" too many, is a mistake in the answer itself.
    goes_on = re.match(r" *\d|\s*(Grid|Game) \d", after)
    return (before, after) if answer and is_prompt and not goes_on else None


def is_one_case(problem: str, content: bytes) -> bool:
    """Whether `content` is a single case, just as a failing one is saved."""
    kind, text = problem_module(problem, "cases"), content.decode(errors="replace")
    with suppress(InputError, StopIteration):
        return kind.text(next(iter(kind.read(numbered(text), "")))) == text
    return False


def _spacing(expected: str, output: str) -> str:
    pairs = zip_longest(*(text.splitlines(True) for text in (expected, output)), fillvalue="")
    line, (ours, theirs) = next(
        (at, pair) for at, pair in enumerate(pairs, 1) if len(set(pair)) > 1
    )
    fault = f"should end in {ours[-30:]!r}, not {theirs[-30:]!r}" if ours else "is one too many"
    return (
        "your output differs in trailing spaces or blank lines. That passes here, but a strict "
        f"judge such as UVa's may reject it: line {line} {fault}"
    )


@dataclass
class StressTester:
    """What has been found is up to date at all times, so Ctrl-C loses nothing."""

    problem: str
    command: Sequence[str]
    timeout: float
    limit: float = inf
    files: IOFiles = STANDARD
    lenient: bool = False

    passed: int = 0
    slowest: Timing | None = None
    excused: list[set[str]] = field(default_factory=list)  # the disputed points of each such case
    failure: Failure | None = None
    answered: bool = False  # whether any run has ended well with some output
    actual_files: IOFiles | None = None  # through which it answers the failing case right
    _spacing_told: bool = False

    @property
    def kind(self) -> ModuleType:
        return problem_module(self.problem, "cases")

    @property
    def faults(self) -> ModuleType:
        return problem_module(self.problem, "faults")

    @property
    def tried(self) -> int:
        return self.passed + len(self.excused)

    def _attempt(self, case: Any, text: str, deadline: float, large: bool) -> Failure | Run:
        """Raises TimeoutError if the deadline comes first, which is no fault of the program."""
        expected = answer(self.problem, text)
        seconds = min(self.timeout, deadline - monotonic())
        if seconds <= 0:
            raise TimeoutError
        result = run(self.command, text, seconds, self.files)
        self.answered |= result.ending == "exit" and bool(result.output.strip())
        late = result.seconds > self.limit
        cut_off = result.ending == "hang" and seconds < self.timeout
        if cut_off and not late:
            raise TimeoutError
        theirs = as_judged(result.output)
        right = result.ending == "exit" and theirs == as_judged(expected)
        disputes = set() if right else self.faults.disputes(case, theirs)
        excused = self.lenient and disputes
        if late and (right or excused or cut_off or (large and result.ending == "hang")):
            return Failure(case, text, expected, result, True, set())
        if right:
            if result.output != expected and not self._spacing_told:
                notice(_spacing(expected, result.output), None)
                self._spacing_told = True
            return result
        return Failure(case, text, expected, result, False, disputes)

    def _check(
        self, cases: Iterable[Any], seconds: float = inf, large: bool = False, text: str = ""
    ) -> None:
        """Run `cases` until one fails or the time is up. `text` is how the only one was written."""
        cases = iter(cases)
        first = next(cases)  # compiles, if need be, before the clock starts
        deadline = monotonic() + seconds
        for case in chain([first], cases):
            # A program that stops at a disputed pick misreads all the rest, so its output tells
            # nothing. Only the same case without such picks does.
            plain = without_zeros(case) if self.problem == "uva339" else case
            if self.lenient and plain != case:
                case, text = plain, ""
            try:
                outcome = self._attempt(case, text or self.kind.text(case), deadline, large)
            except TimeoutError:
                return
            if isinstance(outcome, Failure) and plain != case:
                again = self._attempt(plain, self.kind.text(plain), inf, large)
                outcome = again if isinstance(again, Failure) else outcome
            if isinstance(outcome, Run):
                self.passed += 1
                if not self.slowest or outcome.seconds > self.slowest.seconds:
                    self.slowest = Timing(outcome.seconds, self.tried, case)
            elif self.lenient and outcome.disputes and outcome.run.ending == "exit":
                self.excused.append(outcome.disputes)
            else:
                self.failure = outcome
                if not self.passed and not outcome.slow:
                    self._try_other_files(outcome)
                return

    def _try_other_files(self, failure: Failure) -> None:
        """A program that has passed nothing may only look for its input in another place."""

        def is_right(files: IOFiles) -> bool:
            output = run(
                self.command, failure.input, min(self.timeout, _PROBE_SECONDS), files
            ).output
            return extra_output(failure.expected, output) is not None

        if extra_output(failure.expected, failure.run.output) is None:
            ways = product(["", f"{self.problem}.in"], ["", f"{self.problem}.out"])
            others = (IOFiles(*way) for way in ways if way != self.files)
            self.actual_files = next(filter(is_right, others), None)

    def run_generated_cases(self, seed: int, seconds: float) -> None:
        self._check(self.kind.cases(Random(seed)), seconds)

    def run_timed_cases(self, seed: int) -> None:
        self._check(timed_cases(self.problem, seed), large=True)

    def run_cases_in_file(self, path: str) -> None:
        """Run the case in a user's file, or each of its Mayan puzzles."""
        source, lines, size = source_name(path), [], 0
        for line in stream_lines(path):
            if (size := size + len(line.text) + 1) > MAX_INPUT:
                raise InputError(f"it is longer than the limit of {MAX_INPUT >> 10} kB", source)
            lines.append(line)
        if not (cases := list(self.kind.read(lines, source))):
            raise InputError("it holds no game", source)
        text = "\n".join(line.text for line in lines)
        self._check(cases, large=True, text=text if len(cases) == 1 else "")

    def shrink(self) -> None:
        """Move to a simpler case that fails in the same way, until there is none.

        It may lose a disputed point on the way, but never gains one, which would hide the mistake.
        """
        assert self.failure
        smaller, deadline = self.faults.smaller, monotonic() + SHRINK_SECONDS
        tried = {self.failure.input}
        cases = smaller(self.failure.case)
        while case := next(cases, None):
            known, text = self.failure, self.kind.text(case)
            reserve = self.timeout * (known.run.ending == "hang")  # to tell it from being cut off
            if monotonic() + reserve > deadline:
                return
            if text in tried:
                continue
            tried.add(text)
            try:
                outcome = self._attempt(case, text, deadline, large=False)
            except TimeoutError:
                return
            if isinstance(outcome, Run) or outcome.slow:
                continue
            alike = (outcome.run.ending, outcome.disputes) == (known.run.ending, known.disputes)
            if alike or outcome.disputes < known.disputes:
                self.failure, cases = outcome, smaller(case)

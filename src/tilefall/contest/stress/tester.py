"""The stress test: run a contestant's program on case after case, and shrink the first failure.

A *case* is one contest input; problems.py lists what each problem provides for them. A *disputed
point* is one on which accepted programs differ, as the official tests leave it open. A lenient test
excuses a wrong answer that such a point accounts for, and goes on.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, product
from math import inf
from random import Random
from time import monotonic
from types import ModuleType
from typing import Any, NamedTuple

from tilefall.contest.outputs import as_judged, extra_output, first_difference
from tilefall.contest.problems import expected_output, problem_module
from tilefall.contest.stress.one_program import require_one_program
from tilefall.contest.stress.program import STDIN_STDOUT, IOFiles, Run, run
from tilefall.contest.testset import timed_cases
from tilefall.contest.uva339.cases import without_zero_picks
from tilefall.errors import InputError
from tilefall.formats.notices import notice
from tilefall.formats.sources import source_name, stream_lines

SHRINK_SECONDS = 15
MAX_INPUT = 1 << 18  # characters in a user's case
_OTHER_FILES_SECONDS = 3  # for a try with other files, where a program may wait for ever


class Failure(NamedTuple):
    case: Any
    input: str
    expected: str
    run: Run
    slow: bool  # whether time is all that is known to be wrong
    disputes: set[str]  # the disputed points that can account for it


class Timing(NamedTuple):
    seconds: float
    number: int  # of the case, from 1
    case: Any


def _spacing_notice(expected: str, output: str) -> str:
    ours = expected.splitlines(keepends=True)
    theirs = output.splitlines(keepends=True)
    index = first_difference(ours, theirs)
    if index < len(ours):
        their_line = theirs[index] if index < len(theirs) else ""
        fault = f"should end in {ours[index][-30:]!r}, not {their_line[-30:]!r}"
    else:
        fault = "is one too many"
    return (
        "your output differs in trailing spaces or blank lines. That passes here, but a strict "
        f"judge such as UVa's may reject it: line {index + 1} {fault}"
    )


@dataclass
class StressTester:
    """Call one of the `run_` methods, and `shrink` if there is a `failure`.

    The results are up to date at all times, so Ctrl-C loses nothing.
    """

    # What to test
    problem: str
    command: Sequence[str]
    timeout: float  # seconds after which a run counts as a hang
    limit: float = inf  # seconds after which a run is too slow, even with the right answer
    files: IOFiles = STDIN_STDOUT
    lenient: bool = False

    # The results
    passed: int = 0
    slowest: Timing | None = None  # of the cases passed
    excused: list[set[str]] = field(default_factory=list)  # the disputed points of each such case
    failure: Failure | None = None
    answered: bool = False  # whether any run has ended well with some output
    actual_files: IOFiles | None = None  # other files with which it gets the failing case right
    _spacing_noticed: bool = False

    @property
    def cases(self) -> ModuleType:
        return problem_module(self.problem, "cases")

    @property
    def failures(self) -> ModuleType:
        return problem_module(self.problem, "failures")

    @property
    def tried(self) -> int:
        """The number of cases before the failing one, if any."""
        return self.passed + len(self.excused)

    def run_generated_cases(self, seed: int, seconds: float) -> None:
        self._run_cases(self.cases.cases(Random(seed)), seconds)

    def run_timed_cases(self, seed: int) -> None:
        self._run_cases(timed_cases(self.problem, seed), large=True)

    def run_cases_in_file(self, path: str) -> None:
        """Run the case in a user's file, or each of its Mayan puzzles."""
        source = source_name(path)
        lines = []
        size = 0
        for line in stream_lines(path):
            size += len(line.text) + 1
            if size > MAX_INPUT:
                raise InputError(f"it is longer than the limit of {MAX_INPUT >> 10} kB", source)
            lines.append(line)
        cases = list(self.cases.read(lines, source))
        if not cases:
            raise InputError("it holds no game", source)
        # A program may fail on the file's very spacing, so a single case is given as it was typed.
        as_typed = "\n".join(line.text for line in lines) if len(cases) == 1 else None
        self._run_cases(cases, large=True, as_typed=as_typed)

    def shrink(self) -> None:
        """Move to a simpler case that fails in the same way, until there is none."""
        assert self.failure
        deadline = monotonic() + SHRINK_SECONDS
        tried = {self.failure.input}
        with suppress(TimeoutError):
            while simpler := self._simpler_failure(self.failure, tried, deadline):
                self.failure = simpler

    def _simpler_failure(self, known: Failure, tried: set[str], deadline: float) -> Failure | None:
        # To see a hang takes a whole timeout, so no run is started with less time left.
        last_start = deadline - self.timeout if known.run.ending == "hang" else deadline
        for case in self.failures.smaller(known.case):
            if monotonic() > last_start:
                break
            text = self.cases.text(case)
            if text in tried:
                continue
            tried.add(text)
            outcome = self._run_once(case, text, deadline, large=False)
            if isinstance(outcome, Run) or outcome.slow:
                continue
            # It may lose a disputed point, but never gain one, which would hide the mistake.
            if outcome.disputes < known.disputes:
                return outcome
            if outcome.disputes == known.disputes and outcome.run.ending == known.run.ending:
                return outcome
        return None

    def _run_cases(
        self,
        cases: Iterable[Any],
        seconds: float = inf,
        large: bool = False,
        as_typed: str | None = None,
    ) -> None:
        """Run `cases` until one fails or the time is up."""
        cases = iter(cases)
        first = next(cases)  # compiles, if need be, before the clock starts
        if not self.tried:
            self._require_one_program(self.cases.text(first))
        deadline = monotonic() + seconds
        for case in chain([first], cases):
            try:
                outcome = self._run_case(case, as_typed or self.cases.text(case), deadline, large)
            except TimeoutError:
                return
            if isinstance(outcome, Run):
                self.passed += 1
                if not self.slowest or outcome.seconds > self.slowest.seconds:
                    self.slowest = Timing(outcome.seconds, self.tried, case)
            elif self.lenient and outcome.disputes and outcome.run.ending == "exit":
                self.excused.append(outcome.disputes)
            else:
                self.failure = outcome
                if not self.passed and not outcome.slow:
                    self.actual_files = self._files_that_work(outcome)
                return

    def _require_one_program(self, text: str) -> None:
        def run_on_text(command: Sequence[str]) -> Run:
            return run(command, text, self.timeout, self.files)

        require_one_program(self.command, run_on_text)

    def _run_case(self, case: Any, text: str, deadline: float, large: bool) -> Failure | Run:
        """`_run_once`, with care for the disputed point of UVa 339.

        A program that stops at a pick such as `0 3` misreads all the rest, so its output cannot
        show whether it has other mistakes. The same case without such picks can.
        """
        undisputed = without_zero_picks(case) if self.problem == "uva339" else case
        if undisputed == case:
            return self._run_once(case, text, deadline, large)
        undisputed_text = self.cases.text(undisputed)
        if self.lenient:
            return self._run_once(undisputed, undisputed_text, deadline, large)
        outcome = self._run_once(case, text, deadline, large)
        if isinstance(outcome, Run):
            return outcome
        without_them = self._run_once(undisputed, undisputed_text, inf, large)
        return without_them if isinstance(without_them, Failure) else outcome

    def _run_once(self, case: Any, text: str, deadline: float, large: bool) -> Failure | Run:
        """The run if the program passes, and else the failure.

        On a `large` case, a run past the limit that never ends counts as slow and not as a hang.
        Raises TimeoutError if the deadline comes first, which is no fault of the program.
        """
        expected = expected_output(self.problem, text)
        seconds = min(self.timeout, deadline - monotonic())
        if seconds <= 0:
            raise TimeoutError
        result = run(self.command, text, seconds, self.files)
        if result.ending == "exit" and result.output.strip():
            self.answered = True

        too_slow = result.seconds > self.limit
        cut_off = result.ending == "hang" and seconds < self.timeout
        if cut_off and not too_slow:
            raise TimeoutError
        theirs = as_judged(result.output)
        right = result.ending == "exit" and theirs == as_judged(expected)
        disputes = set() if right else self.failures.disputes(case, theirs)
        excused = self.lenient and disputes
        needed_more_time = cut_off or (large and result.ending == "hang")
        if too_slow and (right or excused or needed_more_time):
            return Failure(case, text, expected, result, slow=True, disputes=set())
        if not right:
            return Failure(case, text, expected, result, slow=False, disputes=disputes)
        if result.output != expected and not self._spacing_noticed:
            notice(_spacing_notice(expected, result.output), None)
            self._spacing_noticed = True
        return result

    def _files_that_work(self, failure: Failure) -> IOFiles | None:
        """A program that has passed nothing may only be reading or writing in another place."""
        if extra_output(failure.expected, failure.run.output) is not None:
            return None  # the right answer did arrive
        seconds = min(self.timeout, _OTHER_FILES_SECONDS)
        for reads, writes in product([False, True], repeat=2):
            files = IOFiles.for_problem(self.problem, reads, writes)
            if files != self.files:
                output = run(self.command, failure.input, seconds, files).output
                if extra_output(failure.expected, output) is not None:
                    return files
        return None

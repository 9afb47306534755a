"""The stress test: run a contestant's program on case after case, and examine it once one fails.

A *case* is one contest input; problems.py lists what each problem provides for them. A *disputed
point* is one on which accepted programs differ, as the official tests leave it open. A lenient test
excuses a wrong answer that such a point accounts for, and goes on.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from gettext import gettext as _
from itertools import chain, product
from math import inf
from random import Random
from time import monotonic
from types import ModuleType
from typing import Any, NamedTuple

from tilefall.contest.explanation import spacing_fault
from tilefall.contest.mistakes.examination import Examination
from tilefall.contest.mistakes.model import Answer, Mistake, Sample
from tilefall.contest.mistakes.naming import Finding, disputes_behind
from tilefall.contest.mistakes.probes import probes
from tilefall.contest.outputs import extra_output
from tilefall.contest.problems import problem_module
from tilefall.contest.running import STDIN_STDOUT, IOFiles, Limits, Run, run
from tilefall.contest.stress.one_program import require_one_program
from tilefall.contest.testset import timed_cases
from tilefall.contest.uva339.cases import without_zero_picks
from tilefall.errors import InputError
from tilefall.formats.notices import notice
from tilefall.formats.sources import source_name, stream_lines

SHRINK_SECONDS = 15
MAX_INPUT = 1 << 18  # characters in a user's case
_OTHER_FILES_SECONDS = 3  # for a try with other files, where a program may wait for ever


class Timing(NamedTuple):
    seconds: float
    number: int  # of the case, from 1
    case: Any


@dataclass
class StressTester:
    """Call one of the `run_` methods, and `examine` if there is a `failure`.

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
    excused: list[list[Mistake]] = field(default_factory=list)  # each such case's disputed points
    failure: Answer | None = None
    too_slow: bool = False  # whether time is all that is known to be wrong with the failure
    findings: list[Finding] | None = None  # once it has been examined
    answered: bool = False  # whether any run has ended well with some output
    actual_files: IOFiles | None = None  # other files with which it gets the failing case right
    _spacing_noticed: bool = False

    @property
    def cases(self) -> ModuleType:
        return problem_module(self.problem, "cases")

    @property
    def tried(self) -> int:
        """The number of cases before the failing one, if any."""
        return self.passed + len(self.excused)

    def run_generated_cases(self, seed: int, seconds: float) -> None:
        at_random = (Sample(self.problem, case) for case in self.cases.cases(Random(seed)))
        self._run_cases(chain(probes(self.problem), at_random), seconds)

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
                cause = _("it is longer than the limit of {size} kB").format(size=MAX_INPUT >> 10)
                raise InputError(cause, source)
            lines.append(line)
        cases = list(self.cases.read(lines, source))
        if not cases:
            raise InputError(_("it holds no game"), source)
        # A program may fail on the file's very spacing, so a single case is given as it was typed.
        as_typed = "\n".join(line.text for line in lines) if len(cases) == 1 else None
        self._run_cases([Sample(self.problem, case, as_typed) for case in cases], large=True)

    def examine(self, is_users_case: bool = False) -> None:
        """Name the program's mistakes, and move to the smallest failure that shows the first.

        A user's case is only shrunk, since it may fail for another reason.
        """
        assert self.failure
        examination = Examination(self.problem, self._run, self.timeout, self.lenient)
        examination.run_probes()
        start = self.failure if is_users_case else examination.failure or self.failure
        try:
            examination.shrink(start, SHRINK_SECONDS)
        finally:
            self.failure = examination.failure
        self.findings = examination.findings()
        examples = [example for _mistake, example in self.findings if not example.passed]
        if examples and not is_users_case:
            self.failure = examples[0]

    def _run(self, text: str, seconds: float) -> Run:
        result = run(self.command, text, Limits(seconds), self.files)
        if result.ending == "exit" and result.output.strip():
            self.answered = True
        return result

    def _run_cases(
        self, samples: Iterable[Sample], seconds: float = inf, large: bool = False
    ) -> None:
        """Run cases until one fails or the time is up. One that has started may always finish.

        On a `large` case, a run past the limit that never ends counts as slow and not as a hang.
        """
        deadline = inf
        for sample in map(self._as_tested, samples):
            if not self.tried:
                self._require_one_program(sample.text)
            answer = Answer(sample, self._run(sample.text, self.timeout))
            disputes = disputes_behind(answer) if self.lenient and not answer.passed else []
            is_right = answer.passed or bool(disputes)
            never_ended = large and answer.run.ending == "hang"
            self.too_slow = answer.run.seconds > self.limit and (is_right or never_ended)
            if self.too_slow or not is_right:
                self.failure = answer
                if not self.passed and not self.too_slow:
                    self.actual_files = self._files_that_work(answer)
                return
            if disputes:
                self.excused.append(disputes)
            else:
                self._count_pass(answer)
            # The clock starts after the first case, for which our own search may have to compile.
            deadline = min(deadline, monotonic() + seconds)
            if monotonic() > deadline:
                return

    def _as_tested(self, sample: Sample) -> Sample:
        """A program that stops at a pick such as `0 3` misreads all the rest, and may never end."""
        if self.lenient and self.problem == "uva339":
            return Sample(self.problem, without_zero_picks(sample.case))
        return sample

    def _count_pass(self, answer: Answer) -> None:
        self.passed += 1
        if not self.slowest or answer.run.seconds > self.slowest.seconds:
            self.slowest = Timing(answer.run.seconds, self.tried, answer.sample.case)
        if answer.run.output != answer.sample.expected and not self._spacing_noticed:
            self._spacing_noticed = True
            words = _(
                "your output differs in trailing spaces or blank lines. That passes here, but a "
                "strict judge such as UVa's may reject it: {fault}"
            )
            notice(words.format(fault=spacing_fault(answer)), None)

    def _require_one_program(self, text: str) -> None:
        def run_on_text(command: Sequence[str]) -> Run:
            return run(command, text, Limits(self.timeout), self.files)

        require_one_program(self.command, run_on_text)

    def _files_that_work(self, failure: Answer) -> IOFiles | None:
        """A program that has passed nothing may only be reading or writing in another place."""
        sample = failure.sample
        if extra_output(sample.expected, failure.run.output) is not None:
            return None  # the right answer did arrive
        limits = Limits(min(self.timeout, _OTHER_FILES_SECONDS))
        for reads, writes in product([False, True], repeat=2):
            files = IOFiles.for_problem(self.problem, reads, writes)
            if files != self.files:
                output = run(self.command, sample.text, limits, files).output
                if extra_output(sample.expected, output) is not None:
                    return files
        return None

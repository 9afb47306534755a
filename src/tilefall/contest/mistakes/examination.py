"""Examining one program: the mistakes that it has, and a small case on which it fails."""

from collections.abc import Callable
from time import thread_time

from tilefall.contest.mistakes.model import Answer, Sample
from tilefall.contest.mistakes.naming import Finding, disputes_behind, name_mistakes
from tilefall.contest.mistakes.probes import probes
from tilefall.contest.problems import problem_module
from tilefall.contest.running import Run

_PROBE_SECONDS = 30  # for all probes together; a program that needs more gets no name
_LATER_HANG_SECONDS = 1  # once it has hung on one probe, it does not get the full limit again
_HOPELESS_HANGS = 3  # on the smallest probes


class Examination:
    """Call `run_probes`, `shrink` and then `findings`. Ctrl-C leaves `failure` up to date."""

    def __init__(
        self, problem: str, run: Callable[[str, float], Run], limit: float, lenient: bool
    ) -> None:
        """`run` takes an input and a limit in seconds. If `lenient`, disputed points are no fault."""
        self.problem = problem
        self.failure: Answer | None = None  # the smallest so far
        self.always_hangs = False
        self._run = run
        self._limit = limit
        self._lenient = lenient
        self._answers: dict[str, Answer] = {}
        self._ran_all_probes = False

    def _is_failure(self, answer: Answer) -> bool:
        return not answer.passed and not (self._lenient and disputes_behind(answer))

    def run_probes(self) -> None:
        spent = 0.0
        hangs = 0
        for number, sample in enumerate(probes(self.problem), 1):
            seconds = min(self._limit, _LATER_HANG_SECONDS) if hangs else self._limit
            answer = Answer(sample, self._run(sample.text, seconds))
            self._answers[sample.text] = answer
            if not self.failure and self._is_failure(answer):
                self.failure = answer
            spent += answer.run.seconds
            hangs += answer.run.ending == "hang"
            self.always_hangs = hangs == number == _HOPELESS_HANGS
            if self.always_hangs or spent > _PROBE_SECONDS:
                return
        self._ran_all_probes = True

    def shrink(self, failure: Answer, seconds: float) -> None:
        """Move from `failure` to simpler cases that fail in the same way, for about `seconds`."""
        self.failure = failure
        tried = {failure.sample.text}
        deadline = thread_time() + seconds
        cases = problem_module(self.problem, "failures").smaller(failure.sample.case)
        # The next run may take as long as that which failed, so it is started only if that fits.
        while (case := next(cases, None)) and thread_time() + self.failure.run.seconds < deadline:
            sample = Sample(self.problem, case)
            if sample.text in tried:
                continue
            tried.add(sample.text)
            answer = Answer(sample, self._run(sample.text, self._limit))
            self._answers.setdefault(sample.text, answer)
            deadline -= answer.run.seconds
            if not answer.passed and _fails_alike(answer, self.failure):
                self.failure = answer
                cases = problem_module(self.problem, "failures").smaller(case)

    def findings(self) -> list[Finding]:
        """Every answer seen counts, so one that the shrinking came upon can refute a model."""
        if not self._ran_all_probes:
            return []
        is_quick = problem_module(self.problem, "cases").is_quick
        answers = [answer for answer in self._answers.values() if is_quick(answer.sample.case)]
        findings = name_mistakes(self.problem, answers)
        if not findings and self.failure:
            # A point that no valid input has can show only on a user's own case.
            points = disputes_behind(self.failure)
            findings = [Finding(point, self.failure) for point in points if not point.generate]
        return [each for each in findings if not (self._lenient and each.mistake.disputed)]


def _fails_alike(answer: Answer, known: Answer) -> bool:
    """A smaller case may lose a disputed point, but never gain one, which would hide the mistake."""
    disputes, known_disputes = set(disputes_behind(answer)), set(disputes_behind(known))
    if disputes == known_disputes:
        return answer.run.ending == known.run.ending
    return disputes < known_disputes

"""Making a test set: inputs for a contest problem, each with its answer, from easy to hard.

The problem's TEST_PLAN gives the kind of some tests, such as the timed ones. For the others, the
models of mistakes choose: each is a case that fails the variants which the set so far lets pass.
A set with more tests than the plan goes through it again.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from gettext import gettext as _
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tilefall.contest.case_spec import CaseSpec
from tilefall.contest.mistakes.model import Sample, Variant, variants_of
from tilefall.contest.mistakes.probes import cases_that_show
from tilefall.contest.problems import problem_module

# Some specs have only a few different cases. One loses its place in this pass through the plan
# when it gives so many in a row that the set already has.
_MOST_DUPLICATES = 5
_CHOICES = 8  # a test for mistakes is the best of so many cases
_MOST_TITLES = 4  # of mistakes, in a test's purpose


class Test(NamedTuple):
    sample: Sample
    purpose: str  # its size and what it is there for, in words

    @property
    def input(self) -> str:
        return self.sample.text

    @property
    def output(self) -> str:
        return self.sample.expected

    @property
    def disputed(self) -> bool:
        """Whether accepted programs may give another output."""
        return bool(self.sample.disputed_points)


def _test(sample: Sample, purposes: Sequence[str]) -> Test:
    size = problem_module(sample.problem, "cases").summary(sample.case)
    disputed = [_("disputed: {title}").format(title=each.title) for each in sample.disputed_points]
    purpose = _(", ").join([*purposes, *disputed])
    return Test(sample, _("{size}: {purpose}").format(size=size, purpose=purpose))


def _tests_by_spec(problem: str, spec: CaseSpec, seed: int) -> Iterator[Test]:
    """Endless tests, with no disputed point."""
    # Each spec has its own random numbers, so leaving one out does not change the others' cases.
    place_in_plan = problem_module(problem, "cases").TEST_PLAN.index(spec)
    random = Random(f"{seed} {place_in_plan}")
    while True:
        if case := spec.generate(random):
            sample = Sample(problem, case)
            if not sample.disputed_points:
                yield _test(sample, [spec.purpose])


def _tests_for_mistakes(problem: str, seed: int, lenient: bool) -> Iterator[Test]:
    """Endless tests. Each aims at a variant that the fewest before it show, and shows many such."""
    random = Random(f"{seed} mistakes")
    variants = [
        variant
        for variant in variants_of(problem)
        if variant.mistake and variant.mistake.generate and not variant.is_catch_all
        if not (lenient and variant.mistake.disputed)
    ]
    times_shown: Counter[Variant] = Counter()
    while True:
        fewest = min(times_shown[variant] for variant in variants)
        neediest = [variant for variant in variants if times_shown[variant] == fewest]
        choices = islice(cases_that_show(problem, neediest[0], random), _CHOICES)
        best = max(choices, key=lambda sample: sum(map(sample.shows, neediest)))
        times_shown.update(filter(best.shows, variants))
        shown = [variant.mistake for variant in neediest if best.shows(variant)]
        titles = dict.fromkeys(each.title for each in shown if each and not each.disputed)
        yield _test(best, list(titles)[:_MOST_TITLES])


def distinct_tests(
    problem: str, plan: Sequence[CaseSpec | None], seed: int, lenient: bool = False
) -> Iterator[Test]:
    """A test for each entry of `plan` in turn, again and again, and never the same case twice."""
    for_mistakes = _tests_for_mistakes(problem, seed, lenient)
    sources = [_tests_by_spec(problem, spec, seed) if spec else for_mistakes for spec in plan]
    seen = set()
    for source in cycle(sources):
        for test in islice(source, _MOST_DUPLICATES):
            if test.input not in seen:
                seen.add(test.input)
                yield test
                break


def timed_cases(problem: str, seed: int) -> Iterator[Sample]:
    """The cases with which the test set of that seed tries a program's speed."""
    specs = [spec for spec in problem_module(problem, "cases").TEST_PLAN if spec and spec.timed]
    return (test.sample for test in islice(distinct_tests(problem, specs, seed), len(specs)))


def make_tests(problem: str, count: int, seed: int, lenient: bool) -> list[Test]:
    """If `lenient`, there is none on which accepted programs may differ."""
    cases = problem_module(problem, "cases")
    tests = islice(distinct_tests(problem, cases.TEST_PLAN, seed, lenient), count)
    return sorted(tests, key=lambda test: cases.hardness(test.sample.case))


def make_samples(problem: str, seed: int, secret: Sequence[Test]) -> list[Test]:
    """Two small tests for a statement to show, which are not among the `secret` ones."""
    small = distinct_tests(problem, problem_module(problem, "cases").TEST_PLAN[:2], seed)
    secret_inputs = {test.input for test in secret}
    return list(islice((test for test in small if test.input not in secret_inputs), 2))

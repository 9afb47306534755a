"""Making a test set: inputs for a contest problem, each with its answer, from easy to hard.

The problem's TEST_PLAN says which features each test must have, such as "crossing runs". Random
inputs are generated until one has them. A set with more tests than the plan goes through it again.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from tilefall.contest.case_spec import CaseSpec
from tilefall.contest.problems import expected_output, problem_module

# Some specs have only a few different cases. One loses its place in this pass through the plan
# when it gives so many in a row that the set already has.
_MOST_DUPLICATES = 5


class Test(NamedTuple):
    input: str
    output: str
    purpose: str  # its size and features, in words
    disputed: bool  # whether accepted programs may give another output


def _disputed_points(problem: str, case: Any) -> list[str]:
    features = problem_module(problem, "features")
    return [
        name
        for name, is_present in features.FEATURES.items()
        if name in features.DISPUTED and is_present(case)
    ]


def _matching_cases(problem: str, spec: CaseSpec, seed: int) -> Iterator[Any]:
    """Endless cases with the spec's features, and with no disputed point that it does not name."""
    features = problem_module(problem, "features").FEATURES
    # Each spec has its own random numbers, so leaving one out does not change the others' cases.
    place_in_plan = problem_module(problem, "cases").TEST_PLAN.index(spec)
    random = Random(f"{seed} {place_in_plan}")
    while True:
        case = spec.generate(random)
        if (
            case
            and all(features[name](case) for name in spec.features)
            and set(_disputed_points(problem, case)) <= set(spec.features)
        ):
            yield case


def distinct_cases(
    problem: str, specs: Sequence[CaseSpec], seed: int
) -> Iterator[tuple[Any, CaseSpec]]:
    """A case for each spec in turn, again and again, and never the same case twice."""
    text = problem_module(problem, "cases").text
    seen = set()
    sources = [(spec, _matching_cases(problem, spec, seed)) for spec in specs]
    for spec, source in cycle(sources):
        for case in islice(source, _MOST_DUPLICATES):
            if text(case) not in seen:
                seen.add(text(case))
                yield case, spec
                break


def timed_cases(problem: str, seed: int) -> Iterator[Any]:
    """The cases with which the test set of that seed tries a program's speed."""
    specs = [spec for spec in problem_module(problem, "cases").TEST_PLAN if spec.timed]
    return (case for case, _ in islice(distinct_cases(problem, specs, seed), len(specs)))


def _as_test(problem: str, case: Any, spec: CaseSpec) -> Test:
    cases = problem_module(problem, "cases")
    disputed = _disputed_points(problem, case)
    tested = [name for name in spec.features if name not in disputed]
    if spec.timed:
        tested.insert(0, "running time")
    purpose = f"{cases.summary(case)}: {', '.join(tested)}"
    if disputed:
        purpose += f"; disputed: {', '.join(disputed)}"
    text = cases.text(case)
    return Test(text, expected_output(problem, text), purpose, bool(disputed))


def make_tests(problem: str, count: int, seed: int, lenient: bool) -> list[Test]:
    """If `lenient`, there is none on which accepted programs may differ."""
    cases = problem_module(problem, "cases")
    specs = cases.TEST_PLAN
    if lenient:
        disputed = set(problem_module(problem, "features").DISPUTED)
        specs = [spec for spec in specs if disputed.isdisjoint(spec.features)]
    chosen = list(islice(distinct_cases(problem, specs, seed), count))
    chosen.sort(key=lambda pair: cases.hardness(pair[0]))
    return [_as_test(problem, case, spec) for case, spec in chosen]


def make_samples(problem: str, seed: int, secret: Sequence[Test]) -> list[Test]:
    """Two small tests for a statement to show, which are not among the `secret` ones."""
    cases = problem_module(problem, "cases")
    secret_inputs = {test.input for test in secret}
    samples = (
        _as_test(problem, case, spec)
        for case, spec in distinct_cases(problem, cases.TEST_PLAN[:2], seed)
        if cases.text(case) not in secret_inputs
    )
    return list(islice(samples, 2))

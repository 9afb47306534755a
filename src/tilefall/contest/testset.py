"""Test sets: for each of a problem's aims a case and its answer, from easy to hard."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from tilefall.contest.aim import Aim
from tilefall.contest.problems import answer, problem_module

_REPEATS = 5  # of cases already in the set, before an aim is passed over


class Test(NamedTuple):
    input: str
    output: str
    purpose: str
    disputed: bool


def _disputed(kind: ModuleType, case: Any) -> Iterator[str]:
    return (name for name, test in kind.LESSONS.items() if name in kind.DISPUTED and test(case))


def _meeting(kind: ModuleType, aim: Aim, random: Random) -> Iterator[Any]:
    """Cases that meet `aim`, and turn on no disputed point that it does not ask for."""
    while True:
        case = aim.draw(random)
        if (
            case
            and all(kind.LESSONS[lesson](case) for lesson in aim.lessons)
            and set(_disputed(kind, case)) <= set(aim.lessons)
        ):
            yield case


def _chosen(kind: ModuleType, aims: Sequence[Aim], seed: int) -> Iterator[tuple[Any, Aim]]:
    """Different cases, for one aim after another, round and round."""
    seen = set()
    sources = [(aim, _meeting(kind, aim, Random(f"{seed} {kind.AIMS.index(aim)}"))) for aim in aims]
    for aim, source in cycle(sources):
        for case in islice(source, _REPEATS):
            if (text := kind.text(case)) not in seen:
                seen.add(text)
                yield case, aim
                break


def timed_cases(problem: str, seed: int) -> Iterator[Any]:
    """The cases with which the test set of that seed tries a program's speed."""
    kind = problem_module(problem, "cases")
    aims = [aim for aim in kind.AIMS if aim.timed]
    return (case for case, _ in islice(_chosen(kind, aims, seed), len(aims)))


def _test(problem: str, case: Any, aim: Aim) -> Test:
    kind = problem_module(problem, "cases")
    lessons = ["running time"] * aim.timed + [n for n in aim.lessons if n not in kind.DISPUTED]
    purpose = f"{kind.summary(case)}: {', '.join(lessons)}"
    if disputed := ", ".join(_disputed(kind, case)):
        purpose += f"; disputed: {disputed}"
    return Test(kind.text(case), answer(problem, kind.text(case)), purpose, bool(disputed))


def make_tests(problem: str, count: int, seed: int, lenient: bool) -> list[Test]:
    kind = problem_module(problem, "cases")
    aims = [aim for aim in kind.AIMS if not lenient or kind.DISPUTED.keys().isdisjoint(aim.lessons)]
    chosen = sorted(islice(_chosen(kind, aims, seed), count), key=lambda c: kind.hardness(c[0]))
    return [_test(problem, case, aim) for case, aim in chosen]


def make_samples(problem: str, seed: int, secret: Sequence[Test]) -> list[Test]:
    """Two small tests for a statement to show, which are not among the `secret` ones."""
    kind, taken = problem_module(problem, "cases"), {test.input for test in secret}
    unseen = (c for c in _chosen(kind, kind.AIMS[:2], seed) if kind.text(c[0]) not in taken)
    return [_test(problem, case, aim) for case, aim in islice(unseen, 2)]

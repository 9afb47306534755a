"""Finding cases that show a mistake. The *probes* are small ones that together show them all."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from random import Random

from tilefall.contest.mistakes.model import Sample, Variant, variants_of
from tilefall.contest.problems import problem_module

WITNESSES = 3  # cases that must show a mistake before it is named
_CHOICES = 2  # a probe is the smallest of so many cases that show its variant


def cases_that_show(problem: str, variant: Variant, random: Random) -> Iterator[Sample]:
    """Endless cases. They have no disputed point, unless the variant is one."""
    mistake = variant.mistake
    assert mistake and mistake.generate
    shows = Sample.may_show if variant.is_catch_all else Sample.shows
    while True:
        if case := mistake.generate(random):
            sample = Sample(problem, case)
            if shows(sample, variant) and (mistake.disputed or not sample.disputed_points):
                yield sample


@cache
def probes(problem: str) -> list[Sample]:
    """Always the same ones, the smallest first.

    Each variant is shown by one more than it takes to name it, since a second mistake may hide
    some. There are also controls, which were chosen for no mistake. They expose a program that acts
    like a model on that model's cases but has another fault.
    """
    random = Random(0)
    chosen: dict[str, Sample] = {}
    for variant in variants_of(problem):
        if not (variant.mistake and variant.mistake.generate and variant.switches):
            continue
        found = cases_that_show(problem, variant, random)
        shows = Sample.may_show if variant.is_catch_all else Sample.shows
        while sum(shows(sample, variant) for sample in chosen.values()) <= WITNESSES:
            smallest = min(islice(found, _CHOICES), key=lambda sample: sample.size)
            chosen.setdefault(smallest.text, smallest)
    for case in problem_module(problem, "cases").controls(random):
        control = Sample(problem, case)
        chosen.setdefault(control.text, control)
    return sorted(chosen.values(), key=lambda sample: sample.size)

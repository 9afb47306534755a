"""Finding the model that gives all the answers that a program gave.

A wrong name is worse than none. So a model must match on every case, right answers included, and
each of its mistakes must be needed to explain several cases.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice, product
from typing import NamedTuple

from tilefall.contest.mistakes.model import (
    RIGHT,
    WHERE_VARIANTS_FAIL,
    Answer,
    Mistake,
    Model,
    Sample,
    Variant,
    can_add,
    variants_of,
)
from tilefall.contest.mistakes.probes import WITNESSES, probes


class Finding(NamedTuple):
    mistake: Mistake
    example: Answer  # on the smallest case that shows it


def _is_minor(variant: Variant) -> bool:
    """Accepted programs have any number of these, and so may a wrong one."""
    if variant.is_catch_all:
        return False
    return not variant.mistake or variant.mistake.disputed or variant.switches.keys() == {"tidy"}


def _likely_pairs(
    pairs: Iterable[tuple[Variant, Variant]], answers: Sequence[Answer]
) -> Iterator[Model]:
    """There are thousands of pairs, so each is first screened by what its variants do alone.

    Two mistakes seldom cancel out, and seldom fail a case that neither fails alone.
    """
    passed = [answer.sample for answer in answers if answer.passed]
    failed = [a.sample for a in answers if not a.passed and not a.sample.disputed_points]

    def are_few(samples: Iterator[Sample]) -> bool:
        return len(list(islice(samples, WITNESSES))) < WITNESSES

    @cache
    def is_possible(variant: Variant) -> bool:
        return variant.is_catch_all or are_few(each for each in passed if each.shows(variant))

    for one, other in pairs:
        if can_add(frozenset([one]), other) and is_possible(one) and is_possible(other):
            unexplained = (each for each in failed if not (each.shows(one) or each.shows(other)))
            if one.is_catch_all or are_few(unexplained):
                yield frozenset([one, other])


def _candidates(
    variants: Sequence[Variant], answers: Sequence[Answer]
) -> Iterator[Iterable[Model]]:
    """Groups of models with up to two mistakes, the simplest and most exact explanations first."""
    exact = [each for each in variants if not each.is_catch_all and not _is_minor(each)]
    yield [RIGHT]
    yield [frozenset([variant]) for variant in exact]
    yield _likely_pairs(combinations(exact, 2), answers)
    catch_alls = [each for each in variants if each.is_catch_all and each.switches]
    for catch_all in catch_alls:
        yield [frozenset([catch_all])]
    for catch_all in catch_alls:
        yield _likely_pairs(product([catch_all], exact), answers)
    yield [frozenset([each]) for each in variants if each.switches is WHERE_VARIANTS_FAIL]


def _completions(model: Model, minor: Sequence[Variant], answers: list[Answer]) -> Iterator[Model]:
    """The models that fit all `answers`, and are `model` with some of the `minor` variants."""
    misfit = next((answer for answer in answers if not answer.fits(model)), None)
    if not misfit:
        yield model
        return
    # An answer that refutes one model tends to refute the next, so it moves to the front.
    answers.remove(misfit)
    answers.insert(0, misfit)
    predict = misfit.sample.prediction
    for variant in minor:
        if can_add(model, variant) and predict(model | {variant}) != predict(model):
            others = [other for other in minor if other is not variant]
            yield from _completions(model | {variant}, others, answers)


def _findings(problem: str, model: Model, answers: Sequence[Answer]) -> dict[Mistake, Finding]:
    """The mistakes of `model` without which it would not fit several probes.

    The other cases were cut from one another, so they count only against a model.
    """
    findings = {}
    for variant in model:
        witnesses = [answer for answer in answers if not answer.fits(model - {variant})]
        needed = 2 * WITNESSES if variant.switches is WHERE_VARIANTS_FAIL else WITNESSES
        if variant.mistake and sum(each.sample in probes(problem) for each in witnesses) >= needed:
            # The example should show this mistake alone, if any does.
            alone = [answer for answer in witnesses if answer.fits(frozenset([variant]))]
            example = min(
                alone or witnesses, key=lambda answer: (answer.passed, answer.sample.size)
            )
            findings[variant.mistake] = Finding(variant.mistake, example)
    return findings


def name_mistakes(problem: str, answers: Sequence[Answer]) -> list[Finding]:
    """The mistakes on which all the simplest models that fit agree, the minor ones last."""
    if len({answer.run.output for answer in answers}) < WITNESSES:
        return []  # any fault may make a program print -1 nearly always
    variants = variants_of(problem)
    minor = list(filter(_is_minor, variants))
    wrong_first = sorted(answers, key=lambda answer: (answer.fits(RIGHT), answer.sample.size))
    for models in _candidates(variants, answers):
        fits = {fit for model in models for fit in _completions(model, minor, wrong_first)}
        if fits:
            fewest = min(map(len, fits))
            simplest = [fit for fit in fits if len(fit) == fewest]
            simplest.sort(key=lambda fit: sorted(map(variants.index, fit)))
            first, *others = (_findings(problem, fit, answers) for fit in simplest)
            agreed = set(first).intersection(*others)
            in_order = sorted(simplest[0], key=variants.index)
            in_order.sort(key=lambda each: (_is_minor(each), each.is_catch_all))
            return [first[each.mistake] for each in in_order if each.mistake in agreed]
    return []


def disputes_behind(answer: Answer) -> list[Mistake]:
    """The disputed points that account for one wrong answer, if any do."""
    if answer.run.ending != "exit":
        return []
    variants = variants_of(answer.sample.problem)
    readings = [each for each in variants if each.mistake and each.mistake.disputed]
    simplest = min(_completions(RIGHT, readings, [answer]), key=len, default=RIGHT)
    return [each.mistake for each in readings if each in simplest and each.mistake]

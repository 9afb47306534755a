"""Mistakes, the models that have them, and what a model predicts that a program prints."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import Any, NamedTuple

from tilefall.contest.outputs import trimmed
from tilefall.contest.problems import expected_output, problem_module
from tilefall.contest.running import Run

Switches = Mapping[str, Any]  # values for some fields of a problem's `Program`

ANYTHING = "*"  # in a prediction, it stands for any text

# A catch-all that needs no switch: the rule comes into play wherever a listed variant goes wrong.
WHERE_VARIANTS_FAIL: Switches = {}


class Prediction(NamedTuple):
    text: str
    tidy: Callable[[str], str] = trimmed  # takes out the white space that is not compared

    def matches(self, output: str) -> bool:
        rest = self.tidy(output)
        first, *parts = self.tidy(self.text).split(ANYTHING)
        if not parts:
            return rest == first
        if not rest.startswith(first):
            return False
        rest = rest.removeprefix(first)
        for part in parts[:-1]:
            _, found, rest = rest.partition(part)
            if not found:
                return False
        return rest.endswith(parts[-1])


@dataclass(frozen=True, eq=False)
class Mistake:
    key: str  # stable, and never translated
    title: str
    sentence: str  # what the program does, and what the rule is
    # Makes a random small case that may show it, or None if this try failed. A mistake that every
    # case shows, or that no valid one does, has no such function.
    generate: Callable[[Random], Any] | None
    variants: Sequence[Switches]  # the ways in which programs make it
    # For the ways that are not listed: it predicts ANYTHING wherever the rule comes into play.
    # That must be seldom, or it would fit other faults too.
    catch_all: Switches | None = None
    disputed: bool = False  # whether accepted programs do this


@dataclass(frozen=True, eq=False)
class Variant:
    """One way to make a mistake. Without a mistake it is a habit, which is harmless on its own."""

    mistake: Mistake | None
    switches: Switches
    is_catch_all: bool = False


Model = frozenset[Variant]
RIGHT: Model = frozenset()


@cache
def variants_of(problem: str) -> list[Variant]:
    table = problem_module(problem, "mistakes")
    variants = [Variant(None, switches) for switches in table.HABITS]
    for mistake in table.MISTAKES:
        variants += [Variant(mistake, switches) for switches in mistake.variants]
        if mistake.catch_all is not None:
            variants.append(Variant(mistake, mistake.catch_all, is_catch_all=True))
    return variants


def can_add(model: Model, variant: Variant) -> bool:
    """A model has one variant of a mistake at most, and sets no switch twice."""
    return all(
        other.switches.keys().isdisjoint(variant.switches)
        and not (variant.mistake and other.mistake is variant.mistake)
        for other in model
    )


@cache
def _program(problem: str, model: Model) -> Any:
    switches = {name: value for variant in model for name, value in variant.switches.items()}
    return problem_module(problem, "model").Program(**switches)


class Sample:
    """A case, which remembers its answer and what each model predicts for it."""

    def __init__(self, problem: str, case: Any, text: str | None = None) -> None:
        """`text` is the input as a user typed it."""
        self.problem = problem
        self.case = case
        self.text: str = text or problem_module(problem, "cases").text(case)
        self._predictions: dict[Model, Prediction] = {}
        self._shown: dict[Variant, bool] = {}

    @cached_property
    def expected(self) -> str:
        return expected_output(self.problem, self.text)

    @cached_property
    def size(self) -> tuple[int, ...]:
        return problem_module(self.problem, "cases").size(self.case)

    def prediction(self, model: Model) -> Prediction:
        if model not in self._predictions:
            self._predictions[model] = self._predict(model)
        return self._predictions[model]

    def _predict(self, model: Model) -> Prediction:
        vague = [each.mistake for each in model if each.switches is WHERE_VARIANTS_FAIL]
        listed = (each for each in variants_of(self.problem) if not each.is_catch_all)
        if vague and any(self.shows(each) for each in listed if each.mistake in vague):
            return Prediction(ANYTHING + "\n")  # any output, but no crash
        return _program(self.problem, model).predict(self.case)

    def may_show(self, variant: Variant) -> bool:
        return self.prediction(frozenset([variant])).text != self.prediction(RIGHT).text

    def shows(self, variant: Variant) -> bool:
        """Whether a program with `variant` is sure to get this case wrong."""
        if variant not in self._shown:
            right_output = self.prediction(RIGHT).text
            self._shown[variant] = not self.prediction(frozenset([variant])).matches(right_output)
        return self._shown[variant]

    @cached_property
    def disputed_points(self) -> list[Mistake]:
        """Those on which accepted programs may give another answer."""
        points = (
            variant.mistake
            for variant in variants_of(self.problem)
            if variant.mistake and variant.mistake.disputed and self.may_show(variant)
        )
        return list(dict.fromkeys(points))


class Answer(NamedTuple):
    """What a program did on one case."""

    sample: Sample
    run: Run

    @property
    def passed(self) -> bool:
        is_right = trimmed(self.run.output) == trimmed(self.sample.expected)
        return is_right and self.run.ending == "exit"

    def fits(self, model: Model) -> bool:
        prediction = self.sample.prediction(model)
        if self.run.ending != "exit":
            return prediction.text == ANYTHING
        return prediction.matches(self.run.output)

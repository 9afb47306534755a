"""The random generator that every drawing is made from."""

import math
import random
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def one_of(self, *options: T) -> T:
        return self.choice(options)

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def new_seed(self) -> int:
        return self.getrandbits(48)

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.new_seed())

"""The random number generators of a batch of games. Each new board takes one number, as its seed.

Gymnasium has two conventions. An environment's `np_random` is the source of its boards; and after
`reset(seed=s)`, game i of a vector environment plays as a single one would under seed s + i. So
games draw from a common generator, until they are given one of their own.
"""

from typing import Any

import numpy as np

from tilefall.errors import InputError
from tilefall.native.memory import Array

_BUFFER_LENGTH = 64  # numbers drawn at once from a game's own generator; one by one would be slow


class RandomSources:
    def __init__(self, count: int, common: np.random.Generator) -> None:
        self.common = common
        # A game's own generator is kept as its state, which is quick to save and restore. To draw
        # from it, that state is loaded into the one `_generator`.
        self._own_states: dict[int, Any] = {}
        self._generator = np.random.PCG64(0)
        self._has_own = np.zeros(count, bool)
        self._buffers = np.zeros((count, _BUFFER_LENGTH), np.uint64)
        self._used = np.zeros(count, np.int64)  # how many numbers of each buffer

    def set_own(self, game: int, generator: np.random.Generator) -> None:
        """Give a game a generator of its own, which must be a PCG64."""
        self._own_states[game] = generator.bit_generator.state
        self._has_own[game] = True
        self._used[game] = _BUFFER_LENGTH

    def save(self) -> tuple[Any, ...]:
        parts = self._own_states, self._has_own, self._buffers, self._used
        return self.common.bit_generator.state, *(part.copy() for part in parts)

    def restore(self, saved: tuple[Any, ...]) -> None:
        common_state, *parts = saved
        try:
            self.common.bit_generator.state = common_state
        except ValueError:
            raise InputError("the state is from another kind of np_random") from None
        self._own_states, self._has_own, self._buffers, self._used = (part.copy() for part in parts)

    def draw(self, games: Array) -> Array:
        """The next number of each of `games`."""
        if not self._own_states:
            return self.common.bit_generator.random_raw(len(games))
        for game in games[self._used[games] == _BUFFER_LENGTH].tolist():
            self._refill(game)
        numbers = self._buffers[games, self._used[games]]
        has_own = self._has_own[games]
        self._used[games[has_own]] += 1
        sharing = len(games) - np.count_nonzero(has_own)
        if sharing:
            numbers[~has_own] = self.common.bit_generator.random_raw(sharing)
        return numbers

    def _refill(self, game: int) -> None:
        self._generator.state = self._own_states[game]
        self._buffers[game] = self._generator.random_raw(_BUFFER_LENGTH)
        self._own_states[game] = self._generator.state
        self._used[game] = 0

"""Where each game's random numbers come from. A new board takes one, which seeds its deal."""

import numpy as np

from tilefall.native.memory import Array

_AHEAD = 64  # numbers drawn at once from a game's own generator, as a call for each would be slow


class Sources:
    """Games draw from the `common` generator, unless they have been given one of their own."""

    def __init__(self, count: int, common: np.random.Generator) -> None:
        self.common, self._own = common, dict[int, np.random.Generator]()
        self._has_own = np.zeros(count, bool)
        self._drawn, self._used = np.zeros((count, _AHEAD), np.uint64), np.zeros(count, np.int64)

    def give(self, game: int, own: np.random.Generator) -> None:
        self._own[game], self._has_own[game], self._used[game] = own, True, _AHEAD

    def draw(self, games: Array) -> Array:
        """The next number of each of `games`."""
        if not self._own:
            return self.common.bit_generator.random_raw(len(games))
        for game in games[self._used[games] == _AHEAD].tolist():
            self._drawn[game], self._used[game] = (
                self._own[game].bit_generator.random_raw(_AHEAD),
                0,
            )
        numbers, has_own = self._drawn[games, self._used[games]], self._has_own[games]
        self._used[games] += has_own
        if sharing := len(games) - np.count_nonzero(has_own):
            numbers[~has_own] = self.common.bit_generator.random_raw(sharing)
        return numbers

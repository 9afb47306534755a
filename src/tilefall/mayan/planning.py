"""The plan of a new Mayan puzzle: how many tiles and colors, and which move removes which runs.

What the options leave open is the same for each single puzzle, and grows with its moves. In a pack
it varies from level to level, about as it does in Move the Box, and the first levels are tiny.
"""

from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from tilefall.core.generating import GeneratorOptions
from tilefall.core.rules import Rules

_SHORTEST_RUN, _LONGEST_RUN = 3, 5
_CHANCE_TO_REMOVE = 0.25  # for a move; it is low, as plans with fewer such moves fail more often
_PATIENCE = 60  # failed attempts in a row, before asking for one run less
_FIRST_LEVELS = 3, 6, 6  # their tiles, where a pack starts with one move
_MOST_COLORS = 6  # in a pack, unless its proofs need more

# Odds, set so that a pack has about the shares of real levels that benchmarks/packs.py compares.
_RUNS = {2: 4, 3: 14, 4: 19, 5: 28, 6: 17, 7: 9, 8: 5, 9: 2, 10: 2}  # of a level
_REPEATS = {0: 22, 1: 26, 2: 24, 3: 16, 4: 12}  # runs whose color another has too
_UNIQUE_ENDING = {0: 4, 2: 3, 3: 3}  # last moves that have only one solution
_EXTRA_TILES = {0: 82, 1: 10, 2: 8}  # beyond three for each run
_ONE_CASCADE = 0.35  # the chance that only the last of up to three moves is to remove anything


class Run(NamedTuple):
    color: str
    length: int


class Planner:
    """Raises InputError if the tiles and colors that the options ask for do not fit."""

    def __init__(self, rules: Rules, options: GeneratorOptions, moves: int) -> None:
        width, height = options.size
        self.moves = moves
        self.roomy_runs = width * height // 4  # more leave too little room to move
        self.least_colors = min(moves - 1, self.roomy_runs, 10)  # fewer make long proofs slow
        usual_colors = max(options.usual_colors(rules.colors, _SHORTEST_RUN), self.least_colors)
        self.palette = options.palette(usual_colors, _SHORTEST_RUN)
        self.options = options
        self.is_one_cascade = False

    def removals(self, rng: Random, failures: int) -> list[list[Run]]:
        """For each move, from the last to the first, the runs that it removes.

        Most moves remove nothing. They prepare the others, and the runs come in chains.
        """
        lengths = self._lengths(rng, failures // _PATIENCE)
        colors = self._colors(rng, len(lengths))
        # Such plans mostly fail, so one that is drawn anew for each attempt would hardly occur.
        if not failures and self.options.level is not None and self.moves <= 3:
            self.is_one_cascade = rng.random() < _ONE_CASCADE
        # Move 0 clears the board, so it always removes something.
        others = [move for move in range(1, self.moves) if rng.random() < _CHANCE_TO_REMOVE]
        if self.is_one_cascade and failures < _PATIENCE:
            others = []
        removing_moves = [0, *rng.sample(others, min(len(others), len(colors) - 1))]
        move_of_run = removing_moves + rng.choices(
            removing_moves, k=len(colors) - len(removing_moves)
        )
        removals: list[list[Run]] = [[] for _ in range(self.moves)]
        for move, color, length in zip(move_of_run, colors, lengths, strict=True):
            removals[move].append(Run(color, length))
        return removals

    def unique_ending(self, rng: Random) -> int:
        """For how many of the last moves there is to be only one solution."""
        return 0 if self.options.level is None else _drawn(rng, _UNIQUE_ENDING)

    def _lengths(self, rng: Random, setbacks: int) -> list[int]:
        """Of the runs. Each setback takes one away, and after the fewest come the most again."""
        tiles = self.options.tiles
        fewest = self.options.colors or (len(self.palette) if self.options.level is None else 1)
        if tiles:
            fewest = max(fewest, -(-tiles // _LONGEST_RUN))
            most = tiles // _SHORTEST_RUN
        else:
            most = max(fewest, min(self._usual_runs(rng), self.roomy_runs))
        lengths = [_SHORTEST_RUN] * (most - setbacks % (most - fewest + 1))
        extra_tiles = tiles - sum(lengths) if tiles else _drawn(rng, _EXTRA_TILES)
        if self._is_opening():
            extra_tiles = 0
        places = [*range(len(lengths))] * (_LONGEST_RUN - _SHORTEST_RUN)
        for run in rng.sample(places, extra_tiles):
            lengths[run] += 1
        return lengths

    def _is_opening(self) -> bool:
        level = self.options.level
        is_early = level is not None and level < len(_FIRST_LEVELS)
        return is_early and self.moves == 1 and not self.options.tiles

    def _usual_runs(self, rng: Random) -> int:
        if self.options.level is None:
            return self.moves + 2
        if self._is_opening():
            return _FIRST_LEVELS[self.options.level] // _SHORTEST_RUN
        return max(_drawn(rng, _RUNS), self.moves)

    def _colors(self, rng: Random, runs: int) -> list[str]:
        """Of the runs. Each color has at least one."""
        palette = self.palette
        if self.options.level is not None and not self.options.colors:
            varied = min(runs - _drawn(rng, _REPEATS), _MOST_COLORS)
            palette = ascii_lowercase[: min(runs, max(varied, 2, self.least_colors))]
        colors = [*palette, *rng.choices(palette, k=runs - len(palette))]
        rng.shuffle(colors)
        return colors


def _drawn(rng: Random, odds: dict[int, int]) -> int:
    return rng.choices(list(odds), list(odds.values()))[0]

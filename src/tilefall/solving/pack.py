"""A *pack*: levels that climb through ranges of moves, colors or tiles, in order of difficulty.

Each level is made for its place in the ranges. Sorting by difficulty then moves some out of their
place, and those are made again, until the two orders agree or the spare puzzles are used up.
"""

import logging
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from tilefall.core.generating import GeneratorOptions
from tilefall.core.twins import canonical_form
from tilefall.errors import InputError
from tilefall.solving.making import Maker, Puzzle, Stopped, rated

_SPARE_PUZZLES = 4  # for each level of a pack, the most that are made to bring it in order
_FEW_TILES = 9  # a board with fewer is tiny
_PATIENCE = 300  # attempts that bring nothing new, before a pack gives up on its tiniest boards


@dataclass
class _Level:
    options: GeneratorOptions
    puzzle: Puzzle

    @property
    def difficulty(self) -> float:
        return self.puzzle.difficulty or 0.0

    @property
    def stage(self) -> tuple[object, ...]:
        """Levels of one stage may come in any order. The very first is a stage of its own."""
        return self.options.moves, self.options.colors, self.options.tiles, self.options.level == 0


class Pack:
    """Makes the levels of one pack."""

    def __init__(self, maker: Maker, last: GeneratorOptions) -> None:
        self.maker = maker
        self.last = last  # the ends of the ranges
        self.levels: list[_Level] = []  # in the order of the ranges
        self.forms: set[Hashable] = set()  # of their boards

    def puzzles(self, levels: Iterator[GeneratorOptions]) -> Iterator[Puzzle]:
        """In order of difficulty. An error is raised after the levels that were made before it."""
        failure = None
        try:
            for options in levels:
                self.levels.append(self._new_level(self._fitted(options)))
                self.forms.add(canonical_form(self.levels[-1].puzzle.board))
            self._bring_in_order()
        except InputError as error:
            failure = error
        except Stopped:
            pass
        yield from (level.puzzle for level in self._by_difficulty())
        if failure:
            raise failure

    def _fitted(self, options: GeneratorOptions) -> GeneratorOptions:
        """`options` with no fewer tiles or colors than the level before has had to take."""
        before = self.levels[-1].options if self.levels else options
        if options.tiles and before.tiles:
            options = options._replace(tiles=max(options.tiles, before.tiles))
        if options.colors and before.colors:
            options = options._replace(colors=max(options.colors, before.colors))
        return self._possible(options)

    def _possible(self, options: GeneratorOptions) -> GeneratorOptions:
        """The ends of the ranges fit together, but in between the colors may climb too early."""
        rules = self.maker.rules
        if options.colors and options.tiles and not options.random:
            options = options._replace(colors=min(options.colors, options.tiles // rules.smallest))
        if options.colors and options.moves and not rules.puzzle:  # a move removes one color
            options = options._replace(colors=min(options.colors, options.moves))
        return options

    def _new_level(self, options: GeneratorOptions) -> _Level:
        """A rated level that has no twin in the pack."""
        attempts = self.maker.attempts(options, is_first=not self.levels)
        failures = 0
        while not (puzzle := next(attempts)) or canonical_form(puzzle.board) in self.forms:
            failures += 1
            if failures == _PATIENCE and (roomier := self._roomier(options)):
                return self._new_level(roomier)
        puzzle = rated(puzzle, self.maker.time, self.maker.stop)
        if self.maker.stop.is_set():
            raise Stopped
        return _Level(options, puzzle)

    def _roomier(self, options: GeneratorOptions) -> GeneratorOptions | None:
        """The next step within the ranges, for options that allow only a handful of puzzles."""
        more_colors = self._possible(options._replace(colors=2))
        if options.colors == 1 != self.last.colors and more_colors != options:
            return more_colors
        if options.tiles and options.tiles < min(self.last.tiles or 0, _FEW_TILES):
            return options._replace(tiles=options.tiles + 1)
        return None

    def _by_difficulty(self) -> list[_Level]:
        return sorted(self.levels, key=lambda level: level.difficulty)

    def _bring_in_order(self) -> None:
        """Make levels again until sorting by difficulty leaves each within its stage.

        A stage aims for the span of difficulties that the first sorting put in its places. The
        level to make again is always the misplaced one that is farthest outside its stage's span.
        """
        spans = defaultdict(list)
        for level, there in zip(self._by_difficulty(), self.levels, strict=True):
            spans[there.stage].append(level.difficulty)
        tries = [0] * len(self.levels)

        def miss(level: _Level) -> float:
            span = spans[level.stage]
            return max(span[0] - level.difficulty, level.difficulty - span[-1], 0)

        for _ in range(_SPARE_PUZZLES * len(self.levels)):
            misplaced = self._misplaced()
            if not misplaced:
                return
            # Dividing by the tries keeps a span that is out of reach from using them all up.
            place = max(misplaced, key=lambda k: miss(self.levels[k]) / (1 + tries[k]))
            tries[place] += 1
            old = self.levels[place]
            self.forms.remove(canonical_form(old.puzzle.board))
            try:
                new = self.levels[place] = self._new_level(old.options)
            except InputError:  # the pack is whole even so
                message = "a spare puzzle ran out of time, so this seed may give another pack later"
                logging.getLogger("tilefall").warning(message)
                return
            is_better = miss(new) < miss(old) or not self._misplaced()
            if new.stage != old.stage or not is_better:
                self.levels[place] = old
            self.forms.add(canonical_form(self.levels[place].puzzle.board))

    def _misplaced(self) -> list[int]:
        """The places of the levels that sorting by difficulty would move out of their stage."""
        order = sorted(range(len(self.levels)), key=lambda k: self.levels[k].difficulty)
        moves = zip(order, self.levels, strict=True)
        return [place for place, there in moves if self.levels[place].stage != there.stage]

"""Mayan puzzles, built backward from the empty board with the solver checking every move."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from random import Random

from tilefall.core.board import Board, Move, Moves
from tilefall.core.generating import GeneratorOptions
from tilefall.core.play import play, steps
from tilefall.core.rules import Rules
from tilefall.core.search import Limits, outcome
from tilefall.core.step import DIRECTIONS
from tilefall.errors import InputError
from tilefall.mayan.backward import ways_back
from tilefall.mayan.kernel import lane_type
from tilefall.mayan.search.search import first_solution, other_solution, search

USUAL_MOVES, MAX_MOVES = 5, 20
_PATIENCE = 60  # failed attempts in a row, before asking for one run less
_after = lru_cache(1024)(play)  # the boards tried for one move share the rest of their solution


class Designer:
    """Makes puzzles whose shortest solution has a given length."""

    def __init__(self, rules: Rules, options: GeneratorOptions) -> None:
        (width, height), palette = options.size, options.palette(rules.colors, 3)
        blank = Board(((),) * width, height, rules.name)
        length = USUAL_MOVES if options.moves is None else options.moves
        if options.random:
            raise InputError("plain random boards are for SameGame rules only")
        lane_type(width, height, len(palette))  # refuses what the kernel cannot hold
        if not 1 <= length <= MAX_MOVES:
            raise InputError(f"a generated puzzle has 1 to {MAX_MOVES} moves, not {length}")
        if max(width, height) < 3 or (width < 2 and "up" not in rules.directions):
            raise InputError(f"no move can make a run on a {width}x{height} board")
        self.blank, self.palette, self.length, self.unique = blank, palette, length, options.unique
        self.failures = 0
        for tall in 1, height:  # compile now, before the clock starts
            first_solution(replace(blank, columns=(("a",) * tall, *blank.columns[1:])), 1)
        next(ways_back(blank, [], Random()), None)

    def attempt(self, rng: Random, alive: Callable[[], bool]) -> tuple[Board, Moves] | None:
        """A puzzle and its first shortest solution, or None if this try fails."""
        self.failures += 1
        removals = self._removals(rng)
        board = self.blank
        line: Moves = ()
        settled: set[object] = set()
        for length, colors in enumerate(removals, 1):
            for before, move in ways_back(board, colors, rng):
                if not alive():
                    return None
                if self.unique:
                    longer = (move, *line)
                    longer = longer if is_unique(before, longer, alive, settled) else ()
                else:
                    longer = outcome(search(before, length, False, Limits()), alive).moves or ()
                if len(longer) == length:
                    board, line = before, longer
                    break
            else:
                return None
        line = min(_reorderings(board, line), key=_order) if self.unique else line
        # The solver may have found another way than the planned one, so look at what it found.
        if max(map(len, removals)) > 1 and not _has_cascade(board, line):
            return None
        self.failures = 0
        return replace(board, moves=self.length), line

    def _removals(self, rng: Random) -> list[list[str]]:
        """For each move, from the last to the first, the colors of the runs that it sets off.

        Only about half the moves remove anything. The others prepare, and the runs come in chains.
        """
        room = self.blank.width * self.blank.height // 4
        wanted = min(self.length + 2, room) - self.failures // _PATIENCE % (self.length + 2)
        colors = [*self.palette, *rng.choices(self.palette, k=max(wanted - len(self.palette), 0))]
        rng.shuffle(colors)
        removing = max(1, min((self.length + 1) // 2, len(colors) - 1))
        turns = [0, *rng.sample(range(1, self.length), removing - 1)]
        turns += rng.choices(turns, k=len(colors) - removing)
        removals: list[list[str]] = [[] for _ in range(self.length)]
        for turn, color in zip(turns, colors, strict=True):
            removals[turn].append(color)
        return removals


def _has_cascade(board: Board, line: Moves) -> bool:
    return any(
        sum(step.kind == "remove" for step in steps(before, move)) > 1
        for before, move in zip(accumulate(line, play, initial=board), line, strict=False)
    )


def is_unique(
    board: Board, line: Moves, alive: Callable[[], bool], settled: set[object] | None = None
) -> bool:
    """Whether every solution as short as `line` is `line`, but for the order of its moves.

    A swap counts once, and `line` names it by its left or lower tile. Any other solution must leave
    the reorderings of `line` at some move, so it is enough to search on from each start of those.
    Of the shortest others, take the first of those that leave latest: `other_solution` cannot pass
    it over. Late starts go first, as their searches are short. Those that find nothing are noted
    in `settled`, and not made again.
    """
    settled = set() if settled is None else settled
    following: dict[Moves, set[Move]] = defaultdict(set)
    for order in _reorderings(board, line):
        for k, move in enumerate(order):
            following[order[:k]].add(move)
    for start in sorted(following, key=len, reverse=True):
        question = reduce(_after, start, board), len(line) - len(start), frozenset(following[start])
        if question not in settled:
            found = outcome(other_solution(*question), alive)
            if found.moves is not None or not found.proven:
                return False
            settled.add(question)
    return True


def _order(line: Moves) -> list[tuple[int, int, int]]:
    return [(x, y, list(DIRECTIONS).index(way)) for x, y, way in line]


def _reorderings(board: Board, line: Moves) -> set[Moves]:
    """What `line` becomes by exchanging neighbors that give the same board in either order."""
    found, frontier = {line}, [line]
    while frontier:
        order = frontier.pop()
        boards = list(accumulate(order, _after, initial=board))
        for k, (first, second) in enumerate(pairwise(order)):
            other = (*order[:k], second, first, *order[k + 2 :])
            if other not in found and _is_distinct(boards[k], second):
                between = _after(boards[k], second)
                if _is_distinct(between, first) and _after(between, first) == boards[k + 2]:
                    found.add(other)
                    frontier.append(other)
    return found


def _is_distinct(board: Board, move: Move) -> bool:
    """Whether a move of a solution is legal here too, and names no swap by its right tile."""
    x, y, way = move
    if board[x, y] is None or way == "left":
        return board[x, y] is not None and board[x - 1, y] is None
    return way == "right" or board[x, y + 1] is not None

"""Reading, writing and generating inputs for NOIP Mayan.

A case is a 5x7 board without a run, whose `moves` is the statement's n, from 1 to 5. A random
board hardly ever has a solution, so cases are made by playing moves backward from the empty board.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from random import Random

from tilefall.contest.case_spec import CaseSpec
from tilefall.contest.mayan.features import FEATURES, answer, moves_asked
from tilefall.contest.mayan.timing import moves_tried, needs_pruning
from tilefall.core.board import Board
from tilefall.core.words import plural
from tilefall.formats import noip
from tilefall.formats.grid import BadBoard
from tilefall.formats.noip import CONTEST_COLORS, HEIGHT, WIDTH
from tilefall.formats.numbers import Numbers
from tilefall.formats.text import TextLine
from tilefall.mayan.backward import ways_back
from tilefall.mayan.rules import runs

MOST_MOVES = 5
SMALL_CASE_TILES = 6  # two runs, which is enough to show most mistakes
# A stress case has at most so many sequences of n moves, so that a slow but right program finishes.
_MOST_SEQUENCES = 40_000

Columns = Sequence[Sequence[str]]


def valid_case(columns: Columns, n: int) -> Board | None:
    """The case with these tiles, unless they break a promise of the statement."""
    grid = tuple(map(tuple, columns))
    if not any(grid) or max(map(len, grid)) > HEIGHT or runs(grid):
        return None
    return Board(grid, HEIGHT, "mayan", moves=n)


def renumbered(case: Board) -> Board:
    """The case with its colors numbered from 1 without a gap, as the statement has them."""
    new_color = dict(zip(sorted(case.colors, key=int), CONTEST_COLORS, strict=False))
    columns = tuple(tuple(new_color[color] for color in column) for column in case.columns)
    return replace(case, columns=columns)


def text(case: Board) -> str:
    return noip.write([case])


def read(lines: Iterable[TextLine], source: str) -> Iterator[Board]:
    numbers = Numbers(lines, source)
    for case in noip.puzzles(numbers):
        if isinstance(case, BadBoard):
            raise case.error
        if moves_asked(case) > MOST_MOVES or not set(case.colors) <= set(CONTEST_COLORS):
            raise numbers.error("in the contest n is at most 5, and colors are from 1 to 10")
        if case.cleared:
            raise numbers.error("this puzzle has no tile")
        yield case


def summary(case: Board) -> str:
    return f"n = {case.moves}, {plural(case.tiles_left, 'tile')}"


def hardness(case: Board) -> tuple[int, ...]:
    return moves_asked(case), moves_tried(case, pruned=False, probes=50)


def _played_backward(
    random: Random, n: int, tiles: range, moves_back: int, width: int = WIDTH
) -> Board | None:
    """A case that asks for `n` moves and can be cleared in `moves_back`, or None if this try fails.

    Its number of tiles is in `tiles`, and they lie in `width` neighboring columns.
    """
    run_count = max(1, random.randint(tiles[0] // 3, tiles[-1] // 3))
    color_count = random.choice([2 + run_count // 3, 3 + run_count // 3, run_count])
    palette = CONTEST_COLORS[:color_count]
    run_colors = random.sample(list(islice(cycle(palette), run_count)), run_count)
    # Which backward move puts each run on the board. Move 0 is the solution's last, so it must
    # have a run, and it gets twice its share of the others.
    run_moves = [0, *random.choices([0, *range(moves_back)], k=run_count - 1)]

    board = Board(((),) * width, HEIGHT, "mayan")
    for move in range(moves_back):
        colors = [color for color, its in zip(run_colors, run_moves, strict=True) if its == move]
        crossing = width > 2 and run_count < 8 and random.random() < 0.2
        way = next(ways_back(board, colors, random, crossing, tries=4), None)
        if way is None:
            return None
        board, _ = way

    empty_left = random.randint(0, WIDTH - width)
    empty_right = WIDTH - width - empty_left
    case = valid_case(((),) * empty_left + board.columns + ((),) * empty_right, n)
    return renumbered(case) if case and case.tiles_left in tiles else None


# Cases for a stress test


def _is_quick(tile_count: int, n: int) -> bool:
    return (2 * tile_count) ** n <= _MOST_SEQUENCES  # each tile has two moves


def _quick_case(random: Random, tiles: range) -> Board | None:
    """A case that a search without pruning finishes at once. Its n may be too many or too few."""
    fewest = tiles[0]
    n = random.choice([n for n in (1, 1, 2, 2, 3, 4, 5) if _is_quick(fewest, n)])
    width = random.choice([width for width in (2, 3, 4, WIDTH) if width * HEIGHT > fewest])
    most = max(count for count in tiles if _is_quick(count, n))
    moves_back = random.randint(1, n + 1)
    return _played_backward(random, n, range(fewest, most + 1), moves_back, width)


def _mixes_disputed_points(case: Board) -> bool:
    """Whether a wrong answer might not show which of these two points a program reads otherwise."""
    return all(FEATURES[name](case) for name in ("swapping equal colors", "right before left"))


def cases_with_features(
    random: Random, features: Iterable[str], tiles: range, tries: int = 5000
) -> Iterator[Board]:
    """For each of the features, a quick case that has it, if one turns up in so many tries."""
    for name in features:
        for _ in range(tries):
            case = _quick_case(random, tiles)
            if case and FEATURES[name](case) and not _mixes_disputed_points(case):
                yield case
                break


# Some features need more tiles than others.
_BASIC = "solvable", "answer -1", "swapping equal colors", "clearing early", "cascade"
_SMALL = *_BASIC, "tile that could go either way", "move to the left", "long run", "x before y"
_MEDIUM = "crossing runs", "long cascade", "full column", "run of five", *_BASIC
_LARGE = "two runs at once", "no removal in mid-fall", *_MEDIUM


def cases(random: Random) -> Iterator[Board]:
    while True:
        for fewest in 3, 4:
            yield from cases_with_features(random, _SMALL, range(fewest, SMALL_CASE_TILES + 1))
        yield from cases_with_features(random, _MEDIUM, range(SMALL_CASE_TILES + 1, 13))
        yield from cases_with_features(random, _LARGE, range(10, 25))
        yield from cases_with_features(random, ["ten colors"], range(30, WIDTH * HEIGHT + 1))
        # Then any cases. They are quicker to make, and find mistakes that no feature covers.
        for _ in range(500):
            fewest = random.choice([3, 3, 3, 6, 6, 12, 18, 30])
            if case := _quick_case(random, range(fewest, fewest + 6)):
                yield case


# Cases for a test set


def _timed_case(random: Random, solvable: bool) -> Board | None:
    moves_back = MOST_MOVES if solvable else MOST_MOVES + 1
    case = _played_backward(random, MOST_MOVES, range(25, 34), moves_back)
    if case and bool(answer(case)) == solvable and needs_pruning(case):
        return case
    return None


def _spec(*features: str, n: int, tiles: tuple[int, int], spare_moves: int = 0) -> CaseSpec:
    """`tiles` is the fewest and the most. The board is made with `n - spare_moves` moves."""
    if "answer -1" not in features:
        features = "solvable", *features
    fewest, most = tiles
    tile_counts = range(fewest, most + 1)
    return CaseSpec(
        features, partial(_played_backward, n=n, tiles=tile_counts, moves_back=n - spare_moves)
    )


TEST_PLAN = (
    _spec("bottom row only", "move to the left", n=1, tiles=(3, 5)),
    _spec("crossing runs", n=2, tiles=(7, 12)),
    _spec("long cascade", n=3, tiles=(12, 18)),
    _spec("full column", n=4, tiles=(15, 24)),
    CaseSpec(("answer -1",), partial(_timed_case, solvable=False), timed=True),
    CaseSpec(("solvable",), partial(_timed_case, solvable=True), timed=True),
    _spec("two runs at once", n=2, tiles=(9, 18)),
    _spec("swapping equal colors", "clearing early", n=3, tiles=(6, 12), spare_moves=1),
    _spec("answer -1", "clearing early", n=2, tiles=(3, 9), spare_moves=1),
    _spec("tile that could go either way", "right before left", n=2, tiles=(3, 9)),
    _spec("cascade", "long run", n=1, tiles=(6, 9)),
    _spec("x before y", n=3, tiles=(9, 15)),
    _spec("run of five", n=2, tiles=(8, 14)),
    _spec("no removal in mid-fall", n=2, tiles=(9, 15)),
    _spec("answer -1", n=3, tiles=(9, 15), spare_moves=-1),
    _spec("ten colors", n=4, tiles=(30, 35)),
    _spec("move to the left", n=5, tiles=(12, 18)),
    _spec("answer -1", n=4, tiles=(15, 21), spare_moves=-1),
    _spec("crossing runs", "cascade", n=4, tiles=(12, 20)),
    CaseSpec(("solvable",), partial(_timed_case, solvable=True), timed=True),
)

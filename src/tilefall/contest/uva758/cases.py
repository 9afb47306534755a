"""Reading, writing and generating inputs for UVa 758. A case is a few full 15x10 boards."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from gettext import gettext as _
from gettext import ngettext
from itertools import product
from random import Random

from tilefall.contest.case_spec import FOR_MISTAKES, CaseSpec
from tilefall.contest.uva758.judge import greedy_game
from tilefall.core.board import Board
from tilefall.formats import uva758
from tilefall.formats.text import TextLine
from tilefall.formats.uva758 import HEIGHT, WIDTH

Case = tuple[Board, ...]
BlockSize = tuple[int, int]  # the width and height of a rectangle of one color

_BLOCK_SIZES = (1, 1), (1, 1), (1, 2), (2, 2), (3, 5), (1, 10), (2, 10), (15, 1)


def text(case: Case) -> str:
    return uva758.write(case)


def read(lines: Iterable[TextLine], source: str) -> Iterator[Case]:
    if case := tuple(uva758.games(lines, source)):
        yield case


def summary(case: Case) -> str:
    move_count = sum(len(game_boards(start)) - 1 for start in case)
    games = ngettext("{count} game", "{count} games", len(case)).format(count=len(case))
    moves = ngettext("{count} move", "{count} moves", move_count).format(count=move_count)
    return _("{}, {}").format(games, moves)


def size(case: Case) -> tuple[int, ...]:
    return (sum(len(game_boards(start)) for start in case),)


hardness = size


def is_quick(case: Case) -> bool:
    return len(case) <= 3


@lru_cache(maxsize=256)
def game_boards(start: Board) -> list[Board]:
    """The first board of a game, and the board after each move."""
    *moves, _final_score = greedy_game(start)
    return [start, *(board for _line, board in moves)]


def full_board(color_at: Callable[[int, int], str]) -> Board:
    columns = tuple(tuple(color_at(x, y) for y in range(HEIGHT)) for x in range(WIDTH))
    return Board(columns, HEIGHT)


def filler_color(x: int, y: int) -> str:
    """Diagonal stripes, which form no group. Boards must be full, so this stands for "empty"."""
    return "RGB"[(x + y) % 3]


def _random_board(random: Random, block: BlockSize | None = None) -> Board:
    """A board of blocks of one size, which make for ties, emptied columns and cleared boards.

    Without a `block`, the size is random, and most or all of the blocks may be filler.
    """
    block_width, block_height = block or random.choice(_BLOCK_SIZES)
    colors = random.sample("RGB", random.choice([2, 3, 3]))
    filler_share = 0 if block else random.choice([0, 0, 0, 0.8, 1])
    block_colors = {
        place: random.choice(colors) if random.random() >= filler_share else None
        for place in product(range(WIDTH), range(HEIGHT))
    }
    return full_board(
        lambda x, y: block_colors[x // block_width, y // block_height] or filler_color(x, y)
    )


def cases(random: Random) -> Iterator[Case]:
    while True:
        yield tuple(_random_board(random) for _ in range(random.randint(1, 3)))


# Cases that may show a mistake. Large blocks make short games, which are quick to read.


def _short_game(random: Random) -> Board:
    return _random_board(random, random.choice([(3, 5), (3, 4), (4, 3), (2, 5), (2, 3), (7, 3)]))


def one_game(random: Random) -> Case:
    return (_short_game(random),)


def two_games(random: Random) -> Case:
    return _short_game(random), _short_game(random)


def controls(random: Random) -> Iterator[Case]:
    for block in (1, 1), (1, 1), (1, 2), (2, 2), (15, 1), (1, 10), (WIDTH, HEIGHT):
        yield (_random_board(random, block),)
    yield (full_board(filler_color),)
    yield _short_game(random), full_board(filler_color)


# Cases for a test set


def _spec(purpose: str, games: int, block: BlockSize | None, timed: bool = False) -> CaseSpec:
    def generate(random: Random) -> Case:
        return tuple(_random_board(random, block) for _ in range(games))

    return CaseSpec(purpose, generate, timed)


def _with_a_stuck_game(random: Random) -> Case:
    return full_board(filler_color), _short_game(random)


TEST_PLAN = (
    _spec(_("single balls"), games=1, block=(1, 1)),
    _spec(_("whole columns"), games=1, block=(2, 10)),
    *[FOR_MISTAKES] * 2,
    _spec(_("running time"), games=50, block=(1, 1), timed=True),
    *[FOR_MISTAKES] * 7,
    CaseSpec(_("a game with no move"), _with_a_stuck_game),
    _spec(_("one color"), games=1, block=(WIDTH, HEIGHT)),
    _spec(_("whole columns"), games=2, block=(1, 10)),
    _spec(_("whole rows"), games=2, block=(15, 1)),
    _spec(_("single balls"), games=2, block=(1, 1)),
    _spec(_("single balls"), games=10, block=(1, 1)),
    _spec(_("boards of many kinds"), games=12, block=None),
    _spec(_("running time"), games=100, block=(1, 1), timed=True),
)

"""Reading, writing and generating inputs for UVa 758. A case is a few full 15x10 boards."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import product
from random import Random

from tilefall.contest.case_spec import CaseSpec
from tilefall.contest.uva758.judge import greedy_game
from tilefall.core.board import Board
from tilefall.core.words import plural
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
    return f"{plural(len(case), 'game')}, {plural(move_count, 'move')}"


def hardness(case: Case) -> tuple[int, ...]:
    return (sum(len(game_boards(start)) for start in case),)


@lru_cache(maxsize=256)
def game_boards(start: Board) -> list[Board]:
    """The first board of a game, and the board after each move."""
    *moves, _final_score = greedy_game(start)
    return [start, *(board for _, board in moves)]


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


def _spec(
    *features: str, games: int, block: BlockSize | None = None, timed: bool = False
) -> CaseSpec:
    def generate(random: Random) -> Case:
        return tuple(_random_board(random, block) for _ in range(games))

    return CaseSpec(features, generate, timed)


TEST_PLAN = (
    _spec("tie for the leftmost", "tie for the lowest", "naming a group", games=1, block=(1, 1)),
    _spec("columns that empty together", "bonus", games=1, block=(2, 10)),
    _spec("no move", "emptied column", games=3),
    _spec("one ball left", "group of two", games=1, block=(1, 1)),
    _spec(games=50, block=(1, 1), timed=True),
    _spec("one color", games=1, block=(WIDTH, HEIGHT)),
    _spec("no move", games=1),
    _spec("emptied column", games=1, block=(1, 10)),
    _spec("tie for the lowest", games=1, block=(15, 1)),
    _spec("tie for the leftmost", games=1, block=(3, 5)),
    _spec("naming a group", games=1, block=(2, 2)),
    _spec("bonus", games=1, block=(1, 1)),
    _spec("bonus", games=2, block=(3, 5)),
    _spec("emptied column", games=1, block=(1, 2)),
    _spec("columns that empty together", games=2, block=(2, 2)),
    _spec("group of two", games=2, block=(1, 1)),
    _spec("bonus", "no move", games=5),
    _spec("tie for the leftmost", games=12),
    _spec("one ball left", games=10, block=(1, 1)),
    _spec(games=100, block=(1, 1), timed=True),
)

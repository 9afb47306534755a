"""Stress cases for UVa 758. A case is a few full 15x10 boards."""

from collections.abc import Callable, Iterator
from itertools import product, zip_longest
from random import Random

from tilefall.contest.judges import greedy_game, picture
from tilefall.core.board import Board
from tilefall.formats import uva758
from tilefall.formats.uva758 import HEIGHT, WIDTH

Case = tuple[Board, ...]


def _painted(color: Callable[[int, int], str]) -> Board:
    return Board(tuple(tuple(color(x, y) for y in range(HEIGHT)) for x in range(WIDTH)), HEIGHT)


def _quiet(x: int, y: int) -> str:
    """A pattern without a group. Boards cannot shrink, so they are painted over with it."""
    return "RGB"[(x + y) % 3]


def _board(random: Random) -> Board:
    """Blocks of one size make for ties, emptied columns and cleared boards."""
    wide, high = random.choice([(1, 1), (1, 1), (1, 2), (2, 2), (3, 5), (1, 10), (2, 10), (15, 1)])
    colors, calm = random.sample("RGB", random.choice([2, 3, 3])), random.choice([0, 0, 0, 0.8, 1])
    blocks = {
        block: random.choice(colors) if random.random() >= calm else None
        for block in product(range(WIDTH), range(HEIGHT))
    }
    return _painted(lambda x, y: blocks[x // wide, y // high] or _quiet(x, y))


def cases(random: Random) -> Iterator[Case]:
    while True:
        yield tuple(_board(random) for _ in range(random.randint(1, 3)))


def text(case: Case) -> str:
    return uva758.write(case)


def _quieted(board: Board, xs: range, ys: range) -> Board:
    return _painted(lambda x, y: _quiet(x, y) if x in xs and y in ys else board.columns[x][y])


def smaller(case: Case) -> Iterator[Case]:
    if len(case) > 1:
        yield from (case[:index] + case[index + 1 :] for index in range(len(case)))
    for wide, high in (15, 10), (8, 10), (15, 5), (4, 5), (2, 2), (1, 1):
        for index, x, y in product(range(len(case)), range(0, WIDTH, wide), range(0, HEIGHT, high)):
            board = _quieted(case[index], range(x, x + wide), range(y, y + high))
            if board != case[index]:
                yield (*case[:index], board, *case[index + 1 :])


def explain(case: Case, ours: list[str], theirs: list[str]) -> Iterator[str]:
    at = next(at for at, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
    starts = [index for index, line in enumerate(ours[: at + 1]) if line.startswith("Game")]
    start = case[len(starts) - 1]
    boards = [start, *(board for _, board in greedy_game(start))][:-1]
    played = min(sum(line.startswith("Move") for line in ours[starts[-1] : at]), len(boards) - 1)
    yield f"the outputs part at line {at + 1}, in game {len(starts)}"
    yield picture("The board before that line:", boards[played])
    if played + 1 < len(boards):
        yield picture("After the expected move:", boards[played + 1])

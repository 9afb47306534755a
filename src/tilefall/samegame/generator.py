"""Full SameGame boards: plain random ones, and ones that look random but can be cleared."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random
from typing import NamedTuple

from tilefall.core.board import Board, Cell, Move, Moves, color_counts
from tilefall.core.generating import Attempt, GeneratorOptions
from tilefall.core.play import legal_moves, play
from tilefall.core.rules import Rules
from tilefall.errors import IllegalMoveError, InputError

_TRIES = 300  # at one insertion, before the last few are undone
_ENDINGS = 10  # tried on one random board
_NEW = "?"  # a group's color, until its neighbors are known
_AROUND = (1, 0), (-1, 0), (0, 1), (0, -1)


class _Stage(NamedTuple):
    """A board on its way to being full."""

    board: Board
    move: Move  # takes it back to the stage before
    stacked: int  # how many tiles lie on one of their own color


def generator(rules: Rules, options: GeneratorOptions) -> Attempt:
    palette = options.palette(rules.colors, 1 if options.random else rules.smallest)
    if options.moves is not None or options.unique:
        raise InputError("a number of moves and a unique solution are for Mayan rules only")
    blank = Board(((),) * options.size[0], options.size[1], rules.name)
    return partial(_scattered if options.random else partial(_clearable, rules), blank, palette)


def _scattered(blank: Board, palette: str, rng: Random, _: object = None) -> tuple[Board, None]:
    """A board of independent random tiles, with every color in it."""
    area = blank.width * blank.height
    tiles = [*palette, *rng.choices(palette, k=area - len(palette))]
    rng.shuffle(tiles)
    columns = tuple(tuple(tiles[x :: blank.width]) for x in range(blank.width))
    return replace(blank, columns=columns), None


def _clearable(
    rules: Rules, blank: Board, palette: str, rng: Random, alive: Callable[[], bool]
) -> tuple[Board, Moves] | None:
    """A board and the moves that clear it, or None if this try fails.

    It plays a game backward, pushing in groups that touch no tile of their color. Three colors
    leave too few places for that, but then a random board can often be cleared as it is.
    """
    few = (3 if blank.width > 3 else 2) if rules.smallest == 2 else 2
    if len(palette) <= few or rules.smallest == 1:
        return _played_out(rules, _scattered(blank, palette, rng)[0], rng, alive)
    stages, setbacks = [_Stage(blank, (), 0)], 0
    while stages[-1].board.tiles_left < blank.width * blank.height:
        if setbacks > 100 or not alive():
            return None
        tries = (_with_group(stages[-1], palette, rules.smallest, rng) for _ in range(_TRIES))
        if stage := next(filter(None, tries), None):
            stages.append(stage)
        else:
            setbacks += 1
            del stages[max(1, len(stages) - rng.randint(1, 2 + setbacks // 4)) :]
    board = stages[-1].board
    moves = tuple(stage.move for stage in stages[:0:-1])
    if rules.closes == "right":
        board = replace(board, columns=board.columns[::-1])
        moves = tuple((board.width - 1 - x, y) for x, y in moves)
    return (board, moves) if len(board.colors) == len(palette) else None


def _played_out(
    rules: Rules, board: Board, rng: Random, alive: Callable[[], bool]
) -> tuple[Board, Moves] | None:
    """Play at random, but save the commonest color so that it gathers into one large group."""
    saved = max(board.colors, key=color_counts(board).__getitem__)
    line: list[tuple[Board, Move]] = []
    position = board
    for _ in range(_ENDINGS):
        while alive() and (played := _random_move(rules, position, saved, rng)):
            line.append((position, played[0]))
            position = played[1]
        if position.cleared:
            return board, tuple(move for _, move in line)
        for _ in range(min(len(line), rng.randint(5, 40))):
            position, _ = line.pop()
    return None


def _random_move(rules: Rules, board: Board, saved: str, rng: Random) -> tuple[Move, Board] | None:
    """A move, of the `saved` color only if there is no other, and the board after it."""
    for x in rng.choices(range(board.width), k=20):  # far quicker than listing every group
        y = rng.randrange(len(board.columns[x]) or 1)
        linked = rules.smallest == 1 or board[x, y] in (board[x + 1, y], board[x, y + 1])
        if linked and board[x, y] not in (None, saved):
            with suppress(IllegalMoveError):  # the group may still be too small
                return (x, y), play(board, (x, y))
    move = min(legal_moves(board), key=lambda move: board[move] == saved, default=None)
    return (move, play(board, move)) if move else None


def _with_group(stage: _Stage, palette: str, smallest: int, rng: Random) -> _Stage | None:
    """The next stage, with a random group pushed in, or None if that group does not fit."""
    board, stacked = stage.board, stage.stacked
    # Tall groups leave stripes and flat ones leave too few, so steer toward what chance gives.
    taller = 0.5 if stacked * len(palette) < board.tiles_left else 0.1
    rooms = [board.height - len(column) for column in board.columns]
    # No empty column may lie left of a tile, or it would have closed.
    choices = rooms[: sum(map(bool, board.columns)) + 1]
    (x,) = rng.choices(range(len(choices)), [room**2 for room in choices])
    y = rng.randint(0, len(board.columns[x]))
    move, columns, cells = (x, y), list(board.columns), list[Cell]()
    while len(cells) < smallest or rng.random() < 0.3:
        if x == board.width or y > len(columns[x]) or not rooms[x]:
            break
        tall = 1
        while tall < rooms[x] and rng.random() < taller:
            tall += 1
        stacked += tall - 1 - (0 < y < len(columns[x]) and columns[x][y - 1] == columns[x][y])
        columns[x] = columns[x][:y] + (_NEW,) * tall + columns[x][y:]
        rooms[x] -= tall
        cells += [(x, y + up) for up in range(tall)]
        x, y = x + 1, y + rng.randrange(tall)
    gaps = (sum(stretch) for _, stretch in groupby(rooms, key=bool))
    if len(cells) < smallest or any(0 < gap < smallest for gap in gaps):
        return None  # no group could fill so few cells between full columns
    board = replace(board, columns=tuple(columns))
    touching = {board[x + dx, y + dy] for x, y in cells for dx, dy in _AROUND}
    if not (free := [color for color in palette if color not in touching]):
        return None
    color = rng.choice(free)
    for x, y in cells:
        columns[x] = (*columns[x][:y], color, *columns[x][y + 1 :])
    return _Stage(replace(board, columns=tuple(columns)), move, stacked)

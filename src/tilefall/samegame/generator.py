"""Makes SameGame boards: random ones, and ones that look random but can be cleared.

A board that can be cleared is usually built by playing a game backward: groups are inserted into an
empty board, each where it touches no tile of its color. With few colors there are too few such
places, but then a random board can often be cleared as it is, and random play finds out how.

A board is full, unless fewer tiles are asked for. Its *heights* say how many each column gets.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random
from typing import NamedTuple

from tilefall.core.board import Board, Cell, Move, Moves, color_counts, rules_of
from tilefall.core.generating import Attempt, GeneratorOptions
from tilefall.core.play import legal_moves, play
from tilefall.core.rules import Rules
from tilefall.errors import IllegalMoveError, InputError

_INSERTION_TRIES = 300  # before the last few insertions are undone
_MAX_BACKTRACKS = 100  # before a backward game is given up
_PLAYOUTS = 10  # on one random board
_TINY = 10  # tiles; a backward game reaches too few of such boards
_UNCOLORED = "?"  # a new group's color, until its neighbors are known
_NEIGHBORS = (1, 0), (-1, 0), (0, 1), (0, -1)


class _Layout(NamedTuple):
    """What a new board is made of."""

    empty: Board
    heights: list[int]
    palette: str


class _Stage(NamedTuple):
    """A board in a backward game."""

    board: Board
    move: Move  # removes the group that was inserted last
    vertical_pairs: int  # how many tiles lie on one of their own color


def generator(rules: Rules, options: GeneratorOptions) -> Attempt:
    """The function that makes one attempt at a board with these options."""
    per_color = 1 if options.random else rules.smallest
    usual_colors = options.usual_colors(rules.colors, per_color)
    palette = options.palette(min(usual_colors, options.moves or usual_colors), per_color)
    if options.unique:
        raise InputError("a unique solution is for Mayan rules only")
    width, height = options.size
    empty = Board(((),) * width, height, rules.name)
    layout = _Layout(empty, _heights(width, height, options.tiles or width * height), palette)
    if options.moves is None:
        return partial(_random_attempt if options.random else _clearable_attempt, layout)
    if rules.default_goal != "moves":
        raise InputError("a number of moves is for Former and Mayan rules only")
    if options.random:
        raise InputError("plain random boards take any number of moves")
    from tilefall.samegame.par import attempt_with_par

    return attempt_with_par(partial(_random_board, layout), options.moves)


def _heights(width: int, height: int, tiles: int) -> list[int]:
    """A block at the left, of about the board's proportions, whose top row may be short."""
    columns = max(math.isqrt(tiles * width // height), -(-tiles // height))
    columns = min(columns, tiles)
    return [len(range(x, tiles, columns)) for x in range(columns)] + [0] * (width - columns)


def _random_attempt(layout: _Layout, rng: Random, alive: Callable[[], bool]) -> tuple[Board, None]:
    return _random_board(layout, rng), None


def _random_board(layout: _Layout, rng: Random) -> Board:
    """A board of independent random tiles, with every color in it."""
    empty, heights, palette = layout
    tiles = [*palette, *rng.choices(palette, k=sum(heights) - len(palette))]
    rng.shuffle(tiles)
    used = sum(map(bool, heights))
    columns = [tuple(tiles[x::used]) for x in range(used)]
    gap = [()] * (empty.width - used)
    is_at_right = rules_of(empty).closes == "right"
    return replace(empty, columns=(*gap, *columns) if is_at_right else (*columns, *gap))


def _clearable_attempt(
    layout: _Layout, rng: Random, alive: Callable[[], bool]
) -> tuple[Board, Moves] | None:
    """A board and the moves that clear it, or None if this attempt fails or `alive()` is false."""
    rules = rules_of(layout.empty)
    few_colors = 3 if rules.smallest == 2 and sum(map(bool, layout.heights)) > 3 else 2
    is_tiny = sum(layout.heights) <= _TINY
    if len(layout.palette) <= few_colors or rules.smallest == 1 or is_tiny:
        return _clear_by_playouts(rules, _random_board(layout, rng), rng, alive)
    return _play_backward(rules, layout, rng, alive)


def _clear_by_playouts(
    rules: Rules, board: Board, rng: Random, alive: Callable[[], bool]
) -> tuple[Board, Moves] | None:
    """Play at random, but save the commonest color so that it gathers into one large group.

    If the game ends with tiles left, take back some moves and play on from there.
    """
    saved = max(board.colors, key=color_counts(board).__getitem__)
    history: list[tuple[Board, Move]] = []
    position = board
    for _ in range(_PLAYOUTS):
        while alive() and (played := _random_move(rules, position, saved, rng)):
            move, after = played
            history.append((position, move))
            position = after
        if position.cleared:
            return board, tuple(move for _, move in history)
        for _ in range(min(len(history), rng.randint(5, 40))):
            position, _ = history.pop()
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


def _play_backward(
    rules: Rules, layout: _Layout, rng: Random, alive: Callable[[], bool]
) -> tuple[Board, Moves] | None:
    """Insert groups until the board has all its tiles. Where none fits, undo the last few."""
    stages = [_Stage(layout.empty, (), 0)]
    backtracks = 0
    while stages[-1].board.tiles_left < sum(layout.heights):
        if backtracks > _MAX_BACKTRACKS or not alive():
            return None
        for _ in range(_INSERTION_TRIES):
            if stage := _insert_group(stages[-1], layout, rules.smallest, rng):
                stages.append(stage)
                break
        else:
            backtracks += 1
            undone = rng.randint(1, 2 + backtracks // 4)
            del stages[max(1, len(stages) - undone) :]

    board = stages[-1].board
    if len(board.colors) < len(layout.palette):
        return None
    moves = tuple(stage.move for stage in reversed(stages[1:]))
    if rules.closes == "right":  # it was built for columns that close to the left
        board = replace(board, columns=board.columns[::-1])
        moves = tuple((board.width - 1 - x, y) for x, y in moves)
    return board, moves


def _insert_group(stage: _Stage, layout: _Layout, smallest: int, rng: Random) -> _Stage | None:
    """The next stage, with a random group pushed in, or None if that group does not fit."""
    board = stage.board
    palette = layout.palette
    columns = list(board.columns)
    free_cells = [full - len(column) for full, column in zip(layout.heights, columns, strict=True)]

    # Step 1. Choose the group's first cell, most likely in a column with much room. No empty column
    # may lie left of it, as that would have closed.
    used_columns = sum(1 for column in columns if column)
    weights = [free**2 for free in free_cells[: used_columns + 1]]
    (x,) = rng.choices(range(len(weights)), weights)
    y = rng.randint(0, len(columns[x]))
    move = (x, y)

    # Step 2. Insert a stack of tiles into each column in turn, touching the stack before. Tall
    # stacks leave stripes and flat ones too few vertical pairs, so steer toward what chance gives.
    vertical_pairs = stage.vertical_pairs
    chance_to_grow = 0.5 if vertical_pairs * len(palette) < board.tiles_left else 0.1
    cells: list[Cell] = []
    while len(cells) < smallest or rng.random() < 0.3:
        if x == board.width or y > len(columns[x]) or not free_cells[x]:
            break
        height = 1
        while height < free_cells[x] and rng.random() < chance_to_grow:
            height += 1
        vertical_pairs += height - 1
        if 0 < y < len(columns[x]) and columns[x][y - 1] == columns[x][y]:
            vertical_pairs -= 1  # the stack splits a pair
        columns[x] = columns[x][:y] + (_UNCOLORED,) * height + columns[x][y:]
        free_cells[x] -= height
        cells += [(x, y + up) for up in range(height)]
        x += 1
        y += rng.randrange(height)
    if len(cells) < smallest:
        return None

    # Step 3. Give up if full columns now enclose too few free cells for any group.
    gaps = (sum(stretch) for _, stretch in groupby(free_cells, key=bool))
    if any(0 < gap < smallest for gap in gaps):
        return None

    # Step 4. Give the group a color that it does not touch, so that the move removes it alone.
    board = replace(board, columns=tuple(columns))
    touching = {board[x + dx, y + dy] for x, y in cells for dx, dy in _NEIGHBORS}
    allowed = [color for color in palette if color not in touching]
    if not allowed:
        return None
    color = rng.choice(allowed)
    for x, y in cells:
        columns[x] = (*columns[x][:y], color, *columns[x][y + 1 :])
    return _Stage(replace(board, columns=tuple(columns)), move, vertical_pairs)

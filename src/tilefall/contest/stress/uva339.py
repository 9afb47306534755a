"""Stress cases for UVa 339. A case is a few games, each a full grid and its picks."""

from collections.abc import Iterator
from itertools import count, zip_longest
from random import Random

from tilefall.contest.judges import after_pick, picture
from tilefall.core.board import Board, cells, rules_of
from tilefall.formats.uva339 import DIGITS, Pick, game_text

Game = tuple[Board, tuple[Pick, ...]]
Case = tuple[Game, ...]


def _grid(random: Random, most_rows: int, most_columns: int) -> Board:
    """Few colors and repeated columns make for wins, and for columns that empty together."""
    height = random.choice([most_rows, random.randint(1, most_rows)])
    width = random.choice([most_columns, random.randint(1, most_columns)])
    palette = random.sample(DIGITS, random.choice([1, 2, 2, 3, 3, 10]))
    if random.random() < 0.3:
        palette[0] = "0"
    columns: list[tuple[str, ...]] = []
    while len(columns) < width:
        colors = random.choice([palette, palette, [random.choice(palette)]])
        columns += [tuple(random.choices(colors, k=height))] * random.choice([1, 1, 2, 3])
    return Board(tuple(columns[:width]), height)


def _game(random: Random, most_rows: int, most_columns: int) -> Game:
    board = start = _grid(random, most_rows, most_columns)
    picks = []
    for _ in range(random.randint(0, most_rows + most_columns)):
        pick = random.randint(0, board.height + 1), random.randint(1, board.width + 1)
        if random.random() < 0.1:
            pick = random.choice([(pick[1], 0), (99, 1), (1, 99)])
        elif random.random() < 0.7 and (groups := list(rules_of(board).choices(board).values())):
            x, y = random.choice(random.choice(groups))
            pick = y + 1, x + 1
        picks.append(pick)
        board, _ = after_pick(board, pick)
    return start, tuple(picks)


def cases(random: Random) -> Iterator[Case]:
    for number in count():
        size = (10, 40) if number % 8 == 7 else random.choice([(2, 4), (3, 5), (5, 8)])
        yield tuple(_game(random, *size) for _ in range(random.randint(1, 4)))


def text(case: Case) -> str:
    return "".join(game_text(*game) for game in case) + "0 0\n"


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Stretches to cut out of `length` things: the whole, halves, quarters, down to each one."""
    size = length
    while size:
        yield from ((start, min(length, start + size)) for start in range(0, length, size))
        size //= 2


def _shifted(place: int, start: int, end: int) -> int:
    """Where row or column `place`, counted from 1, is once start:end is cut out."""
    return place if place <= start else max(1, start, place - (end - start))


def _smaller_games(board: Board, picks: tuple[Pick, ...]) -> Iterator[Game]:
    columns = board.columns
    for start, end in _cuts(len(picks)):
        yield board, picks[:start] + picks[end:]
    for start, end in _cuts(board.width):
        if kept := columns[:start] + columns[end:]:
            yield Board(kept, board.height), tuple((r, _shifted(c, start, end)) for r, c in picks)
    for start, end in _cuts(board.height):
        if height := board.height - (end - start):
            kept = tuple(column[:start] + column[end:] for column in columns)
            yield Board(kept, height), tuple((_shifted(r, start, end), c) for r, c in picks)
    if len(picks) > 1:
        for x, y in cells(board):
            yield board, ((y + 1, x + 1),)


def smaller(case: Case) -> Iterator[Case]:
    for start, end in _cuts(len(case)):
        if kept := case[:start] + case[end:]:
            yield kept
    for index, game in enumerate(case):
        yield from ((*case[:index], less, *case[index + 1 :]) for less in _smaller_games(*game))


def explain(case: Case, ours: list[str], theirs: list[str]) -> Iterator[str]:
    at = next(at for at, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
    number = sum(line.startswith("Grid") for line in ours[: at + 1])
    board, picks = case[number - 1]
    yield f"the outputs part at line {at + 1}, in grid {number}"
    yield picture(f"Grid {number}, top row first:", board)
    for pick in picks:
        before = board
        board, outcome = after_pick(board, pick)
        caption = f"Pick {pick[0]} {pick[1]}: {outcome}"
        if 0 in pick:
            caption += " (only 0 0 ends the picks)"
        yield caption if board is before else picture(caption, board)

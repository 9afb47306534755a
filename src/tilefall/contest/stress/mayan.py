"""Stress cases for NOIP Mayan. A case is a 5x7 board without a run, with n from 1 to 5."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from random import Random

from tilefall.contest.judges import cascade_pictures, mayan_answer, picture
from tilefall.core.board import Board, Cell, Move, cells, rules_of
from tilefall.core.play import play
from tilefall.core.step import Step, board_after
from tilefall.core.words import plural
from tilefall.errors import IllegalMoveError
from tilefall.formats import noip
from tilefall.formats.noip import CONTEST_COLORS, HEIGHT, WIDTH
from tilefall.mayan.backward import predecessors
from tilefall.mayan.rules import runs

SMALL = 6  # tiles: two runs, which is enough to show most mistakes
MOST_LINES = 40_000  # of play in a case, so that a slow but right program finishes

Columns = Sequence[Sequence[str]]


def _case(columns: Columns, n: int) -> Board | None:
    """The case, if it is a valid contest input that a plain search can finish."""
    grid = tuple(map(tuple, columns))
    tiles = sum(map(len, grid))
    if not tiles or max(map(len, grid)) > HEIGHT or runs(grid):
        return None
    return Board(grid, HEIGHT, "mayan", moves=n) if (2 * tiles) ** n <= MOST_LINES else None


def _likely_solvable(random: Random, tiles: range) -> Board | None:
    """Play some moves backward, in a few columns, and ask for that many or some other number."""
    width, left = (
        random.choice([2, 3, 4, WIDTH]),
        random.randint(tiles[0] // 3, tiles[-1] // 3) or 1,
    )
    n = random.choice([n for n in (1, 1, 2, 2, 3, 4, 5) if (6 * left) ** n <= MOST_LINES])
    palette = random.sample(CONTEST_COLORS, random.choice([2, 3, 10]))
    board = Board(((),) * width, HEIGHT, "mayan")
    for earlier in reversed(range(random.randint(1, n + 1))):
        count = random.randint(board.cleared, left) if earlier else left
        colors, left = random.choices(palette, k=count), left - count
        crossing = width > 2 and random.random() < 0.2
        if not (before := next(predecessors(board, colors, random, crossing, tries=2), None)):
            return None
        board = before
    margin = random.randint(0, WIDTH - width)
    columns = ((),) * margin + board.columns + ((),) * (WIDTH - width - margin)
    return _case(columns, n) if board.tiles_left in tiles else None


def _crosses(step: Step) -> bool:
    def in_run(cell: Cell, dx: int, dy: int) -> bool:
        x, y = cell
        line = [(x + dx * k, y + dy * k) for k in range(-2, 3)]
        same = [(a, b) in step.cells and step.before[a][b] == step.before[x][y] for a, b in line]
        return any(all(same[k : k + 3]) for k in range(3))

    return any(in_run(cell, 1, 0) and in_run(cell, 0, 1) for cell in step.cells)


def _lessons(board: Board) -> set[str]:
    """What a program must get right to answer `board`."""
    n, moves = board.moves or 1, mayan_answer(board)
    found = {f"{n} moves" if moves else "no solution"}
    if any(mayan_answer(replace(board, moves=fewer)) for fewer in range(1, n)):
        found.add("spare moves" if moves else "early clear")
    if moves and max(map(len, board.columns)) == HEIGHT:
        found.add("full column")
    for index, (x, y, way) in enumerate(moves or ()):
        steps = rules_of(board).steps(board, (x, y, way))
        removals = steps[2::2]
        left = None
        if way == "right" and x and index < n - 1:
            left = replace(play(board, (x, y, "left")), moves=n - 1 - index)
        checks = {
            "equal colors": way == "right" and board[x, y] == board[x + 1, y],
            "right before left": left and not board[x - 1, y] and mayan_answer(left),
            "left": way == "left",
            "cascade": len(removals) > 1,
            "long cascade": len(removals) > 2,
            "crossing": any(map(_crosses, removals)),
            "long run": any(len(step.cells) in (4, 5) for step in removals),
            "two at once": any(len(step.cells) > 5 for step in removals),
        }
        found.update(lesson for lesson, holds in checks.items() if holds)
        board = board_after(board, steps)
    return found


_SMALL_AIMS = (
    *("1 moves", "no solution", "equal colors", "early clear", "right before left", "cascade"),
    *("left", "spare moves", "long run", "two at once", "4 moves", "5 moves"),
)
_LARGE_AIMS = ("crossing", "long cascade", "full column", "2 moves", "3 moves", *_SMALL_AIMS[1:6])


def _aimed(random: Random, aims: Iterable[str], tiles: range) -> Iterator[Board]:
    """For each aim, a case with that lesson and a number of tiles in `tiles`, if one turns up."""
    for aim in aims:
        tries = (_likely_solvable(random, tiles) for _ in range(3000))
        yield from islice((b for b in tries if b and aim in _lessons(b)), 1)


def cases(random: Random) -> Iterator[Board]:
    while True:
        for fewest in 1, 4:
            yield from _aimed(random, _SMALL_AIMS, range(fewest, SMALL + 1))
        for tiles in range(SMALL + 1, 13), range(10, WIDTH * HEIGHT + 1):
            yield from _aimed(random, _LARGE_AIMS, tiles)
        # Aiming is slow, and misses the mistakes that we did not think of.
        yield from filter(
            None, (_likely_solvable(random, range(3, random.randint(7, 36))) for _ in range(500))
        )


def text(case: Board) -> str:
    return noip.write([case])


def _without(board: Board, gone: Sequence[Cell]) -> Columns:
    return [
        [tile for y, tile in enumerate(column) if (x, y) not in gone]
        for x, column in enumerate(board.columns)
    ]


def _edits(board: Board) -> Iterator[tuple[Columns, int]]:
    n, tiles = board.moves or 1, list(cells(board))
    by_color = [[cell for cell in tiles if board[cell] == color] for color in board.colors]
    if n > 1:
        for move in (mayan_answer(board) or ())[:1]:
            yield play(board, move).columns, n - 1
        yield board.columns, n - 1
    for gone in [*by_color, *([cell] for cell in tiles)]:
        yield _without(board, gone), n
    for same in by_color:
        for three in islice(combinations(same, 3), 20):
            yield _without(board, three), n
    names = dict(zip(sorted(board.colors, key=int), CONTEST_COLORS, strict=False))
    if any(old != new for old, new in names.items()):
        yield [[names[tile] for tile in column] for column in board.columns], n


def smaller(case: Board) -> Iterator[Board]:
    yield from filter(None, (_case(columns, n) for columns, n in _edits(case)))
    # Taking tiles away mostly leaves no solution, so edits stall. Fresh small cases do not.
    if case.tiles_left > SMALL:
        yield from _aimed(Random(0), _SMALL_AIMS * 5, range(1, SMALL + 1))
    if case.tiles_left > 9:
        yield from _aimed(Random(0), sorted(_lessons(case)) * 2, range(SMALL + 1, 10))


def _moves(lines: list[str]) -> list[Move] | None:
    """The moves in a program's output, or None if it is not in the form `x y g`."""
    try:
        words = [line[:99].split() for line in lines if line]
        return [(int(x), int(y), {"1": "right", "-1": "left"}[g]) for x, y, g in words]
    except (ValueError, KeyError):
        return None


def _story(whose: str, board: Board, moves: Sequence[Move], first: int) -> Iterator[str]:
    for number, move in enumerate(moves, first):
        caption = f"{whose} move {number}, {noip.answer([move]).strip()}:"
        try:
            yield "\n".join(cascade_pictures(caption, board, move))
        except IllegalMoveError as why:
            yield f"{caption} {why}"
            return
        board = play(board, move)


def _cause(board: Board, ours: list[Move], theirs: list[Move]) -> str:
    if len(theirs) != board.moves:
        return f"wrong number of moves (you print {len(theirs)}, and n is {board.moves})"
    for number, move in enumerate(theirs, 1):
        try:
            board = play(board, move)
        except IllegalMoveError as error:
            return f"illegal move (move {number}: {error})"
    if not board.cleared:
        return f"board not cleared ({plural(board.tiles_left, 'tile')} left)"
    if theirs == ours:
        return "the moves are right, but not their spacing"
    return "not the first solution (the order is by x, then y, then 1 before -1)"


def explain(case: Board, ours: list[str], theirs: list[str]) -> Iterator[str]:
    expected, given = _moves(ours) or [], _moves(theirs)
    if theirs == ["-1"]:
        yield "a solution missed"
    elif given is None:
        yield "the output is neither lines of 'x y g' nor -1"
    else:
        yield _cause(case, expected, given)
    given, board, same = given or [], case, 0
    while same < min(len(expected), len(given)) and expected[same] == given[same]:
        board, same = play(board, expected[same]), same + 1
    yield picture(f"The answers part here, after {plural(same, 'move')}:", board)
    yield from _story("Expected", board, expected[same:], same + 1)
    yield from _story("Your", board, given[same:5], same + 1)

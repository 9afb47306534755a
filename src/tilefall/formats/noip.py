"""NOIP 2011 Mayan: `n`, then five columns, each its colors from the bottom up and a closing 0."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from tilefall.core.board import Board, Move
from tilefall.core.registry import rule_set
from tilefall.errors import InputError
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, padded, padded_to, renamed
from tilefall.formats.limits import MAX_PUZZLE_MOVES
from tilefall.formats.numbers import Numbers
from tilefall.formats.text import TextLine, fields

WIDTH, HEIGHT = 5, 7
CONTEST_COLORS = tuple(str(color) for color in range(1, 11))


def _cells_if_rows(lines: Sequence[TextLine]) -> list[str]:
    """The numbers below n, if they look like rows with 0 for empty rather than like columns."""
    head = (fields(line.text[:200]) for line in lines[1 : 2 * WIDTH * HEIGHT])
    rows = list(takewhile(lambda words: len(words) > 1 or words == ["0"], head))
    are_equally_long = len(set(map(len, rows))) == 1
    has_zero_inside = any("0" in row[:-1] for row in rows)
    return [word for row in rows for word in row] if are_equally_long and has_zero_inside else []


def _starts(lines: Sequence[TextLine]) -> bool:
    """Whether `lines` start with a lone number, and at least half of the next five end in 0."""
    first, *others = (fields(line.text[:200]) for line in lines[: WIDTH + 1])
    if not others or len(first) != 1 or not first[0].isdecimal():
        return False
    cells = _cells_if_rows(lines)
    if cells and not (cells.count("0") == WIDTH and cells[-1] == "0"):
        return False  # they cannot be five closed columns
    closed = sum(1 for words in others if words[-1:] == ["0"])
    if max(map(len, others)) <= 1:  # this may be a board of one column
        return closed == WIDTH
    return 2 * closed >= len(others)


def recognizes(document: Document) -> bool:
    from tilefall.formats.table import titles  # slow to import, and `judge` needs none

    return titles.start(document, _starts) is not None


def _puzzle(numbers: Numbers, n: int, number: int, rules: str, width: int) -> Board | BadBoard:
    """Read a puzzle to its end even if it is bad, so that the next one can be read."""
    least_width, least_height = padded_to(rule_set(rules))
    height = max(least_height, HEIGHT)
    faults = []
    if not 1 <= n <= MAX_PUZZLE_MOVES:
        cause = f"puzzle {number} asks for {n} moves; n is from 1 to {MAX_PUZZLE_MOVES}"
        faults.append(numbers.error(cause))
    columns = []
    try:
        for x in range(width):
            what = f"a color or the closing 0 of column {x} in puzzle {number}"
            column: list[str] = []
            while color := numbers.take(what):
                column.append(str(color))
                if len(column) == height + 1:
                    cause = f"column {x} of puzzle {number} holds more than {height} tiles"
                    faults.append(numbers.error(cause))
                elif len(column) > WIDTH * HEIGHT:  # its 0 is not coming
                    raise faults[0]
            columns.append(tuple(column))
    except InputError as error:
        raise (faults[0] if faults else error) from None
    if faults:
        return BadBoard("", faults[0])
    return Board(padded(columns, least_width), height, rules, moves=n, exact=True)


def puzzles(
    numbers: Numbers, rules: str = "mayan", width: int = WIDTH, first: int = 1
) -> Iterator[Board | BadBoard]:
    """Any number of puzzles in a row, which messages count from `first`.

    Raises InputError where the rest cannot be told apart.
    """
    number = first
    n: int | None = numbers.take("the number of moves")
    while n is not None:
        yield _puzzle(numbers, n, number, rules, width)
        number += 1
        n = numbers.optional(f"the number of moves of puzzle {number}")


def _parts(lines: list[TextLine]) -> Iterator[tuple[list[TextLine], int]]:
    """`lines`, cut before each n that has a line to itself, with each part's number of columns."""
    start = 0
    columns = 0
    for index, line in enumerate(lines):
        words = fields(line.text)
        if columns >= WIDTH and len(words) == 1 and words != ["0"]:
            yield lines[start:index], columns
            start = index
            columns = 0
        columns += words.count("0")
    yield lines[start:], columns


def read(document: Document, rules: str | None) -> Iterator[Board | BadBoard]:
    from tilefall.formats.table import titles

    lines = titles.body(document, _starts)
    game = rule_set(rules or "mayan")
    if _cells_if_rows(lines) and rules and not document.is_format_chosen:
        cause = "these numbers may be rows or NOIP's columns"
        cure = "for rows, put 'moves:' before the first, and for columns, give each its own line"
        raise InputError(f"{cause}; {cure}", document.source, lines[0].number)
    number = 1
    for part, columns in _parts(lines):
        width = columns if game.walled and columns == game.size[0] else WIDTH
        try:
            if columns > width and columns % width:
                cause = f"this puzzle has {columns} columns, not {width}"
                raise InputError(f"{cause}; for 7, the rules are move-the-box", line=part[0].number)
            found = list(puzzles(Numbers(part, document.source), game.name, width, number))
        except InputError as error:
            found = [BadBoard("", error)]
        number += len(found)
        yield from found


def _text(board: Board) -> str:
    if (board.rules, board.width, board.height) != ("mayan", WIDTH, HEIGHT) or not board.moves:
        raise InputError("the noip format holds 5x7 boards under mayan rules, with their moves")
    columns = renamed(board, CONTEST_COLORS, "noip")
    return f"{board.moves}\n" + "".join(" ".join([*column, "0\n"]) for column in columns)


def write(boards: Iterable[Board]) -> str:
    return "".join(map(_text, boards))


def answer(moves: Iterable[Move] | None) -> str:
    """The contest's output for a solution, or for None."""
    if moves is None:
        return "-1\n"
    return "".join(f"{x} {y} {1 if way == 'right' else -1}\n" for x, y, way in moves)

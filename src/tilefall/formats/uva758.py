"""The input of UVa 758: a count, then for each game 10 rows of 15 letters R, G and B, top first."""

from collections.abc import Iterable, Iterator

from tilefall.core.board import Board
from tilefall.core.printing import top_down
from tilefall.errors import InputError
from tilefall.formats.grid import renamed
from tilefall.formats.notices import notice
from tilefall.formats.text import TextLine, fields, quoted

WIDTH, HEIGHT = 15, 10


def _count(line: TextLine, source: str | None) -> int:
    text = " ".join(fields(line.text))
    if not text.isdecimal() or len(text) > 9:
        cause = f"expected the number of games, below a billion, but found {quoted(text)}"
        raise InputError(cause, source, line.number)
    return int(text)


def games(lines: Iterable[TextLine], source: str | None) -> Iterator[Board]:
    """Each board as soon as it has arrived."""
    filled = (line for line in lines if fields(line.text))
    line = next(filled, None)
    if line is None:
        raise InputError("the input ends where the number of games should be", source)
    count = _count(line, source)
    for game in range(1, count + 1):
        rows: list[str] = []
        while len(rows) < HEIGHT:
            what = f"row {len(rows) + 1} of game {game}"
            last_read = line.number
            line = next(filled, None)
            if line is None:
                raise InputError(f"the input ends where {what} should be", source, last_read)
            row = "".join(fields(line.text)).upper()
            if len(row) != WIDTH or row.strip("RGB"):
                cause = f"{what} is {WIDTH} letters R, G or B, not {quoted(line.text.strip())}"
                raise InputError(cause, source, line.number)
            rows.append(row)
        yield Board(tuple(zip(*reversed(rows), strict=True)), HEIGHT)
    if line := next(filled, None):
        notice(f"ignoring the rest, as the number of games is {count}", source, line.number)


def _game(board: Board) -> str:
    if (board.width, board.height, board.tiles_left) != (WIDTH, HEIGHT, WIDTH * HEIGHT):
        raise InputError(f"the uva758 format holds only full {WIDTH}x{HEIGHT} boards")
    rows = top_down(renamed(board, "RGB", "uva758"), HEIGHT, "")
    return "".join("".join(row) + "\n" for row in rows)


def write(boards: Iterable[Board]) -> str:
    texts = list(map(_game, boards))
    return "\n".join([f"{len(texts)}\n", *texts])

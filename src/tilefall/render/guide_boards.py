"""The boards in a guide (guide.py), as SVG. To keep it small, a column that recurs is shared."""

from collections.abc import Iterator, Mapping

from tilefall.core.board import Board, Cell, Move, Moves
from tilefall.render.palette import palette
from tilefall.render.scene import PAPER, WELL, Face, Look
from tilefall.render.story import PlayedMove
from tilefall.render.svg import face_svg

CELL = 40
_LOOKS: tuple[Look, Look] = "plain", "marked"
_OUTLINE = '<rect x="1" y="1" width="38" height="38" rx="5" fill="none" stroke="#fff"/>'
_ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}


class Drawer:
    """Draws the boards of one game, and gathers the parts that they share."""

    def __init__(self, start: Board, tiles: Mapping[str, str]) -> None:
        """`tiles` has the address of a picture for any color."""
        self.width = start.width * CELL
        self.height = start.height * CELL
        self.styles = palette(start.colors)
        self.tiles = tiles
        # The numbers in the SVG ids: #t3 is a tile of color 3, #k3 a marked one, #c5 column 5.
        self.numbers = {color: number for number, color in enumerate(self.styles)}
        self.columns: dict[tuple[str, ...], int] = {}

    def with_move(self, board: Board, played: PlayedMove, rows: int | None = None) -> str:
        """The tiles that act stand out, under a ring or an arrow."""
        marks = [self._veil(0.55)]
        # A tile may be dragged to an empty cell.
        marks += [self._marked(board, cell) for cell in played.steps[0].cells if board[cell]]
        x, y, *direction = played.move
        if direction:
            turn = f"rotate({_ANGLES[direction[0]]})"
            marks.append(f'<use href="#drag" transform="{self._center(x, y)} {turn}"/>')
        else:
            marks.append(f'<use href="#tap" transform="{self._center(x, y)}"/>')
        return self.board(board, "".join(marks), rows)

    def with_taps(self, board: Board, taps: Moves) -> str:
        """Each tile to tap has its number, from 1."""
        marks = [self._veil(0.4)]
        marks += [self._marked(board, (x, y)) for x, y in taps]
        marks += [self._number(number, tap) for number, tap in enumerate(taps, 1)]
        return self.board(board, "".join(marks))

    def board(self, board: Board, marks: str = "", rows: int | None = None) -> str:
        """With `rows`, only so many are shown, from the bottom."""
        parts = ['<use href="#frame"/>']
        for x, column in enumerate(board.columns):
            if column:
                number = self.columns.setdefault(column, len(self.columns))
                parts.append(f'<use href="#c{number}" x="{x * CELL}"/>')
        top = -12 if rows is None else self._top(rows - 1)
        size = f'width="{self.width + 40}" height="{self.height + 26 - top}"'
        box = f"{self.width + 40} {self.height + 26 - top}"
        # The inner svg cuts off the other rows, which the outer would show where it has room.
        return (
            f'<svg viewBox="0 0 {box}" role="img" aria-label="The board">'
            f'<svg {size} viewBox="-28 {top} {box}">{"".join(parts)}{marks}</svg></svg>'
        )

    def _top(self, y: int) -> int:
        return self.height - (y + 1) * CELL

    def _center(self, x: int, y: int) -> str:
        return f"translate({x * CELL + CELL // 2} {self._top(y) + CELL // 2})"

    def _veil(self, opacity: float) -> str:
        size = f'width="{self.width}" height="{self.height}" rx="6"'
        return f'<rect {size} fill="{WELL}" opacity="{opacity}"/>'

    def _marked(self, board: Board, cell: Cell) -> str:
        x, y = cell
        color = self.numbers[board.columns[x][y]]
        return f'<use href="#k{color}" x="{x * CELL}" y="{self._top(y)}"/>'

    def _number(self, number: int, tap: Move) -> str:
        return (
            f'<g class="number" transform="{self._center(*tap)}">'
            f'<circle r="14"/><text y="9">{number}</text></g>'
        )

    def shared(self) -> Iterator[str]:
        """The definitions that the boards refer to. Call it after they are all drawn."""
        yield '<g id="frame" fill="currentColor" font-size="16" text-anchor="middle">'
        yield f'<rect width="{self.width}" height="{self.height}" rx="6" fill="{WELL}"/>'
        for x in range(self.width // CELL):
            yield f'<text x="{x * CELL + CELL // 2}" y="{self.height + 20}">{x + 1}</text>'
        for y in range(self.height // CELL):
            yield f'<text x="-15" y="{self._top(y) + 26}">{y + 1}</text>'
        yield f'</g><g id="tap" fill="none"><circle r="26" stroke="{PAPER}" stroke-width="9"/>'
        yield '<circle r="26" stroke="#fff" stroke-width="5"/></g>'
        yield f'<path id="drag" d="M6-4h18v-9l18 13l-18 13v-9H6z" fill="#fff" stroke="{PAPER}"/>'
        for color, number in self.numbers.items():
            plain, marked = (face_svg(Face(self.styles[color], look), CELL) for look in _LOOKS)
            if color in self.tiles:
                plain = f'<image width="{CELL}" height="{CELL}" href="{self.tiles[color]}"/>'
                marked = f'<use href="#t{number}"/>{_OUTLINE}'
            yield f'<g id="t{number}">{plain}</g><g id="k{number}">{marked}</g>'
        for column, number in self.columns.items():
            tiles = (
                f'<use href="#t{self.numbers[color]}" y="{self._top(y)}"/>'
                for y, color in enumerate(column)
            )
            yield f'<g id="c{number}">{"".join(tiles)}</g>'

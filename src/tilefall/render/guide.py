"""A line of play as one HTML file to follow beside a phone's game, one move a screen.

It has no script, since a phone's file preview runs none. Each screen is a link's target, so the
place also survives a reload. Columns that a move leaves alone are drawn once, which keeps it small.
"""

from collections.abc import Iterator, Mapping
from html import escape

from tilefall.core.board import rules_of
from tilefall.core.play import Replay
from tilefall.core.step import Grid
from tilefall.core.words import printable
from tilefall.render.outcomes import ending
from tilefall.render.palette import palette
from tilefall.render.scene import FAINT_INK, INK, PAPER, WELL, Face, Look, Scene, check_size
from tilefall.render.story import PlayedMove, heading, instruction, played_moves
from tilefall.render.svg import face_svg

_CELL = 40
_LOOKS: tuple[Look, Look] = "plain", "marked"
_OUTLINE = '<rect x="1" y="1" width="38" height="38" rx="5" fill="none" stroke="#fff"/>'
_STYLE = (
    f"body{{margin:0;background:{PAPER};color:{INK};font:1.1rem/1.35 system-ui,sans-serif}}"
    "a{color:inherit}h1,p{margin:0;font-size:inherit}body>svg{position:absolute}"
    "section{display:none;flex-direction:column;gap:.6rem;box-sizing:border-box;height:100vh;"
    "height:100dvh;max-width:48rem;margin:auto;padding:.8rem;overflow-wrap:anywhere}"
    "section:target,#m1{display:flex}section:target~#m1{display:none}"
    "header{display:flex;justify-content:space-between;gap:1rem}p{min-height:2.7em}"
    "section svg{flex:1;min-height:0;width:100%}"
    "ol{flex:1;margin:0;overflow:auto}li a{display:block;padding:.4rem 0;text-decoration:none}"
    "nav{display:flex;gap:.6rem}nav a{flex:1;padding:1rem 0;border-radius:.7rem;background:#343d55;"
    "text-align:center;text-decoration:none;font-weight:600}"
    "nav a:last-child{flex:2;background:#2f66d0}nav a:not([href]){opacity:.3}"
    # On a phone that lies on its side, the board takes the whole height, and the rest stands by it.
    "@media(min-aspect-ratio:3/2){section{position:relative;max-width:none}section:has(svg)"
    "{padding-left:55%}section svg{position:absolute;inset:0;width:53%;height:100%}"
    "nav{margin-top:auto}}"
)


class _Drawer:
    """Draws the boards of one game, and gathers the parts that they share."""

    def __init__(self, line: Replay, tiles: Mapping[str, str]) -> None:
        start = line.boards[0]
        self.width = start.width * _CELL
        self.height = start.height * _CELL
        self.styles = palette(start.colors)
        self.tiles = tiles
        # The numbers in the SVG ids: #t3 is a tile of color 3, #k3 a marked one, #c5 column 5.
        self.numbers = {color: number for number, color in enumerate(self.styles)}
        self.columns: dict[tuple[str | None, ...], int] = {}

    def _top(self, y: int) -> int:
        return self.height - (y + 1) * _CELL

    def _marks(self, played: PlayedMove) -> Iterator[str]:
        """A veil over the board, the tiles that act above it, and a ring or an arrow."""
        step = played.steps[0]
        yield f'<rect width="{self.width}" height="{self.height}" fill="{WELL}" opacity=".55"/>'
        for x, y in step.cells:
            if y < len(step.before[x]):  # a tile may be dragged to an empty cell
                color = step.before[x][y]
                place = f'x="{x * _CELL}" y="{self._top(y)}"'
                yield f'<use href="#k{self.numbers[str(color)]}" {place}/>'
        x, y, *direction = played.move
        angle = {"right": 0, "down": 90, "left": 180, "up": 270}[direction[0]] if direction else 0
        place = f"translate({x * _CELL + _CELL // 2} {self._top(y) + _CELL // 2}) rotate({angle})"
        yield f'<use href="#{"drag" if direction else "tap"}" transform="{place}"/>'

    def board(self, grid: Grid, played: PlayedMove | None = None) -> str:
        parts = ['<use href="#frame"/>']
        for x, column in enumerate(grid):
            if column:
                number = self.columns.setdefault(column, len(self.columns))
                parts.append(f'<use href="#c{number}" x="{x * _CELL}"/>')
        if played:
            parts += self._marks(played)
        box = f"-28 -12 {self.width + 40} {self.height + 38}"
        return f'<svg viewBox="{box}" role="img" aria-label="The board">{"".join(parts)}</svg>'

    def shared(self) -> Iterator[str]:
        """The definitions that the boards refer to. Call it after they are all drawn."""
        yield f'<g id="frame" fill="{FAINT_INK}" font-size="16" text-anchor="middle">'
        yield f'<rect width="{self.width}" height="{self.height}" rx="6" fill="{WELL}"/>'
        for x in range(self.width // _CELL):
            yield f'<text x="{x * _CELL + _CELL // 2}" y="{self.height + 20}">{x + 1}</text>'
        for y in range(self.height // _CELL):
            yield f'<text x="-15" y="{self._top(y) + 26}">{y + 1}</text>'
        yield f'</g><g id="tap" fill="none"><circle r="26" stroke="{PAPER}" stroke-width="9"/>'
        yield '<circle r="26" stroke="#fff" stroke-width="5"/></g>'
        yield f'<path id="drag" d="M6-4h18v-9l18 13l-18 13v-9H6z" fill="#fff" stroke="{PAPER}"/>'
        for color, number in self.numbers.items():
            plain, marked = (face_svg(Face(self.styles[color], look), _CELL) for look in _LOOKS)
            if color in self.tiles:
                plain = f'<image width="{_CELL}" height="{_CELL}" href="{self.tiles[color]}"/>'
                marked = f'<use href="#t{number}"/>{_OUTLINE}'
            yield f'<g id="t{number}">{plain}</g><g id="k{number}">{marked}</g>'
        for column, number in self.columns.items():
            tiles = (
                f'<use href="#t{self.numbers[str(c)]}" y="{self._top(y)}"/>'
                for y, c in enumerate(column)
            )
            yield f'<g id="c{number}">{"".join(tiles)}</g>'


def _screen(name: str, title: str, content: str, *links: tuple[str, str | None]) -> str:
    buttons = (f'<a href="#{to}">{text}</a>' if to else f"<a>{text}</a>" for text, to in links)
    top = f'<header><h1>{title}</h1><a href="#all">All moves</a></header>'
    return f'<section id="{name}">{top}{content}<nav>{"".join(buttons)}</nav></section>\n'


def guide_html(line: Replay, played: int = 0, tiles: Mapping[str, str] = {}, game: str = "") -> str:
    """The moves after the first `played`, which only settle the colors' looks and the score.

    `tiles` has the address of a picture for any color, and `game` is the player's name for it.
    """
    check_size(Scene(0, 0, _CELL), sum(board.tiles_left for board in line.boards))
    drawer = _Drawer(line, tiles)
    game = escape(printable(game or rules_of(line.board).title))
    moves = list(played_moves(line))[played:]
    screens = []
    items = []
    for number, board in enumerate(line.boards[played:], 1):
        if number <= len(moves):
            move = moves[number - 1]
            place = f"Move {number} of {len(moves)}"
            words = instruction(move)
            items.append(f'<li><a href="#m{number}">{words}</a>')
        else:
            move = None
            place = "The end"
            words = ending(line)
        content = f"<p>{words}</p>{drawer.board(board.columns, move)}"
        back = "Back", f"m{number - 1}" if number > 1 else None
        onward = "Next", f"m{number + 1}" if move else None
        screens.append(_screen(f"m{number}", f"{game} · {place}", content, back, onward))
    title = escape(printable(heading(line.boards[0])))
    listing = _screen(
        "all", title, f"<ol>{''.join(items)}</ol><p>{ending(line)}</p>", ("Start", "m1")
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style>\n"
        f'<svg width="0" height="0"><defs>{"".join(drawer.shared())}</defs></svg>\n'
        # The first move comes last, so that CSS can hide it whenever another screen is the target.
        f"{listing}{''.join(screens[1:])}{screens[0]}</html>\n"
    )

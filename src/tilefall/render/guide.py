"""A line of play as one HTML file to follow beside a phone's game.

It opens with several moves on a screen: SameGame's as numbered taps (taps.py), and Mayan's as small
boards side by side. Those screens are #p1, #p2 and so on. #m1, #m2 and so on have one move each,
and #all is a written list.

It has no script, since a phone's file preview runs none. Each screen is a link's target, so the
place also survives a reload.
"""

import math
from collections.abc import Iterator, Mapping
from html import escape

from tilefall.core.board import rules_of
from tilefall.core.play import Replay
from tilefall.core.words import printable
from tilefall.render.guide_boards import CELL, Drawer
from tilefall.render.outcomes import ending, headline
from tilefall.render.scene import FAINT_INK, INK, PAPER, Scene, check_size
from tilefall.render.story import heading, instruction, played_moves
from tilefall.render.taps import Picture, in_pictures

_PHONE = 366, 520  # the pixels that a phone's screen has for boards
_STYLE = f"""
:root{{color-scheme:light dark;--paper:#f4f5f9;--ink:{PAPER};--faint:#565f75;--button:#dde1ec}}
@media(prefers-color-scheme:dark){{
  :root{{--paper:{PAPER};--ink:{INK};--faint:{FAINT_INK};--button:#343d55}}
}}
body{{margin:0;background:var(--paper);color:var(--ink);font:1.05rem/1.35 system-ui,sans-serif}}
body>svg{{position:absolute}}
a{{color:inherit}}
h1,h2,p{{margin:0;font:inherit}}
h1{{font-size:1.3rem;font-weight:700}}
section{{display:none;flex-direction:column;gap:.5rem;box-sizing:border-box;height:100vh;
  height:100dvh;max-width:48rem;margin:auto;padding:.8rem;overflow-wrap:anywhere}}
section:target,#p1{{display:flex}}
section:target~#p1{{display:none}}
header{{display:flex;justify-content:space-between;gap:1rem;color:var(--faint)}}
header a{{flex:none;margin:-.7rem;padding:.7rem}}
p{{min-height:2.7em}}
section>svg,.sheet svg{{flex:1;min-height:0;width:100%;color:var(--faint)}}
.number circle{{fill:#fff;stroke:{PAPER};stroke-width:1.5}}
.number text{{fill:{PAPER};font-size:26px;font-weight:800;text-anchor:middle}}
.sheet{{flex:1;min-height:0;display:grid;gap:.3rem;grid-auto-rows:minmax(0,max-content)}}
.sheet a{{display:flex;flex-direction:column;text-align:center;text-decoration:none}}
ol{{flex:1;margin:0;overflow:auto}}
li a{{display:block;padding:.4rem 0;text-decoration:none}}
nav{{display:flex;gap:.5rem}}
nav a{{flex:auto;padding:1rem .5rem;border-radius:.7rem;background:var(--button);text-align:center;
  text-decoration:none;font-weight:600}}
nav a:last-child{{flex-grow:4;background:#2f66d0;color:#fff}}
nav a:not([href]){{opacity:.3}}
/* On a phone that lies on its side, the board takes the whole height, and the rest stands by it. */
@media(min-aspect-ratio:3/2){{
  section{{position:relative;max-width:none}}
  section:has(>svg){{padding-left:55%}}
  section>svg{{position:absolute;inset:0;width:53%;height:100%}}
  .sheet{{grid-template-columns:repeat(auto-fit,minmax(7rem,1fr))!important}}
  nav{{margin-top:auto}}
}}
"""

_Button = tuple[str, str | None]  # its words, and the screen that it leads to if there is one


def guide_html(
    line: Replay,
    played: int = 0,
    tiles: Mapping[str, str] = {},
    game: str = "",
    is_best: bool = False,
) -> str:
    """The moves after the first `played`, which only settle the colors' looks and the score.

    `tiles` has the address of a picture for any color, and `game` is the player's name for it.
    `is_best` says that the line is proven to be the best.
    """
    check_size(Scene(0, 0, CELL), sum(board.tiles_left for board in line.boards))
    start = line.boards[0]
    title = escape(printable(heading(start)))
    line, pictures = in_pictures(line, played)
    drawer = Drawer(start, tiles)
    result = headline(line, is_best, played) if line.moves else title
    guide = _Guide(line, played, drawer, result, escape(printable(game or rules_of(start).title)))
    if not pictures:
        first, *others = [guide.screen("p1", "No moves", drawer.board(line.board))]
    elif rules_of(start).directions:
        first, *others = [guide.sheet(), *guide.single_moves([0]), guide.listing()]
    else:
        starts = [picture.played - played for picture in pictures]
        first, *others = [*guide.pictures(pictures), *guide.single_moves(starts), guide.listing()]
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style>\n"
        f'<svg width="0" height="0"><defs>{"".join(drawer.shared())}</defs></svg>\n'
        # The first screen comes last, so that CSS can hide it whenever another is the target.
        f"{''.join(others)}{first}</html>\n"
    )


class _Guide:
    """Writes the screens. Each has the `result` on top, and then the name of the `game`."""

    def __init__(self, line: Replay, played: int, drawer: Drawer, result: str, game: str) -> None:
        self.line = line
        self.played = played
        self.drawer = drawer
        self.result = result
        self.game = game
        self.moves = list(played_moves(line))[played:]
        self.boards = line.boards[played:-1]  # before each of those moves

    def screen(self, name: str, place: str, content: str, *buttons: _Button) -> str:
        to_list = '<a href="#all">List</a>' if self.moves and name != "all" else ""
        top = f"<h1>{self.result}</h1><header><h2>{self.game} · {place}</h2>{to_list}</header>"
        links = (f'<a href="#{to}">{text}</a>' if to else f"<a>{text}</a>" for text, to in buttons)
        return f'<section id="{name}">{top}{content}<nav>{"".join(links)}</nav></section>\n'

    def pictures(self, pictures: list[Picture]) -> Iterator[str]:
        """A screen for each picture with numbered taps, and one for the end."""
        for number, (played, board, taps) in enumerate(pictures, 1):
            first = played - self.played + 1
            if len(taps) == 1:
                moves = f"Move {first}"
                words = "Tap the tile marked 1."
            else:
                moves = f"Moves {first} to {first + len(taps) - 1}"
                words = f"Tap 1 to {len(taps)} in order. Each is still there when its turn comes."
            yield self.screen(
                f"p{number}",
                f"{moves} of {len(self.moves)}",
                f"<p>{words}</p>{self.drawer.with_taps(board, taps)}",
                ("Back", f"p{number - 1}" if number > 1 else None),
                ("One at a time", f"m{first}"),
                ("Next", f"p{number + 1}"),
            )
        yield self._end("p", len(pictures))

    def sheet(self) -> str:
        """One screen with a small board for each move, without the rows that stay empty."""
        rows = max(len(column) for board in self.boards for column in board.columns)
        panels = [
            f'<a href="#m{number}"><b>{number}. {move.move[2].capitalize()}</b>'
            f"{self.drawer.with_move(board, move, rows)}</a>"
            for number, (board, move) in enumerate(zip(self.boards, self.moves, strict=True), 1)
        ]
        across = _panels_across(len(panels), self.line.board.width + 1, rows + 2)
        style = f"grid-template-columns:repeat({across},minmax(0,1fr))"
        content = f'<div class="sheet" style="{style}">{"".join(panels)}</div>'
        return self.screen("p1", "Drag along each arrow", content, ("One at a time", "m1"))

    def single_moves(self, starts: list[int]) -> Iterator[str]:
        """A screen for each move, and one for the end. `starts` has each picture's first move."""
        picture = 0
        for index, (board, move) in enumerate(zip(self.boards, self.moves, strict=True)):
            if index in starts:
                picture += 1
            yield self.screen(
                f"m{index + 1}",
                f"Move {index + 1} of {len(self.moves)}",
                f"<p>{instruction(move)}</p>{self.drawer.with_move(board, move)}",
                ("Back", f"m{index}" if index else None),
                ("Several", f"p{picture}"),
                ("Next", f"m{index + 2}"),
            )
        yield self._end("m", len(self.moves))

    def _end(self, letter: str, last: int) -> str:
        content = f"<p>{ending(self.line)}</p>{self.drawer.board(self.line.board)}"
        buttons = ("Back", f"{letter}{last}"), ("Next", None)
        return self.screen(f"{letter}{last + 1}", "The end", content, *buttons)

    def listing(self) -> str:
        items = (
            f'<li><a href="#m{number}">{instruction(move)}</a>'
            for number, move in enumerate(self.moves, 1)
        )
        content = f"<ol>{''.join(items)}</ol><p>{ending(self.line)}</p>"
        return self.screen("all", "All moves", content, ("Start", "p1"))


def _panels_across(count: int, width: int, height: int) -> int:
    """How many panels of that shape to put in a row, so that they are largest on a phone."""

    def scale(across: int) -> float:
        down = math.ceil(count / across)
        return min(_PHONE[0] / (across * width), _PHONE[1] / (down * height))

    return max(range(1, count + 1), key=scale)

"""tilefall read: print what any input is understood as, with the doubts about a picture."""

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilefall.cli.options import FormatOption, RulesOption, size_in
from tilefall.core.board import Board
from tilefall.core.words import printable
from tilefall.errors import InputError

if TYPE_CHECKING:
    from tilefall.formats.grid import BadBoard
    from tilefall.formats.own_keys import OwnKeys

# The other formats lose names, rules or targets.
_FORMATS = "board", "json", "link", "playtest"


def _box_in(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"( *-?\d{1,9} *,){2} *\d{1,9} *, *\d{1,9} *", text):
        raise InputError(f"--crop is X,Y,W,H in pixels from the top left, not {text!r}")
    return tuple(map(int, text.split(",")))


def _boards_and_doubts(
    file: str, rules: str | None, format: str | None, picture_options: dict[str, Any], to: str
) -> "list[tuple[Board | BadBoard, tuple[str, OwnKeys]]]":
    """Each board of a file, with the doubts about a picture as comments, and its own keys."""
    from tilefall.formats.boards import open_boards, read
    from tilefall.formats.picture import recognizes

    document = open_boards(file)
    is_picture = recognizes(document)
    if picture_options and not is_picture:
        cause = "--size, --crop and --colors are for pictures; a board file has the key 'size:'"
        raise InputError(cause, document.source)
    document.given = picture_options | {"is_for_checking": True}
    document.keeps_own_keys = to == "json"
    reading = read(document, rules, format).logged()
    doubts = reading.notices if is_picture else []
    comments = "".join(f"# {printable(doubt.cause)}\n" for doubt in doubts)
    details = ((comments, own_keys) for own_keys in reading.own_keys)
    return list(zip(reading.boards, details, strict=True))


def _text(found: "list[tuple[Board, str, OwnKeys]]", to: str) -> str:
    from tilefall.formats import jsonboards, link

    if to == "board":
        return "\n".join(f"{comments}{board}\n" for board, comments, _ in found)
    if to == "json":
        return jsonboards.write_with_keys([(board, own_keys) for board, _, own_keys in found])
    boards = [board for board, _, _ in found]
    return link.fragment(*boards, hides_solver=to == "playtest") + "\n"


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Pictures or text, or - for stdin.")
    ],
    rules: RulesOption = None,
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="A picture's columns and rows, empty ones too."),
    ] = None,
    crop: Annotated[
        str | None,
        typer.Option(metavar="X,Y,W,H", help="Where to look; with --size, the grid's exact box."),
    ] = None,
    colors: Annotated[int | None, typer.Option(metavar="N", help="A picture's colors.")] = None,
    format: FormatOption = None,
    to: Annotated[
        str,
        typer.Option(
            metavar="FORMAT", help="board, json, link, or playtest for a link without the solver."
        ),
    ] = "board",
) -> None:
    """Print the board file that screenshots, or any other inputs, are read as.

    A picture needs --rules. Each doubt about it becomes a # comment. Check the board, correct it
    if need be, and give it to solve.

    \b
    Example:
      tilefall read screenshot.png --rules former > board.txt
    """
    from tilefall.cli.batch import entries_in, for_each_board

    if to not in _FORMATS:
        raise InputError(f"read writes board, json, link or playtest, not {to!r}")
    picture_options: dict[str, Any] = {}
    if size:
        picture_options["size"] = size_in(size)
    if crop:
        picture_options["crop"] = _box_in(crop)
    if colors is not None:
        picture_options["colors"] = colors
    read = partial(
        _boards_and_doubts, rules=rules, format=format, picture_options=picture_options, to=to
    )

    found: list[tuple[Board, str, OwnKeys]] = []

    def keep(board: Board, detail: "tuple[str, OwnKeys] | None") -> None:
        assert detail
        found.append((board, *detail))

    status = for_each_board(entries_in(files, read), keep)
    if found:
        print(_text(found, to), end="")
    raise typer.Exit(status)

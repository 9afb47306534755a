"""tilefall show: draw boards, or their solutions, in the terminal or into a file."""

import shutil
from typing import TYPE_CHECKING, Annotated

import typer

from tilefall.cli import say
from tilefall.cli.batch import Entry, Paragraphs, for_each_board
from tilefall.cli.options import FormatOption, RulesOption
from tilefall.core.board import Board, rules_of
from tilefall.core.claims import Claim
from tilefall.core.files import OutputFile
from tilefall.core.play import Replay, replay
from tilefall.errors import InputError, TilefallError
from tilefall.formats.sources import source_name
from tilefall.solving.answer import claimed_penalty

if TYPE_CHECKING:
    from tilefall.formats.document import Document

Entries = list[Entry[Claim | None]]
_PROOF_SECONDS = 3


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The boards, or - for stdin.")],
    solution: Annotated[
        str | None,
        typer.Argument(metavar="[SOLUTION]", help="Plain moves, or what solve printed."),
    ] = None,
    rules: RulesOption = None,
    format: FormatOption = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="X", help="Write a .gif, .png or .svg, or an .html to follow."
        ),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(
            metavar="B", help="Show one of FILE's boards: its name, or its number from 1."
        ),
    ] = None,
) -> None:
    """Draw a board, or a solution step by step, in the terminal or as a picture.

    A file of many boards goes on one .png or .svg sheet.

    \b
    Example:
      tilefall solve board.txt --json | tilefall show board.txt - --output game.gif
    """
    from tilefall.formats.boards import open_boards, read
    from tilefall.formats.pairing import read_pairs

    drawing = None
    if output is not None:
        from tilefall.render.pictures import drawing_file

        drawing = drawing_file(output, [file, solution])
    document = open_boards(file)
    entries: Entries
    if solution is None:
        entries = [
            Entry(file, each, None) for each in read(document, rules, format).logged().boards
        ]
    else:
        pairs = read_pairs(document, solution, rules=rules, format=format, solution_overrides=True)
        entries = [Entry(file, pair.board, pair.claim) for pair in pairs]
    if board is not None:
        entries = [_chosen(entries, board)]

    if drawing is None:
        status = _print(entries)
    elif len(entries) == 1:
        status = _draw_one(entries, document, drawing)
    else:
        status = _draw_sheet(entries, drawing)
    raise typer.Exit(status)


def _chosen(entries: Entries, wanted: str) -> Entry[Claim | None]:
    """The entry with that name or, failing that, that number."""
    for entry in entries:
        if entry.board.name == wanted:
            return entry
    for number, entry in enumerate(entries, 1):
        if str(number) == wanted:
            return entry
    cause = f"no board is called {wanted!r}; give a name, or 1 to {len(entries)}"
    raise InputError(cause, source_name(entries[0].file))


def _line(board: Board, claim: Claim | None) -> Replay:
    if claim is None:
        return replay(board, ())
    if claim.moves is None:
        say(f"{board.name}: there is no solution to show, only the board")
    try:
        return replay(board, claim.moves or (), penalty=claimed_penalty(board, claim))
    except TilefallError as error:
        raise InputError(str(error), claim.source, claim.line) from None


def _print(entries: Entries) -> int:
    from tilefall.render import terminal

    paragraphs = Paragraphs()

    def print_one(board: Board, claim: Claim | None) -> None:
        line = _line(board, claim)
        paragraphs.start()
        if line.moves:
            terminal.print_steps(line, shutil.get_terminal_size().columns)
        else:
            terminal.print_board(board)

    return for_each_board(entries, print_one)


def _draw_one(entries: Entries, document: "Document", drawing: OutputFile) -> int:
    from tilefall.formats.picture import own_tiles
    from tilefall.render.pictures import picture

    def draw(board: Board, claim: Claim | None) -> None:
        is_page = drawing.name.lower().endswith(".html")
        tiles = own_tiles(document, rules_of(board)) if is_page else {}
        line = _line(board, claim)
        is_best = is_page and claim is not None and _is_proven_best(line, claim)
        drawing.write(picture(line, drawing.name, tiles, is_best))

    return for_each_board(entries, draw)


def _is_proven_best(line: Replay, claim: Claim) -> bool:
    """A solution's word for that is not taken, but it is worth a search."""
    if not any(each.fact == "proven" and each.value for each in claim.statements):
        return False
    from tilefall.solving.outlook import is_proven_best
    from tilefall.solving.request import USUAL_MEMORY, limits_for, question_maker

    board = line.boards[0]
    # With an exact target every solution is the best, though it need not be the shortest.
    ask = question_maker(None, claimed_penalty(board, claim), None, exact=False)
    limits = limits_for(_PROOF_SECONDS, None, None, USUAL_MEMORY, 0)
    try:
        return is_proven_best(ask(board), line.moves, limits)
    except InputError:  # the board is too large for the solver
        return False


def _draw_sheet(entries: Entries, drawing: OutputFile) -> int:
    from tilefall.render.pictures import SHEETS, sheet

    cause = f"it has {len(entries)} boards; choose one to draw with --board"
    if entries[0].detail is not None:  # a sheet has no room for solutions
        raise InputError(cause, source_name(entries[0].file))
    if not drawing.name.lower().endswith(SHEETS):
        raise InputError(f"{cause}, or draw them all as .png or .svg", source_name(entries[0].file))
    boards: list[Board] = []
    status = for_each_board(entries, lambda board, _: boards.append(board))
    if boards:
        drawing.write(sheet(boards, drawing.name))
    return status

"""Answering NOIP Mayan."""

from collections.abc import Iterable, Iterator

from tilefall.contest.trace import Trace, picture
from tilefall.core.board import Board, Move, Moves, rules_of
from tilefall.core.play import play
from tilefall.core.search import Question, SearchResult
from tilefall.core.step import board_after
from tilefall.errors import InputError
from tilefall.formats import noip
from tilefall.formats.grid import BadBoard
from tilefall.formats.notices import notice
from tilefall.formats.numbers import Numbers
from tilefall.formats.text import TextLine
from tilefall.mayan.search.deepening import first_solution
from tilefall.solving.answer import checked


def mayan_answer(board: Board) -> Moves | None:
    """The first solution of exactly `board.moves` moves, checked by the plain rules."""
    assert board.moves is not None
    found = SearchResult(first_solution(board, board.moves))
    return (
        found.moves
        and checked(Question(board, "clear", limit=board.moves, exact=True), found).moves
    )


def cascade_pictures(caption: str, board: Board, move: Move) -> Iterator[str]:
    """The board once the tiles of a Mayan move have fallen, and again after each removal."""
    steps = rules_of(board).steps(board, move)
    for number, (cause, falling) in enumerate(zip(steps[::2], steps[1::2], strict=True)):
        if number:
            caption = f"Cascade {number}: removed {len(cause.cells)} tiles"
        yield picture(caption, board_after(board, [falling]))


def judge(lines: Iterable[TextLine], source: str | None, trace: Trace | None) -> Iterator[str]:
    numbers = Numbers(lines, source)
    for number, board in enumerate(noip.puzzles(numbers), 1):
        if isinstance(board, BadBoard):
            raise board.error
        if oddity := rules_of(board).oddity(board):
            notice(f"warning: puzzle {number} {oddity}", source, numbers.line)
        try:
            moves = mayan_answer(board)
        except InputError as error:
            raise numbers.error(f"puzzle {number}: {error.cause}") from None
        if trace:
            trace(picture(f"Puzzle {number}, n = {board.moves}:", board))
            for count, move in enumerate(moves or (), 1):
                caption = f"Move {count}: {noip.answer([move]).strip()}"
                trace("\n".join(cascade_pictures(caption, board, move)))
                board = play(board, move)
            why = moves is None and rules_of(board).obstacle(board, board.moves)
            trace("Cleared." if moves else f"No solution, as {why}." if why else "No solution.")
        yield noip.answer(moves)

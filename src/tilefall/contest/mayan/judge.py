"""Answering NOIP Mayan: the first solution of exactly n moves, or -1."""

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
from tilefall.solving.answer import checked_solution


def mayan_answer(board: Board) -> Moves | None:
    """The first solution of exactly `board.moves` moves, checked by the plain rules."""
    assert board.moves is not None
    moves = first_solution(board, board.moves)
    if not moves:
        return moves
    question = Question(board, "clear", limit=board.moves, exact=True)
    return checked_solution(question, SearchResult(moves)).moves


def cascade_pictures(caption: str, board: Board, move: Move) -> Iterator[str]:
    """The board once the tiles of a Mayan move have fallen, and again after each removal."""
    # The steps are a swap and a fall, and then a removal and a fall for each cascade.
    _, fall, *cascades = rules_of(board).steps(board, move)
    yield picture(caption, board_after(board, [fall]))
    for number, (removal, fall) in enumerate(zip(cascades[::2], cascades[1::2], strict=True), 1):
        caption = f"Cascade {number}: removed {len(removal.cells)} tiles"
        yield picture(caption, board_after(board, [fall]))


def _trace_answer(board: Board, moves: Moves | None, trace: Trace) -> None:
    if moves is None:
        why = rules_of(board).obstacle(board, board.moves)
        trace(f"No solution, as {why}." if why else "No solution.")
        return
    for number, move in enumerate(moves, 1):
        caption = f"Move {number}: {noip.answer([move]).strip()}"
        trace("\n".join(cascade_pictures(caption, board, move)))
        board = play(board, move)
    trace("Cleared.")


def judge(lines: Iterable[TextLine], source: str | None, trace: Trace | None) -> Iterator[str]:
    """The output for each puzzle, as soon as it has been read."""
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
            _trace_answer(board, moves, trace)
        yield noip.answer(moves)

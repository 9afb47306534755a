"""How `solve` prints a board's answer, for people or as JSON."""

from tilefall.cli.common import say
from tilefall.errors import InputError
from tilefall.formats import BadBoard, error_line, solution_line
from tilefall.formats.text import source_name
from tilefall.solver import Solution
from tilefall.task import Task
from tilefall.words import plural


def print_error(file: str, item: Task | BadBoard, error: InputError, json: bool) -> None:
    name = item.name if isinstance(item, BadBoard) else item.board.name
    if not error.source:
        error = InputError(f"board {name}: {error.cause}", source_name(file))
    say(f"error: {error}")
    if json:
        print(error_line(name, error), flush=True)


def print_solution(task: Task, answer: Solution, json: bool) -> None:
    if json:
        print(solution_line(task.board, **vars(answer), penalty=task.penalty), flush=True)
        return
    from tilefall.render.terminal import print_board, print_line

    if answer.moves is None:
        print_board(task.board)
    else:
        print_line(task.board, answer.moves, penalty=task.penalty)
    print(f"{_certainty(task, answer)} ({answer.seconds:.2f} s)", flush=True)


def _certainty(task: Task, answer: Solution) -> str:
    if not task.is_mayan:
        best = "highest score" if task.goal == "score" else "fewest tiles left"
        return (
            f"Proven: the {best} possible." if answer.proven else f"The {best} found; not proven."
        )
    length = "" if task.moves is None else plural(task.moves, "move")
    if answer.moves is None:
        limit = length and f" {'of exactly' if task.exact else 'within'} {length}"
        if answer.proven:
            return f"Proven: there is no solution{limit}."
        return f"No solution{limit} was found in the time; there may be one."
    if not answer.proven:
        return "A solution, not proven to be the first."
    return f"Proven: the first of exactly {length}." if task.exact else "Proven: the fewest moves."

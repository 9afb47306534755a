"""tilefall generate"""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tilefall.cli import say
from tilefall.cli.common import RulesOption, size_in
from tilefall.cli.interrupts import stop_on_signals
from tilefall.core.files import write_file
from tilefall.core.play import replay
from tilefall.errors import InputError
from tilefall.formats.registry import WRITERS

if TYPE_CHECKING:
    from tilefall.solving.generate import Puzzle


def _solution(puzzle: "Puzzle") -> str:
    from tilefall.formats.solutions import solution_line

    line, shortest = replay(puzzle.board, puzzle.solution or ()), puzzle.board.moves is not None
    return solution_line(
        puzzle.board,
        moves=line.moves,
        score=line.score,
        cleared=line.board.cleared,
        tiles_left=line.board.tiles_left,
        proven=shortest,
        seconds=0,
    )


def command(
    rules: RulesOption = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="By default, the rules' usual size.")
    ] = None,
    colors: Annotated[int | None, typer.Option(metavar="N", help="How many colors.")] = None,
    moves: Annotated[
        int | None,
        typer.Option(metavar="N", help="Mayan: the length of the shortest solution; 5 by default."),
    ] = None,
    unique: Annotated[
        bool, typer.Option("--unique", help="Mayan: only one shortest solution.")
    ] = False,
    random: Annotated[
        bool, typer.Option("--random", help="SameGame: plain random, so maybe not clearable.")
    ] = False,
    count: Annotated[int, typer.Option(metavar="N", help="How many different puzzles.")] = 1,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same puzzles.")
    ] = None,
    solutions: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Save the solutions here, for verify or show."),
    ] = None,
    to: Annotated[
        str,
        typer.Option(metavar="FORMAT", help=f"One of {', '.join(WRITERS)}."),
    ] = "board",
    time: Annotated[
        float, typer.Option(metavar="S", help="Give up when one puzzle takes this many seconds.")
    ] = 20,
) -> None:
    """Make puzzles that can be solved, and print them.

    \b
    Example:
      tilefall generate --rules mayan --moves 4 --unique --solutions answers.json > puzzles.txt
    """
    from tilefall.formats.boards import write_boards
    from tilefall.solving.background import in_background
    from tilefall.solving.generate import Puzzle, generate

    write_boards([], to)  # refuses an unknown format before any work is done
    if random and solutions:
        raise InputError("--random boards come without solutions; tilefall solve finds some")
    if to == "uva758":
        size, colors = size or "15x10", 3 if colors is None else colors
    implied = {"noip": "mayan", "tatham": "tatham", "hackerrank": "clickomania"}

    def made() -> Iterator[Puzzle]:
        for puzzle in generate(
            rules or implied.get(to, "samegame"),
            size=None if size is None else size_in(size),
            colors=colors,
            moves=moves,
            unique=unique,
            random=random,
            count=count,
            seed=seed,
            time=time,
            stop=stop,
        ):
            write_boards([puzzle.board], to)  # and a format that cannot hold these, at the first
            yield puzzle

    puzzles: list[Puzzle] = []
    with stop_on_signals() as stop:
        try:
            with contextlib.suppress(TimeoutError):
                for puzzle in in_background(made(), stop):
                    puzzles.append(puzzle)
        finally:  # keep what was made before an error
            if puzzles:
                print(write_boards([puzzle.board for puzzle in puzzles], to), end="")
                if (
                    to != "board"
                    and rules
                    and rules not in (implied.get(to, "samegame"), "tatham-s1")
                ):
                    say(f"the {to} format does not record the rules; read it back with --rules")
                if solutions:
                    write_file(solutions, "".join(_solution(puzzle) + "\n" for puzzle in puzzles))
                if len(puzzles) < count:
                    say(f"made {len(puzzles)} of {count} puzzles")

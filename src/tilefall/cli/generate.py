"""tilefall generate: print new puzzles, and save their solutions."""

import contextlib
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tilefall.cli import say
from tilefall.cli.interrupts import stop_on_signals
from tilefall.cli.options import RulesOption, size_in
from tilefall.core.files import OutputFile
from tilefall.core.play import replay
from tilefall.errors import InputError
from tilefall.formats.registry import WRITERS

if TYPE_CHECKING:
    from tilefall.solving.making import Puzzle


# The rules of each format that does not record them.
_RULES_OF_FORMAT = {
    "noip": "mayan",
    "tatham": "tatham",
    "hackerrank": "clickomania",
    "uva339": "samegame",
    "uva758": "samegame",
}


# A line that `_solution_line` wrote. A search's has the seconds that it took.
_OUR_LINE = re.compile(rb'\{"name": "seed(-?\d+)-(\d+)", .*, "seconds": 0\}')


def _solution_line(puzzle: "Puzzle") -> str:
    from tilefall.formats.solutions import solution_line

    line = replay(puzzle.board, puzzle.solution or ())
    return solution_line(
        puzzle.board,
        moves=line.moves,
        score=line.score,
        cleared=line.board.cleared,
        tiles_left=line.board.tiles_left,
        proven=puzzle.board.moves is not None,  # such a puzzle asks for its shortest solution
        seconds=0,
    )


def _is_from_one_run(content: bytes) -> bool:
    """Whether a file has just the solutions of one seed's puzzles, which that seed makes again."""
    seeds = set()
    for number, line in enumerate(content.splitlines(), 1):
        match = _OUR_LINE.fullmatch(line)
        if not match or match[2] != str(number).encode():
            return False
        seeds.add(match[1])
    return len(seeds) == 1


def _amount(option: str, text: str | None) -> int | range | None:
    if text is None:
        return None
    if match := re.fullmatch(r"(\d{1,9}) *(?:-|\.\.) *(\d{1,9})", text.strip()):
        return range(int(match[1]), int(match[2]) + 1)
    try:
        return int(text)
    except ValueError:
        raise InputError(f"{option} is a number, or a range such as 1-6, not {text!r}") from None


def _text(puzzles: "list[Puzzle]", to: str) -> str:
    from tilefall.formats import jsonboards, uva339
    from tilefall.formats.boards import write_boards
    from tilefall.formats.own_keys import OwnKeys, rating_keys

    boards = [puzzle.board for puzzle in puzzles]
    if to == "json":
        keys = (rating_keys(each.solution, each.difficulty, each.stars) for each in puzzles)
        return jsonboards.write_with_keys(list(zip(boards, map(OwnKeys, keys), strict=True)))
    if to == "uva339":
        return uva339.write(boards, [puzzle.solution for puzzle in puzzles])
    return write_boards(boards, to)


def command(
    rules: RulesOption = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="By default, the rules' usual size.")
    ] = None,
    colors: Annotated[
        str | None, typer.Option(metavar="N", help="How many colors, or a range such as 3-5.")
    ] = None,
    tiles: Annotated[
        str | None, typer.Option(metavar="N", help="How many tiles, or a range such as 6-24.")
    ] = None,
    moves: Annotated[
        str | None,
        typer.Option(
            metavar="N",
            help="Mayan and Former: the length of the shortest solution, or a range such as 1-6.",
        ),
    ] = None,
    unique: Annotated[
        bool, typer.Option("--unique", help="Mayan: only one shortest solution.")
    ] = False,
    random: Annotated[
        bool, typer.Option("--random", help="SameGame: plain random, so maybe not clearable.")
    ] = False,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="How many different puzzles.")
    ] = None,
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

    A range of --moves, --colors or --tiles makes a pack of rising difficulty. With --to json, each
    level comes with its solution, its difficulty and thresholds for stars.

    \b
    Example:
      tilefall generate --rules mayan --moves 4 --unique --solutions answers.json > puzzles.txt
      tilefall generate --rules move-the-box --moves 1-5 --count 60 --to json > pack.json
      tilefall generate --rules clickomania --size 10x10 --colors 3-5 --count 40 > pack.txt
    """
    from tilefall.formats.boards import write_boards
    from tilefall.solving.background import in_background
    from tilefall.solving.generate import count_for, generate
    from tilefall.solving.making import Puzzle, rated

    solutions_file = None
    if solutions:
        solutions_file = OutputFile(solutions, "what generate --solutions wrote", _is_from_one_run)
    write_boards([], to)  # refuses an unknown format before any work is done
    if random and solutions:
        raise InputError("--random boards come without solutions; tilefall solve finds some")
    if to in ("uva339", "uva758"):  # neither statement has more than 10 rows
        size = size or "15x10"
    if to == "uva758" and colors is None:
        colors = "3"
    default_rules = _RULES_OF_FORMAT.get(
        to, "samegame" if moves is None and not unique else "mayan"
    )
    amounts = _amount("--colors", colors), _amount("--moves", moves), _amount("--tiles", tiles)
    count = count_for(count, *amounts)
    puzzles: list[Puzzle] = []

    def making() -> Iterator[None]:
        for puzzle in generate(
            rules or default_rules,
            size=None if size is None else size_in(size),
            colors=amounts[0],
            moves=amounts[1],
            tiles=amounts[2],
            unique=unique,
            random=random,
            count=count,
            seed=seed,
            time=time,
            stop=stop,
        ):
            write_boards([puzzle.board], to)  # fails at once if the format cannot hold them
            if to == "json" and puzzle.solution and puzzle.difficulty is None:
                try:
                    puzzle = rated(puzzle, time, stop)
                except InputError as error:
                    say(f"{puzzle.board.name} has no difficulty or stars: {error}")
            puzzles.append(puzzle)
        yield  # once, at the end: after Ctrl-C, a pack still has all its levels to hand over

    with stop_on_signals() as stop:
        try:
            with contextlib.suppress(TimeoutError):
                next(in_background(making(), stop))
        finally:  # keep what was made before an error
            if made := puzzles.copy():
                print(_text(made, to), end="")
                if to in _RULES_OF_FORMAT and rules and rules not in (default_rules, "tatham-s1"):
                    say(f"the {to} format does not record the rules; read it back with --rules")
                if solutions_file:
                    solutions_file.write("".join(f"{_solution_line(each)}\n" for each in made))
                if len(made) < count:
                    say(f"made {len(made)} of {count} puzzles")

from typing import Annotated

import typer

from tilefall.cli import BAD_INPUT, CHECK_FAILED, say
from tilefall.cli.common import FormatOption, PenaltyOption, RulesOption
from tilefall.core.words import printable


def command(
    file: Annotated[str, typer.Argument(help="The boards, or - for stdin.")],
    solution: Annotated[
        str, typer.Argument(help="What solve --json printed, or one board's moves; - for stdin.")
    ],
    rules: RulesOption = None,
    penalty: PenaltyOption = None,
    format: FormatOption = None,
) -> None:
    """Replay solutions by the plain rules, and score them.

    A solution fails on an illegal move, a wrong claimed score, or a Mayan board left uncleared.
    Without --rules and --penalty, those in a JSON solution apply.

    \b
    Example:
      tilefall solve examples/mayan.txt --json | tilefall verify examples/mayan.txt -
    """
    from tilefall.contest.verdict import verdict
    from tilefall.core.scoring import check_penalty
    from tilefall.errors import InputError
    from tilefall.formats.grid import BadBoard
    from tilefall.formats.pairing import read_pairs

    check_penalty(penalty or "none")
    status = 0
    for board, claim in read_pairs(file, solution, rules=rules, format=format):
        try:
            if isinstance(board, BadBoard):
                raise board.error
            passed, message = verdict(board, claim, penalty)
        except InputError as error:
            say(f"error: {error}")
            status = BAD_INPUT
            continue
        print(printable(f"{board.name}: {message}"), flush=True)
        status = max(status, 0 if passed else CHECK_FAILED)
    raise typer.Exit(status)

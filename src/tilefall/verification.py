"""Judging someone's solution, for `tilefall verify`.

The solution is a `Claim`: its moves, and *statements* such as "the score is 1002". It is judged
against a `Question`: the board, the goal and any limit on moves. Those come from the puzzle and the
user's options, so a solution cannot make its own task easier. It may only supply the rules and the
penalty for leftover tiles where nobody else states them, and the verdict then says so.

The moves are checked as `solve` checks its own (solving/answer.py). Each statement is then true,
false, or named in the verdict as not checked. A claim that there is no solution needs a search.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tilefall.core import claims
from tilefall.core.board import Board, Move, Moves, rules_of
from tilefall.core.claims import Claim, Statement
from tilefall.core.play import Replay, replay
from tilefall.core.printing import name_text
from tilefall.core.search import Question
from tilefall.core.words import plural
from tilefall.errors import IllegalMoveError, InputError
from tilefall.formats.text import clean, quoted
from tilefall.formats.transcript import words_of
from tilefall.render.outcomes import certainty, summary
from tilefall.render.story import played_moves
from tilefall.render.terminal import Printer
from tilefall.solving.answer import Facts, claimed_penalty, facts_of, false_statement, unmet_demand
from tilefall.solving.request import question_maker
from tilefall.solving.solve import solve

_MOST_NAMED = 8  # statements that a verdict's text lists as not checked


@dataclass(frozen=True)
class Verdict:
    ok: bool
    reason: str  # what the solution does or, if it is not ok, why not
    score: int | None = None
    supplied: tuple[tuple[str, str], ...] = ()  # "rules" or "penalty", where the solution gave it
    unchecked: tuple[str, ...] = ()
    # Of a playtester's result that is true: "won", "not won" or "not played", and its counts.
    outcome: str | None = None
    counts: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        parts = [f"ok, {self.reason}" if self.ok else f"{self.outcome or 'failed'}: {self.reason}"]
        if self.counts:
            counts = ", ".join(f"{key} {value}" for key, value in self.counts)
            parts.append(f"by the tester's word: {counts}")
        parts += [f"with the solution's own {key}, {value}" for key, value in self.supplied]
        if self.unchecked:
            named = ", ".join(self.unchecked[:_MOST_NAMED])
            if len(self.unchecked) > _MOST_NAMED:
                named += f" and {len(self.unchecked) - _MOST_NAMED} more"
            parts.append(f"not checked: {named}")
        return "; ".join(parts)


@dataclass(frozen=True)
class Verifier:
    """The options of `verify`. Each is None where the user gave none."""

    rules: str | None = None
    goal: str | None = None
    penalty: str | None = None
    moves: int | None = None
    exact: bool | None = None
    time: float | None = None  # to test a claim that there is no solution

    def __post_init__(self) -> None:
        # Called only to refuse a bad option at once.
        question_maker(self.goal, self.penalty or "none", self.moves, self.exact)

    def verdict(self, board: Board, claim: Claim, rules_from_solution: bool = False) -> Verdict:
        """Raises InputError for a malformed move. An illegal one fails the verdict.

        `rules_from_solution` says that the board's file stated no rules, so it took the solution's.
        """
        if claim.error is not None:
            return Verdict(False, f"it has an error in place of moves: {claim.error}")
        if claim.has_other_rules(board) and not self.rules:
            reason = f"it is for {claim.rules} rules, not {board.rules}; --rules can allow that"
            return Verdict(False, reason)
        question = self._question(board, claim)
        if claim.level and claim.moves is None:
            verdict = Verdict(False, "the tester has no game on this level", outcome="not played")
        elif claim.moves is None:
            verdict = self._without_moves(question, claim)
        else:
            verdict = _with_moves(question, claim)

        supplied = {}
        if rules_from_solution:
            supplied["rules"] = board.rules
        if self.penalty is None and question.penalty != "none":
            supplied["penalty"] = question.penalty
        return replace(verdict, supplied=tuple(supplied.items()))

    def _question(self, board: Board, claim: Claim) -> Question:
        goal = self.goal
        if goal is None and self.moves is not None:
            goal = "moves"
        penalty = self.penalty or claimed_penalty(board, claim)
        return question_maker(goal, penalty, self.moves, self.exact)(board)

    def _without_moves(self, question: Question, claim: Claim) -> Verdict:
        if not question.must_clear:
            raise InputError(
                "a SameGame solution needs moves; "
                "to test a claim that the board cannot be cleared, give --goal moves",
                claim.source,
                claim.line,
            )
        best = solve(
            question.board,
            goal=question.goal,
            moves=question.limit,
            exact=question.exact,
            time=self.time,
        )
        if best.moves is not None:
            length = plural(len(best.moves), "move")
            return Verdict(False, f"it gives no solution, but one has {length}")
        facts = _facts(replay(question.board, ()), claim)
        if fault := false_statement(claim.statements, facts):
            return Verdict(False, f"it gives no moves, and {fault}")
        if not best.proven:
            reason = "it gives no solution, which a search could not settle; raise --time"
            return Verdict(False, reason)
        proved = [("proven", True), (claims.REMARK, clean(certainty(question, best)))]
        unchecked = _unchecked(question, claim, facts, proved)
        reason = question.rules.with_caveat("there is no solution, as a search proved.")
        return Verdict(True, reason.removesuffix("."), unchecked=unchecked)


def _of_playtest(question: Question, game: Replay, claim: Claim) -> Verdict:
    """A true account of a lost puzzle is not ok, but it is told apart from a false one."""
    facts = facts_of(game)
    if fault := false_statement(claim.statements, facts):
        return Verdict(False, f"{fault} ({summary(game)})", game.score)
    unmet = unmet_demand(question, game)
    return Verdict(
        ok=not unmet,
        reason=f"{unmet} ({summary(game)})" if unmet else summary(game),
        score=game.score,
        outcome="won" if game.board.cleared and not unmet else "not won",
        counts=tuple(each[:2] for each in claim.statements if each.fact not in facts),
    )


def _with_moves(question: Question, claim: Claim) -> Verdict:
    verdict = _replayed(question, claim)
    if verdict.ok or claim.level:
        return verdict
    for first, moves in _as_rows_from_the_top(question.board, claim.moves or ()):
        if _replayed(question, replace(claim, moves=moves)).ok:
            hint = (
                f"the moves would work as row and column from the top left, counted from {first}, "
                "but a move is 'x y': the column from the left, then the row from the bottom, "
                "both from 0"
            )
            return replace(verdict, reason=f"{verdict.reason}; {hint}")
    return verdict


def _as_rows_from_the_top(board: Board, moves: Moves) -> Iterator[tuple[int, Moves]]:
    """The moves as they would be if they were (row, column), with the number of the first row.

    The top row is the board's or, where its empty rows were not typed, the highest with a tile.
    """
    tallest = max(map(len, board.columns))
    for first in 0, 1:
        for height in dict.fromkeys([board.height, tallest]):
            top = height - 1 + first
            yield first, tuple((column - first, top - row, *rest) for row, column, *rest in moves)


def _replayed(question: Question, claim: Claim) -> Verdict:
    at = claim.line  # the line of the file that has the move being played

    def moves() -> Iterator[Move]:
        nonlocal at
        for index, move in enumerate(claim.moves or ()):
            if claim.move_lines:
                at = claim.move_lines[index]
            yield move

    try:
        game = replay(question.board, moves(), penalty=question.penalty)
    except IllegalMoveError as error:
        return Verdict(False, f"illegal {error} ({claim.source}, line {at})")
    except InputError as error:
        raise InputError(error.cause, claim.source, at) from None
    if claim.level:
        return _of_playtest(question, game, claim)
    facts = _facts(game, claim)
    if fault := unmet_demand(question, game) or false_statement(claim.statements, facts):
        return Verdict(False, f"{fault} ({summary(game)})", game.score)
    unchecked = _unchecked(question, claim, facts, [])
    return Verdict(True, summary(game), game.score, unchecked=unchecked)


def _facts(game: Replay, claim: Claim) -> Facts:
    """The true values that statements are compared with.

    A transcript, the text that `solve` prints, also draws the board and describes each move. For
    those, the truth is what we would print. Only a transcript's statements have line numbers.
    """
    board = game.boards[0]
    facts = {**facts_of(game), claims.SIZE: f"{board.width}x{board.height}"}
    if not any(statement.line for statement in claim.statements):
        return facts
    printer = Printer(board, plain=True)
    for y, row in enumerate(reversed(printer.rows(board.columns, board.height))):
        facts[claims.row_fact(y)] = words_of(row)
    facts[claims.COLOR_KEY] = words_of(printer.color_key())
    for move in played_moves(game):
        facts[claims.move_fact(move.number)] = words_of(printer.account(move))
    return facts


def _unchecked(
    question: Question, claim: Claim, facts: Facts, proved: list[tuple[str, object]]
) -> tuple[str, ...]:
    """The names of what the solution says that is neither among the `facts` nor `proved`."""
    board = question.board
    # A statement that matches one of these pairs of a fact and a value needs no mention. With
    # another value the solution can still be right, so it is named but does not fail.
    agreed = [
        ("name", board.name),
        ("name", clean(name_text(board.name))),
        (claims.TARGET, rules_of(board).target(board)),
        ("goal", question.goal),
        ("proven", False),
        ("caveat", question.rules.caveat),
        *proved,
    ]
    names = [
        _name_of(statement)
        for statement in claim.statements
        if statement.fact not in facts and (statement.fact, statement.value) not in agreed
    ]
    if claim.has_other_rules(board):
        names.append(f"its rules, {claim.rules}")
    if claim.penalties and question.penalty not in claim.penalties:
        names.append(f"its penalty, {claim.penalties[0]}")
    return tuple(dict.fromkeys(names))


def _name_of(statement: Statement) -> str:
    if statement.fact == claims.REMARK:
        return quoted(str(statement.value))
    if statement.fact == "name":
        return f"the name {quoted(str(statement.value))}"
    return statement.fact[:40]

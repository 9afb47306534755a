"""The best that is known from each position of one game.

A record is a list of findings, one for each search that was run. Hints and reviews are read from
the record and never from a single search, so they agree with each other and can only improve.

A reader that needs a search which the record lacks raises `SearchNeeded`. `searcher.py` runs that
search and calls the reader again.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import Replay, replay

# "best" is the best result by the rules, which includes meeting a puzzle's target. "clearing" is
# the best among the lines that clear the board, on target or not.
Aim = Literal["best", "clearing"]
LOST = -math.inf  # the value of a game that does not reach the aim
KEPT_FINDINGS = 32


@dataclass(frozen=True)
class Finding:
    """What one search found."""

    played: Moves  # from the start to the position that was searched
    rest: Moves | None  # the best line from there, or None if none reaches the aim
    aim: Aim = "best"
    seconds: float = 0  # that the search was allowed
    proven: bool = False
    lower_bound: int | None = None  # on the length of `rest`


@dataclass(frozen=True)
class Known:
    """What a record says of one position."""

    game: Replay  # from the start to the position
    aim: Aim
    line: Replay | None  # the best whole game that goes on from there
    upper_bound: float  # no such game has a higher value
    seconds: float  # of the longest search that stands behind `line`

    @property
    def value(self) -> float:
        return value(self.line, self.aim) if self.line else LOST

    @property
    def proven(self) -> bool:
        return self.value >= self.upper_bound

    def is_searched(self, seconds: float) -> bool:
        return self.proven or self.seconds >= seconds

    def searched(self, seconds: float) -> "Known":
        """Itself, if a search of that length stands behind it."""
        if not self.is_searched(seconds):
            raise SearchNeeded(self, seconds)
        return self


class SearchNeeded(Exception):
    """The answer needs a search of `seconds`, starting from what is `known`."""

    def __init__(self, known: Known, seconds: float) -> None:
        self.known = known
        self.seconds = seconds


def counts_moves(board: Board) -> bool:
    """Whether the board has to be cleared, in as few moves as possible."""
    rules = rules_of(board)
    return rules.puzzle or rules.default_goal == "moves"


def value(line: Replay, aim: Aim = "best") -> float:
    """A finished game's result, signed so that more is better."""
    return _value(line.board, len(line.moves), line.score, aim)


def _value(end: Board, length: int, score: int | None, aim: Aim) -> float:
    if not end.cleared and (aim == "clearing" or counts_moves(end)):
        return LOST
    if aim == "best" and rules_of(end).missed_target(end, length):
        return LOST
    if counts_moves(end):
        return -length
    return -end.tiles_left if score is None else score


def replayed(start: Board, moves: Moves) -> Replay:
    """`replay`, remembered, as the same lines are read after every move of a game."""
    return _replayed(start, moves, (start.name, start.moves, start.exact))


@lru_cache(maxsize=8 * KEPT_FINDINGS)
def _replayed(start: Board, moves: Moves, _ignored_by_equality: object) -> Replay:
    return replay(start, moves)


def after(game: Replay, played: int) -> Replay:
    """The game as it stood after so many of its moves."""
    if played == len(game.moves):
        return game
    points = game.points[:played]
    score = None if game.score is None else sum(points)
    return Replay(game.boards[: played + 1], game.moves[:played], points, score)


class Record:
    def __init__(self, start: Board, findings: Iterable[Finding] = ()) -> None:
        self.start = start
        self.findings: list[Finding] = []
        # By a position's tiles: each line that passes it, and after how many moves.
        self._passing: dict[object, list[tuple[Replay, int]]] = defaultdict(list)
        for finding in findings:
            self.add(finding)

    def add(self, finding: Finding) -> None:
        self.findings.append(finding)
        line = self._line(finding)
        if line:
            for played, board in enumerate(line.boards):
                self._passing[board.columns].append((line, played))

    def best(self, game: Replay, aim: Aim = "best") -> Known:
        """The best way to go on from `game`. Nothing is searched."""
        line = self._best_line(game, aim)
        reached = value(line, aim) if line else LOST
        upper_bound = self._evident_bound(game, aim)
        seconds = 0.0
        # A search of an earlier position of this game has covered this position too.
        for finding in self.findings:
            if game.moves[: len(finding.played)] != finding.played:
                continue
            found = self._value_of(finding, aim)
            # A best line that clears the board is also the best of those that clear it.
            is_best_and_clears = finding.aim == "best" and found > LOST
            if finding.aim != aim and (counts_moves(self.start) or not is_best_and_clears):
                continue
            if finding.proven:
                upper_bound = min(upper_bound, found)
            if finding.lower_bound:
                upper_bound = min(upper_bound, -(len(finding.played) + finding.lower_bound))
            has_lost_nothing = LOST < found <= reached
            if has_lost_nothing or finding.played == game.moves:
                seconds = max(seconds, finding.seconds)
        return Known(game, aim, line, upper_bound, seconds)

    def worth_keeping(self, game: Replay) -> list[Finding]:
        """The newest findings, and any older one whose line is the best somewhere along `game`."""
        older, newest = self.findings[:-KEPT_FINDINGS], self.findings[-KEPT_FINDINGS:]
        if not older:
            return newest
        positions = [after(game, played) for played in range(len(game.moves) + 1)]
        passing = [self._best_passing(each, aim) for each in positions for aim in get_args(Aim)]
        best_lines = [line for line, _ in filter(None, passing)]
        return [finding for finding in older if self._line(finding) in best_lines] + newest

    def _line(self, finding: Finding) -> Replay | None:
        """The finding's whole game, if it has one that is played to the end."""
        if finding.rest is None:
            return None
        line = replayed(self.start, finding.played + finding.rest)
        return line if rules_of(self.start).is_over(line.board) else None

    def _value_of(self, finding: Finding, aim: Aim) -> float:
        line = self._line(finding)
        return value(line, aim) if line else LOST

    def _best_line(self, game: Replay, aim: Aim) -> Replay | None:
        if rules_of(self.start).is_over(game.board):
            return game if value(game, aim) > LOST else None
        passing = self._best_passing(game, aim)
        if not passing:
            return None
        line, played = passing
        return replayed(self.start, game.moves + line.moves[played:])

    def _best_passing(self, game: Replay, aim: Aim) -> tuple[Replay, int] | None:
        """A line may reach the position by other moves than `game`, and its rest still serves."""

        def rank(passing: tuple[Replay, int]) -> tuple[float, bool]:
            line, played = passing
            length = len(game.moves) + len(line.moves) - played
            score = None
            if line.score is not None:
                score = sum(game.points) + line.score - sum(line.points[:played])
            # Among equals, the line that is being followed stays.
            return _value(line.board, length, score, aim), line.moves[:played] == game.moves

        best = max(self._passing.get(game.board.columns, []), key=rank, default=None)
        return best if best and rank(best)[0] > LOST else None

    def _evident_bound(self, game: Replay, aim: Aim) -> float:
        """The upper bound that the rules give without a search."""
        rules = rules_of(self.start)
        if rules.is_over(game.board):
            return value(game, aim)
        if (aim == "clearing" or counts_moves(self.start)) and rules.is_hopeless(game.board):
            return LOST
        target = rules.target(self.start)
        if aim == "best" and target and len(game.moves) >= target.moves:
            return LOST
        return math.inf

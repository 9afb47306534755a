"""Rating a SameGame board by how simple players do on it, against the best line.

The players (samegame/players.py) play some thousand games. A game that is as good as the best line
counts as one win, and its worth halves with each *step* by which it falls short: one tile more
left, one move more, or a tenth of the best score less. The difficulty is log2 of the games that it
takes to gather one win. So where every fourth game is perfect and the others are far off, it is 2.

Counting near misses keeps boards apart on which no simple game is ever perfect.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain
from statistics import fmean, median_low
from typing import NamedTuple

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import replay
from tilefall.core.registry import with_changes
from tilefall.core.rules import Result
from tilefall.core.search import Limits, Question, SearchResult, outcome
from tilefall.solving.answer import Solution, checked_solution

Stars = tuple[int, int, int]  # what one, two and three stars take, in the rules' own unit

_MOST_GAMES = 2000  # for each player
_MOST_TILES = 200_000  # in all the games of a player, which keeps a large board quick
# Millions of positions for the best line, by the goal. A search to clear ends as soon as it does.
_EFFORT = {"score": 0.5, "clear": 2.0, "moves": 0.2}
_LEFTOVER_MOVES = 2  # what a leftover tile counts as, where the fewest moves win


class Player(NamedTuple):
    """How one simple player does."""

    mean: float  # of its scores, tiles left or moves, whichever the rules ask for
    cleared: float  # the share of its games


@dataclass(frozen=True)
class Rating:
    """It depends on the board alone, and never on the machine or the clock."""

    goal: str
    best: Solution  # from a search of fixed effort
    difficulty: float
    players: dict[str, Player]
    usual: int  # the median result of all the simple games

    def stars(self, best: int) -> Stars:
        """The thresholds, for a level whose best known result is `best`.

        One star is for doing as well as the simple players mostly do, and two for getting halfway
        from there to three. Those take the best result or, as no person matches the solver's
        scores, two thirds of the way to it.
        """
        sign = _sign(self.goal)
        one, three = sign * self.usual, sign * best
        if self.goal == "score" and one < three:
            three -= (three - one) // 3
        one = min(one, three - 2)  # so that the three differ
        return sign * one, sign * ((one + three) // 2), sign * three


def stars_for_puzzle(shortest: int) -> Stars:
    return shortest + 2, shortest + 1, shortest


def result_of(board: Board, moves: Moves) -> int:
    """The score of a whole game, its tiles left or its moves, whichever the rules ask for."""
    game = replay(board, moves)
    result = Result(game.score or 0, len(moves), game.board.tiles_left)
    return _in_own_unit(result, rules_of(board).default_goal)


def _in_own_unit(result: Result, goal: str) -> int:
    if goal == "moves":
        return result.moves + _LEFTOVER_MOVES * result.tiles_left
    return result.score if goal == "score" else result.tiles_left


def _sign(goal: str) -> int:
    """Times this, a higher result is better."""
    return 1 if goal == "score" else -1


def better_line(board: Board, first: Moves, second: Moves) -> Moves:
    """Of two whole games the better by the rules, or else the first."""
    sign = _sign(rules_of(board).default_goal)
    return max(first, second, key=lambda line: sign * result_of(board, line))


def rate(board: Board, alive: Callable[[], bool]) -> Rating | None:
    """None if the board has no move, if it must be cleared and was not, or if `alive()` ends it."""
    rules = rules_of(board)
    goal = rules.default_goal
    if rules.is_over(board):
        return None
    best = _best_line(board, None, alive)
    if best is None or best.moves is None:
        return None
    games = rules.simple_games(board, min(_MOST_GAMES, _MOST_TILES // board.tiles_left))
    results = {name: [_in_own_unit(game, goal) for game in games[name]] for name in games}
    players = {
        name: Player(
            mean=round(fmean(results[name]), 1),
            cleared=round(fmean(not game.tiles_left for game in games[name]), 4),
        )
        for name in games
    }
    pooled = list(chain(*results.values()))
    difficulty = _difficulty(pooled, result_of(board, best.moves), goal)
    return Rating(goal, best, difficulty, players, median_low(pooled))


def _difficulty(results: list[int], best: int, goal: str) -> float:
    step = max(abs(best) / 10, 1) if goal == "score" else 1
    shortfalls = [max(_sign(goal) * (best - result), 0) / step for result in results]
    least = min(shortfalls)  # kept out of the powers, which could all round to 0
    wins_per_game = fmean(2 ** (least - shortfall) for shortfall in shortfalls)
    return round(least - math.log2(wins_per_game), 1)


def best_clearing_line(
    board: Board, rating: Rating, known: Moves, alive: Callable[[], bool]
) -> Moves:
    """A line that clears the board, as the `known` one does, and is at least as good."""
    best: Solution | None = rating.best
    if rating.goal == "score" and not rating.best.cleared:
        # With this bonus, clearing is worth more than all the points of the best line.
        bonus = max(1000, abs(rating.best.score or 0))
        rules = with_changes(board.rules, ending=f"{bonus} if r == 0 else 0")
        best = _best_line(replace(board, rules=rules), known, alive)
    if best and best.moves and best.cleared:
        return better_line(board, known, best.moves)
    return known


def _best_line(board: Board, known: Moves | None, alive: Callable[[], bool]) -> Solution | None:
    question = Question(board, rules_of(board).default_goal)
    limits = Limits(effort=_EFFORT[question.goal])
    found = outcome(question.rules.search(question, limits, SearchResult(known)), alive)
    return None if found.moves is None else checked_solution(question, found)

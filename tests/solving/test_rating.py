"""The difficulty of SameGame boards, against its definition worked out by the plain rules."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from tilefall import analyze, generate, parse, play
from tilefall.core.board import color_counts, rules_of


def odds(player, board, saved):
    """The chance that a player takes each group."""
    groups = rules_of(board).choices(board)
    if player == "greedy":  # a liking is the size plus up to 4 by chance; sum over its values
        likings = [step / 50 for step in range(50 * board.tiles_left + 200)]
        weights = {
            move: sum(
                math.prod(
                    min(max((liking + 0.01 - len(tiles)) / 4, 0), 1)
                    for other, tiles in groups.items()
                    if other != move
                )
                for liking in likings
                if 0 <= liking - len(groups[move]) < 4
            )
            for move in groups
        }
    else:
        allowed = [move for move in groups if player == "random" or board[move] != saved]
        weights = dict.fromkeys(allowed or groups, 1)
    return {move: weight / sum(weights.values()) for move, weight in weights.items()}


def results(player, start):
    """The chance of each score, count of tiles left or count of moves."""
    rules = rules_of(start)
    ((saved, _),) = color_counts(start).most_common(1)

    @cache
    def to_come(board):
        if rules.is_over(board):
            left = board.tiles_left
            return {rules.scoring.ending(left) if rules.scoring else left: 1}
        chances = Counter()
        for move, chance in odds(player, board, saved).items():
            after = play(board, move)
            gain = int(rules.default_goal == "moves")
            if rules.scoring:
                gain = rules.scoring.points(board.tiles_left - after.tiles_left)
            for result, then in to_come(after).items():
                chances[gain + result] += chance * then
        return chances

    return to_come(start)


@pytest.mark.parametrize(
    ("rules", "size"),
    [("clickomania", (5, 4)), ("samegame", (5, 4)), ("jawbreaker", (4, 4)), ("former", (3, 3))],
)
def test_the_difficulty_is_as_defined(rules, size):
    for puzzle in generate(rules, size=size, colors=3, count=3, seed=1):
        found = analyze(puzzle.board)
        best = found.best.score or found.shortest or found.best.tiles_left
        step = best / 10 if found.best.score else 1
        wins = []
        for name, player in found.players.items():
            chances = results(name, puzzle.board).items()
            mean = sum(result * chance for result, chance in chances)
            assert player.mean == pytest.approx(mean, abs=0.2 + best / 30)
            wins.append(sum(chance / 2 ** (abs(best - each) / step) for each, chance in chances))
        assert found.difficulty == pytest.approx(-math.log2(fmean(wins)), abs=0.15)


def test_it_depends_on_neither_time_nor_threads_nor_the_names_of_colors():
    (puzzle,) = generate("samegame", size=(10, 10), colors=4, seed=1)
    upper = [[tile.upper() for tile in column] for column in puzzle.board.columns]
    short = analyze(puzzle.board, time=0.001, threads=1)
    long = analyze(replace(puzzle.board, columns=upper), time=0.4, threads=2)
    assert (short.difficulty, short.stars) == (long.difficulty, long.stars)
    assert short.stars[2] <= short.best.score


def test_more_colors_are_harder():
    boards = (next(generate("clickomania", size=(10, 10), colors=n, seed=1)) for n in (2, 4, 6))
    easy, medium, hard = (analyze(puzzle.board).difficulty for puzzle in boards)
    assert easy + 1 < medium < hard - 1


def test_a_board_with_one_way_to_play_is_0_and_one_with_none_is_not_rated():
    assert analyze(parse("aa")).difficulty == 0
    assert analyze(parse("ab")).difficulty is None

"""What `analyze` reports, worked out by trying every line by the plain rules."""

import math
from fractions import Fraction
from functools import cache

import pytest

from tilefall import analyze, legal_moves, play, replay


@cache
def outcomes(board):
    """The board after each move. A swap is known by its two cells, and keeps its first name."""
    named = {}
    for x, y, way in legal_moves(board):
        to = x + (way == "right") - (way == "left"), y + (way == "up") - (way == "down")
        named.setdefault(frozenset({(x, y), to}), (x, y, way))
    return {move: play(board, move) for move in named.values()}


@cache
def literal(board, length):
    if board.cleared or not length:
        return [()] * (board.cleared and not length)
    moves = outcomes(board).items()
    return [(move, *rest) for move, after in moves for rest in literal(after, length - 1)]


def is_one_idea(board, lines):
    """Whether exchanging neighbors that give the same board leads from the first line to all."""
    reached = lines[:1]
    for line in reached:
        for k in range(len(line) - 1):
            other = (*line[:k], line[k + 1], line[k], *line[k + 2 :])
            if other in lines and other not in reached:
                ends = {replay(board, each[: k + 2]).board for each in (line, other)}
                reached += [other] * (len(ends) == 1)
    return len(reached) == len(lines)


def measures(board, line):
    """The chance of playing `line` at random, its setups, and the traps beside it."""
    chance, setups, traps = Fraction(1), 0, 0
    for k, move in enumerate(line):
        changed = [after for after in outcomes(board).values() if after != board]
        fewer = [after for after in changed if after.tiles_left < board.tiles_left]
        chance /= len(changed)
        traps += sum(not literal(after, len(line) - k - 1) for after in fewer)
        board = play(board, move)
        setups += board not in fewer
    return chance, setups, traps


def check(board):
    found = analyze(board, time=600)
    if found.shortest is None:
        assert (found.proven, found.clears, found.solutions) == (True, False, 0)
        reached = [board]
        for position in reached:
            reached += set(outcomes(position).values()) - set(reached)
        assert not any(position.cleared for position in reached)
        return found
    lines = literal(board, found.shortest)
    assert not any(literal(board, length) for length in range(found.shortest))
    assert (found.proven, found.solutions, list(found.lines())) == (True, len(lines), lines)
    assert found.unique is is_one_idea(board, lines)
    counted = [measures(board, line) for line in lines]
    chance, (setups, traps) = sum(each[0] for each in counted), min(each[1:] for each in counted)
    assert (found.chance, found.setups, found.traps) == (pytest.approx(chance), setups, traps)
    difficulty = -math.log2(chance) + setups + math.log2(1 + traps)
    assert found.difficulty == pytest.approx(difficulty, abs=0.051)
    outcomes.cache_clear(), literal.cache_clear()
    return found

"""The canonical form, against a search of every shift, mirror and recoloring."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from tests.helpers.twins import are_twins
from tilefall import Board, legal_moves, parse, play
from tilefall.core.registry import RULE_SETS
from tilefall.core.twins import canonical_form


def small_board(random, rules):
    return Board([random.choices("ab", k=random.choice((0, 0, 1, 2))) for _ in range(4)], 3, rules)


def test_forms_are_equal_just_for_twins():
    random = Random(1)
    pairs = list(combinations([small_board(random, "mayan") for _ in range(90)], 2))
    equal = [canonical_form(a) == canonical_form(b) for a, b in pairs]
    assert equal == [are_twins(a, b) for a, b in pairs] and sum(equal) > 50


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_rule_set_plays_a_mirrored_board_alike(rules):
    def next_forms(board):
        return {canonical_form(play(board, move)) for move in legal_moves(board)}

    random = Random(2)
    for _ in range(30):
        board = small_board(random, rules)
        assert next_forms(board) == next_forms(replace(board, columns=board.columns[::-1]))


def test_boards_under_other_rules_are_no_twins():
    forms = {canonical_form(parse("aa.a", rules=rules)) for rules in ("mayan", "move-the-box")}
    assert len(forms) == 2

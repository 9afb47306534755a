"""Several numbered taps on one picture, checked by following each tile as a player's eye does."""

from random import Random

import pytest

import tilefall
from tests.helpers.samegame_boards import random_board
from tilefall import legal_moves, play, replay
from tilefall.render.taps import in_pictures


def random_line(board, rng):
    position, moves = board, []
    while legal := legal_moves(position):
        moves.append(rng.choice(legal))
        position = play(position, moves[-1])
    return replay(board, moves)


def still_in_place(board, cells, move):
    """Those of `cells` whose tiles the move neither removes nor moves."""
    for step in tilefall.steps(board, move):
        cells = cells - set(step.cells) - {source for source, _ in step.moved}
    return cells


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("rules", ["former", "samegame", "samegame(smallest=3, closes=right)"])
def test_each_tap_is_on_the_very_tile_shown_and_the_result_is_the_same(rules, gaps):
    rng = Random(4)
    for _ in range(12):
        line = random_line(random_board(rng, 6, 5, 3, gaps, rules), rng)
        played = rng.randint(0, min(2, len(line.moves)))
        reordered, pictures = in_pictures(line, played)
        board = line.boards[played]
        for picture in pictures:
            assert picture.board == board and 1 <= len(picture.taps) <= 6
            unmoved = {(x, y) for x, column in enumerate(board.columns) for y in range(len(column))}
            for tap in picture.taps:
                assert tap in unmoved
                unmoved = still_in_place(board, unmoved, tap)
                board = play(board, tap)
        assert board == line.board
        assert reordered.moves[:played] == line.moves[:played]
        assert replay(line.boards[0], reordered.moves).score == line.score


def test_an_upper_group_is_brought_forward_to_save_a_picture():
    line = replay(tilefall.parse("bb\naa"), [(0, 0), (0, 0)])
    assert [picture.taps for picture in in_pictures(line).pictures] == [((0, 1), (0, 0))]

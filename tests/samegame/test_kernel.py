"""The compiled rules against the plain ones."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.helpers.samegame_boards import random_board
from tilefall import InputError, legal_moves, play
from tilefall.native.jit import entry
from tilefall.native.simd import load, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import cell_mask, first_cell, flood_fill, links
from tilefall.samegame.packing import Packing


@entry
def expand(shape, mechanics, start, children, moves):
    p = kernel.load_position(start, 0, shape)
    up, right = links(p)
    seeds = flood_fill(kernel.move_seeds(p, up, right, mechanics), up, right)
    n = 0
    while nonzero_lanes(seeds):
        moves[n] = first_cell(seeds)
        group = flood_fill(cell_mask(up, moves[n]), up, right)
        kernel.store_position(children, n, shape, kernel.make_move(p, group, mechanics))
        seeds &= ~group
        n += 1
    return n


def kernel_children(position, packing):
    """For each move, the packed position after it."""
    children = kernel.new_positions(1024, packing.shape)
    moves = np.zeros(1024, np.int64)
    n = expand(packing.shape, packing.mechanics, position[None], children, moves)
    return dict(zip(packing.unpack_moves(moves[:n].tolist()), children, strict=False))


@pytest.mark.parametrize(
    "kind",
    [
        (1, 16, 2),
        (8, 1, 2),
        (8, 16, 7),
        (9, 16, 3),
        (16, 16, 7),
        (16, 16, 8),
        (17, 16, 2),
        (16, 17, 1),
        (16, 17, 3),
        (32, 32, 10),
        (32, 17, 15),
    ],
    ids=str,
)
@pytest.mark.parametrize("gaps", [False, True])
def test_kernel_equals_plain_rules_at_the_size_boundaries(kind, gaps):
    rng = random.Random(str(kind))
    board = random_board(rng, *kind, gaps)
    packing = Packing(board)
    packing.shape = kernel.shape_for(*kind)
    position = packing.position(board)[0]
    while children := kernel_children(position, packing):
        assert list(children) == legal_moves(board)
        move = rng.choice(list(children))
        board = play(board, move)
        position = children[move]
        assert (position == packing.position(board)[0]).all()
    assert legal_moves(board) == []


@pytest.mark.parametrize("closes", ["left", "right", "none"])
@pytest.mark.parametrize("smallest", [1, 2, 3, 4, 7])
def test_kernel_equals_plain_rules_when_they_are_changed(smallest, closes):
    rng = random.Random(smallest)
    rules = f"tatham(smallest={smallest}, closes={closes})"
    made = 0
    for _ in range(30):
        board = random_board(rng, 8, 6, rng.choice([2, 3]), rng.random() < 0.5, rules)
        packing = Packing(board)
        while children := kernel_children(packing.position(board)[0], packing):
            after = [play(board, move) for move in children]
            assert Counter(after) == Counter(play(board, move) for move in legal_moves(board))
            for plain, fast in zip(after, children.values(), strict=True):
                assert (packing.position(plain)[0] == fast).all()
            board = rng.choice(after)
            made += 1
        assert legal_moves(board) == []
    assert made > 10


def test_perft():
    def plain(board, depth):
        return sum(plain(play(board, m), depth - 1) for m in legal_moves(board)) if depth else 1

    def fast(position, depth):
        if not depth:
            return 1
        return sum(fast(child, depth - 1) for child in kernel_children(position, packing).values())

    board = random_board(random.Random(1), 7, 6, 3)
    packing = Packing(board)
    assert fast(packing.position(board)[0], 4) == plain(board, 4) > 1000


@entry
def listed(shape, mechanics, start, groups, moves):
    p = kernel.load_position(start, 0, shape)
    up, right = links(p)
    n = kernel.list_groups(kernel.move_seeds(p, up, right, mechanics), up, right, groups)
    for i in range(n):
        moves[i] = first_cell(load(groups, i, up))
    return n


@pytest.mark.parametrize(("smallest", "side"), [(1, 16), (2, 16), (3, 16), (5, 16), (2, 32)])
def test_each_group_is_listed_once(smallest, side):
    rng = random.Random(smallest)
    for _ in range(60):
        kind = rng.randint(side - 7, side), rng.randint(side - 15, side), rng.randint(1, 6)
        board = random_board(rng, *kind, rng.random() < 0.3, f"samegame(smallest={smallest})")
        packing = Packing(board)
        groups = kernel.new_positions(1024, packing.shape)
        moves = np.zeros(1024, np.int64)
        n = listed(packing.shape, packing.mechanics, packing.position(board), groups, moves)
        assert sorted(packing.unpack_moves(moves[:n].tolist())) == legal_moves(board)


@pytest.mark.parametrize("kind", [(33, 2, 2), (2, 33, 2), (10, 10, 16)])
def test_larger_boards_are_refused(kind):
    with pytest.raises(InputError, match="up to 32x32 with 15 colors"):
        kernel.shape_for(*kind)

"""A batch of SameGame episodes on plain random boards."""

from typing import Any

import numpy as np

from tilefall.board import Board
from tilefall.env.batch import DEAL, Array, Batch, Outcome, draw
from tilefall.errors import InputError
from tilefall.jit import entry, inlined
from tilefall.samegame import kernel, scoring
from tilefall.samegame.kernel import MAX_COLORS, MAX_SIDE, Position, Shape
from tilefall.samegame.rules import legal_moves
from tilefall.simd.access import lane
from tilefall.simd.vector import Vector, count, from_previous, nonzero_lanes


class SameGameBatch(Batch):
    family = "samegame"
    smallest = 2
    largest = MAX_SIDE, MAX_SIDE, MAX_COLORS

    def __init__(self, count: int, **arguments: Any) -> None:
        super().__init__(count, **arguments)
        self.shape = kernel.shape_for(self.width, self.height, self.colors)
        self.positions = kernel.new_positions(self.count, self.shape)
        # The reward for a group of each size. Under rules without points, every tile counts 1.
        self.points = np.arange(self.width * self.height + 1)
        if self.rule_set.subtract is not None:
            blank = Board(((),), 1, self.rules)
            self.points = np.array([scoring.points(blank, int(size)) for size in self.points])

    def _load(self, board: Board) -> None:
        if not legal_moves(board):
            raise InputError("the board has no legal move")
        self.positions[:] = kernel.pack(board, self.shape, board.colors)

    def _advance(self, actions: Array, outcome: Outcome) -> None:
        rules = self.colors, self.points, self.rule_set.bonus
        advance(self.shape, self.positions, self.streams, actions, *rules, *outcome)


@inlined
def playable(p: Position) -> Vector:
    """The tiles that belong to a group."""
    up, right = kernel.links(p)
    return up | up << 1 | right | from_previous(right)


@inlined
def deal(planes: Array, stream: Array, width: int, height: int, colors: int) -> None:
    for x in range(width):
        a = b = c = d = 0
        for y in range(height):
            code = 1 + draw(stream, colors)
            a, b = a | (code & 1) << y, b | (code >> 1 & 1) << y
            c, d = c | (code >> 2 & 1) << y, d | (code >> 3) << y
        for plane in range(len(planes)):
            planes[plane, x] = (a, b, c, d)[plane]


@inlined
def observe(p: Position, legal: Vector, board: Array, mask: Array) -> None:
    width, height = board.shape
    for x in range(width):
        a, b, c, d = lane(p[0], x), lane(p[1], x) << 1, lane(p[2], x) << 2, lane(p[3], x) << 3
        allowed = lane(legal, x)
        for y in range(height):
            board[x, y] = a >> y & 1 | b >> y & 2 | c >> y & 4 | d >> y & 8
            mask[x * height + y] = allowed >> y & 1


@entry
def advance(
    shape: Shape,
    positions: Array,
    streams: Array,
    actions: Array,
    colors: int,
    points: Array,
    bonus: int,
    boards: Array,
    masks: Array,
    rewards: Array,
    terminated: Array,
    illegal: Array,
) -> None:
    _, width, height = boards.shape
    for i, action in enumerate(actions):
        p = kernel.get(positions, i, shape)
        while action == DEAL:
            deal(positions[i], streams[i], width, height, colors)
            p = kernel.get(positions, i, shape)
            if nonzero_lanes(playable(p)):
                break
        if action >= 0:
            up, right = kernel.links(p)
            tile = kernel.tile_at(up, action // height * MAX_SIDE + action % height)
            group = kernel.flood(tile, up, right)
            illegal[i] = count(group) < 2
            if not illegal[i]:
                p = kernel.without(p, group)
                kernel.put(positions, i, shape, p)
                rewards[i] = points[count(group)] + bonus * (not nonzero_lanes(kernel.occupied(p)))
        legal = playable(p)
        terminated[i] |= illegal[i] or not nonzero_lanes(legal)
        observe(p, legal, boards[i], masks[i])

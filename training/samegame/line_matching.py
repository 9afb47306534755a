"""Finds the nodes of a beam search that lie on a given line, in any order of its moves.

Moves in distant columns can be swapped, so a line goes through far more positions than it has
moves. A node is *on the line* if it was reached by some of the line's moves, and the others can
still be made from it.

Tiles fall and shift, so here each is known by its *origin*: its packed cell at the start of the
game. A position is then the set of origins whose tiles remain, stored as a mask of rows for each
column of the start. Columns are taken to close to the left.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry, inlined
from tilefall.native.simd import bit_count, count, lane, lowest_bit
from tilefall.samegame import kernel
from tilefall.samegame.kernel import MAX_SIDE, Array, Mechanics, Position, Shape
from tilefall.samegame.packing import PackedMoves
from tilefall.samegame.search.bitfields import unpack_edge, unpack_ranked
from tilefall.samegame.search.game import Line, PreparedGame
from tilefall.samegame.search.workspace import VALUE_AND_EDGE, Workspace


class TracedLine(NamedTuple):
    """A line, told by the origins of the tiles that it removes."""

    move_of: Array  # for each origin, the number of the move that removes its tile, or -1
    groups: Array  # for each move, the set of its tiles
    picks: Array  # for each move, the origin of one of its tiles
    sizes: Array  # of the groups
    all_tiles: Array  # the set of all origins


def trace_line(game: PreparedGame, line: Line) -> TracedLine:
    all_tiles = np.bitwise_or.reduce(game.start[0]).astype(np.int64)
    traced = TracedLine(
        move_of=np.full(MAX_SIDE**2, -1),
        groups=np.zeros((len(line.moves), len(all_tiles)), np.int64),
        picks=np.zeros(len(line.moves), np.int64),
        sizes=np.array(line.sizes),
        all_tiles=all_tiles,
    )
    _trace(game.shape, game.mechanics, game.start, np.array(line.moves), all_tiles.copy(), traced)
    return traced


def nodes_on_line(
    game: PreparedGame, work: Workspace, opening: PackedMoves, line: TracedLine
) -> Array:
    """Whether each node is on the line, for a beam search that began after `opening`.

    The result is indexed [tiles left, place in that bucket].
    """
    nodes = len(work.heaps)
    on_line = np.zeros(nodes, np.uint8)
    remaining = np.zeros((nodes, len(line.all_tiles)), np.int64)
    moves = np.array(opening, np.int64)
    _mark_nodes(game.shape, game.mechanics, work, line, moves, remaining, on_line)
    return on_line.reshape(len(work.bucket_sizes), -1) > 0


@inlined
def _origin_of(remaining: Array, cell: int) -> int:
    """The origin of the tile that is now in `cell`, or -1 if there is none.

    That is the y-th remaining tile of the x-th column that still has any.
    """
    x, y = kernel.unpack_cell(cell)
    for column, rows in enumerate(remaining):
        x -= rows != 0
        if x < 0:
            for _ in range(y):
                rows &= rows - 1
            return kernel.pack_cell(column, lowest_bit(rows)) if rows else -1
    return -1


@inlined
def _cell_of(remaining: Array, origin: int) -> int:
    """Where the tile from `origin` is now."""
    column, row = kernel.unpack_cell(origin)
    x = 0
    for rows in remaining[:column]:
        x += rows != 0
    return kernel.pack_cell(x, bit_count(remaining[column] & ((1 << row) - 1)))


@inlined
def _subtract(remaining: Array, group: Array, out: Array) -> None:
    for column in range(len(remaining)):
        out[column] = remaining[column] & ~group[column]


@entry
def _trace(
    shape: Shape,
    mechanics: Mechanics,
    start: Array,
    moves: Array,
    remaining: Array,
    out: TracedLine,
) -> None:
    p = kernel.load_position(start, 0, shape)
    for move, cell in enumerate(moves):
        up, right = kernel.links(p)
        group = kernel.flood_fill(kernel.cell_mask(up, cell), up, right)
        p = kernel.make_move(p, group, mechanics)
        out.picks[move] = _origin_of(remaining, cell)
        for x in range(len(remaining)):
            for y in range(MAX_SIDE):
                if lane(group, x) >> y & 1:
                    origin = _origin_of(remaining, kernel.pack_cell(x, y))
                    column, row = kernel.unpack_cell(origin)
                    out.move_of[origin] = move
                    out.groups[move, column] |= 1 << row
        _subtract(remaining, out.groups[move], remaining)


@inlined
def _can_finish(
    p: Position, mechanics: Mechanics, line: TracedLine, remaining: Array, scratch: Array
) -> bool:
    """Whether the line's moves not yet made, in their order, find groups of the same sizes."""
    for move, origin in enumerate(line.picks):
        column, row = kernel.unpack_cell(origin)
        if remaining[column] >> row & 1:
            up, right = kernel.links(p)
            seed = kernel.cell_mask(up, _cell_of(remaining, origin)) & kernel.occupied(p)
            group = kernel.flood_fill(seed, up, right)
            if count(group) != line.sizes[move]:
                return False
            p = kernel.make_move(p, group, mechanics)
            _subtract(remaining, line.groups[move], scratch)
            remaining = scratch  # the caller's set stays as it was
    return True


@entry
def _mark_nodes(
    shape: Shape,
    mechanics: Mechanics,
    work: Workspace,
    line: TracedLine,
    opening: Array,
    remaining: Array,
    on_line: Array,
) -> None:
    """Set on_line[node]. If a node may be on the line, remaining[node] gets its tiles."""
    beam_width = len(work.heaps) // len(work.bucket_sizes)
    root = len(work.heaps) - beam_width
    scratch = remaining[0]  # the bucket without tiles has no nodes, so this set is free and empty

    # Step 1. Follow the opening to the root. If it leaves the line, no node is on it.
    _subtract(line.all_tiles, scratch, remaining[root])
    for cell in opening:
        origin = _origin_of(remaining[root], cell)
        if origin < 0 or line.move_of[origin] < 0:
            return
        _subtract(remaining[root], line.groups[line.move_of[origin]], remaining[root])

    for tiles in range(len(work.bucket_sizes) - 1, 0, -1):  # parents come before their children
        for node in range(tiles * beam_width, tiles * beam_width + work.bucket_sizes[tiles]):
            # Step 2. The parent must be on the line, and the move from it one of the line's.
            parent, cell = unpack_edge(unpack_ranked(work.records[node, VALUE_AND_EDGE])[1])
            if node != root:
                origin = _origin_of(remaining[parent], cell) if on_line[parent] else -1
                move = line.move_of[origin] if origin >= 0 else -1
                parent_tiles = parent // beam_width
                if move < 0 or line.sizes[move] != parent_tiles - tiles:
                    continue
                _subtract(remaining[parent], line.groups[move], remaining[node])

            # Step 3. The rest of the line must still be playable.
            p = kernel.load_position(work.positions, node, shape)
            on_line[node] = _can_finish(p, mechanics, line, remaining[node], scratch)

"""Replays a line without its moves in some columns. Mutation and crossover are built on this.

Moves in distant columns hardly affect each other, so most of the other moves can still be made.
"""

from tilefall.native.jit import entry
from tilefall.native.simd import count, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Mechanics, Shape


@entry
def replay_partly(
    shape: Shape,
    mechanics: Mechanics,
    start: Array,
    moves: Array,
    keep_first: int,
    skipped_columns: int,
    target: Array,
    sizes: Array,
) -> None:
    """Take the line of packed `moves` from `start`, and make some of them on the position `target`.

    A move is skipped if its group on `target` is not the very group that it has in the line. After
    the first `keep_first`, it is also skipped if it touches a column with a bit in
    `skipped_columns`. sizes[i] gets the size of move i's group, or 0 if it was skipped.
    """
    original = kernel.load_position(start, 0, shape)
    changed = kernel.load_position(target, 0, shape)
    for i in range(len(moves)):
        up, right = kernel.links(original)
        seed = kernel.cell_mask(up, moves[i])
        group = kernel.flood_fill(seed, up, right)
        original = kernel.make_move(original, group, mechanics)

        up, right = kernel.links(changed)
        is_wanted = i < keep_first or not nonzero_lanes(group) & skipped_columns
        sizes[i] = 0
        if is_wanted:
            group_now = kernel.flood_fill(seed & kernel.occupied(changed), up, right)
            if not nonzero_lanes(group_now ^ group):
                changed = kernel.make_move(changed, group, mechanics)
                sizes[i] = count(group)
    kernel.store_position(target, 0, shape, changed)

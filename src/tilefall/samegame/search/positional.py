"""Positional features: learned network inputs that depend on where the tiles are.

The counts in features.py miss which tile lies next to which. This *encoder*, a small convolutional
network, supplies that:

1. Around each tile it reads 14 masks of the tile's own column and the next on each side, such as
   "the tiles of my color in the left column". Each mask is read through a *window* of 9 bits: the 7
   rows centered on the tile, and whether the mask has anything above them or below them.
2. A first layer with ReLU turns those bits into 32 numbers, which are summed over the column.
3. Two more layers turn that sum into the column's *embedding*.
4. The sum of all columns' embeddings goes into the evaluation network. In a few of its numbers,
   the columns are weighted by their `centrality`.

An embedding depends on three columns only, and a move changes few. So embeddings are cached, and
about one in fifteen has to be computed.

A position is the four bit planes of its color codes, each a SIMD vector with a lane for each column
and a bit for each row (kernel.py). Two neighboring tiles of one color are *linked*. The *first* and
the *second* color are the two commonest; `leading` holds their codes.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.simd import (
    Vector,
    bit_count,
    clipped_relu,
    equal,
    greater,
    lane,
    lane_counts,
    lane_numbers,
    load,
    maximum,
    nonzero_lanes,
    prefetch,
    running_sum,
    signed_shift,
    splat,
    store,
    vector_of,
)
from tilefall.samegame.kernel import (
    MAX_SIDE,
    Array,
    Position,
    occupied,
    of_color,
    same_color,
    shifted_left,
    unsigned,
)
from tilefall.samegame.search.hash_table import scramble
from tilefall.samegame.search.layer import (
    Layer,
    fixed_point,
    quantize_layer,
    vector_types,
    weighted_sums,
)

MASKS = 14
WINDOW_BITS = 9
ENCODER_WIDTH = 32  # of its layers
EMBEDDING_SIZE = 28  # 16-bit numbers, which fill a CPU cache line together with their 64-bit key
CENTRAL_SIZE = 8  # the first so many numbers of an embedding are weighted by `centrality`
EMBEDDING_FLOOR = -4  # no number in an embedding is lower
_MASKS_WITH_FAR_BITS = 9  # the first so many have the bits for above and below; the rest only rows

# The cache is an array of 64-bit words. The first MAX_SIDE hold the keys of the columns of the
# position that is being evaluated. Entries follow, each an embedding and then its key.
ENTRY_WORDS = 8
MIN_CACHE_WORDS = MAX_SIDE + ENTRY_WORDS

# The network computes in fixed point, with so many bits after the point.
_TILE_BITS = 7  # in the first layer's results
_HIDDEN_BITS = 10
_WEIGHT_BITS = 12
EMBEDDING_BITS = 6

# Vector types. The index of a `load` or `store` counts whole vectors of its type.
_ACTIVATIONS = (np.int16(0),) * ENCODER_WIDTH
_CENTRAL = (np.int16(0),) * CENTRAL_SIZE
_WINDOWS = (np.uint32(0),) * 16  # a lane for each mask
_LAYER_TYPES = vector_types(ENCODER_WIDTH)

_HASH_FACTORS = tuple(
    np.random.default_rng(0).integers(1 << 64, size=4, dtype=np.uint64) | np.uint64(1)
)

Column = tuple[int, int, int, int]  # one lane of a position; the kernel's mask functions take it


class Encoder(NamedTuple):
    tables: Array  # the first layer, precomputed: [mask, content of its window] gives 32 numbers
    hidden: Layer
    last: Layer


_NO_LAYER = Layer(np.zeros(0, np.int16), np.zeros(0, np.int32))
NO_ENCODER = Encoder(np.zeros(0, np.int16), _NO_LAYER, _NO_LAYER)


def quantize_encoder(layers: list[Array]) -> Encoder:
    """From the floating-point weights and biases of the three layers."""
    weights, biases, hidden_weights, hidden_biases, last_weights, last_biases = layers
    # A row for each possible content of a window, with a column for each of its bits.
    contents = np.arange(1 << WINDOW_BITS)[:, None] >> np.arange(WINDOW_BITS) & 1
    # Summed in integers, so that every machine gets the same tables.
    whole_weights = fixed_point(weights, 16, np.int32).reshape(MASKS, WINDOW_BITS, ENCODER_WIDTH)
    tables = contents @ whole_weights / 2**16
    tables[0] += biases  # in one mask's table only, so that a tile gets them once
    # Raised by the floor, so that ReLU enforces it, and by half a step, so that a shift rounds.
    last_biases = last_biases - EMBEDDING_FLOOR + 0.5 / 2**EMBEDDING_BITS
    padding = (0, ENCODER_WIDTH - EMBEDDING_SIZE)
    last_weights = np.pad(last_weights, ((0, 0), padding))
    last_biases = np.pad(last_biases, padding)
    return Encoder(
        fixed_point(tables.ravel(), _TILE_BITS),
        quantize_layer(hidden_weights, hidden_biases, _TILE_BITS, _WEIGHT_BITS),
        quantize_layer(last_weights, last_biases, _HIDDEN_BITS, _WEIGHT_BITS),
    )


@inlined
def column(p: Position, x: int) -> Column:
    return lane(p[0], x), lane(p[1], x), lane(p[2], x), lane(p[3], x)


@inlined
def column_after(p: Position, x: int) -> Column:
    """Column x + 1, which is empty if it is past the last lane."""
    return column(shifted_left(p), x)


@inlined
def _used_width(p: Position) -> int:
    """The number of columns up to the last that has tiles."""
    used = nonzero_lanes(occupied(p))
    for step in 1, 2, 4, 8, 16:  # set every bit below the highest, as some columns may be empty
        used |= used >> step
    return bit_count(used)


@inlined
def column_hash(planes: Column) -> int:
    total = np.uint64(0)  # unsigned, as signed overflow is undefined in LLVM
    for i in range(len(planes)):
        total += np.uint64(planes[i]) * _HASH_FACTORS[i]
    return np.int64(total)  # type: ignore[return-value]


@inlined
def embedding_key(left: int, own: int, right: int, leading: tuple[int, int]) -> int:
    """The cache key, from the hashes of three columns. It is odd, so it matches no unused entry.

    At 63 bits, no two keys collide in practice.
    """
    colors = scramble(~(leading[0] << 4 | leading[1]))
    # Each hash is mixed with its own shifts, so that the order of the columns matters.
    return (left >> 21 ^ left << 43) ^ (own >> 42 ^ own << 22) ^ right ^ colors | 1


@inlined
def tile_windows(
    left: Column, own: Column, right: Column, y: int, leading: tuple[int, int]
) -> Vector:
    """For the tile in row y of the column `own`, the window of each mask, one in each lane.

    Bits 0 to 6 are the rows y - 3 to y + 3. Bit 7 is for anything higher, bit 8 for anything lower.
    """
    code = (
        own[0] >> y & 1 | (own[1] >> y & 1) << 1 | (own[2] >> y & 1) << 2 | (own[3] >> y & 1) << 3
    )
    # The rows in which `own` is linked sideways, and each column's tiles that are linked upward.
    linked_left = same_color(left, own, 0)
    linked_right = same_color(own, right, 0)
    left_links_up = same_color(left, left, 1)
    own_links_up = same_color(own, own, 1)
    right_links_up = same_color(right, right, 1)
    all_masks = (
        of_color(left, code),
        of_color(own, code),
        of_color(right, code),
        of_color(left, leading[0]),
        of_color(own, leading[0]),
        of_color(right, leading[0]),
        of_color(own, leading[1]),
        occupied(own),
        # For each column, the tiles that have a link within these three columns.
        linked_left | linked_right | own_links_up | own_links_up << 1,
        linked_left | left_links_up | left_links_up << 1,
        linked_right | right_links_up | right_links_up << 1,
        occupied(left),
        occupied(right),
        own_links_up,
    )
    masks = vector_of(_WINDOWS, all_masks)
    zero = splat(_WINDOWS, 0)
    above = masks >> y  # row y is now the lowest bit
    below = masks << (31 - y) << 1  # row y - 1 is now the highest bit
    far = ~equal(above >> 4, zero) & 1 << 7 | ~equal(below << 3, zero) & 1 << 8
    near = (above & 15) << 3 | below >> 29
    return near | far & greater(zero + _MASKS_WITH_FAR_BITS, lane_numbers(zero))


@inlined
def centrality(p: Position, code: int, tiles: int) -> Vector:
    """How central each column is to a color that has so many `tiles`.

    It is 16 with half of the color on each side, and 0 with all of it on one side. An obstacle in a
    central column matters most, as it would cut the color's one large group in half.
    """
    in_column = lane_counts(of_color(p, code))
    # In half tiles, as a column's own tiles count half to each side.
    to_the_left = running_sum(in_column) * 2 - in_column
    total = splat(in_column, 2 * tiles)
    smaller_side = total - maximum(to_the_left, total - to_the_left)
    return smaller_side * (4096 // max(tiles, 1)) >> 8  # about 16 * smaller_side / tiles


@inlined
def _lookup(encoder: Encoder, windows: Vector, mask: int) -> Vector:
    """What one mask adds to the first layer's sums."""
    return load(encoder.tables, (mask << WINDOW_BITS) + lane(windows, mask), _ACTIVATIONS)


@inlined
def _lookup_seven(encoder: Encoder, windows: Vector, first: int) -> Vector:
    """The sum for seven masks. It is written out because LLVM would not unroll the loop."""
    sums = _lookup(encoder, windows, first) + _lookup(encoder, windows, first + 1)
    sums += _lookup(encoder, windows, first + 2)
    sums += _lookup(encoder, windows, first + 3) + _lookup(encoder, windows, first + 4)
    return sums + _lookup(encoder, windows, first + 5) + _lookup(encoder, windows, first + 6)


@inlined
def _embedding(
    encoder: Encoder,
    left: Column,
    own: Column,
    right: Column,
    leading: tuple[int, int],
    scratch: Array,
) -> Vector:
    total = zero = splat(_ACTIVATIONS, 0)
    for y in range(bit_count(occupied(own))):
        windows = tile_windows(left, own, right, y, leading)
        tile_sums = _lookup_seven(encoder, windows, 0) + _lookup_seven(encoder, windows, 7)
        total += maximum(tile_sums, zero)
    store(scratch, 0, total)
    sums = weighted_sums(encoder.hidden, _LAYER_TYPES, scratch, ENCODER_WIDTH)
    store(scratch, 0, clipped_relu(sums, _TILE_BITS + _WEIGHT_BITS - _HIDDEN_BITS))
    sums = weighted_sums(encoder.last, _LAYER_TYPES, scratch, ENCODER_WIDTH)
    above_floor = clipped_relu(sums, _HIDDEN_BITS + _WEIGHT_BITS - EMBEDDING_BITS)
    return above_floor + (EMBEDDING_FLOOR << EMBEDDING_BITS)


@inlined
def _cache_slot(cache: Array, key: int) -> int:
    """Where a key's entry starts, in units of ENTRY_WORDS. A new key there evicts the old one."""
    entries = (len(cache) - MAX_SIDE) // ENTRY_WORDS
    # The key's upper half, as a fraction of 2**32, picks the entry without a division.
    return MAX_SIDE // ENTRY_WORDS + ((key >> 32 & 0xFFFF_FFFF) * entries >> 32)


@inlined
def prefetch_embeddings(p: Position, leading: tuple[int, int], cache: Array) -> None:
    """Store each column's key for `sum_embeddings`, and have the CPU start to fetch its entry.

    Call this first, and do other work while the entries arrive.
    """
    left = 0
    own = column_hash(column(p, 0))
    for x in range(_used_width(p)):
        right = column_hash(column_after(p, x))
        key = embedding_key(left, own, right, leading)
        cache[unsigned(x)] = key
        prefetch(cache, _cache_slot(cache, key) * ENTRY_WORDS)
        left, own = own, right


@inlined
def sum_embeddings(
    encoder: Encoder,
    p: Position,
    leading: tuple[int, int],
    first_count: int,
    cache: Array,
    out: Array,
) -> None:
    """Write the sum of the columns' embeddings to `out`, which has room for ENCODER_WIDTH numbers.

    Only the first EMBEDDING_SIZE of them mean anything: the rest add up the cache keys. `out` is
    also the scratch space for computing an embedding. The first color has `first_count` tiles.
    """
    total = splat(_ACTIVATIONS, 0)
    central_total = splat(_CENTRAL, 0)
    weights = centrality(p, leading[0], first_count)
    for x in range(_used_width(p)):
        slot = _cache_slot(cache, cache[unsigned(x)])
        key_index = unsigned((slot + 1) * ENTRY_WORDS - 1)
        if cache[key_index] != cache[unsigned(x)]:
            left = column(p, x - 1) if x else (0, 0, 0, 0)
            embedding = _embedding(encoder, left, column(p, x), column_after(p, x), leading, out)
            store(cache, slot, embedding)
            cache[key_index] = cache[unsigned(x)]
        total += load(cache, slot, _ACTIVATIONS)
        # The start of the same entry, counted in shorter vectors. A centrality of 16 weighs 1.
        central = load(cache, slot * (ENCODER_WIDTH // CENTRAL_SIZE), _CENTRAL)
        central_total += signed_shift(central * lane(weights, x), 4)
    store(out, 0, total)
    store(out, 0, central_total)  # over the first CENTRAL_SIZE numbers

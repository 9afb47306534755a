"""Two ways in which the beam search packs a pair of numbers into one 64-bit word.

An *edge* is a move of the search tree: the number of the node that it starts from in 22 bits, then
the move's packed cell in 10.

A *ranked* word has a value in its upper half, and a node's number or an edge in its lower half. So
comparing two such words compares their values, and a heap can hold them as plain integers.
"""

from tilefall.native.jit import inlined

_CELL_BITS = 10
_ITEM_BITS = 32

MAX_NODES = 1 << (_ITEM_BITS - _CELL_BITS)
NO_EDGE = -1


@inlined
def pack_edge(parent: int, cell: int) -> int:
    return parent << _CELL_BITS | cell


@inlined
def unpack_edge(edge: int) -> tuple[int, int]:
    return edge >> _CELL_BITS, edge & ((1 << _CELL_BITS) - 1)


@inlined
def pack_ranked(value: int, item: int) -> int:
    return value << _ITEM_BITS | item


@inlined
def unpack_ranked(ranked: int) -> tuple[int, int]:
    return ranked >> _ITEM_BITS, ranked & ((1 << _ITEM_BITS) - 1)

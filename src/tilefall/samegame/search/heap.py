"""Binary min-heaps of integers, for compiled code.

Many heaps share one array. Each has `size` items, from index `base` on.
"""

from tilefall.native.jit import compiled
from tilefall.samegame.kernel import Array, unsigned


@compiled
def push(heap: Array, base: int, size: int, item: int) -> None:
    """Add an item. The caller keeps count of the size."""
    hole = size
    while hole and heap[base + ((hole - 1) >> 1)] > item:
        parent = (hole - 1) >> 1
        heap[base + hole] = heap[base + parent]
        hole = parent
    heap[base + hole] = item


@compiled
def replace_least(heap: Array, base: int, size: int, item: int) -> None:
    hole = 0
    child = 1
    while child < size:
        # Go to the smaller child, without a branch.
        child += heap[unsigned(base + min(child + 1, size - 1))] < heap[unsigned(base + child)]
        if heap[unsigned(base + child)] >= item:
            break
        heap[unsigned(base + hole)] = heap[unsigned(base + child)]
        hole = child
        child = 2 * child + 1
    heap[unsigned(base + hole)] = item


@compiled
def sort_descending(heap: Array, base: int, size: int) -> None:
    """Heapsort in place. The items are no heap afterward."""
    for last in range(size - 1, 0, -1):
        item = heap[base + last]
        heap[base + last] = heap[base]
        replace_least(heap, base, last, item)

"""The public `beam`: a beam search under any rules, which ranks positions by the user's function.

Positions wait in *levels*, and only those of one level are compared: the ones with as many tiles
left or, in a puzzle, as many moves. Every move leads to a lower level, so by the time that a level
is the highest, all its positions have arrived.

Most positions are evaluated and then dropped. So a waiting position is only a *node*, a short row
that names its parent and a move. Only those that are kept get a whole state (state.py).
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilefall.core.numbers import whole_number
from tilefall.engine.position import Numbers, Position
from tilefall.engine.routine_table import RoutineTable
from tilefall.engine.state import (
    EXACT,
    TILES,
    Game,
    hash_words,
    list_moves,
    locate_move,
    make_move,
    read_game,
    write_cells,
    write_game,
)
from tilefall.errors import InputError
from tilefall.native.jit import entry, inlined
from tilefall.native.memory import Array
from tilefall.native.simd import nonzero_lanes

# The fields of a node.
POINTS = 0  # so far
KEY = 1  # a hash of its tiles
PARENT = 2  # the index of the state that it follows
MOVE = 3  # that leads from there to here
LEVEL = 4  # 0 if the game is over
NODE_LENGTH = 5

_NO_MOVE = -1  # the root's
_CACHE_WORDS_PER_NODE = 32  # of scratch memory, in which the built-in evaluation keeps a cache

Evaluate = Callable[[NDArray[np.int8]], ArrayLike]


def beam(position: Position, breadth: int, evaluate: Evaluate | None = None) -> tuple[int, Numbers]:
    """The points and the moves of the best game found from `position`, which stays as it is.

    Of each level, the `breadth` positions with the most points so far and to come go on.
    `evaluate` gets n unfinished positions as an int8 array [n, x, y], and returns the points to
    come for each. Without it, `Position.evaluate` does that.
    """
    if not isinstance(position, Position):
        raise InputError(f"expected a Position, not {type(position).__name__}; see Position(board)")
    if not (evaluate is None or callable(evaluate)):
        raise InputError(f"evaluate must be a function, not {type(evaluate).__name__}")
    breadth = whole_number("breadth", breadth, 1)
    table = position._routines
    rules = table.rules

    root = np.array([0, 0, 0, _NO_MOVE, 0], np.int64)
    best = root  # the best finished game
    waiting: dict[int, list[Numbers]] = defaultdict(list)  # arrays of nodes, by level
    if not position.over:
        waiting[position.tiles_left].append(root[np.newaxis])
    kept = [np.empty((0, NODE_LENGTH), np.int64)]  # arrays of nodes, in the order of their states
    states = np.array([position._state], np.int64)
    state_count = 0
    while waiting:
        # Step 1. Take the highest level, and keep the best line to each of its positions.
        nodes = np.concatenate(waiting.pop(max(waiting)))
        hash_table = np.zeros(2 << len(nodes).bit_length(), np.int64)
        nodes = nodes[: _merge_duplicates(nodes, hash_table)]

        # Step 2. In a puzzle, coming back to an earlier position only wastes moves.
        if rules.puzzle and not states[0, EXACT]:
            is_new = ~np.isin(nodes[:, KEY], np.concatenate(kept)[:, KEY], assume_unique=True)
            if is_new.any():
                nodes = nodes[is_new]

        # Step 3. Evaluate, and keep the best.
        if len(nodes) > breadth:
            values = nodes[:, POINTS] + _points_to_come(table, states, nodes, evaluate)
            nodes = nodes[np.argsort(-values, kind="stable")[:breadth]]

        # Step 4. Give them states, and make all their moves.
        if state_count + len(nodes) > len(states):
            states.resize((2 * (state_count + len(nodes)), states.shape[1]), refcheck=False)
        children = _children(table, states, nodes, state_count)
        kept.append(nodes)
        state_count += len(nodes)

        # Step 5. Send the children to their levels, or note the best if their games are over.
        for level, group in _by_level(children):
            if level:
                waiting[level].append(group)
            elif best is root or group[:, POINTS].max() > best[POINTS]:
                best = group[group[:, POINTS].argmax()]
        if rules.puzzle and best[POINTS]:  # solved
            break
    return int(best[POINTS]), _line_to(best, np.concatenate(kept))


def _children(table: RoutineTable, states: Numbers, nodes: Numbers, first: int) -> Numbers:
    """Store the states of `nodes` from index `first` on, and return all their children."""
    moves = np.empty(table.out_length, np.int64)
    # A kernel cannot allocate, so a first call with no room for children only counts them.
    count = _expand(table.rules, states, nodes, first, moves, nodes[:0])
    children = np.empty((count, NODE_LENGTH), np.int64)
    _expand(table.rules, states, nodes, first, moves, children)
    return children


def _by_level(nodes: Numbers) -> list[tuple[int, Numbers]]:
    """Each level that occurs, with its nodes."""
    levels = nodes[:, LEVEL].astype(np.int16)  # which NumPy sorts by radix
    order = levels.argsort(kind="stable")
    counts = np.bincount(levels)
    (present,) = counts.nonzero()
    # Each group is a copy, so a level that waits for long does not keep the others in memory.
    groups = (nodes.take(indices, axis=0) for indices in np.split(order, counts[present].cumsum()))
    return list(zip(present.tolist(), groups, strict=False))


def _points_to_come(
    table: RoutineTable, states: Numbers, nodes: Numbers, evaluate: Evaluate | None
) -> Array:
    rules = table.rules
    count = len(nodes)
    if evaluate is None:
        values = np.empty(count)
        scratch = np.zeros(table.out_length + _CACHE_WORDS_PER_NODE * count, np.int64)
        _evaluate_nodes(rules, table.evaluation_tables, states, nodes, scratch, values)
        return values
    boards = np.empty((count, rules.width * rules.height), np.int8)
    _write_boards(rules, states, nodes, boards)
    return _checked_values(evaluate(boards.reshape(count, rules.width, rules.height)), count)


def _checked_values(answer: ArrayLike, count: int) -> Array:
    """What the user's function has returned, if it is `count` numbers."""
    try:
        values = np.asarray(answer, np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"evaluate must return numbers: {error}") from None
    if values.shape not in ((count,), (count, 1)):
        raise InputError(f"evaluate must return {count} numbers, not the shape {values.shape}")
    if np.isnan(values).any():
        raise InputError("evaluate returned NaN; for a position that is lost, return -inf")
    return values.ravel()


def _line_to(node: Numbers, kept: Numbers) -> Numbers:
    """The moves from the root to `node`."""
    moves = []
    while node[MOVE] != _NO_MOVE:
        moves.append(node[MOVE])
        node = kept[node[PARENT]]
    return np.array(moves[::-1], np.int64)


@inlined
def _game_at(rules: Any, states: Array, node: Array) -> Game:
    game = read_game(rules, states[node[PARENT]])
    if node[MOVE] == _NO_MOVE:
        return game
    x, bit, _ = locate_move(rules, game, node[MOVE])
    return make_move(rules, game, x, bit)[0]


@entry
def _expand(
    rules: Any, states: Array, nodes: Array, first: int, moves: Array, children: Array
) -> int:
    """Store the states of `nodes` from index `first` on, and return how many children they have.

    Unless `children` is empty, also fill that in. `moves` is scratch memory.
    """
    child_count = 0
    for i in range(len(nodes)):
        game = _game_at(rules, states, nodes[i])
        state = states[first + i]
        move_count = list_moves(rules, game, moves)
        for k in range(move_count if len(children) else 0):
            x, bit, _ = locate_move(rules, game, moves[k])
            after, points = make_move(rules, game, x, bit)
            child = children[child_count + k]
            write_game(rules, state, after)  # borrows the parent's row, only to hash the child
            key = hash_words(state[TILES:])
            child[POINTS] = nodes[i, POINTS] + points
            child[KEY] = key
            child[PARENT] = first + i
            child[MOVE] = moves[k]
            level = after.moves_left if rules.puzzle else after.tiles
            child[LEVEL] = level if nonzero_lanes(after.moves) else 0
        write_game(rules, state, game)
        child_count += move_count
    return child_count


@entry
def _merge_duplicates(nodes: Array, hash_table: Array) -> int:
    """For each key, move the node with the most points to the front. Returns how many there are.

    `hash_table` starts as zeros, and its length is a power of 2. It uses linear probing, and a slot
    holds the index of a node plus 1.
    """
    count = 0
    last_slot = len(hash_table) - 1
    for node in nodes:
        slot = node[KEY] & last_slot
        while hash_table[slot] and nodes[hash_table[slot] - 1, KEY] != node[KEY]:
            slot = (slot + 1) & last_slot
        if not hash_table[slot]:
            count += 1
            hash_table[slot] = count
        elif node[POINTS] <= nodes[hash_table[slot] - 1, POINTS]:
            continue
        for field in range(NODE_LENGTH):
            nodes[hash_table[slot] - 1, field] = node[field]
    return count


@entry
def _write_boards(rules: Any, states: Array, nodes: Array, boards: Array) -> None:
    for i, node in enumerate(nodes):
        write_cells(rules, _game_at(rules, states, node).position, boards[i])


@entry
def _evaluate_nodes(
    rules: Any, tables: Any, states: Array, nodes: Array, scratch: Array, values: Array
) -> None:
    for i, node in enumerate(nodes):
        game = _game_at(rules, states, node)
        values[i] = rules.evaluate(game.position, game.moves_left, tables, scratch)

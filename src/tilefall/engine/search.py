"""A beam search that ranks positions by any function, under any rules.

Positions wait in *levels*, and only those of one level are compared: the ones with as many tiles
left or, in a puzzle, as many moves. Every move leads to a lower level, so once the highest is taken
up it is complete. Most positions are only judged, so one waits as a *node*, a short row that says
how to reach it, and only those that go on get a state.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilefall.core.numbers import whole_number
from tilefall.engine import state
from tilefall.engine.game import Game
from tilefall.engine.position import Numbers, Position
from tilefall.engine.state import EXACT, ROOM, TILES, Moment
from tilefall.errors import InputError
from tilefall.native.jit import entry, inlined
from tilefall.native.memory import Array
from tilefall.native.simd import nonzero_lanes

# A node: its points so far, a hash of its tiles, the state that it follows, by which move, and its
# level, which is 0 if the game is over.
POINTS, KEY, PARENT, MOVE, LEVEL, FIELDS = range(6)
_NONE = -1  # the first node's move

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
    breadth, game = whole_number("breadth", breadth, 1), position._game
    turn, states = game.turn, np.array([position._state], np.int64)
    best = root = np.array([0, 0, 0, _NONE, 0], np.int64)
    waiting = defaultdict(list, {} if position.over else {position.tiles_left: [root[None]]})
    kept = [np.empty((0, FIELDS), np.int64)]  # the node of each state
    moves, stored = np.empty(game.header[ROOM], np.int64), 0
    while waiting:
        nodes = np.concatenate(waiting.pop(max(waiting)))
        nodes = nodes[: _merge(nodes, np.zeros(2 << len(nodes).bit_length(), np.int64))]
        if turn.puzzle and not states[0, EXACT]:  # coming back to a position wastes moves
            is_new = ~np.isin(nodes[:, KEY], np.concatenate(kept)[:, KEY], assume_unique=True)
            nodes = nodes[is_new] if is_new.any() else nodes
        if len(nodes) > breadth:
            values = nodes[:, POINTS] + _to_come(game, states, nodes, evaluate)
            nodes = nodes[np.argsort(-values, kind="stable")[:breadth]]
        if stored + len(nodes) > len(states):
            states.resize((2 * (stored + len(nodes)), states.shape[1]), refcheck=False)
        count = _expand(turn, states, nodes, stored, moves, nodes[:0])
        _expand(turn, states, nodes, stored, moves, children := np.empty((count, FIELDS), np.int64))
        kept.append(nodes)
        stored += len(nodes)
        for level, part in _by_level(children):
            if level:
                waiting[level].append(part)
            elif best is root or part[:, POINTS].max() > best[POINTS]:
                best = part[part[:, POINTS].argmax()]
        if turn.puzzle and best[POINTS]:  # solved
            break
    return int(best[POINTS]), _line(best, np.concatenate(kept))


def _by_level(nodes: Numbers) -> list[tuple[int, Numbers]]:
    levels = nodes[:, LEVEL].astype(np.int16)
    order, counts = levels.argsort(kind="stable"), np.bincount(levels)
    (present,) = counts.nonzero()
    # Each part is a copy, so a level which waits for long does not keep the others in memory.
    parts = (nodes.take(part, axis=0) for part in np.split(order, counts[present].cumsum()))
    return list(zip(present.tolist(), parts, strict=False))


def _to_come(game: Game, states: Numbers, nodes: Numbers, evaluate: Evaluate | None) -> Array:
    count, turn = len(nodes), game.turn
    if evaluate is None:
        values, scratch = np.empty(count), np.zeros(game.header[ROOM] + 32 * count, np.int64)
        _judge(turn, game.guide, states, nodes, scratch, values)
        return values
    _observe(turn, states, nodes, cells := np.empty((count, turn.width * turn.height), np.int8))
    answer = evaluate(cells.reshape(count, turn.width, turn.height))
    try:
        values = np.asarray(answer, np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"evaluate must return numbers: {error}") from None
    if values.shape not in ((count,), (count, 1)):
        raise InputError(f"evaluate must return {count} numbers, not the shape {values.shape}")
    if np.isnan(values).any():
        raise InputError("evaluate returned NaN; for a position that is lost, return -inf")
    return values.ravel()


def _line(node: Numbers, kept: Numbers) -> Numbers:
    moves = []
    while node[MOVE] != _NONE:
        moves.append(node[MOVE])
        node = kept[node[PARENT]]
    return np.array(moves[::-1], np.int64)


@inlined
def _reached(turn: Any, states: Array, node: Array) -> Moment:
    now = state.read(turn, states[node[PARENT]])
    if node[MOVE] == _NONE:
        return now
    x, bit, _ = state.located(turn, now, node[MOVE])
    return state.take(turn, now, x, bit)[0]


@entry
def _expand(
    turn: Any, states: Array, nodes: Array, first: int, moves: Array, children: Array
) -> int:
    """Store the states of `nodes` from `first` on. Count their children; with room, list them."""
    made = 0
    for i in range(len(nodes)):
        now, own = _reached(turn, states, nodes[i]), states[first + i]
        listed = state.list_moves(turn, now, moves)
        for k in range(listed if len(children) else 0):
            x, bit, _ = state.located(turn, now, moves[k])
            (then, points), child = state.take(turn, now, x, bit), children[made + k]
            state.write(turn, own, then)  # only to hash it
            child[POINTS], child[KEY] = nodes[i, POINTS] + points, state.digest(own[TILES:])
            child[PARENT], child[MOVE] = first + i, moves[k]
            level = then.moves_left if turn.puzzle else then.tiles
            child[LEVEL] = level if nonzero_lanes(then.moves) else 0
        state.write(turn, own, now)
        made += listed
    return made


@entry
def _merge(nodes: Array, table: Array) -> int:
    """Move the best node of each key to the front, and count them. `table` is a power of 2 long."""
    count = 0
    for node in nodes:
        slot = node[KEY] & len(table) - 1
        while table[slot] and nodes[table[slot] - 1, KEY] != node[KEY]:
            slot = slot + 1 & len(table) - 1
        if not table[slot]:
            table[slot] = count = count + 1
        elif node[POINTS] <= nodes[table[slot] - 1, POINTS]:
            continue
        for field in range(FIELDS):
            nodes[table[slot] - 1, field] = node[field]
    return count


@entry
def _observe(turn: Any, states: Array, nodes: Array, cells: Array) -> None:
    for i, node in enumerate(nodes):
        state.observe(turn, _reached(turn, states, node).position, cells[i])


@entry
def _judge(
    turn: Any, guide: Any, states: Array, nodes: Array, scratch: Array, values: Array
) -> None:
    for i, node in enumerate(nodes):
        now = _reached(turn, states, node)
        values[i] = turn.evaluate(now.position, now.moves_left, guide, scratch)

"""The compiled step of the Gymnasium environments, which advances a whole batch of games at once.

Each game is a row of `states`, as engine/state.py describes, and `rules` is a `CompiledRules`.
"""

from typing import Any, NamedTuple

from tilefall.engine.state import (
    OVER,
    locate_move,
    make_move,
    mirror,
    new_game,
    read_game,
    write_cells,
    write_game,
)
from tilefall.native.jit import entry, inlined
from tilefall.native.memory import Array
from tilefall.native.simd import Vector, lane, uint64

# In place of an action:
NEW_BOARD = -1  # start an episode on a random board
NO_ACTION = -2  # only report the position


class StepOptions(NamedTuple):
    move_limit: int  # of an episode on a random board
    distinct: bool  # whether the mask allows only one action for each group or swap
    illegal_rewards: Array  # for an illegal action, by the number of tiles left


class StepResult(NamedTuple):
    """What a step gives, with one row for each game. All the arrays are new."""

    boards: Array
    masks: Array
    rewards: Array
    terminated: Array
    illegal: Array


@entry
def step_games(
    rules: Any,
    options: StepOptions,
    states: Array,
    seeds: Array,
    actions: Array,
    out: StepResult,
) -> None:
    """Apply one action to each game, and fill in `out`, whose rewards and flags start as zeros.

    A game's NEW_BOARD is made from its row of `seeds`.
    """
    move_limit, distinct, illegal_rewards = options
    for i, action in enumerate(actions):
        state = states[i]
        game = read_game(rules, state)
        if action == NEW_BOARD:
            position = rules.deal(seeds[i], move_limit)
            game = new_game(rules, position, rules.tiles(position), move_limit, 0)
            write_game(rules, state, game)
        elif action >= 0:
            x, bit, is_legal = locate_move(rules, game, action)
            if is_legal:
                game, out.rewards[i] = make_move(rules, game, x, bit)
                write_game(rules, state, game)
            else:
                out.rewards[i] = illegal_rewards[game.tiles]
                out.illegal[i] = True
                state[OVER] = True

        out.terminated[i] = state[OVER]
        write_cells(rules, game.position, out.boards[i])
        moves = rules.distinct(game.position, game.moves) if distinct else game.moves
        # Once the game is over the mask allows every action, since the next is ignored anyway.
        # With none allowed, a policy's softmax would be 0 / 0.
        _write_mask(rules, moves | -state[OVER], out.masks[i])


@inlined
def _write_mask(rules: Any, moves: Vector, mask: Array) -> None:
    """Store 1 for each action in the set `moves`, and 0 for the others."""
    per_column = rules.height * rules.ways
    for x in range(rules.width):
        bits = lane(moves, mirror(rules, x))
        for n in range(per_column):
            mask[uint64(x * per_column + n)] = (bits >> rules.bit(n)) & 1

"""Simple players, who look no move ahead. How well they do rates a board (solving/rating.py)."""

from typing import NamedTuple

import numpy as np

from tilefall.core.board import Board, color_counts, rules_of
from tilefall.core.rules import Result
from tilefall.core.scoring import Scoring
from tilefall.native.jit import entry
from tilefall.native.memory import aligned
from tilefall.native.random_numbers import draw
from tilefall.native.simd import count, load, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Mechanics, Shape
from tilefall.samegame.objective import Objective, objective_for
from tilefall.samegame.packing import Packing

# Unlike the rest of the package. Stepwise code can call only stepwise code, and `draw` is not.
OPTIMIZE_EACH_FUNCTION = False

_WHIM = 1 << 20  # the most that chance adds to a player's liking for a group


class Habit(NamedTuple):
    """What a player likes in a group. The best-liked group is taken."""

    per_tile: int = 0
    commonest_color: int = 0


PLAYERS = {
    "random": Habit(),
    "greedy": Habit(per_tile=_WHIM // 4),  # with no slips, one lucky game would be all its games
    "saving": Habit(commonest_color=-_WHIM),
}


def simple_games(board: Board, games: int) -> dict[str, list[Result]]:
    """How so many games of each player end. They are the same each time."""
    rules = rules_of(board)
    packing = Packing(board)
    shape = packing.shape
    objective = objective_for(rules.scoring or Scoring(), "none", rules.smallest, board.tiles_left)
    ((commonest, _),) = color_counts(board).most_common(1)
    start = packing.position(board)
    code = packing.colors.index(commonest) + 1
    groups = aligned((board.tiles_left + 1, len(shape[0])), type(shape[0][0]))
    stream = np.zeros(1, np.uint64)

    results = {}
    for name, habit in PLAYERS.items():
        out = np.zeros((games, len(Result._fields)), np.int64)
        _play_games(shape, start, packing.mechanics, objective, habit, code, stream, groups, out)
        results[name] = list(map(Result._make, out.tolist()))
    return results


@entry
def _play_games(
    shape: Shape,
    start: Array,
    mechanics: Mechanics,
    objective: Objective,
    habit: Habit,
    commonest_code: int,
    stream: Array,
    groups: Array,
    results: Array,
) -> None:
    """Play a game for each row of `results`, and store there the fields of its Result."""
    for result in results:
        p = kernel.load_position(start, 0, shape)
        score = moves = 0
        while True:
            up, right = kernel.links(p)
            seeds = kernel.move_seeds(p, up, right, mechanics)
            if not nonzero_lanes(seeds):
                break
            commonest = kernel.of_color(p, commonest_code)
            favorite, most_liking = 0, -2 * _WHIM
            for index in range(kernel.list_groups(seeds, up, right, groups)):
                group = load(groups, index, up)
                liking = draw(stream, _WHIM) + habit.per_tile * count(group)
                liking += habit.commonest_color * (nonzero_lanes(group & commonest) != 0)
                if liking > most_liking:
                    favorite, most_liking = index, liking
            group = load(groups, favorite, up)
            score += objective.points[count(group)]
            moves += 1
            p = kernel.make_move(p, group, mechanics)
        tiles_left = count(kernel.occupied(p))
        result[0] = score + objective.ending[tiles_left]
        result[1] = moves
        result[2] = tiles_left

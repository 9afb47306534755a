"""The parameters of the genetic search (genetic.py), and how its sizes follow from the limits."""

from typing import NamedTuple

from tilefall.core.search import Limits
from tilefall.samegame.search.game import PreparedGame
from tilefall.samegame.search.workspace import widest_beam
from tilefall.solving.driver import JOBS_IN_FLIGHT

MOVES_PER_SECOND = 6e6  # roughly, for one thread; it only sets the sizes of a timed search
UNLIMITED = 1 << 50  # moves or bytes

_MAX_BEAM_WIDTH = 3000
_MAX_POPULATION = 300


class Tuning(NamedTuple):
    """The constants that training/samegame/tune.py tunes together."""

    # These two are multiplied by the square root of the number of greedy games the limits allow.
    beam_width: float = 0.15
    population: float = 0.18
    seeding: float = 0.12  # the share of the budget spent on games from the start
    # After seeding, the number of lines that may be parents shrinks geometrically from the whole
    # population. It would reach one at this share of the budget, so a few are left at the end.
    convergence: float = 1.2
    crossover_rate: float = 0.55  # the share of later jobs that have two parents
    mutation_columns: float = 7  # the most columns whose moves a mutation drops
    near_miss_cost: float = 0.18  # the share of the bonus that a near miss loses at first
    noise: float = 20  # in points; see BeamOptions for this and the biases
    first_bias: float = 18  # the mean
    second_bias: float = 4  # the mean
    weight_noise: float = 0.08  # the mean; see Job


TUNING = Tuning()


class Sizes(NamedTuple):
    beam_width: int  # of a typical job
    max_beam_width: int
    population: int


def expected_moves(limits: Limits) -> int:
    """About how many moves a search can try within the limits."""
    if limits.effort is None:
        return int(min((limits.time or 0) * limits.threads * MOVES_PER_SECOND, UNLIMITED))
    return int(limits.effort * 1e6)


def sizes_for(game: PreparedGame, limits: Limits, tuning: Tuning) -> Sizes:
    # Under an effort the answer must not depend on the threads, so neither may the sizes.
    jobs_at_once = limits.threads if limits.effort is None else JOBS_IN_FLIGHT
    moves_per_greedy_game = game.tiles**2 / 18
    greedy_games = expected_moves(limits) / moves_per_greedy_game

    widest_in_time = greedy_games / jobs_at_once / 8  # so that each thread runs eight or more
    widest_in_memory = widest_beam(game.shape, game.tiles, limits.memory // 2 // jobs_at_once)
    max_beam_width = max(1, int(min(widest_in_time, widest_in_memory, _MAX_BEAM_WIDTH)))

    beam_width = int(tuning.beam_width * greedy_games**0.5) + 1
    population = int(tuning.population * greedy_games**0.5) + 1
    return Sizes(min(beam_width, max_beam_width), max_beam_width, min(population, _MAX_POPULATION))

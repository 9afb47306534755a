"""A steady-state genetic algorithm that turns thousands of short beam searches into one long one.

The population holds whole lines, and is seeded by beam searches from the start. After that, each
*job* makes an opening from one or two good lines by mutation or crossover (variation.py), and a
beam search finishes the game. A result at least as good replaces its parent. The population keeps
only one line for each *ancestor*, the game from the start that a line descends from, so that it
stays diverse.

A line's fitness is its value with reward shaping, because the bonus for clearing is largely luck:

- One more mutation often clears a near miss. So for most of the budget, a line that leaves a few
  tiles keeps much of the bonus.
- If the best line is slow to clear, most often a column at the edge is stuck. Then each tile left
  is penalized, and many mutations play the columns at one edge again.

The line with the best true value is kept aside, and is the answer. This module only chooses jobs
and takes in their lines; solving/driver.py runs them, on threads or on a cluster.
"""

import copy
import random
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from tilefall.core.search import Limits, SearchResult
from tilefall.samegame.objective import NO_SHAPING, Shaping
from tilefall.samegame.search.beam import NO_LINE, BeamOptions
from tilefall.samegame.search.beam_runner import BeamRunner, Job
from tilefall.samegame.search.evaluation import UNIT
from tilefall.samegame.search.game import Line
from tilefall.samegame.search.parameters import TUNING, Sizes, Tuning, sizes_for
from tilefall.samegame.search.variation import crossover, edge_mutation, mutation

_EARLY_IMPROVING = 0.3  # the share of jobs during seeding that vary the best line, for early stops
_JOB_OVERHEAD = 2000  # the moves that choosing and starting a job count as

# The partial bonus shrinks in steps, and ends at this share of the budget.
_PARTIAL_BONUS_STEPS = 4
_PARTIAL_BONUS_END = 0.8

# The leftover penalty applies between two shares of the budget, while the best line does not clear.
_LEFTOVER_PENALTY = Shaping(leftover_penalty=0.1)
_PENALTY_START = 0.4
_PENALTY_END = 0.95
_PENALTY_MAX_TILES = 10  # and only if some line leaves at most so many tiles
_PENALTY_MIN_BONUS = 0.1  # and the bonus is more than this share of the best value


class _Member(NamedTuple):
    fitness: int
    line: Line


def genetic_search(
    runner: BeamRunner, limits: Limits, first: Line, tuning: Tuning = TUNING
) -> "GeneticSearch":
    """A search that starts with one line, and whose sizes and caches suit the limits."""
    runner.cache_bytes = min(runner.cache_bytes, limits.memory // 8 // limits.threads)
    return GeneticSearch(runner, sizes_for(runner.game, limits, tuning), tuning, limits.seed, first)


class GeneticSearch:
    """A `ParallelSearch`. In its methods, `spent` is the share of the budget that is gone."""

    def __init__(
        self, runner: BeamRunner, sizes: Sizes, tuning: Tuning, seed: int, first: Line
    ) -> None:
        self.runner = runner
        self.game = runner.game
        self.sizes = sizes
        self.tuning = tuning
        self.random = random.Random(seed)
        self.upper_bound = self.game.upper_bound  # on any line's value; a proof may lower it
        self.best = first
        self._shaping = NO_SHAPING
        self._population: list[_Member] = []  # the fittest first
        self.learn([first])

    @property
    def known(self) -> list[Line]:
        return [self.best, *(member.line for member in self._population)]

    @property
    def proven(self) -> bool:
        return self.best.value >= self.upper_bound

    @property
    def found(self) -> SearchResult:
        return self.game.result(self.best, self.proven)

    def fork(self, spent: float) -> "GeneticSearch":
        self._update_shaping(spent)  # so that it ranks what comes back as the forks do
        twin = copy.copy(self)
        twin.random = random.Random(self.random.getrandbits(60))
        return twin

    def halt(self, halted: bool) -> None:
        self.runner.stop[0] = halted

    def learn(self, lines: list[Line]) -> None:
        """Survivor selection. Of each ancestor's lines keep the fittest, and in a tie the newer."""
        if not lines:
            return
        self.best = max(self.best, *lines)
        newcomers = [_Member(self._fitness(line), line) for line in lines]
        by_ancestor: dict[int, _Member] = {}
        for member in sorted(self._population + newcomers, key=attrgetter("fitness")):
            by_ancestor[member.line.ancestor] = member
        ranked = sorted(by_ancestor.values(), key=attrgetter("fitness"), reverse=True)
        self._population = ranked[: self.sizes.population]

    def next_job(self, spent: float) -> Callable[[], tuple[list[Line], int]]:
        self._update_shaping(spent)
        return partial(self._run, self.choose_job(spent))

    def _run(self, job: Job) -> tuple[list[Line], int]:
        line, tried = self.runner.run(job)
        lines = [line] if line else []
        return lines, tried + _JOB_OVERHEAD

    def choose_job(self, spent: float) -> Job:
        rng = self.random
        tuning = self.tuning
        population = self._population
        job = self.job_from_start()

        # Step 1. Truncation selection: ever fewer of the fittest lines may be parents.
        remaining = (tuning.convergence - spent) / (tuning.convergence - tuning.seeding)
        parents = max(1, round(self.sizes.population ** min(1, remaining)))

        # Step 2. Seed the population at first, and if it is short of lines, as after a resume.
        if spent < tuning.seeding or 2 * len(population) < parents:
            if rng.random() > _EARLY_IMPROVING:
                is_full = len(population) >= self.sizes.population
                return job._replace(to_beat=population[-1].fitness if is_full else NO_LINE)
            parents = 1

        # Step 3. Make an opening by mutation or crossover.
        fitness, parent = rng.choice(population[:parents])
        mates = [member.line for member in population[: parents + 2] if member.line is not parent]
        if self._shaping.leftover_penalty and rng.random() < 0.4:
            opening = edge_mutation(self.game, parent, rng)
        elif mates and rng.random() < tuning.crossover_rate:
            opening = crossover(self.game, parent, rng.choice(mates), rng)
        else:
            opening = mutation(self.game, parent, tuning.mutation_columns, rng)
        return job._replace(
            opening=opening,
            color_weights=parent.color_weights if rng.random() < 0.7 else job.color_weights,
            to_beat=fitness - 1,
            weight_noise=2 * tuning.weight_noise * rng.random(),
            ancestor=parent.ancestor,
        )

    def job_from_start(self) -> Job:
        """A whole game with random settings. Its line is a new ancestor."""
        rng = self.random
        game = self.game
        tuning = self.tuning
        options = BeamOptions(
            tabu_threshold=game.tabu_threshold if rng.random() < 0.9 else game.tiles,
            noise=round(tuning.noise * UNIT),
            seed=rng.getrandbits(60),
            first_bias=round(tuning.first_bias * rng.uniform(0.5, 1.5)),
            second_bias=round(tuning.second_bias * rng.uniform(0, 2)),
        )
        beam_width = round(self.sizes.beam_width * 3 ** rng.uniform(-1, 1))
        beam_width = min(max(beam_width, 1), self.sizes.max_beam_width)
        # Where two colors are about as common, these decide which one is saved.
        color_weights = tuple(rng.randint(92, 108) for _ in game.equal_color_weights)
        return Job(
            (), beam_width, color_weights, options, ancestor=options.seed, shaping=self._shaping
        )

    def _fitness(self, line: Line) -> int:
        return line.value + self.game.shaping_gain(line, self._shaping)

    def _update_shaping(self, spent: float) -> None:
        """Move on to the shaping for this part of the budget, and rank the population by it."""
        shaping = self._shaping_at(spent)
        if shaping != self._shaping:
            lines = self.known
            self._population = []
            self._shaping = shaping
            self.learn(lines)

    def _shaping_at(self, spent: float) -> Shaping:
        game = self.game
        if (
            game.all_or_nothing_bonus > _PENALTY_MIN_BONUS * abs(self.best.value)
            and _PENALTY_START < spent < _PENALTY_END
            and game.tiles_left(self.best) > 0
            and min(map(game.tiles_left, self.known)) <= _PENALTY_MAX_TILES
        ):
            return _LEFTOVER_PENALTY
        step = int(spent / _PARTIAL_BONUS_END * _PARTIAL_BONUS_STEPS)
        if not game.saves_a_color or step >= _PARTIAL_BONUS_STEPS:
            return NO_SHAPING
        return Shaping(partial_bonus=max(0, 1 - self.tuning.near_miss_cost * (1 + step / 2)))

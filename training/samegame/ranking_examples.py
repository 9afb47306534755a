"""Makes the examples for the second stage of training, in which the network learns to rank.

A beam search never needs to know what a position is worth, only which positions of a *bucket*,
those with the same number of tiles left, to keep. So an example is a dozen positions from one
bucket, of which the *positives* lie on a good line. That line comes from a whole genetic search,
which is far stronger than one beam search and has played its choices out to the end.

Near the end of a game many lines are as good, and a single beam search finds one. So there its own
best line marks positives too. Earlier it would mostly confirm the network's own mistakes.
"""

from pathlib import Path

import numpy as np
from line_matching import nodes_on_line, trace_line
from model_inputs import SHAPE
from selfplay import BoardKind
from whole_search import best_line

from tilefall import Board
from tilefall.core.search import Question
from tilefall.native.jit import entry
from tilefall.samegame.kernel import Array
from tilefall.samegame.objective import Shaping
from tilefall.samegame.packing import PackedMoves
from tilefall.samegame.search.beam import NO_LINE, BeamOptions, color_bias
from tilefall.samegame.search.beam_runner import BeamRunner, Job
from tilefall.samegame.search.evaluation import (
    FULL_OUTPUT,
    UNIT,
    Evaluator,
    in_units,
    leading_colors,
    output_scales,
)
from tilefall.samegame.search.game import Line, PreparedGame
from tilefall.samegame.search.genetic import GeneticSearch
from tilefall.samegame.search.network import Network
from tilefall.samegame.search.parameters import TUNING, Sizes
from tilefall.samegame.search.variation import random_columns
from tilefall.samegame.search.workspace import SCORE, Workspace

EFFORT = 2  # of the search for a board's good line
BEAM_WIDTH = 24
SHORT_SEARCHES = 14  # for each board; they start at places all along its line
SHORT_SEARCH_TILES = 26  # after removing so many, such a search has mostly lost the line, and stops
ENDGAME_SEARCHES = 2  # for each board; these go to the end
SHAPING = Shaping(partial_bonus=0.6)
CANDIDATES = 12  # positions in an example
PHASES = 8  # of a game, by the tiles left; phase 0 is the last
ENDGAME_PHASES = 3

EXAMPLE = np.dtype(
    [
        ("positions", np.uint16, (CANDIDATES, len(SHAPE), len(SHAPE[0]))),
        ("leading_colors", np.uint8, (CANDIDATES, 2)),
        ("scales", np.float16, (CANDIDATES, 4)),  # the points for each of the network's outputs
        ("base_value", np.float32, CANDIDATES),  # the part of each value that is not the network's
        ("is_positive", np.bool_, CANDIDATES),
        ("phase", np.uint8),  # plus PHASES if the line is the beam search's own
    ]
)


def load_examples(path: Path) -> Array:
    """A file's examples. Their layout is what counts, and not the names of the fields."""
    return np.load(path).view(EXAMPLE)


def make_examples(
    kinds: list[BoardKind], network: Network, rng: np.random.Generator
) -> tuple[Array, float]:
    """The examples from one random board of each kind, and the mean value of their good lines."""
    examples = []
    values = []
    for width, height, colors, rules, goal in kinds:
        columns = rng.choice(list("abcdefg"[:colors]), (width, height)).tolist()
        game = PreparedGame(Question(Board(columns, height, rules), goal))
        game.evaluator = game.evaluator._replace(network=network)
        runner = BeamRunner(game)
        line = best_line(runner, EFFORT, int(rng.integers(1 << 60)))
        # This search is never run. It only draws jobs like those that the solver will give.
        sizes = Sizes(BEAM_WIDTH, BEAM_WIDTH, population=1)
        search = GeneticSearch(runner, sizes, TUNING, int(rng.integers(1 << 60)), line)
        examples += _examples_along(search, line, rng)
        examples += _endgame_examples(search, line, rng)
        values.append(line.value)
    return np.concatenate(examples), float(np.mean(values))


def _examples_along(search: GeneticSearch, line: Line, rng: np.random.Generator) -> list[Array]:
    """From short beam searches that start on the line."""
    game = search.game
    traced = trace_line(game, line)
    examples = []
    for k in range(SHORT_SEARCHES):
        job = _standardized(search.job_from_start(), line)
        opening = _opening(search, line, (k + rng.random()) / SHORT_SEARCHES, rng)
        stop_at_tiles = max(0, game.tiles - sum(game.group_sizes(opening)) - SHORT_SEARCH_TILES)
        options = job.options._replace(stop_at_tiles=stop_at_tiles)
        job = job._replace(opening=opening, options=options)
        _, _, work = search.runner.run_keeping_nodes(job)
        positives = nodes_on_line(game, work, opening, traced)
        positives[: stop_at_tiles + 1] = False  # those buckets were still being filled
        examples.append(_bucket_examples(game, job, work, positives, rng))
    return examples


def _endgame_examples(search: GeneticSearch, line: Line, rng: np.random.Generator) -> list[Array]:
    """From beam searches that finish a mutation of the line, marked by their own best lines."""
    game = search.game
    examples = []
    for _ in range(ENDGAME_SEARCHES):
        job = _standardized(search.choose_job(spent=1), line)
        own_line, _, work = search.runner.run_keeping_nodes(job)
        if own_line:
            positives = nodes_on_line(game, work, job.opening, trace_line(game, own_line))
            positives[ENDGAME_PHASES * (game.tiles + 1) // PHASES :] = False
            positives &= rng.random((len(positives), 1)) < 0.5  # half of the buckets are enough
            found = _bucket_examples(game, job, work, positives, rng)
            found["phase"] += PHASES
            examples.append(found)
    return examples


def _standardized(job: Job, line: Line) -> Job:
    """`job` with the settings that all examples share. It saves the color that `line` saves."""
    return job._replace(
        color_weights=line.color_weights,
        beam_width=BEAM_WIDTH,
        to_beat=NO_LINE,
        weight_noise=0,
        shaping=SHAPING,
    )


def _opening(
    search: GeneticSearch, line: Line, choice: float, rng: np.random.Generator
) -> PackedMoves:
    """A start on the line. `choice`, from 0 to 1, picks one of three kinds."""
    largest = line.sizes.index(max(line.sizes))  # the number of the move with the largest group
    if choice < 0.25:  # after that move
        last = rng.integers(largest, max(largest + 1, len(line.moves) - 4))
        return line.moves[: last + 1]
    if choice < 0.6:  # as a mutation leaves the line
        columns = random_columns(search.game.width, int(rng.integers(2, 10)), search.random)
        moves = line.moves[: max(0, largest - int(6 * rng.random() ** 2))]
        return search.game.moves_outside(moves, columns, keep_first=int(largest * rng.random()))
    return line.moves[: max(0, rng.integers(-3, largest + 1))]  # before that move


def _bucket_examples(
    game: PreparedGame, job: Job, work: Workspace, positives: Array, rng: np.random.Generator
) -> Array:
    """An example from each bucket with a positive: one of those, and then random other nodes.

    `positives` is indexed [tiles left, place in that bucket].
    """
    (buckets,) = np.nonzero((work.bucket_sizes >= CANDIDATES) & positives.any(1))

    # Sort each bucket by a random key, with one random positive first and the unused places last.
    keys = rng.random((len(buckets), BEAM_WIDTH))
    keys[np.arange(BEAM_WIDTH) >= work.bucket_sizes[buckets, None]] += 1
    chosen_positive = np.where(positives[buckets], rng.random(keys.shape), -1).argmax(1)
    keys[np.arange(len(buckets)), chosen_positive] = -1
    nodes = buckets[:, None] * BEAM_WIDTH + keys.argsort(1)[:, :CANDIDATES]

    leading = np.zeros((*nodes.shape, 2), np.int64)
    scales = np.zeros((*nodes.shape, 4))
    base_values = np.zeros(nodes.shape)
    weights = np.array(job.color_weights)
    _value_terms(work, nodes, game.evaluator, weights, job.options, leading, scales, base_values)

    examples = np.zeros(len(buckets), EXAMPLE)
    examples["positions"][..., : len(game.shape[0])] = work.positions[nodes]
    examples["leading_colors"] = leading
    examples["scales"] = scales
    examples["base_value"] = base_values
    examples["is_positive"] = positives.ravel()[nodes]
    examples["phase"] = PHASES * buckets // (game.tiles + 1)
    return examples[~examples["is_positive"].all(1)]  # without a negative there is nothing to rank


@entry
def _value_terms(
    work: Workspace,
    nodes: Array,
    evaluator: Evaluator,
    color_weights: Array,
    options: BeamOptions,
    leading: Array,
    scales: Array,
    base_values: Array,
) -> None:
    """Fill the last three arrays with all that goes into each node's value, but for the network."""
    for i in range(nodes.shape[0]):
        for j in range(nodes.shape[1]):
            node = nodes[i, j]
            counts = work.counts[node, : len(color_weights)]
            first, second = leading_colors(counts, color_weights)
            leading[i, j, 0] = first
            leading[i, j, 1] = second
            own_scales = output_scales(
                evaluator, np.int64(counts[0]), counts[first], counts[second]
            )
            for k, scale in enumerate(own_scales):
                scales[i, j, k] = scale / FULL_OUTPUT
            units = in_units(evaluator, work.records[node, SCORE])
            units += color_bias(options, evaluator, counts[first], counts[second])
            base_values[i, j] = units / UNIT + evaluator.potential[counts[first]]

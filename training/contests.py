"""Positions labelled by search.

A beam never asks what a position is worth, only which of a bucket to keep. So a label is a
*contest*: some positions of one bucket, of which the *winners* lie on a good line. That line comes
from a whole search, which is far stronger than one beam and has played its choices out to the end.

Near the end of a game many lines are as good, and a single beam finds one. So there the beam's own
best line names winners too. Earlier it would mostly confirm the network's own mistakes.
"""

import numpy as np
from model import SHAPE
from searching import best_line
from selfplay import Kind
from tracing import on_line, trace_of

from tilefall import Board
from tilefall.core.search import Question
from tilefall.native.jit import entry
from tilefall.samegame.kernel import Array
from tilefall.samegame.packing import Spots
from tilefall.samegame.search.beam import NO_LINE, SCORE, Bias, Workspace, leaning
from tilefall.samegame.search.evaluation import UNIT, Guide, in_units, leaders, stakes
from tilefall.samegame.search.finder import Finder, Job, Line
from tilefall.samegame.search.network import Network
from tilefall.samegame.search.plan import TUNING, BeamPlan, Scale

EFFORT = 2  # of the search for a board's line
BEAMS, BREADTH = 14, 24  # that follow the line, from starts all along it
REACH = 26  # tiles after its start, by which such a beam has mostly lost the line
ENDGAMES = 2  # beams that go to the end
RIVALS = 12  # positions in a contest
MERCY = 0.6
PHASES = 8  # of a game, by the tiles left
LATE = 3  # phases of an endgame

CONTEST = np.dtype(
    [
        ("positions", np.uint16, (RIVALS, len(SHAPE), len(SHAPE[0]))),
        ("leaders", np.uint8, (RIVALS, 2)),
        ("stakes", np.float16, (RIVALS, 4)),
        ("rest", np.float32, RIVALS),  # the part of each value that is not the network's
        ("wins", np.bool_, RIVALS),
        ("phase", np.uint8),  # plus PHASES if the line is the beam's own
    ]
)


@entry
def _terms(
    work: Workspace, nodes: Array, guide: Guide, favor: Array, bias: Bias, out: Array
) -> None:
    """Each node's leading colors, its stakes, and the rest of its value."""
    for i, node in enumerate(nodes):
        counts = work.counts[node, : len(favor)]
        out[i, 0], out[i, 1] = first, second = leaders(counts, favor)
        for k, stake in enumerate(
            stakes(guide, np.int64(counts[0]), counts[first], counts[second])
        ):
            out[i, 2 + k] = stake / 8
        lean = leaning(bias, guide, counts[first], counts[second])
        out[i, 6] = (in_units(guide, work.facts[node, SCORE]) + lean) / UNIT + 8 * out[i, 3]


def _contests(
    finder: Finder, job: Job, work: Workspace, wins: Array, rng: np.random.Generator
) -> Array:
    """From each bucket that has winners: one of those, and any other nodes."""
    (tiles,) = np.nonzero((work.sizes >= RIVALS) & wins.any(1))
    order = rng.random((len(tiles), BREADTH)) + (np.arange(BREADTH) >= work.sizes[tiles, None])
    order[np.arange(len(tiles)), (rng.random(order.shape) + wins[tiles]).argmax(1)] = -1
    nodes = tiles[:, None] * BREADTH + order.argsort(1)[:, :RIVALS]
    terms, out = np.zeros((*nodes.shape, 7)), np.zeros(len(tiles), CONTEST)
    _terms(work, nodes.ravel(), finder.guide, np.array(job.favor), job.bias, terms.reshape(-1, 7))
    out["positions"][..., : len(finder.shape[0])] = work.positions[nodes]
    out["leaders"], out["stakes"], out["rest"] = terms[..., :2], terms[..., 2:6], terms[..., 6]
    out["wins"], out["phase"] = wins.ravel()[nodes], PHASES * tiles // (finder.tiles + 1)
    return out[~out["wins"].all(1)]


def _opening(plan: BeamPlan, line: Line, share: float, rng: np.random.Generator) -> Spots:
    """A start on the line: after its largest group, as a repair leaves it, or before that group."""
    largest = line.sizes.index(max(line.sizes))
    if share < 0.25:
        return line.spots[: rng.integers(largest, max(largest + 1, len(line.spots) - 4)) + 1]
    if share < 0.6:
        window = plan.columns(int(rng.integers(2, 10)))
        spots = line.spots[: max(0, largest - int(6 * rng.random() ** 2))]
        return plan.finder.opening(spots, int(largest * rng.random()), window)
    return line.spots[: max(0, rng.integers(-3, largest + 1))]


def contests_along(finder: Finder, line: Line, rng: np.random.Generator) -> Array:
    plan = BeamPlan(finder, Scale(BREADTH, BREADTH, 1), TUNING, int(rng.integers(1 << 60)), [line])
    trace, parts = trace_of(finder, line), []
    plain = {
        "favor": line.favor,
        "breadth": BREADTH,
        "to_beat": NO_LINE,
        "jitter": 0,
        "mercy": MERCY,
    }
    for k in range(BEAMS):
        job, opening = plan.fresh_job(), _opening(plan, line, (k + rng.random()) / BEAMS, rng)
        horizon = max(0, finder.tiles - int(finder.salvage(opening)[1].sum()) - REACH)
        job = job._replace(opening=opening, bias=job.bias._replace(horizon=horizon), **plain)
        work = finder.run_openly(job)[2]
        wins = on_line(finder, work, opening, trace)
        wins[: horizon + 1] = False
        parts.append(_contests(finder, job, work, wins, rng))
    for _ in range(ENDGAMES):
        own, _, work = finder.run_openly(job := plan.job(1)._replace(**plain))
        if own:
            wins = on_line(finder, work, job.opening, trace_of(finder, own))
            wins[LATE * (finder.tiles + 1) // PHASES :] = False
            late = _contests(finder, job, work, wins & (rng.random((len(wins), 1)) < 0.5), rng)
            late["phase"] += PHASES
            parts.append(late)
    return np.concatenate(parts)


def labelled(kinds: list[Kind], network: Network, rng: np.random.Generator) -> tuple[Array, float]:
    """The contests from a random board of each kind, and the mean value of their lines."""
    parts, values = [], []
    for width, height, colors, rules, goal in kinds:
        columns = rng.choice(list("abcdefg"[:colors]), (width, height)).tolist()
        finder = Finder(Question(Board(columns, height, rules), goal))
        finder.guide = finder.guide._replace(network=network)
        line = best_line(finder, EFFORT, int(rng.integers(1 << 60)))
        parts.append(contests_along(finder, line, rng))
        values.append(line.value)
    return np.concatenate(parts), float(np.mean(values))

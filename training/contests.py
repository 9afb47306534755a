"""Positions labelled by search.

A beam never asks what a position is worth, only which of a bucket to keep. So a label is a
*contest*: some positions of one bucket, of which the *winners* lie on a good line. That line comes
from a whole search, which is far stronger than one beam and has played its choices out to the end.

Near the end of a game many lines are as good, and a single beam finds one. So there the beam's own
best line names winners too. Earlier it would mostly confirm the network's own mistakes.
"""

import numpy as np
from model import SHAPE
from selfplay import Kind
from tracing import on_line, trace_of

from tilefall import Board
from tilefall.core.search import Limits, Question
from tilefall.native.jit import entry
from tilefall.samegame.kernel import Array
from tilefall.samegame.search.beam import NO_LINE, SCORE, Bias, Workspace, leaning
from tilefall.samegame.search.evaluation import UNIT, Guide, in_units, leaders, stakes
from tilefall.samegame.search.finder import Finder, Job, Line
from tilefall.samegame.search.network import Network
from tilefall.samegame.search.plan import TUNING, BeamPlan, Scale, plan_for

EFFORT = 2  # of the search for a board's line
BEAMS, BREADTH = 12, 24  # that follow the line, from starts all along it
RIVALS = 12  # positions in a contest
MERCY = 0.6
PHASES = 8  # of a game, by the tiles left
ENDGAME = 3  # phases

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
    """From half of the buckets that have winners: one of those, and any other nodes."""
    (tiles,) = np.nonzero((work.sizes >= RIVALS) & wins.any(1) & (rng.random(len(wins)) < 0.5))
    order = rng.random((len(tiles), BREADTH)) + (np.arange(BREADTH) >= work.sizes[tiles, None])
    order[np.arange(len(tiles)), (rng.random(order.shape) + wins[tiles]).argmax(1)] = -1
    nodes = tiles[:, None] * BREADTH + order.argsort(1)[:, :RIVALS]
    terms, out = np.zeros((*nodes.shape, 7)), np.zeros(len(tiles), CONTEST)
    _terms(work, nodes.ravel(), finder.guide, np.array(job.favor), job.bias, terms.reshape(-1, 7))
    out["positions"][..., : len(finder.shape[0])] = work.positions[nodes]
    out["leaders"], out["stakes"], out["rest"] = terms[..., :2], terms[..., 2:6], terms[..., 6]
    out["wins"], out["phase"] = wins.ravel()[nodes], PHASES * tiles // (finder.tiles + 1)
    return out[~out["wins"].all(1)]


def contests_along(finder: Finder, line: Line, rng: np.random.Generator) -> Array:
    plan = BeamPlan(finder, Scale(BREADTH, BREADTH, 1), TUNING, int(rng.integers(1 << 60)), [line])
    trace, parts = trace_of(finder, line), [np.zeros(0, CONTEST)]
    for k in range(BEAMS):
        job = plan.job(1)._replace(breadth=BREADTH, favor=line.favor, to_beat=NO_LINE)
        if k % 2 == 0:  # the plan's own repairs seldom start early or late
            made = int((k + 2 * rng.random()) / BEAMS * len(line.spots)) - 6
            job = job._replace(opening=line.spots[: max(0, made)])
        own, _, work = finder.run_openly(job._replace(jitter=0, mercy=MERCY))
        parts.append(_contests(finder, job, work, on_line(finder, work, job.opening, trace), rng))
        if own and k % 2:
            wins = on_line(finder, work, job.opening, trace_of(finder, own))
            wins[ENDGAME * (finder.tiles + 1) // PHASES :] = False
            late = _contests(finder, job, work, wins, rng)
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
        limits = Limits(effort=EFFORT, seed=int(rng.integers(1 << 60)))
        plan, budget, work = plan_for(finder, limits, finder.first_line()), EFFORT * 1e6, 0
        while work < budget:
            lines, tried = plan.next_job(work / budget)()
            plan.learn(lines)
            work += tried
        parts.append(contests_along(finder, plan.known[0], rng))
        values.append(plan.known[0].value)
    return np.concatenate(parts), float(np.mean(values))

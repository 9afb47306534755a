"""The scripts that train SameGame's networks and tune its search, on tiny inputs."""

import functools
import json
import random
import subprocess
import sys

import numpy as np
import pytest

from tests.helpers.paths import ROOT
from tilefall import Board, legal_moves, play, replay
from tilefall.core.search import Question
from tilefall.samegame.kernel import unpack
from tilefall.samegame.search.beam import BeamOptions
from tilefall.samegame.search.beam_runner import BeamRunner, Job
from tilefall.samegame.search.game import PreparedGame
from tilefall.samegame.search.network import has_encoder, load_layers, quantize
from tilefall.samegame.search.parameters import TUNING
from tilefall.samegame.search.workspace import SCORE

TRAINING = ROOT / "training/samegame"


def test_both_stages_learn(tmp_path):
    pytest.importorskip("torch", reason='training needs `pip install ".[train]"`')
    data = tmp_path / "data"
    options = ["--rounds", "3", "--boards", "16", "--output", tmp_path]
    command = [sys.executable, TRAINING / "train.py", "classic", "--data", data, *options]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    scores = [float(line.split()[-1]) for line in lines if "greedy" in line]
    # On the boards that it was fitted to, as so few cannot lower the error on others.
    errors = [float(line.split()[-1]) for line in lines if "fitted" in line]
    assert scores[-1] > scores[0] and errors[-1] < errors[0]
    assert sum(int(line.split()[1]) for line in lines if "searches" in line) == 17
    assert len(list(data.iterdir())) == 17
    assert has_encoder(quantize(load_layers(tmp_path / "classic.npz")))


def test_a_node_is_on_a_line_only_if_it_can_reach_its_score(monkeypatch):
    monkeypatch.syspath_prepend(TRAINING)
    from line_matching import nodes_on_line, trace_line

    @functools.cache
    def best(board):
        lines = [replay(board, [move]) for move in legal_moves(board)]
        return max((x.points[0] + best(x.board) for x in lines), default=replay(board, []).score)

    reordered = 0
    for seed in range(6):
        board = Board(np.random.default_rng(seed).choice(list("abcd"), (7, 4)).tolist(), 4)
        game = PreparedGame(Question(board, "score"))
        job = Job((), 50, game.equal_color_weights, BeamOptions(tabu_threshold=game.tiles))
        line, _, work = BeamRunner(game).run_keeping_nodes(job)
        marked = np.flatnonzero(nodes_on_line(game, work, (), trace_line(game, line)))
        boards = set()
        for node in marked:
            codes = unpack(work.positions[node])[:7]
            now = Board([[game.packing.colors[c - 1] for c in cs if c] for cs in codes], 4)
            assert work.records[node, SCORE] + best(now) >= line.value
            boards.add(now)
        for move in game.packing.unpack_moves(line.moves):
            assert board in boards
            board = play(board, move)
        reordered += len(marked) - len(line.moves)
    assert reordered > 20


def test_the_tuner_recovers_a_planted_gain(tmp_path):
    """Its log has pairs in which only the second constant matters; one real pair is added."""
    rng = random.Random(0)
    log = tmp_path / "pairs"
    signs = [rng.choices((-1, 1), k=len(TUNING)) for _ in range(999)]
    log.write_text("".join(f"{json.dumps([each, 50 * each[1]])}\n" for each in signs))
    script = TRAINING / "tune.py"
    command = [sys.executable, script, log, "--effort", "0.1", "--pairs", "1000"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert len(log.read_text().splitlines()) == 1000
    assert [round(int(line.split()[-1]), -1) for line in lines[1:4]] == [0, 50, 0]

"""benchmarks/trial.py, on fake solvers whose strength is known, and benchmarks/workers.py."""

import json
import runpy
import statistics
import subprocess
import sys
from random import Random

import pytest
from distributed import LocalCluster

from tests.helpers.paths import ROOT

TRIAL = ROOT / "benchmarks/trial.py"
SOLVER = """
import random, types
def Board(*args):
    return args
def solve(board, seed=None, **options):
    if seed is not None:
        print(seed, file=open({log!r}, "a"))
    return types.SimpleNamespace(score={bonus} + random.Random(f"{{board}} {bonus}").randint(0, 20))
"""


@pytest.fixture
def trial(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name, bonus in ("base", 100), ("better", 140), ("worse", 90):
        package = tmp_path / name / "src/tilefall"
        package.mkdir(parents=True)
        source = SOLVER.format(bonus=bonus, log=str(tmp_path / f"{name}.log"))
        (package / "__init__.py").write_text(source)

    def run(*words):
        command = [sys.executable, TRIAL, "base", *words, "--timings", "0", "--results", "kept"]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    return run


def test_it_decides_resumes_and_never_repeats_a_game(trial, tmp_path):
    assert trial("better", "--boards", "1").endswith("undecided\n")
    assert trial("better").endswith("stronger\n")
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert trial("worse", "--scheduler", cluster.scheduler_address).endswith("no gain\n")
    for name in "base", "better", "worse":
        assert (tmp_path / f"{name}.log").read_text().split() == list(map(str, range(40)))


@pytest.mark.parametrize(("truth", "least", "most"), [(0, 0, 0.1), (15, 0.9, 1)])
def test_it_errs_about_one_time_in_twenty(truth, least, most):
    script = runpy.run_path(TRIAL)
    rng = Random(0)

    def accepts():
        values = []
        while True:
            values += [rng.gauss(truth, 40) for _ in range(script["MIN_BOARDS"])]
            evidence = script["log_likelihood_ratio"](values, 15)
            if abs(evidence) >= script["SPRT_BOUND"]:
                return evidence > 0

    assert least <= statistics.mean(accepts() for _ in range(200)) <= most


def test_simulated_workers_raise_the_score_and_are_not_played_twice(tmp_path):
    log = tmp_path / "log"
    options = ["--workers", "1", "30", "--time", "0.01", "--boards", "8", "--jobs", "1"]
    command = [sys.executable, TRIAL.with_name("workers.py"), log, *options]
    first, again = (subprocess.check_output(command, text=True) for _ in range(2))
    assert first == again
    scores = {1: [], 30: []}
    for (_, workers, _), score in sorted(map(json.loads, log.read_text().splitlines())):
        scores[workers].append(score)
    assert len(scores[1]) == len(scores[30]) == 8
    gain = (sum(scores[30]) - sum(scores[1])) / 8
    assert gain > 100
    squares = sum((many - one - gain) ** 2 for one, many in zip(*scores.values(), strict=True))
    assert f"a gain of {gain:.0f} with a standard error of {(squares / 7 / 8) ** 0.5:.0f}" in first

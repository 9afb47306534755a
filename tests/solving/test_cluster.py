"""Solving on a real Dask cluster on loopback."""

import json
import os
import pickle
import re
import socket
import subprocess
import sys
import threading

import psutil
import pytest
from distributed import Client, LocalCluster

import tilefall
from tilefall import InputError, replay, solve, solve_all
from tilefall.solving.cluster import Cluster


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


def boards(count):
    return [p.board for p in tilefall.generate("samegame", random=True, count=count, seed=3)]


def rounds_done(dask_worker):
    return sum(e[1] == "executing" and e[0].startswith("_round") for e in dask_worker.state.log)


def test_one_board_uses_every_worker(client):
    before = client.run(rounds_done)
    answer = solve(*boards(1), client=client, time=1.5)
    assert answer.score > 2000
    assert [done > before[worker] for worker, done in client.run(rounds_done).items()] == [True] * 2


def test_the_memory_limit_is_each_tasks_own(client, monkeypatch):
    scales, caches = [], []

    def no_rounds(self, plan, budget):
        scales.append(plan.sizes)
        caches.append(pickle.loads(pickle.dumps(plan)).runner.cache_bytes)
        yield plan.found

    monkeypatch.setattr(Cluster, "_in_rounds", no_rounds)
    for threads, memory in [(1, 6e8), (1000, 6e8), (1000, 1e9), (1000, 2e8)]:
        monkeypatch.setattr(Cluster, "slots", lambda self, threads=threads: threads)
        solve(*boards(1), client=client, time=600, memory=memory)
    alone, among_many, with_more, _ = (scale.max_beam_width for scale in scales)
    assert alone == among_many < with_more
    assert caches[-1] == 1 << 20  # an eighth of the least memory for tables


def test_a_mixed_batch_comes_back_in_order(client, cli):
    text = "\n\n".join([*map(str, boards(3)), "rules: mayan\naa.a.", "rules: tatham\naaab\nbbbb"])
    address = client.scheduler.address
    done = cli("solve", "-", "--json", "--time", 0.4, "--scheduler", address, stdin=text)
    *large, mayan, small = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert [a["score"] for a in large] == [
        replay(board, a["moves"]).score for board, a in zip(boards(3), large, strict=True)
    ]
    assert (mayan["moves"], small["score"], small["proven"]) == ([[3, 0, "left"]], 10, True)


def test_effort_gives_the_same_answer_as_on_threads(client):
    here, there = (solve_all(boards(2), effort=1, client=c) for c in (None, client))
    assert [answer.moves for answer in here] == [answer.moves for answer in there]


def test_a_worker_refusing_a_board_is_an_input_error(client):
    with pytest.raises(InputError, match="Mayan"):
        solve(tilefall.parse("aab" * 5, rules="mayan"), client=client)


def test_stop_ends_a_search_on_a_worker(client):
    solve(*boards(1), client=client, time=0.1)
    stop = threading.Event()
    threading.Timer(1, stop.set).start()
    assert not solve(*boards(1), client=client, effort=10**6, stop=stop).proven  # days of work
    for worker in client.nthreads():  # each has one thread, so this waits for the search to end
        assert client.submit(abs, -1, workers=worker, pure=False).result(timeout=60) == 1


def test_a_killed_worker_costs_only_its_round(client):
    (board,) = boards(1)
    (_, pid), (survivor, _) = client.run(os.getpid).items()
    victim, stop, seen = psutil.Process(pid), threading.Event(), []

    def kill_once(progress):
        """And stop once the other worker has begun two more rounds."""
        rounds = client.run(rounds_done, workers=[survivor])[survivor]
        if progress.moves and not seen:
            victim.kill()
            seen.extend([replay(board, progress.moves).score, rounds])
        elif seen and rounds >= seen[1] + 2:
            stop.set()

    answer = solve(board, client=client, time=1000, progress=kill_once, stop=stop)
    assert stop.is_set() and not victim.is_running() and answer.score >= seen[0]


def test_an_unreachable_scheduler(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        done = cli("solve", "-", "--scheduler", address, stdin="aa")
    assert done.returncode == 2
    assert (
        done.stderr
        == f"tilefall: error: {address}: cannot reach a Dask scheduler there: no answer\n"
    )


@pytest.fixture
def bare():
    """A scheduler and workers as processes of their own, each with its own idea of tilefall."""
    processes = []

    def start(*words, setup="pass"):
        code = f"import sys; {setup}; from dask.__main__ import main; main()"
        command = [sys.executable, "-c", code, *words, "--host", "127.0.0.1", "--no-dashboard"]
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return processes[-1]

    def cluster(scheduler="pass", worker="pass"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        address = f"tcp://127.0.0.1:{port}"
        start(
            "scheduler", "--port", str(port), "--dashboard-address", "127.0.0.1:0", setup=scheduler
        )
        process = start("worker", address, "--nthreads", "1", "--no-nanny", setup=worker)
        with Client(address, timeout=120) as client:
            client.wait_for_workers(1, timeout=120)
        return address, process

    yield cluster
    for process in processes:
        process.kill()
        process.wait()


WITHOUT = "sys.modules['tilefall'] = None"


@pytest.mark.parametrize(
    ("setups", "said"),
    [
        ({"worker": WITHOUT}, "worker at .* cannot import tilefall"),
        ({"scheduler": WITHOUT}, "scheduler cannot import tilefall"),
        (
            {"worker": "import tilefall; tilefall.__version__ = '9.9'"},
            "worker at .* has tilefall 9.9",
        ),
    ],
    ids=range(3),
)
def test_a_cluster_that_cannot_search_is_named_and_left_running(cli, bare, setups, said):
    address, worker = bare(**setups)
    done = cli("solve", "-", "--scheduler", address, stdin="aa")
    assert (done.returncode, done.stdout, worker.poll()) == (2, "", None)
    assert re.fullmatch(
        f"tilefall: error: the Dask {said}.*install this version there.*\n", done.stderr
    )


@pytest.mark.parametrize("limit", [{"time": 1000}, {"effort": 10**6}], ids=["rounds", "one task"])
def test_losing_the_last_worker_is_said_and_the_wait_is_no_search(bare, caplog, limit):
    (address, worker), seen, while_waiting = bare(), [], set()

    def kill_once(progress):
        if progress.moves and not seen:
            worker.kill()
            seen.append(progress)
        if "lost its last worker" in caplog.text:
            while_waiting.add(progress.seconds)

    with Client(address) as client:
        answer = solve(*boards(1), client=client, progress=kill_once, **limit)
    assert "the best line until then" in caplog.text
    assert answer.score >= replay(*boards(1), seen[0].moves).score
    assert while_waiting == {answer.seconds}

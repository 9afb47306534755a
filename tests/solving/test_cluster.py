"""Solving on a real Dask cluster on loopback."""

import json
import os
import pickle
import re
import socket
import subprocess
import sys
import threading
import time
from itertools import pairwise

import psutil
import pytest
from distributed import Client, LocalCluster

import tilefall
from tests.helpers.solving import random_board
from tilefall import InputError, replay, solve, solve_all
from tilefall.core.search import Question, SearchResult
from tilefall.solving.cluster import make_plan
from tilefall.solving.request import limits_for
from tilefall.solving.workers import connect


def two_workers():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


client = pytest.fixture(two_workers, scope="module", name="client")
own_client = pytest.fixture(two_workers, name="own_client")  # for a test that kills a worker


def boards(count):
    return [p.board for p in tilefall.generate("samegame", random=True, count=count, seed=3)]


def tasks_done(dask_worker):
    return [key for key, old_state, *_ in dask_worker.state.log if old_state == "executing"]


def rounds_done(dask_worker):
    return sum(key.startswith("search_round") for key in tasks_done(dask_worker))


def test_one_board_uses_every_worker(client):
    before = client.run(rounds_done)
    answer = solve(*boards(1), client=client, time=1.5)
    assert answer.score > 2000
    assert [done > before[worker] for worker, done in client.run(rounds_done).items()] == [True] * 2


def test_the_memory_limit_is_each_tasks_own():
    def plan_as_sent(threads, memory):
        limits = limits_for(600, None, threads, memory, 0)
        plan = make_plan(Question(*boards(1), "score"), limits, SearchResult())
        return pickle.loads(pickle.dumps(plan))

    alone = plan_as_sent(threads=1, memory=6e8)
    among_many = plan_as_sent(threads=1000, memory=6e8)
    with_more = plan_as_sent(threads=1000, memory=1e9)
    with_little = plan_as_sent(threads=1000, memory=2e8)
    assert (
        alone.sizes.max_beam_width
        == among_many.sizes.max_beam_width
        < with_more.sizes.max_beam_width
    )
    assert with_little.runner.cache_bytes == 1 << 20  # an eighth of the least memory for tables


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


def test_a_killed_worker_costs_only_its_round(own_client):
    (board,) = boards(1)
    (_, pid), (survivor, _) = own_client.run(os.getpid).items()
    victim, stop, seen = psutil.Process(pid), threading.Event(), []

    def kill_once(progress):
        """And stop once the other worker has begun two more rounds."""
        rounds = own_client.run(rounds_done, workers=[survivor])[survivor]
        if progress.moves and not seen:
            victim.kill()
            seen.extend([replay(board, progress.moves).score, rounds])
        elif seen and rounds >= seen[1] + 2:
            stop.set()

    answer = solve(board, client=own_client, time=1000, progress=kill_once, stop=stop)
    assert stop.is_set() and not victim.is_running() and answer.score >= seen[0]


def kill_the_busy_worker(client):
    (address,) = (worker for worker, keys in client.processing().items() if keys)
    psutil.Process(client.run(os.getpid, workers=[address])[address]).kill()


def test_an_effort_gives_the_same_answer_when_its_worker_is_killed(own_client):
    scores = []

    def kill_once(progress):
        if progress.fraction > 0.2:
            if not scores:
                kill_the_busy_worker(own_client)
            scores.append(progress.score)

    there = solve(*boards(1), client=own_client, effort=12, progress=kill_once)
    assert scores and scores == sorted(scores)
    assert there.moves == solve(*boards(1), effort=12).moves


def test_a_timed_task_goes_on_from_its_best_line_when_its_worker_is_killed(own_client):
    board = random_board(1, size=(9, 9), colors=3)  # small enough to be one task, too hard to prove
    stop, seen = threading.Event(), []

    def kill_once(progress):
        """And stop once the search has gone on for another second."""
        if progress.seconds > 1:
            if not seen:
                kill_the_busy_worker(own_client)
            seen.append(progress)
            if progress.seconds > seen[0].seconds + 1:
                stop.set()

    answer = solve(board, client=own_client, time=1000, progress=kill_once, stop=stop)
    assert stop.is_set()
    assert all(later.score >= earlier.score for earlier, later in pairwise(seen))
    assert answer.score >= seen[0].score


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


class ProcessCluster:
    """A scheduler and workers as processes of their own. Each first runs its `setup` code."""

    def __init__(self, scheduler_file):
        self.scheduler_file = scheduler_file
        self.processes = []

    def run_dask(self, setup, *words):
        code = f"import sys; {setup}; from dask.__main__ import main; main()"
        command = [sys.executable, "-c", code, *words, "--host", "127.0.0.1", "--no-dashboard"]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_worker(self, setup="pass"):
        return self.run_dask(setup, "worker", self.address, "--nthreads", "1", "--no-nanny")

    def start(self, scheduler="pass", worker="pass"):
        """The scheduler picks its own port, and nothing connects before it has written it down."""
        options = "--port", "0", "--dashboard-address", "127.0.0.1:0"
        options += "--scheduler-file", self.scheduler_file
        self.scheduler = self.run_dask(scheduler, "scheduler", *options)
        with Client(scheduler_file=self.scheduler_file, timeout=120) as client:
            self.address = client.scheduler.address
            self.worker = self.add_worker(worker)
            client.wait_for_workers(1, timeout=120)


@pytest.fixture
def cluster(tmp_path):
    cluster = ProcessCluster(str(tmp_path / "scheduler.json"))
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


NO_TILEFALL = "sys.modules['tilefall'] = None"
OTHER_VERSION = "import tilefall; tilefall.__version__ = '9.9'"
each_way_to_search = pytest.mark.parametrize(
    "limit", [{"time": 1000}, {"effort": 10**6}], ids=["rounds", "one task"]
)


@pytest.mark.parametrize(
    ("setups", "said"),
    [
        ({"worker": NO_TILEFALL}, "worker at .* cannot import tilefall"),
        ({"scheduler": NO_TILEFALL}, "scheduler cannot import tilefall"),
        ({"worker": OTHER_VERSION}, "worker at .* has tilefall 9.9"),
    ],
    ids=range(3),
)
def test_a_cluster_that_cannot_search_is_named_and_left_running(cli, cluster, setups, said):
    cluster.start(**setups)
    done = cli("solve", "-", "--scheduler", cluster.address, stdin="aa")
    assert (done.returncode, done.stdout, cluster.worker.poll()) == (2, "", None)
    assert re.fullmatch(
        f"tilefall: error: the Dask {said}.*install this version there.*\n", done.stderr
    )


@each_way_to_search
def test_losing_the_last_worker_is_said_and_the_wait_is_no_search(cluster, caplog, limit):
    cluster.start()
    seen, while_waiting = [], set()

    def kill_once(progress):
        if progress.moves and not seen:
            cluster.worker.kill()
            seen.append(progress)
        if "lost its last worker" in caplog.text:
            while_waiting.add(progress.seconds)

    with Client(cluster.address) as client:
        answer = solve(*boards(1), client=client, progress=kill_once, **limit)
    assert "the best line until then" in caplog.text
    assert answer.score >= replay(*boards(1), seen[0].moves).score
    assert while_waiting == {answer.seconds}


@each_way_to_search
def test_losing_the_scheduler_keeps_the_best_line(cluster, caplog, limit):
    cluster.start()
    seen = []

    def kill_once(progress):
        if progress.moves and not seen:
            cluster.scheduler.kill()
            seen.append(progress)

    with connect(cluster.address) as client:
        answer = solve(*boards(1), client=client, progress=kill_once, **limit)
    assert "scheduler was lost; this is the best line until then" in caplog.text
    assert answer.score >= seen[0].score


@each_way_to_search
def test_a_worker_that_replaces_the_last_one_takes_over(cluster, caplog, limit):
    cluster.start()
    stop, fraction_at_loss = threading.Event(), []

    def replace_the_worker(progress):
        """And stop once the new one has searched."""
        if "lost its last worker" not in caplog.text:
            cluster.worker.kill()
        elif not fraction_at_loss:
            fraction_at_loss.append(progress.fraction)
            cluster.add_worker()
            client.wait_for_workers(1, timeout=120)
            time.sleep(0.5)  # the list of workers is fetched only so often
        elif progress.fraction > fraction_at_loss[0] and any(client.processing().values()):
            stop.set()

    with Client(cluster.address) as client:
        solve(*boards(1), client=client, progress=replace_the_worker, stop=stop, **limit)
    assert stop.is_set()


def test_a_worker_that_joins_with_another_version_gets_no_task(cluster, caplog):
    cluster.start()
    stop, rounds_at_notice = threading.Event(), []

    def join_once(progress):
        """And stop two rounds after the notice."""
        if len(cluster.processes) == 2:
            cluster.add_worker(OTHER_VERSION)
        if "has tilefall 9.9" in caplog.text:
            rounds_at_notice.append(sum(client.run(rounds_done).values()))
            if rounds_at_notice[-1] >= rounds_at_notice[0] + 2:
                stop.set()

    with Client(cluster.address) as client:
        solve(*boards(1), client=client, time=1000, progress=join_once, stop=stop)
        assert [] in client.run(tasks_done).values()
    assert stop.is_set() and "going on without it" in caplog.text

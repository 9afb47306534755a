"""Ctrl-C and SIGTERM give the best so far, whenever they come."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from tests.helpers.solving import TILEFALL, kept_boards, random_board, running, saved
from tilefall import parse_all, replay

pty = pytest.importorskip("pty", reason="needs signals and terminals")
SIGNALS = pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["int", "term"])


@SIGNALS
def test_solve_prints_the_best_answer_and_skips_the_rest(tmp_path, number):
    process, _ = running(tmp_path, random_board(4), random_board(5))
    process.send_signal(number)
    (answer,) = map(json.loads, process.communicate()[0].splitlines())
    assert process.returncode == 130
    assert replay(random_board(4), answer["moves"]).score == answer["score"] > 500
    assert kept_boards(tmp_path / "kept.json")[0]["moves"] == answer["moves"]


@pytest.mark.parametrize("threads", [2, 64])
def test_a_burst_of_ctrl_c_while_the_bar_is_drawn(tmp_path, threads):
    screen, terminal = pty.openpty()
    command = ["solve", saved(tmp_path, random_board(4)), "--json", "--time", "300"]
    process = subprocess.Popen(
        [*TILEFALL, *command, "--threads", str(threads)],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(terminal)
    shown = bytearray()

    def watch():
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown.extend(chunk)

    (watcher := threading.Thread(target=watch)).start()
    while b"best score" not in shown:
        assert process.poll() is None
        time.sleep(0.01)
    for _ in range(20):
        process.send_signal(signal.SIGINT)
        time.sleep(0.005)
    answer = json.loads(process.communicate()[0])
    watcher.join()
    os.close(screen)
    assert process.returncode == 130 and b"Traceback" not in shown
    assert replay(random_board(4), answer["moves"]).score == answer["score"] > 500
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l")  # the cursor is back


def test_during_a_compile_the_checkpoint_still_answers(cli, tmp_path):
    command = ["solve", saved(tmp_path, random_board(4)), "--json", "--checkpoint", tmp_path / "k"]
    before = json.loads(cli(*command, "--time", 0.1).stdout)
    process = subprocess.Popen(
        [*TILEFALL, *command, "--time", "300"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cold")},
    )
    assert any(b"compiling" in line for line in process.stderr)
    process.send_signal(signal.SIGINT)
    assert json.loads(process.communicate()[0])["moves"] == before["moves"]
    assert process.returncode == 130


@SIGNALS
def test_generate_prints_and_saves_what_it_has(tmp_path, number):
    code = """
import os, sys, tilefall.cli, tilefall.solving.making as module
def replay(*args, original=module.replay, made=[]):
    made.append(0)
    if len(made) == 3:
        os.kill(os.getpid(), int(os.environ["SIGNAL"]))
    return original(*args)
module.replay = replay
tilefall.cli.main()
"""
    words = "generate --size 6x6 --count 1000000 --solutions answers.json"
    done = subprocess.run(
        [TILEFALL[0], "-c", code, *words.split()],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=os.environ | {"SIGNAL": str(int(number))},
    )
    boards, answers = parse_all(done.stdout), (tmp_path / "answers.json").read_text().splitlines()
    assert (done.returncode, done.stderr) == (
        130,
        f"tilefall: made {len(boards)} of 1000000 puzzles\n",
    )
    assert len(boards) >= 3
    for board, answer in zip(boards, answers, strict=True):
        assert replay(board, json.loads(answer)["moves"]).board.cleared


def test_the_server_is_not_torn_down_under_a_running_compile():
    """The abort stands in for LLVM's destructors, which crash such a thread only now and then."""
    program = """
import atexit, os, sys, threading, tilefall.cli, tilefall.web.server
def serve(*_):
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    raise KeyboardInterrupt
tilefall.web.server.serve, sys.argv[1:] = serve, ["play"]
atexit.register(os.abort)
tilefall.cli.main()
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 130

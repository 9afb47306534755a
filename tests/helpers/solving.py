"""Random boards, and searches that run as a process."""

import json
import subprocess
import sys
import time

import tilefall

TILEFALL = [sys.executable, "-m", "tilefall"]


def random_board(seed, size=(15, 15), colors=5, rules="samegame"):
    (puzzle,) = tilefall.generate(rules, size=size, colors=colors, random=True, seed=seed)
    return puzzle.board


def saved(folder, *boards):
    (folder / "boards.txt").write_text("\n\n".join(map(str, boards)))
    return folder / "boards.txt"


def kept_boards(path):
    return json.loads(path.read_text())["boards"] if path.exists() else []


def running(folder, *boards):
    """A long search, once its checkpoint shows that it is under way."""
    command = ["solve", saved(folder, *boards), "--json", "--checkpoint", folder / "kept.json"]
    process = subprocess.Popen([*TILEFALL, *command, "--time", "200"], stdout=subprocess.PIPE)
    while not any(
        b["seconds"] > 0.5 and not b["proven"] for b in kept_boards(folder / "kept.json")
    ):
        assert process.poll() is None
        time.sleep(0.05)
    return process, command

"""A tiny training, from nothing to a file that the engine takes."""

import subprocess
import sys
from pathlib import Path

from tilefall.samegame.engine.network import LAYERS, load_layers


def test_a_few_rounds_improve_greedy_play(tmp_path):
    script = Path(__file__).parents[1] / "training/train.py"
    command = [sys.executable, script, "classic", "--rounds", "3", "--output", tmp_path]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    first, *_, last = (float(line.split()[-1]) for line in lines)
    assert last > first
    assert load_layers(tmp_path / "classic.npz")[0].shape == LAYERS[:2]

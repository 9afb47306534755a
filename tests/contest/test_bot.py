"""The CodinGame bot, against the example referee."""

import runpy
import sys

import pytest

from tests.helpers.paths import ROOT
from tilefall import legal_moves

referee = runpy.run_path(ROOT / "examples/referee.py")["referee"]
BOT = [sys.executable, "-m", "tilefall", "bot", "codingame", "--time", "1"]
EMPTY = "-1 " * 15 + "\n"


@pytest.mark.parametrize("meddle", [False, True])
def test_a_whole_game_against_a_referee(meddle):
    game, seconds = referee(BOT, 0, meddle)  # it raises on an illegal move
    assert not legal_moves(game.board) and len(seconds) > 15


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (EMPTY * 3, "line 3: the input ends after 3 of 15 rows"),
        (EMPTY + "1 2 x\n", "line 2: a row is 15 numbers"),
        ("0 " * 15 + "\n" + EMPTY, "line 2: the tile at (0, 14) floats"),
        (EMPTY * 15, "line 15: this board has no move left"),
    ],
    ids=range(4),
)
def test_bad_turns(cli, text, why):
    done = cli("bot", "codingame", stdin=text)
    assert (done.returncode, done.stdout) == (2, "") and why in done.stderr

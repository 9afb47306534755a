"""A rule set that is only registered, with no other edit, works everywhere."""

import threading
from dataclasses import asdict

import gymnasium
import pytest

import tilefall
import tilefall.env
from tilefall.core.registry import RULE_SETS, register
from tilefall.core.scoring import Scoring
from tilefall.render.pictures import picture
from tilefall.samegame.rules import SameGame
from tilefall.web import actions, boards


@pytest.fixture(autouse=True)
def trios():
    scoring = Scoring(points="10*n + n^2", ending="50 - r")
    register(SameGame("trios", "Trios", (6, 5), 3, scoring, smallest=3, closes="right"))
    yield
    del RULE_SETS["trios"]


TEXT = "rules: trios\nbaac\nbbac"  # three a and three b are worth 39 each, and two c stay


def test_it_plays_solves_and_draws():
    board = tilefall.parse(TEXT)
    assert tilefall.legal_moves(board) == [(0, 0), (1, 1)]
    assert tilefall.play(board, (1, 1)) == tilefall.parse(".b.c\n.bbc", rules="trios")
    best = tilefall.solve(board)
    assert (best.score, best.tiles_left, best.proven) == (39 + 39 + 48, 2, True)
    line = tilefall.replay(board, best.moves)
    assert b"Score 126" in picture(line, "x.svg") and picture(line, "x.gif").startswith(b"GIF")


def test_it_generates():
    (puzzle,) = tilefall.generate("trios", seed=1)
    assert puzzle.board.tiles_left == 30
    assert tilefall.replay(puzzle.board, puzzle.solution).board.cleared


def test_it_is_on_the_page():
    offer = boards.opening([], "")["rules"]["trios"]
    assert offer["title"] == "Trios" and "3 or more" in offer["instructions"]
    wish = {"rules": "trios", "size": list(offer["size"]), "level": "easy"}
    assert len(boards.generate(wish, threading.Event())["boards"][0]["columns"]) == 6
    game = {"board": asdict(tilefall.parse(TEXT)), "moves": []}
    game["board"]["columns"] = [list(column) for column in game["board"]["columns"]]
    assert [choice["points"] for choice in actions.QUICK["position"](game)["choices"]] == [39, 39]
    assert "126 points" in actions.SLOW["advice"](game, threading.Event())["text"]


def test_it_is_in_gymnasium():
    env = gymnasium.make("tilefall/SameGame-v0", rules="trios", size=(4, 2))
    _, info = env.reset(options={"board": TEXT})
    assert info["action_mask"].tolist() == [1, 1, 1, 1, 1, 1, 0, 0]
    assert [env.step(action)[1:3] for action in (3, 2)] == [(39, False), (39 + 48, True)]

"""Whatever the game and the form of a solution, a true one passes and a changed one does not."""

import contextlib
import io
import json
import re
from dataclasses import replace

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tilefall import Board, InputError, legal_moves, play, replay
from tilefall.core.registry import RULE_SETS
from tilefall.formats.document import Document
from tilefall.formats.moves import claims_in
from tilefall.formats.solutions import solution_line
from tilefall.render.terminal import print_line, print_steps
from tilefall.verification import Verifier

PLAYED_TO_THE_END = [name for name, rules in RULE_SETS.items() if not rules.puzzle]
MAYAN = Board([["a", "b"], ["a", "b"], [], ["a", "b"], []], 7, "mayan", name="level", moves=2)


@st.composite
def games(draw):
    """A board, moves that finish its game, and the penalty that they are scored with."""
    if draw(st.integers(0, 7)) == 0:
        return MAYAN, ((3, 0, "left"), (3, 0, "left")), "none"
    rules = draw(st.sampled_from(PLAYED_TO_THE_END))
    colors = st.sampled_from(draw(st.sampled_from(["abc", "120", ["red", "blue", "light green"]])))
    columns = draw(st.lists(st.lists(colors, min_size=3, max_size=3), min_size=2, max_size=5))
    board = now = Board(columns, 3, rules, name="level")
    moves = []
    while choices := legal_moves(now):
        moves.append(draw(st.sampled_from(choices)))
        now = play(now, moves[-1])
    penalties = ["none", "colors", "total"] if RULE_SETS[rules].scoring else ["none"]
    return board, tuple(moves), draw(st.sampled_from(penalties))


def printed(function, *args, **options):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        function(*args, **options)
    return text.getvalue()


def as_json(board, moves, penalty):
    line = replay(board, moves, penalty=penalty)
    end = {"cleared": line.board.cleared, "tiles_left": line.board.tiles_left}
    return solution_line(
        board, moves=moves, score=line.score, **end, proven=False, seconds=0, penalty=penalty
    )


def verdict(board, text):
    (claim,) = claims_in(Document(text, "solution"))
    return Verifier().verdict(board, claim)


@given(games())
def test_a_true_solution_passes_in_every_form(game):
    board, moves, penalty = game
    line = replay(board, moves, penalty=penalty)
    transcript = verdict(board, printed(print_line, board, moves, penalty=penalty))
    assert (transcript.ok, transcript.unchecked) == (True, ())
    steps = verdict(board, printed(print_steps, line, 80))
    assert steps.ok and set(steps.unchecked) <= {"the boards between the moves"}
    from_json = verdict(board, as_json(board, moves, penalty))
    assert (from_json.ok, from_json.score, from_json.unchecked) == (True, line.score, ("seconds",))
    assert from_json.supplied == (() if penalty == "none" else (("penalty", penalty),))


@settings(max_examples=400)
@given(games(), st.data())
def test_no_number_of_a_transcript_can_change_unseen(game, data):
    board, moves, penalty = game
    text = printed(print_line, board, moves, penalty=penalty)
    # The axes are no claims, and another cell of a move's group is the same move.
    masked = re.sub(r"(?m)^ +0( +\d+)*$|^\d \||\(\d+, \d+\)  ", lambda m: " " * len(m[0]), text)
    number = data.draw(st.sampled_from(list(re.finditer(r"\d+", masked))))
    changed = f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
    with contextlib.suppress(InputError):  # as for a move with the wrong number
        found = verdict(board, changed)
        assert not found.ok or found.unchecked
    if number.start() > text.index("\n\n"):  # below the drawing, each number is checked
        with contextlib.suppress(InputError):
            assert not verdict(board, changed).ok


@given(games(), st.sampled_from(["score", "tiles_left", "cleared"]))
def test_a_changed_fact_in_json_fails(game, key):
    record = json.loads(as_json(*game))
    record[key] = not record[key] if key == "cleared" else (record[key] or 0) - 1
    assert not verdict(game[0], json.dumps(record)).ok


@given(games(), st.from_regex(r"x[a-z]{0,8}", fullmatch=True), st.integers() | st.text())
def test_any_other_key_is_named(game, key, value):
    record = json.loads(as_json(*game)) | {key: value}
    found = verdict(game[0], json.dumps(record))
    assert found.ok and key in found.unchecked


@given(
    st.sampled_from(["former", "mayan", "move-the-box"]),
    st.fixed_dictionaries(
        {},
        optional={
            "rules": st.sampled_from(list(RULE_SETS)),
            "goal": st.sampled_from(["score", "clear", "moves", ""]),
            "penalty": st.sampled_from(["none", "total"]),
            "cleared": st.booleans(),
            "proven": st.booleans(),
            "exact": st.booleans(),
        },
    ),
)
def test_no_key_excuses_a_solution_from_clearing_its_board(rules, keys):
    assert not verdict(replace(MAYAN, rules=rules), json.dumps({"moves": []} | keys)).ok


@given(games(), st.data())
def test_a_transcript_is_for_its_own_board_only(game, data):
    board, moves, penalty = game
    x = data.draw(st.integers(0, board.width - 1))
    assume(board.columns[x])
    columns = list(board.columns)
    columns[x] = (*columns[x][:-1], "z")
    text = printed(print_line, board, moves, penalty=penalty)
    assert not verdict(replace(board, columns=columns), text).ok

"""Panel de Pon: its puzzles, what its proofs assume, and the pieces that are refused."""

import json

import pytest

from tilefall import Board, InputError, load_all, parse, replay, solve

WAITED = "Every move waited for the board to rest"


def test_each_real_puzzle_needs_exactly_its_stated_moves(data):
    boards = load_all(data / "panel-de-pon" / "levels.txt", rules="panel-de-pon")
    assert len(boards) == 70
    for board in boards:
        found = solve(board, time=600)
        assert (board.width, board.height) == (6, 12)
        assert (len(found.moves), found.proven) == (board.moves, True), board.name
        assert replay(board, found.moves).board.cleared


@pytest.mark.parametrize("name", ["Panel de Pon", "Tetris Attack", "puzzle-league"])
def test_its_names(name):
    assert parse("aa.a", rules=name).rules == "panel-de-pon"


@pytest.mark.parametrize(("rules", "says_so"), [("panel-de-pon", True), ("mayan", False)])
def test_no_solution_says_that_every_move_waited(cli, tmp_path, rules, says_so):
    (path := tmp_path / "b.txt").write_text(f"rules: {rules}\nmoves: 1\naa..a")
    printed, as_json = cli("solve", path).stdout, cli("solve", path, "--json").stdout
    verdicts = [cli("verify", path, "-", stdin=answer).stdout for answer in (printed, as_json)]
    assert json.loads(as_json)["moves"] is None
    assert all(verdict.endswith("; not checked: seconds\n") for verdict in verdicts)
    analyses = [cli("analyze", path, *option).stdout for option in ([], ["--json"])]
    for text in printed, as_json, *verdicts, *analyses:
        assert (WAITED in text) == says_so


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("9.1.11", "'9' is a gray panel"),
        ("888.11", "'8' is a gray panel"),
        ("red,Gray,red,red", "'Gray' is a gray panel"),
        ('names: {"1": "grey"}\n11.1', "'grey' is a gray panel"),
        ("garbage garbage\nred red", "'garbage' is garbage"),
        (".[==].\n112212", "garbage|not a color"),
        ("====..\n112212", "garbage"),
        ("garbage: 1\n11.1", "not supported"),
    ],
)
def test_gray_panels_and_garbage_are_refused(rows, cause):
    with pytest.raises(InputError, match=cause) as error:
        parse(f"rules: panel-de-pon\n{rows}")
    assert error.value.line


def test_gray_is_a_color_under_other_rules():
    assert Board([["gray"]], 1, "mayan").colors == ("gray",)
    with pytest.raises(InputError, match="gray panel"):
        Board([["gray"]], 1, "panel-de-pon")

"""Checkpoints: going on from one, and never harming one."""

import json

import pytest

import tilefall
from tests.helpers.solving import kept_boards, random_board, running
from tilefall import InputError, replay, solve


def test_a_killed_search_goes_on_and_is_never_worse(cli, tmp_path):
    process, command = running(tmp_path, random_board(4, (6, 5)), random_board(6))
    process.kill()
    process.communicate()
    small, large = kept_boards(tmp_path / "kept.json")
    done = cli(*command, "--time", large["seconds"] + 0.01)
    first, second = map(json.loads, done.stdout.splitlines())
    assert "going on from this checkpoint" in done.stderr
    assert first["moves"] == small["moves"] and second["seconds"] > large["seconds"]
    assert second["score"] >= replay(random_board(6), large["moves"]).score


VERSION_1 = """{"format": "tilefall-checkpoint", "version": 1, "boards": [{"name": "",
"question": {"columns": [["a", "a"], ["b", "b"]], "height": 2, "rules": "samegame",
"goal": "score", "penalty": "none", "moves": null, "exact": false},
"moves": [[1, 1], [0, 1]], "proven": true, "seconds": 12.5, "effort": 0}]}"""


def test_a_version_1_checkpoint_opens(tmp_path):
    (tmp_path / "kept").write_text(VERSION_1)
    answer = solve(tilefall.parse("ab\nab"), checkpoint=tmp_path / "kept")
    assert (answer.moves, answer.score, answer.seconds) == (((1, 1), (0, 1)), 1000, 12.5)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"b", "b"', '"b", "a"', "other boards"),
        ('"samegame"', '"tatham"', "other boards"),
        ('"score"', '"clear"', "other boards"),
        ('"version": 1', '"version": 2', "version 2"),
        ("[0, 1]]", "[1, 1]]", "damaged"),
        (", [0, 1]]", "]", "damaged"),
        (VERSION_1, "my notes", "no checkpoint"),
        (VERSION_1, "[]", "no checkpoint"),
    ],
    ids=range(8),
)
def test_another_checkpoint_is_refused_and_untouched(tmp_path, old, new, why):
    (tmp_path / "kept").write_text(VERSION_1.replace(old, new))
    with pytest.raises(InputError, match=why):
        solve(tilefall.parse("ab\nab"), checkpoint=tmp_path / "kept")
    assert (tmp_path / "kept").read_text() == VERSION_1.replace(old, new)


def test_a_second_run_on_one_checkpoint_is_refused(cli, tmp_path):
    process, command = running(tmp_path, random_board(4))
    with process:
        (tmp_path / "link.json").symlink_to("kept.json")
        second = cli(*command[:-1], tmp_path / "link.json", "--time", 0.1)
        process.kill()
    assert (second.returncode, second.stdout) == (2, "")
    assert "another run is using this checkpoint" in second.stderr
    assert kept_boards(tmp_path / "kept.json")[0]["seconds"] > 0.5
    assert cli(*command, "--time", 0.1).returncode == 0


def test_it_is_kept_without_a_progress_callback_and_despite_one_that_fails(tmp_path):
    def fail(progress):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        solve(random_board(1), checkpoint=tmp_path / "kept.json", progress=fail)
    assert replay(random_board(1), kept_boards(tmp_path / "kept.json")[0]["moves"]).score > 0
    best = solve(random_board(1), checkpoint=tmp_path / "kept.json", effort=1)
    (kept,) = kept_boards(tmp_path / "kept.json")
    assert (tuple(map(tuple, kept["moves"])), kept["effort"]) == (best.moves, 1)


def test_changed_rules_may_be_spelled_otherwise(tmp_path):
    def solved(rules):
        return solve(tilefall.parse("aab\naab", rules=rules), checkpoint=tmp_path / "kept")

    first = solved("samegame(points=n^2, ending=0)")
    assert solved("samegame(ending=0,points=n ** 2)") == first and first.score == 20
    with pytest.raises(InputError, match="other boards, rules"):
        solved("samegame(points=n^3, ending=0)")

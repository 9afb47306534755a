"""A designer's own keys come through `read --to json` as they were written."""

import json

import pytest

from tilefall import InputError, parse

OWN = {"ID": 7, "game": "Boxy", "speed": 1.0, "hint": None, "version": "b", "é": {"rows": [1.0]}}


def as_json(cli, *files, stdin=""):
    done = cli("read", *(files or ["-"]), "--to", "json", stdin=stdin)
    assert done.returncode == 0
    return json.loads(done.stdout), done


def test_keys_of_a_board_and_of_the_file(cli):
    file_keys = {"name": "World 1", "Music": ["a", 2.0], "unlocks": None}
    boards = [{"name": "x", "rows": [[1, 1]]} | OWN, {"name": "y", "rows": [[2, 2]]}]
    written, done = as_json(
        cli, stdin=json.dumps(file_keys | {"rules": "former", "boards": boards})
    )
    first, second = written.pop("boards")
    assert json.dumps(written) == json.dumps(
        {"format": "tilefall-boards", "version": 1} | file_keys
    )
    assert json.dumps({key: first[key] for key in OWN}) == json.dumps(OWN)
    assert not second.keys() & {*OWN, "Music"} and second["rules"] == "former"
    assert not done.stderr
    assert as_json(cli, stdin=done.stdout)[1].stdout == done.stdout


def test_files_with_different_keys_keep_them_apart(cli, tmp_path):
    for world in 1, 2:
        text = json.dumps({"world": world, "boards": [{"rows": [[1, 1]]}]})
        (tmp_path / f"{world}.json").write_text(text)
    written, _ = as_json(cli, tmp_path / "1.json", tmp_path / "2.json")
    assert [board["file"] for board in written["boards"]] == [{"world": 1}, {"world": 2}]


def test_keys_in_a_board_file(cli):
    text = (
        "Author: Kim #1\nname: x\nworld: 2\nrules: mayan\naa.a\ncode: 007\n\n"
        "name: y\nhint: go left: twice\nhint: again\nwidth: 9\nrules: mayan\naa.a\nlast: yes"
    )
    written, done = as_json(cli, stdin=text)
    x, y = (list(board.items())[6:-1] for board in written["boards"])
    assert x == [("Author", "Kim #1"), ("world", 2), ("code", "007")]
    assert y == [("hint", "go left: twice"), ("last", "yes")]
    assert [line.split("'")[1] for line in done.stderr.splitlines()] == ["hint: again", "width: 9"]


def test_a_command_that_drops_them_says_so_but_not_for_a_rating(cli):
    text = json.dumps({"rows": [[1, 1]], "author": "Kim", "solution": [[0, 0]], "stars": [1, 2, 3]})
    assert cli("read", "-", stdin=text).stderr.count("skipping the key") == 1


def test_a_slip_for_a_key_that_is_missing_is_still_refused():
    with pytest.raises(InputError, match="unknown key 'move'"):
        parse('{"rules": "mayan", "moves": null, "move": 1, "rows": ["aa.a"]}')

"""Boards as JSON for a game engine."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilefall import Board, InputError, parse, parse_all
from tilefall.formats.boards import write_boards

COLORS = st.sampled_from(["a", "A", "0", "-1", ".", "null", '"rows":', "\uff21", "#", "🔴"])
BOARDS = st.builds(
    Board,
    st.lists(st.lists(COLORS, max_size=3), min_size=1, max_size=4),
    st.integers(3, 5),
    st.sampled_from(["samegame", "mayan", "former", "jawbreaker(points=n^2)"]),
    name=st.sampled_from(["", "é 1", 'a "b"']),
    moves=st.none() | st.integers(0, 9),
    exact=st.booleans(),
)


@given(st.lists(BOARDS, min_size=1, max_size=3))
def test_boards_read_back_however_an_engine_saves_them(boards):
    text = write_boards(boards, "json")
    whole = json.loads(text)
    spread = json.dumps(whole, indent=2, sort_keys=True, ensure_ascii=False)
    for saved in text, spread.encode("utf-16"), "# mine\n" + json.dumps(whole["boards"]):
        assert list(map(vars, parse_all(saved))) == list(map(vars, boards))


def test_read_converts_a_board_file(cli):
    done = cli("read", "-", "--to", "json", stdin="name: x\nb..\naab")
    keys = {"name": "x", "rules": "samegame", "width": 3, "height": 2, "moves": None}
    rows = [["b", None, None], ["a", "a", "b"]]
    assert json.loads(done.stdout)["boards"] == [keys | {"exact": False, "rows": rows}]


def test_numbers_and_missing_keys_are_as_in_a_board_file(caplog):
    board = parse('{"rules": "mayan", "author": "me", "rows": [[0, 2], [1, 1]]}')
    assert board == parse("0 2\n1 1", rules="mayan")
    assert "skipping the key 'author'" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"rules": "former", "width": 3, "rows": [[1, 2]]}\n```',
        'Here is the board:\n\n```\n{"rules": "former", "width": 3,\n"rows": [[1, 2]]}\n```\n',
        '{"rules": "former", "width": 3.0, "height": 1.0, "rows": [[1.0, 2.0]]}',
        '{"Rules": "Former", "size": "3x1", "rows": [[1, 2]]}',
        '{"rules": "former", "width": 3, "boards": [{"rows": [[1, 2]]}]}',
        "{\u201crules\u201d:\xa0\u201cformer\u201d, \u201crows\u201d: [[1, 2, null]]}",
    ],
    ids=ascii,
)
def test_json_as_people_save_it(text):
    assert parse(text) == Board(["1", "2", ""], 1, "former")


def test_one_board_a_line():
    assert parse_all('{"rows": [[1]]}\n{"rows": [[2]]}') == [Board(["1"], 1), Board(["2"], 1)]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ('{"rows": [["a"], [null]]}', "floats"),
        ('{"rows": [["a"], ["a", "b"]]}', "differ in length"),
        ('{"rows": [[true]]}', "a cell is null"),
        ('{"rows": "aab"}', "rows: input should be a valid list"),
        ('{"rows": [["a"]], "moves": "3"}', "moves: input should be a valid integer"),
        ('{"rows": [["a"]], "moves": 100}', "from 0 to 99"),
        ('{"rows": [["a"]], "rules": "chess"}', "unknown rules"),
        ('{"rows": [["a"]], "rule": "mayan"}', "unknown key 'rule'"),
        ('{"rows": [["a"]], "width": 1.5}', "width: input should be a valid integer"),
        ('{"rows": [{"color": "a"}]}', "rows.0: input should be a valid list"),
        ('{"rows": [["a"]], "walls": [[0, 0]]}', "not supported"),
        ('{"rows": [["a"]], "width": 0}', "more than the size"),
        ('{"rows": [["a"]], "height": 1000000000}', "limit of 1000 rows"),
        ('{"rows": [["a"]],}', "not valid JSON"),
    ],
)
def test_a_bad_board_is_named_by_its_line(second, cause):
    with pytest.raises(InputError, match=f"^x, line 2: .*{cause}"):
        parse_all(f'[{{"rows": [["a"]]}},\n{second}]', source="x")

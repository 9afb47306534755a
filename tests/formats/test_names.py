"""A board's name comes back exactly, and never drives a terminal."""

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tilefall import Board, load, parse
from tilefall.formats.boards import write_boards
from tilefall.formats.link import fragment
from tilefall.render.terminal import print_board

BOARD = Board(["aa", "ab"], 2)
ORDINARY = [
    "Ann\u2019s \u2764\ufe0f 第\uff11关\uff08易\uff09",
    "1\u20132 \u201chard\u201d\u2026",
    "ステージ\u30001",
    "two  spaces\xa0!",
    "1\ufe0f\u20e3 \U0001fa77 \U0001f469\u200d\U0001f4bb",
    '"so"',
    "a: b, 2x2 #3",
]
PIECES = st.sampled_from([*'"\\,; \t\n#:=a\x1b\x85\u2028\u200b\u202e\udc80', "\\n", "rules: mayan"])


@pytest.mark.parametrize("name", ORDINARY, ids=ascii)
def test_an_ordinary_name_is_printed_and_read_as_it_is(name, capsys):
    board = parse(f"name: {name}\nab\naa")
    print_board(board)
    drawing = capsys.readouterr().out
    assert str(board).startswith(f"name: {name}\n") and drawing.startswith(f"{name}: ")
    assert board.name == parse(drawing).name == name


@pytest.mark.parametrize("name", ORDINARY[:-2], ids=ascii)
def test_a_file_gives_its_name(name, tmp_path):
    (path := tmp_path / f"{name}.txt").write_text("ab\naa")
    assert load(path).name == name


@settings(max_examples=300)
@given(st.text() | st.lists(PIECES, max_size=6).map("".join))
@example('" a"')
def test_any_name_comes_back_and_is_printed_without_control_characters(name):
    board = replace(BOARD, name=name)
    for text in str(board), write_boards([board], "json"), fragment(board):
        assert parse(text.encode()).name == name
        assert not any(unicodedata.category(c) == "Cc" for c in text.replace("\n", ""))


@pytest.mark.parametrize(
    "line", ["name\uff1a\u3000é\u2019", "name: é\u2019,,", '"name: é\u2019",,']
)
def test_what_a_keyboard_or_a_spreadsheet_adds_is_no_part_of_the_name(line):
    assert parse(f"{line}\nab\naa").name == "é\u2019"

"""What programs write: our own board files and drawings, and other programs' files."""

import json
import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.texts import boards_and_notices
from tilefall import Board, InputError, generate, load, parse, parse_all
from tilefall.core.registry import RULE_SETS
from tilefall.formats import boards as reader
from tilefall.formats import registry
from tilefall.formats.boards import read, write_boards
from tilefall.formats.link import fragment
from tilefall.render.terminal import board_text, print_board

AWKWARD = ["a", "A", "light blue", "none", "NA", "0", "1", "01", ".", "-", "#", "x", "3", "b c"]
AWKWARD += ['"', "|", ",", "[", " ", "\n", "\uff41", "\u2764\ufe0f", "\xe9", "e\u0301", "a: b"]
PALETTES = [AWKWARD, "rgb", "0123", "3x", "123abAB", ["red", "1", "2", "10"], ["c1", "c2", "c3"]]
PALETTES += [
    "nared",
    "Level12",
    ["moves", "3"],
    ["row", "1", "2", "3"],
    "红绿🟥①ß",
    ["import", "x"],
    ["empty", "wall", "x", "0", "rgg", "rbb", "\u2b1b"],
]


@st.composite
def boards(draw, colors):
    names = draw(colors)
    palette = st.sampled_from(names)
    folded = set(map(str.casefold, names))
    rules = [name for name, each in RULE_SETS.items() if folded.isdisjoint(each.special_tiles)]
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 11))
    column = st.lists(palette, min_size=draw(st.sampled_from([0, height])), max_size=height)
    return Board(
        [draw(column) for _ in range(width)],
        height,
        draw(st.sampled_from(rules)),
        name=draw(st.sampled_from(["", "level: 3, 4x4", "set#2"])),
        moves=draw(st.none() | st.integers(0, 9)),
    )


ANY_COLORS = st.lists(st.text(min_size=1, max_size=5), min_size=1, max_size=4)


@settings(max_examples=500)
@given(boards(st.sampled_from(PALETTES) | ANY_COLORS))
def test_every_board_reads_back_from_its_file_its_json_and_its_link(board):
    for text in str(board), write_boards([board], "json"), fragment(board):
        (again,), notices = boards_and_notices(text.encode())
        assert (again, again.name, again.moves, notices) == (board, board.name, board.moves, [])


@pytest.mark.parametrize("top", ["x", "empty", "wall", "\u2b1b", "a"])
def test_a_full_puzzle_that_starts_with_a_run_reads_back(top):
    board = Board([["b" if x % 2 else "c", *[top] * 6] for x in range(5)], 7, "mayan")
    drawn = f"mayan, 5x7\n{board_text(board)}"
    for text in str(board), write_boards([board], "json"), fragment(board), drawn:
        assert boards_and_notices(text) == ([board], [])


@pytest.mark.parametrize(
    ("board", "text"),
    [
        (Board([["a"], ["b", "a"]], 2), "rules: samegame/.a/ab"),
        (Board([["a"], ["A"]], 1), 'rules: samegame/names: {"1": "A", "2": "a"}/21'),
        (Board([["a"], []], 1, "mayan"), "rules: mayan/size: 2x1/a."),
        (Board([["0"]], 1, "mayan"), 'rules: mayan/size: 1x1/names: {"1": "0"}/1'),
        (Board([["3", "2", "1"], ["r"] * 3], 3), "rules: samegame/1r/2r/3r"),
    ],
)
def test_a_board_prints_only_the_keys_that_it_needs(board, text):
    assert str(board) == text.replace("/", "\n")


def test_a_small_generated_puzzle_keeps_its_size():
    (puzzle,) = generate("mayan", size=(4, 4), moves=3, unique=True, seed=5)
    again = parse(str(puzzle.board))
    assert (again.width, again.height, again.columns) == (4, 4, puzzle.board.columns)


DRAWN = [["red", "r", "light blue", "none"], "aA0", ["\U0001f7e5", "10"], [*map(str, range(45))]]
DRAWN += [["\u2764\ufe0f", "\u2764", "\uff41", "a"], ["x", "empty", "-", "#"]]


@given(boards(st.sampled_from(DRAWN)))
def test_a_drawing_reads_back(board):
    heading = f"{board.rules}, {board.width}x{board.height}"
    assert parse(f"{heading}\n{board_text(board)}") == board


@pytest.mark.parametrize("rules", ["samegame(closes=right)", "samegame(smallest=1, closes=none)"])
@pytest.mark.parametrize("columns", [["", "", "1"], ["", "12", "", "2"], ["", ""], ["1"]])
def test_empty_columns_at_the_left_read_back(columns, rules):
    board = Board(columns, 3, rules)
    drawn = f"{rules}, {board.width}x3\n{board_text(board)}"
    assert boards_and_notices(str(board)) == boards_and_notices(drawn) == ([board], [])
    assert boards_and_notices(board_text(board), rules) == ([board], [])
    assert boards_and_notices(write_boards([board], "tatham"), rules) == ([board], [])
    lettered = Board([c.replace("1", "V").replace("2", "I") for c in columns], 3, rules)
    assert boards_and_notices(write_boards([lettered], "hackerrank"), rules) == ([lettered], [])


def test_a_hackerrank_header_counts_only_the_rows_of_its_own_game():
    game = Board([color * 2 for color in "RGBYV"], 2, "clickomania")
    assert parse_all("2 5 5\nRGBYV\nRGBYV\n" * 2) == [game, game]


def test_a_drawing_without_its_heading():
    board = Board([["red", "blue"], ["red"]], 3, "mayan")
    assert boards_and_notices(board_text(board), "mayan") == ([board], [])
    assert "no heading" in str(read(board_text(board)).notices[0])


@pytest.mark.parametrize("colored", [False, True])
def test_a_drawing_brings_its_name_rules_size_and_moves(colored, capsys, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    if colored:
        monkeypatch.setenv("FORCE_COLOR", "1")
    first = Board([["red", "r"], [], ["0"]], 4, "mayan", name="a: b", moves=2, exact=True)
    second = Board([["blue"], ["blue"]], 1, "tatham")
    print_board(first)
    print_board(second)
    text = capsys.readouterr().out
    assert ("\x1b" in text) == colored
    found = read(text)
    assert (found.boards, found.notices) == ([first, second], [])
    assert (found.boards[0].name, found.boards[0].moves, found.boards[0].exact) == ("a: b", 2, True)


def test_the_steps_of_a_solution_are_not_more_boards(cli, tmp_path):
    (path := tmp_path / "b.txt").write_text("abb\naab\n")
    shown = cli("show", path, "-", stdin="0 0\n0 0\n", env=os.environ | {"COLUMNS": "20"}).stdout
    found = read(shown)
    assert found.boards == [Board([["a", "a"], ["a", "b"], ["b", "b"]], 2)]
    assert "starting board" in str(found.notices[0])


def save(position, *states, game="Same Game"):
    """A save file of the board 1 2 2 / 1 3 3 / 2 1 1."""
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", game),
        ("PARAMS", "5x5c3s2"),
        ("CPARAMS", "3x3c3s1"),
        ("DESC", "1,2,2,1,3,3,2,1,1"),
        ("NSTATES", str(len(states) + 1)),
        ("STATEPOS", str(position)),
        *(("MOVE" if state[0] == "M" else "RESTART", state) for state in states),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (save(1), ["211", "132", "132"]),
        (save(2, "M4,5"), ["211", "12", "12"]),
        (save(2, "M4,5", "M7,8"), ["211", "12", "12"]),
        (save(4, "M0,3", "M7,8", "M7,8"), ["2", "2", "2"]),
        (save(5, "M0,3", "M7,8", "M7,8", "M6,7,8"), ["", "", ""]),
        (save(4, "M4,5", "1,2,2,1,3,3,2,1,1", "M0,3"), ["2", "132", "132"]),
    ],
)
def test_a_save_file_gives_the_position_in_play(text, columns):
    found = read(text)
    assert found.boards == [Board(columns, 3, "tatham-s1")]
    assert len(found.notices) == (columns != ["211", "132", "132"])
    assert parse(text, rules="samegame", format="tatham") == Board(columns, 3)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_codingame_test(indent):
    test = {"title": {"2": "One", "1": "Un"}, "testIn": "0 -1\n1 0", "isTest": "true"}
    assert parse(json.dumps(test, indent=indent)) == Board([["1", "0"], ["0"]], 2)


def test_noip_with_its_line_breaks_anywhere():
    expected = Board([[], ["1", "1"], [], ["1"], []], 7, "mayan")
    assert parse("1\n0 1 1 0\n0\n1 0\n0") == parse("1\n0 1 1 0 0 1 0 0") == expected


SEVEN = "1\n0\n0\n0\n1 0\n1 0\n0\n1 0\n"


def test_noip_has_as_many_columns_as_its_rules():
    five = "2\n1 0\n0\n0\n0\n2 0\n"
    wide, narrow = ["", "", "", "1", "1", "", "1"], ["1", "", "", "", "2", "", ""]
    assert parse_all(SEVEN + five + SEVEN, rules="move-the-box") == [
        Board(columns, 9, "move-the-box") for columns in (wide, narrow, wide)
    ]
    (only,) = read(SEVEN).boards  # and not its first five columns
    assert "has 7 columns" in only.error.cause


def test_numbers_that_are_rows_as_well_as_noip_columns():
    text = "1\n0 0 1 0\n1 0 1 0"
    with pytest.raises(InputError, match="may be rows or NOIP's columns"):
        parse(text, rules="mayan")
    assert parse(text, rules="mayan", format="noip") == Board(["", "", "1", "1", "1"], 7, "mayan")
    assert parse(f"moves: {text}", rules="mayan") == Board(["1", "", "11", "", ""], 7, "mayan")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("5x5c3s2", r"without its tiles.*\(read as Tatham's Same Game\)"),
        (save(1, game="Mines"), "'Mines', not Same Game"),
        (save(2, "M0,1"), "line 9: this move is no group"),
        (save(3, "M0,3"), "line 8: this counts more moves"),
        (save(1).partition("DESC")[0], "lacks its DESC"),
        ("1\n1 0\n1 0", r"\(read as NOIP input\)"),
        ("2 4 2\nRG\nRG", r"\(read as HackerRank input\)"),
        ("samegame, 2x2\n1 | a  b\n  +------", r"is missing.*\(read as a drawing"),
        ('{"testIn": 5}', r"\(read as a CodinGame test\)"),
        ('{\n "board": [\n [1, 2]\n ]\n}', 'JSON objects without "rows"'),
        ('[[{"color": "r"}, {"color": "g"}]]', 'JSON objects without "rows"'),
        ('{"0": "r", "1": "g"}\n{"0": "r", "1": "r"}', 'JSON objects without "rows"'),
        ("rows = [[{color: 1}, {color: 2}]]", "holds objects"),
        ('rows = [{"a": 1, "b": 2}]', "holds objects"),
        ('{"name": "b", "moves": [[0, 0]]}', "seems to be a solution"),
        ("<!DOCTYPE html>\n<p>ab</p>", "seems to be HTML"),
        (b"%PDF-1.7\n", "seems to be a PDF"),
        (b"PK\3\4\0\0", "seems to be a spreadsheet"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_an_error_says_what_the_file_was_taken_for(content, cause):
    with pytest.raises(InputError, match=cause):
        parse_all(content)


def test_a_binary_format_needs_only_an_entry_in_the_registry(monkeypatch, tmp_path):
    def read_it(document, rules):
        yield Board([[str(len(document.data))]], 1)

    module = SimpleNamespace(recognizes=lambda document: document.data[:2] == b"\0\1", read=read_it)
    monkeypatch.setitem(sys.modules, "tilefall.formats.test", module)
    entry = registry.Format("test", "a test", writes=False, max_bytes=20 << 20)
    monkeypatch.setattr(reader, "FORMATS", {"test": entry} | registry.FORMATS)
    (path := tmp_path / "big").write_bytes(b"\0\1" * (9 << 20))
    assert load(path).colors == (str(18 << 20),)


def test_notices_are_values_and_only_parse_logs_them(caplog):
    (notice,) = read("My puzzle\nab\nab").notices
    assert (notice.line, caplog.text) == (1, "")
    parse("My puzzle\nab\nab", source="f.txt")
    assert caplog.messages == [f"f.txt, {notice}"]

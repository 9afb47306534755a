"""Every format: how files are saved, keys, errors, limits and round trips."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.texts import ARBITRARY, SAVED
from tilefall import Board, InputError, load, load_all, parse, parse_all
from tilefall.core.registry import RULE_SETS
from tilefall.formats import limits
from tilefall.formats.boards import read_boards, write_boards
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard
from tilefall.formats.registry import READERS
from tilefall.formats.sources import stream_lines

PLAIN = "1 . .\n2 1 .\n2 3 3\n"
EXPECTED = Board((("2", "2", "1"), ("3", "1"), ("3",)), 3)


def shape(board):
    """The board with its colors numbered in order of appearance."""
    numbers = {}
    return [[numbers.setdefault(tile, len(numbers)) for tile in col] for col in board.columns]


SAMPLES = [
    PLAIN,
    "1..\n21.\n233\n",
    "red . .\nblue red .\nblue green green\n",
    "3x2c3s2:1,0,0,2,2,3\n",
    "2 3 3\nV--\nBBI\n",
    "2\n1 1 0\n0\n1 0\n10 0\n0\n",
]


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("text", SAMPLES)
def test_a_file_as_people_save_it_reads_like_the_clean_one(text, save):
    assert parse(SAVED[save](text)) == parse(text)


@pytest.mark.parametrize(
    "given_as",
    [
        PLAIN,
        "1--\n21-\n233",
        "1 -1 -1\n2 1 -1\n2 3 3",
        "1,,\n2,1,\n2,3,3",
        ",,,,,\n,1,,,,\n,2,1,,,\n,2,3,3,,",
        "\t1\t\t\n\t2\t1\t\n\t2\t3\t3",
        "1.0,,\n2.0,1.0,\n2.0,3.0,3.0",
        "Level,,\n1,,\n2,1,\n2,3,3",
        "Level 2\n1..\n21.\n233",
        "1\ufe0f\u20e3..\n21.\n233",
        "[[1, None, None], [2, 1, None], [2, 3, 3]]",
        'board = [\n  ["1", "", ""],  # top\n\n  ["2", "1", "."],\n  ["2", "3", "3"],\n]',
        "[1, -1, -1]\n[2, 1, -1]\n[2, 3, 3]",
        "['1..', '21.', '233']",
        "((1, -1, -1), (2, 1, -1), (2, 3, 3))",
        json.dumps([[1, -1, -1], [2, 1, -1], [2, 3, 3]], indent=2),
        repr(np.array([[1, -1, -1], [2, 1, -1], [2, 3, 3]], np.int8)),
        str(np.array([[1, -1, -1], [2, 1, -1], [2, 3, 3]], float)),
        [[1, None, None], [2, 1, "."], [2, 3, 3]],
        ["1..", "21.", "233"],
        np.array([[1, np.nan, np.nan], [2, 1, -1], [2, 3, 3]]),
        list(np.array([[1, -1, -1], [2, 1, -1], [2, 3, 3]])),
    ],
    ids=ascii,
)
def test_ways_to_write_one_board(given_as):
    assert parse(given_as) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "a..\nBA.\nbcC",
        "Red,,\nblue,RED,\nBlue,light-green,light-green",
        "\u2764..\n\U0001f7e6\u2764\ufe0f.\n\U0001f7e6\U0001f44d\U0001f3fd\U0001f44d\U0001f3fd",
        "\U0001f1eb\U0001f1f7..\n\u7ea2\U0001f1eb\U0001f1f7.\n\u7ea2e\u0301\xe9",
        "gr\xfcn,,\nrot,GR\xdcN,\nrot,blau,blau".encode("utf-16"),
        json.dumps(
            [["\U0001f7e5", "", ""], ["\u2764\ufe0f", "\U0001f7e5", ""], ["\u2764", "a", "A"]]
        ),
    ],
    ids=ascii,
)
def test_spellings_of_a_color_are_one_color(text):
    board = parse(text)
    assert shape(board) == shape(EXPECTED)
    assert parse(str(board)) == board


def test_the_first_spelling_is_kept():
    assert parse("Red BLUE\nRED blue").colors == ("BLUE", "Red")


def test_zero_and_size_depend_on_the_rules():
    assert parse("rules: samegame\n01\n11").columns == (("1", "0"), ("1", "1"))
    assert parse("01\n11", rules="mayan") == Board([["1"], ["1", "1"], [], [], []], 7, "mayan")
    large = parse("rules: mayan\n" + "abababab\n" * 10)
    assert (large.width, large.height) == (8, 10)
    assert parse(",,a,b,,,,,", rules="mayan") == parse("..ab", rules="mayan")
    assert parse(",,,,,,a,b", rules="mayan") == parse("...ab", rules="mayan")
    assert parse("\t\ta\n\t\tb", rules="mayan") == parse("..a\n..b", rules="mayan")
    assert parse("..ab.").width == 5


def test_keys_and_flags():
    text = '"Name: a, b: c",,\nRULES:,Move the Box,\nmoves: 3\nexact: Yes\n\n,a,b\nname: next\nab'
    first, second = parse_all(text)
    assert (first.name, first.rules, first.moves, first.exact) == (
        "a, b: c",
        "move-the-box",
        3,
        True,
    )
    assert (second.name, second.rules, second.moves) == ("next", "samegame", None)
    assert {board.rules for board in parse_all(text, rules="tatham")} == {"tatham"}


def test_each_format_brings_its_rules():
    assert parse("2s1:1,0,2,3") == Board((("2", "1"), ("3",)), 2, "tatham-s1")
    assert parse("2x2c3s2r:1,0,\n2,3").rules == "tatham"
    assert parse("2 2 3\nV-\nBI") == Board((("B", "V"), ("I",)), 2, "clickomania")
    puzzle = parse("2\n1 10 0\n0\n1 0\n0\n0")
    assert puzzle == Board([["1", "10"], [], ["1"], [], []], 7, "mayan")
    assert (puzzle.moves, puzzle.exact) == (2, True)
    assert parse("2 1 10 0 0 1 0 0 0", format="noip") == puzzle
    assert parse("2 1 1\n1 1 0\n1 2 0").rules == "samegame"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("ab\nabc\nabc", 1, "2 cells but line 2 has 3"),
        ("RGB\nRRRR\nGGRR", 1, "3 cells"),
        ("1 2\n1 2 3\n1 2", 2, "3 cells but line 1 has 2"),
        ("ab\nab\nstray words\nab", 3, "more rows or a new board"),
        ("# c\nab\n.b", 2, r"\(0, 1\) floats.*upside down"),
        ("a?\nab", 1, "not a color"),
        ("a 1.5\na b", 1, "not a color"),
        ("rule: mayan\nab", 1, "unknown key"),
        ("name: x\nrules: chess\nab", 2, "unknown rules"),
        ("moves: many\nab", 1, "moves"),
        ("name: x", 1, "no rows"),
        ("[[1, 2],\n [1, 2]", 1, "never closed"),
        ("[[1, 2],\n [1]]", 2, "1 cell"),
        ("5x5c3s2#123456", 1, "copy the game ID"),
        ("2x2:1,2,3", 1, "4 numbers"),
        ("2x2:1,2,3,4", 1, "from 1 to 3"),
        ("3 2 3\nRG\nRG", 1, "3 rows"),
        ("2 4 2\nRG\nRG", 2, "announces 4"),
        ("1\n1 0\n1 2 1 2 1 2 1 2 0\n0\n0\n0", 3, "more than 7"),
        ("1\n1 0\n1 0", 3, "ends"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_all(text, source="f.txt")
    assert (caught.value.source, caught.value.line) == ("f.txt", line)


@pytest.mark.parametrize(
    ("text", "heights", "said"),
    [
        ("ab\n\nba\n\n" * 3, [6], "double-spaced"),
        ("rules: tatham\n\n" + "ab\n\nba\n\n" * 3, [6], "double-spaced"),
        ("ab\n\nbab", [1, 1], ""),
        ("ab\nba\n\n.b\nab", [2, 2], ""),
        ("\n".join([("ab" * 7 + "a\n") * 15] * 2), [15, 15], ""),
        ("My puzzle\nname: x\nab", [1], "as a title"),
        ("ab\nba\n\nab\nba\n\nab\nba", [2, 2, 2], ""),
        ("rules: mayan\nMy title\n\naa.a", [7], "as a title"),
        ("My red board\nred blue", [1], "as a title"),
        ("Bad cab\nabcd", [1], "as a title"),
        ("Level\n12312", [1], "as a title"),
        ("cat dog\nfox owl\ncat owl", [3], ""),
        ("red\nblue", [2], ""),
        ("name: x\nab\n\nname: y\nab", [1, 1], ""),
    ],
)
def test_what_is_skipped_is_spoken(text, heights, said, caplog):
    assert [board.height for board in parse_all(text)] == heights
    assert said in caplog.text if said else not caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "ab\nab\n\na?\nab\n\nba\nab",
        "1x1:1\n2x2:1\n1x1:2",
        "1 1 1\nR\n2 1 1\nR\n1 1 1\nG",
        "1\n1 0\n0\n0\n0\n0\n1\n1 2 1 2 1 2 1 2 0\n0\n0\n0\n0\n1\n1 0\n0\n0\n0\n0\n",
    ],
)
def test_a_bad_board_spares_the_others(text, tmp_path):
    (path := tmp_path / "set.txt").write_text(text)
    read = [(board.name, isinstance(board, BadBoard)) for board in read_boards(path)]
    assert read == [("set#1", False), ("set#2", True), ("set#3", False)]


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis", "cp1252", "utf-8"])
def test_text_that_is_not_utf_8_is_refused(encoding, tmp_path):
    text = {"cp1252": "gr\xfcn,rot", "shift_jis": "赤緑緑\n赤赤緑"}.get(encoding, "红绿绿\n红红绿")
    content = b"# a comment\n" + text.encode(encoding)
    (path := tmp_path / "saved").write_bytes(content[:-1] if encoding == "utf-8" else content)
    for reader in load, lambda path: list(stream_lines(path)):
        with pytest.raises(InputError, match="save it as UTF-8") as caught:
            reader(path)
        assert caught.value.line == 2 + (encoding == "utf-8")


def test_a_name_cannot_drive_the_terminal(cli):
    for options in [], ["--to", "json"]:
        done = cli("read", "-", *options, stdin="name: a\x1b[2J\x9b\x07b\naab")
        assert done.returncode == 0 and done.stdout.replace("\n", "").isprintable()


def test_files(tmp_path):
    (path := tmp_path / "one.txt").write_text(PLAIN)
    assert load(path).name == "one"
    for content, cause in (b"", "no board"), (b"PK\3\4\0\0", "not a text"), (b"a\n\nab", "found 2"):
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            load(path)
    with pytest.raises(InputError, match="cannot read"):
        load(tmp_path)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "a" * (limits.MAX_BYTES + 1),
        lambda: "\n" * (limits.MAX_LINES + 1),
        lambda: "a" * (limits.MAX_SIDE + 1),
        lambda: "a," * (limits.MAX_SIDE + 1),
        lambda: "a" + "," * (3 * limits.MAX_SIDE) + "a,a",
        lambda: "a\n" * (limits.MAX_SIDE + 1),
        lambda: [[1] * (limits.MAX_SIDE + 1)],
        lambda: [list(range(limits.MAX_COLORS + 1))],
        lambda: "size: 1000x1000\na\n" * 21,
        lambda: '{"width": 1000, "height": 1000, "rows": [[1]]}' * 21,
        lambda: "99999x99999:1",
        lambda: "99999 99999 2\nRG",
    ],
)
def test_limits(make):
    with pytest.raises(InputError, match="limit"):
        parse(make())


def test_the_limits_themselves_are_allowed():
    assert parse("a" * limits.MAX_SIDE).width == parse("a\n" * limits.MAX_SIDE).height
    assert len(parse_all("size: 1000x1000\na\n" * 20)) * 1000**2 == limits.MAX_FILE_CELLS
    assert len(parse([list(range(limits.MAX_COLORS))]).colors) == limits.MAX_COLORS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_streaming_gives_the_same_lines_across_chunks(encoding, tmp_path):
    content = ("\uff11 2\r\n#c\r\n3\r" * 30_000).encode(encoding)
    (path := tmp_path / "long").write_bytes(content)
    streamed = [line for line in stream_lines(path) if line.text]
    assert streamed == list(Document(content).filled())
    assert streamed[-1] == (90_000, "3")


@st.composite
def boards(draw):
    rules = draw(st.sampled_from(list(RULE_SETS)))
    colors = st.sampled_from(draw(st.sampled_from(["red", "123", ["red", "10", "\U0001f7e5"]])))
    least = RULE_SETS[rules].size if RULE_SETS[rules].walled else (1, 1)
    width, height = (draw(st.integers(side, side + 3)) for side in least)
    columns = [draw(st.lists(colors, max_size=height)) for _ in range(width)]
    name = draw(st.sampled_from(["", "1-04", "<b> #2: [x]", '"so" 2x2:1']) | st.text())
    moves = draw(st.none() | st.integers(0, 99))
    return Board(columns, height, rules, name=name, moves=moves, exact=draw(st.booleans()))


def described(board):
    return board, board.name, board.moves, board.exact


@settings(max_examples=200)
@given(st.lists(boards(), min_size=1, max_size=3))
def test_board_files_round_trip(some):
    assert list(map(described, parse_all(write_boards(some)))) == list(map(described, some))


@given(boards().filter(lambda b: not RULE_SETS[b.rules].walled))
def test_other_formats_round_trip_up_to_color_names(board):
    for format in "tatham", "hackerrank":
        again = parse(write_boards([board], format))
        assert (shape(again), again.height) == (shape(board), board.height)


def test_writers():
    board = parse("ab\nba", rules="tatham-s1")
    assert write_boards([board], "tatham") == "2x2c3s1:1,2,2,1\n"
    assert re.fullmatch(
        r"2 2\n1 0\n0 1\n([1-3] [1-3]\n)+0 0\n0 0\n", write_boards([board], "uva339")
    )
    puzzle = parse("rules: mayan\nmoves: 2\nb..\na.a")
    assert write_boards([puzzle], "noip") == "2\n1 2 0\n0\n1 0\n0\n0\n"
    for unfit, format in (board, "noip"), (board, "uva758"), (puzzle, "tatham"), (board, "pdf"):
        with pytest.raises(InputError):
            write_boards([unfit], format)


@settings(max_examples=1000)
@given(ARBITRARY, st.sampled_from([None, None, None, *READERS]))
def test_any_text_gives_boards_that_round_trip_or_our_error(text, format):
    try:
        found = parse_all(text, format=format)
    except InputError as error:
        assert error.cause
        return
    assert found
    for board in found:
        assert described(parse(str(board))) == described(board)


def test_public_data(data):
    levels = load_all(data / "move-the-box" / "levels.txt")
    assert (len(levels), {(b.width, b.height) for b in levels}) == (192, {(7, 9)})
    ids = data / "tatham" / "ids.txt"
    assert write_boards(load_all(ids), "tatham") == ids.read_text()
    assert load(data / "samegame-standard" / "01.txt").tiles_left == 225

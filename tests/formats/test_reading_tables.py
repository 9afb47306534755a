"""Rows with labels, frames, comments and code around them read as the board that was meant."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.texts import boards_and_notices
from tilefall import Board, InputError, parse
from tilefall.formats.boards import read


def board(rows, rules="samegame", size=None):
    """A board from rows such as "r../rbb", made without the reader."""
    rows = rows.split("/")
    width, height = size or (len(rows[0]), len(rows))
    columns = [[tile for tile in column[::-1] if tile != "."] for column in zip(*rows, strict=True)]
    return Board(columns + [[]] * (width - len(columns)), height, rules)


def reading(text, rules=None):
    """The one board of `text`, whose line breaks are "~", and all its notices in one string."""
    found = read(text.replace("~", "\n"), rules)
    (only,) = found.all()
    return only, " | ".join(map(str, found.notices))


LETTERS, DIGITS = "rgg/rbb/brr", "122/133/311"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (",A,B,C~1,r,g,g~2,r,b,b~3,b,r,r", LETTERS),
        ("\tA\tB\tC~1\tr\t\t~2\tr\tb\tb", "r../rbb"),
        (",0,1,2~0,1,2,2~1,1,3,3~2,3,1,1", DIGITS),
        (",0,1,2~0,,,~1,1.0,,~2,3.0,1.0,1.0", ".../1../311"),
        ("Unnamed: 0,0,1,2~0,1,2,2~1,1,3,3~2,3,1,1", DIGITS),
        ("   0  1  2~0  1  2  2~1  1  3  3~2  3  1  1", DIGITS),
        ("|    | 0   | 1   |~|---:|:----|:----|~|  0 | r   | g   |~|  1 | r   | b   |", "rg/rb"),
        ('"","V1","V2","V3"~"1",1,2,2~"2",1,3,3~"3",3,1,1', DIGITS),
        ('"V1" "V2" "V3"~"1" 1 2 2~"2" 1 3 3~"3" 3 1 1', DIGITS),
        ('     [,1] [,2] [,3]~[1,] "r"  NA   NA ~[2,] "r"  "b"  "b" ', "r../rbb"),
        ("Column 1,Column 2~r,g~r,b", "rg/rb"),
        ("0,1,2~r,g,g~r,b,b~b,r,r", LETTERS),
        ("0,1,2~1,,~2,3,3", "1../233"),
        ("0 1 2~rgg~rbb~brr", LETTERS),
        ("ABC~rgg~rbb~brr", LETTERS),
        ("r g g~r b b~b r r~-----~1 2 3", LETTERS),
        (",A,B,C~1.0,r,g,g~2.0,r,b,b~3.0,b,r,r", LETTERS),
        ("1 rgg~2 rbb~3 brr", LETTERS),
        ("1rgg~2rbb~3brr", LETTERS),
        ("0 122~1 133~2 311", DIGITS),
        ("1: 1 2 2~2: 1 3 3~3: 3 1 1", DIGITS),
        ("Row 1: rgg~Row 2: rbb~Row 3: brr", LETTERS),
        ("A 1 2 2~B 1 3 3~C 3 1 1", DIGITS),
        ("rgg 2~rbb 1~brr 0", LETTERS),
        ("2|rgg|~1|rbb|~0|brr|~ +---+~  012", LETTERS),
        ("  a b c~3 r g g 3~2 r b b 2~1 b r r 1~  a b c", LETTERS),
        ("My puzzle~y\\x 0 1 2~2 r g g~1 r b b~0 b r r", LETTERS),
        (",,A,B,C~,1,r,g,g~,2,r,b,b~,3,b,r,r", LETTERS),
        ("0: 1 2 2~1: 1 3 3~2: 1 2 3", "122/133/123"),
        (",0,1,2~0,1,2,2~1,1,3,3~2,0,1,2", "122/133/012"),
        ("row,left,mid,right~1,r,g,g~2,r,b,b~3,b,r,r", LETTERS),
        ("1) rgg~2) rbb~3) brr", LETTERS),
        ("0 .bcd~1 .cbe~2 cdab~3 abed", ".bcd/.cbe/cdab/abed"),
        ("0,1,2,3,4,5,6,7,8,9~" + "1,2,1,2,1,1,2,1,2,2", "1212112122"),
    ],
)
def test_labels_are_skipped_with_a_notice(text, rows):
    found, said = reading(text)
    assert found == board(rows)
    assert "as labels" in said


@given(
    st.lists(st.lists(st.sampled_from("rgy"), min_size=4, max_size=4), min_size=3, max_size=12),
    st.sampled_from([" ", ",", ";", "\t", " | "]),
    st.sampled_from(["0123", "1234", "ABCD", "abcd", "4321", ["V1", "V2", "V3", "V4"]]),
    st.sampled_from(["above", "below", "none"]),
    st.sampled_from([(0, 1), (1, 1), (0, -1), (1, -1)]),
)
def test_any_mix_of_labels(rows, gap, axis, place, count):
    first, step = count
    numbers = range(first, first + len(rows))[::step]
    lines = [gap.join([str(number), *row]) for number, row in zip(numbers, rows, strict=True)]
    head = [gap.join([" ", *axis])]
    lines = head * (place == "above") + lines + head * (place == "below")
    assert reading("~".join(lines))[0] == board("/".join(map("".join, rows)))


@pytest.mark.parametrize(
    ("text", "rules", "rows", "cause"),
    [
        ("0 1 2~1 1 2~0 2 2", "samegame", "012/112/022", "0 to 2 may be labels"),
        ("012~122~133", "samegame", "012/122/133", "0 to 2 may be labels"),
        ("1,2,2~2,1,1~3,3,1", "samegame", "122/211/331", "1 to 3 may be labels"),
        ("a b c~b b a~a c c", "samegame", "abc/bba/acc", "a to c may be labels"),
        (",C,A,D~1,r,g,g~3,r,y,y", "samegame", ".CAD/1rgg/3ryy", "may be a title or labels"),
        ("1 r g~2 r b~4 b r", "samegame", "1rg/2rb/4br", "left column may be a title or labels"),
        ("1 2~a b", "samegame", "12/ab", "1 to 2 may be labels"),
        ("123~abc", "samegame", "123/abc", "1 to 3 may be labels"),
        (",0,1~0,1,2~1,2,2", "samegame", ".01/012/122", "0 to 1 may be labels"),
        ("3x3~33x~x3x~33x", "samegame", "3x3/33x/x3x/33x", "may be the size"),
        ("3x5~abb~aab", "samegame", "3x5/abb/aab", "may be the size"),
        ("2 3 2~1 1 2~1 2 2", "samegame", "232/112/122", "header"),
        ("easy~rggb~rbbg", "samegame", "easy/rggb/rbbg", "may be a title"),
        ("red~red", "samegame", "red/red", "one column of words"),
        ("abcde", "samegame", "abcde", "no two cells are alike"),
        ("0 0 0 0~2 0 0 3~1 2 0 3~1 1 4 4", "former", "0000/2003/1203/1144", "'0' may be an empty"),
        ("01~11", "samegame", "01/11", "'0' may be an empty"),
        ("[[0, 1],~[1, 1]]", "tatham", "01/11", "'0' may be an empty"),
        ("[1, 2, 1, 1]", "samegame", "1211", "may hold several rows"),
        ("{1, 2, 1,~1}", "samegame", "1211", "may hold several rows"),
        ("  BBA~  BAA", "move-the-box", "BBA/BAA", "spaces may be empty"),
        ("  BBA~  BAA", "former", "BBA/BAA", "spaces may be empty"),
        ("a a   a", "mayan", "aaa", "spaces may be empty"),
        ("   B~  BBA~ ABAA", "mayan", "..B./.BBA/ABAA", "spaces may be empty"),
    ],
)
def test_two_readings_are_refused_and_the_line_offered_settles_it(text, rules, rows, cause):
    with pytest.raises(InputError, match=cause) as caught:
        reading(text, rules)
    (line,) = re.findall("put the line '(.*?)'", caught.value.cause)
    size = {"mayan": (5, 7), "move-the-box": (7, 9)}.get(rules)
    assert reading(f"{line}~{text}")[0] == board(rows, rules, size)


@pytest.mark.parametrize(
    "text", ["ab~~ba~~ab", "ab~ba~~ab", "ab~ba~~ab~ba", "aab~abb~~cbb", "rules: tatham~ab~~ab"]
)
def test_neither_part_is_a_board_if_a_blank_line_may_be_a_slip(text):
    (only,) = read(text.replace("~", "\n")).boards
    assert "delete the blank line" in only.error.cause
    assert len(read(text.replace("~~", "~name: next~").replace("~", "\n")).all()) > 1


def test_a_board_below_another_s_keys_is_not_given_other_rules():
    text = "rules: mayan\naa.a\n\nb.bb.\n\nc.c.cc"
    first, *rest = read(text).boards
    assert first.rules == "mayan"
    assert [(bad.error.line, "repeat the keys" in bad.error.cause) for bad in rest] == [
        (4, True),
        (6, True),
    ]
    assert {each.rules for each in read(text, "move-the-box").all()} == {"move-the-box"}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1,2,~2,3,3~1,1,1", "12./233/111"),
        ("123~213~321", "123/213/321"),
        ("5", "5"),
        ("[[5]]", "5"),
        ("10~01", "10/01"),
        ("0.~11", "0./11"),
        ("|  |~|21|~|21|", "../21/21"),
        ("rules: samegame~1rgg~2rbb~3brr", "1rgg/2rbb/3brr"),
        ("rules: samegame~3x3~rgg~rbb~brr", "3x3/rgg/rbb/brr"),
        ("size: 4x4~1122122133113322", "1122/1221/3311/3322"),
        ("size: 3x2~int a[] = {1, 1, 2, 1, 2, 2};", "112/122"),
        ("size: 2x2~['r', 'g', 'r', 'r']", "rg/rr"),
        ("int level[] = {~1,1,2,2,~1,2,1,2,~2,1,2,2~};", "1122/1212/2122"),
        ("char b[] = {'r', 'g',~'r', 'r'};", "rg/rr"),
        ("[1 2; 1 3]", "12/13"),
    ],
)
def test_one_reading_needs_no_word(text, rows):
    assert reading(text) == (board(rows), "")


def test_a_flat_array_of_a_mayan_level():
    text = "int level[] = {~0,1,0,0,~1,2,1,0,~2,1,2,0~};"
    assert reading(text, "mayan") == (board(".1../121./212.", "mayan", (5, 7)), "")


def test_a_lone_digit_is_a_board_where_no_moves_are_counted():
    assert read("ab\nba\n\n5").boards == [board("ab/ba"), board("5")]


def test_a_row_of_words_with_separators_is_a_board():
    assert reading("cat;cat") == (Board([["cat"], ["cat"]], 1), "")
    assert reading("cat,dog,dog") == (Board([["cat"], ["dog"], ["dog"]], 1), "")


@pytest.mark.parametrize(
    ("given_as", "rows"),
    [
        ([[1, 3, 2], ["a", "b", "c"]], "132/abc"),
        (np.array([[1], [0], [0], [0], [0], [0]]), "1/0/0/0/0/0"),
        ([[0, 1, 2], list("rgg"), list("rbb")], "012/rgg/rbb"),
        ([[0, 0], [1, 0]], "00/10"),
        ([1, 2, 1, 1], "1211"),
        (["3x2", "aab", "abb"], "3x2/aab/abb"),
        (["Quick", "aabbd"], "Quick/aabbd"),
    ],
)
def test_a_list_is_only_ever_tiles(given_as, rows):
    assert boards_and_notices(given_as) == ([board(rows)], [])


def test_blank_columns_at_the_left_stay_where_columns_do_not_close_to_the_left():
    for rules in "samegame(closes=right)", "samegame(smallest=1, closes=none)":
        assert reading(",,a~,b,a", rules) == (board("..a/.ba", rules), "")
    assert reading(",,a~,b,a") == (board(".a/ba"), "")


def test_a_size_that_matches_ends_all_guessing():
    assert reading("size: 3x3~1 r g~2 r b~3 b r") == (board("1rg/2rb/3br"), "")


@pytest.mark.parametrize(
    "text",
    [
        "| r | g | g |~|---|:-:|---|~| r | b | b |~| b | r | r |",
        "| r | g | g |~| - | - | - |~| r | b | b |~| b | r | r |",
        "|   |   |   |~|---|---|---|~| r | g | g |~| r | b | b |~| b | r | r |",
        "r | g | g~r | b | b~b | r | r",
        "+---+~|rgg|~|rbb|~|brr|~+---+",
        "+-+-+-+~|r|g|g|~+-+-+-+~|r|b|b|~+-+-+-+~|b|r|r|~+-+-+-+",
        "\u250c\u2500\u2510~\u2502 r g g \u2502~\u2502 r b b \u2502~\u2502 b r r \u2502",
        "rgg # top~rbb~brr  # the floor",
        "r,g,g # 1~r,b,b # 2~b,r,r # 3",
        "# my first board~r g g~r b b~b r r",
        "char b[3][3] = {~ {'r','g','g'}, // top~ {'r','b','b'}, /* x */~ {'b','r','r'}~};",
        'String[] rows = new String[] {"rgg", "rbb", "brr"};',
        'const rows: string[] = [~"rgg",~"rbb",~"brr",~];',
        'vector<string> rows = {"rgg", "rbb", "brr"};',
        repr([list(row) for row in np.array([list(row) for row in LETTERS.split("/")])]),
    ],
    ids=ascii,
)
def test_frames_comments_and_arrays_need_no_guess(text):
    assert reading(text) == (board(LETTERS), "")


@pytest.mark.parametrize(
    ("text", "rows", "said"),
    [
        ("from grid import Grid~[[1, 2], [1, 3]]", "12/13", "'from grid import Grid' as code"),
        ("import numpy~~b = numpy.array([[1, 2],~[1, 3]])~print(b)", "12/13", "'print(b)' as code"),
        ("int b[2][2] =~{~{1, 2},~{1, 3}~};", "12/13", "as code"),
        ("3x3~rgg~rbb~brr", LETTERS, "'3x3' as the size"),
        ("3 x 3~~rgg~rbb~brr", LETTERS, "as the size"),
        ("3x2~~xab~xxb", "xab/xxb", "as the size"),
        ("2x3~~rgg~rbb", "rgg/rbb", "as the size"),
        ("size: 4x2~rgg", "..../rgg.", "adding empty columns"),
        ("size: large~rgg", "rgg", "as a title"),
        ("#top~rgbb~rrbb", "rgbb/rrbb", "'#top' as a comment"),
        ("#r,g~r,b", "rb", "as a comment"),
        ("left,middle,right~r,g,g", "rgg", "as a title"),
        ("=====~r g g~r b b~=====", "rgg/rbb", "as a border"),
        ("name: x~Title~=====~rgbrg", "rgbrg", "'Title' as a title"),
        ("Board #2~~rggbb~rbbgg", "rggbb/rbbgg", "'Board #2' as a title"),
        ("Title~-----~rgg~rbb", "rgg/rbb", "'Title' as a title"),
        ("| left | mid |~|---|---|~| r | g |~| r | b |", "rg/rb", "as a title"),
        (" a ~aaa", ".a./aaa", "spaces as empty cells"),
    ],
)
def test_a_guess_gets_a_notice(text, rows, said):
    found, notices = reading(text)
    assert found == board(rows)
    assert said in notices


@pytest.mark.parametrize("empty", ["NA", "<NA>", "N/A", "NaN"])
def test_missing_values_are_empty(empty):
    assert reading(f"{empty},g~r,g") == (board(".g/rg"), "")


def test_a_shade_is_one_color():
    assert parse("light blue,red\nLight Blue,blue").colors == ("blue", "light blue", "red")


@pytest.mark.parametrize(
    ("text", "rows", "moves", "said"),
    [
        ("  B~ BBA~ABAA", "..B./.BBA/ABAA", None, "spaces as empty cells"),
        ("    B~  B B A~A B A A", "..B./.BBA/ABAA", None, "spaces as empty cells"),
        ("1~0 0 0 0 0 0 0~0 2 2 0 2 0 0", ".22.2", 1, "'moves: 1'"),
        ("0 0 0 0 0 0 0~0 2 2 0 2 0 0~1", ".22.2", 1, "'moves: 1'"),
        ("2~~0 2 2 0 2 0 0", ".22.2", 2, "'moves: 2'"),
        (".22.2~~3", ".22.2", 3, "'moves: 3'"),
    ],
)
def test_move_the_box_as_people_type_it(text, rows, moves, said):
    found, notices = reading(text, "move-the-box")
    assert (found, found.moves, found.exact) == (board(rows, "move-the-box", (7, 9)), moves, False)
    assert said in notices


@pytest.mark.parametrize(
    "keys", ["rules = mayan~moves = 1", 'rules = "mayan"~moves: 1 # par', "rules,mayan~moves,1"]
)
def test_other_ways_to_write_keys(keys):
    found, notices = reading(f"{keys}~aa.a")
    assert (found, found.moves, notices) == (board("aa.a", "mayan", (5, 7)), 1, "")


def test_a_size_turns_padding_off():
    assert reading("rules: mayan~size: 4x2~aa.a") == (board("aa.a", "mayan", (4, 2)), "")


def test_keys_that_restate_the_usual_rules_are_no_variant():
    assert reading("match: 3~gravity: down~aa.a", "mayan")[0] == board("aa.a", "mayan", (5, 7))


def test_changes_to_the_rules_are_passed_on_as_written():
    changes = "(points=max(0, n - 2) * (n - 1),  ending=1000 if r == 0 else 0)"
    assert parse(f"rules: Tatham S1{changes}\naa").rules == f"tatham-s1{changes}"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("rab~#ab~rab", 2, "a wall"),
        ("#..~rab", 1, "a wall"),
        ("r#b~rab", 1, "a wall"),
        ("a # b~b # a", 1, "a wall"),
        ("#..a#~#aba#", 1, "never a wall"),
        ("#N/A,g,g~r,g,g", 1, "'#N/A' is not a color"),
        ("#DIV/0!,g,g~r,b,b", 1, "'#DIV/0!' is not a color"),
        ("r #REF! g~r g g", 1, "'#REF!' is not a color"),
        *((f"{key}: 4~aa.a", 1, f"'{key}'.*variant") for key in ("match", "walls", "fixed")),
        ("blocks = 2~aa.a", 1, "'blocks'.*variant"),
        ("aa.a~gravity: up", 2, "'gravity'.*variant"),
        ("aa.a~walls:~..x.", 2, "'walls'.*variant"),
        ("match: 4~1~1 0~0~0~0~0", 1, "'match'.*variant"),
        ("aa.a~moves: 1", 2, "above the rows"),
        ("171~RG  B~RGG B~GGRRB", 1, "lone number is no row; delete it"),
        ("this is not a board", 1, "no two cells are alike"),
        ("1~0 0 0 0~0 2 2 0", 1, "lone number.*'moves: 1'"),
        ("2 3 4~1 1 2 2~1 2 1 1~2 2 1 2", 1, "'moves rows columns'.*'moves: 2'"),
        ("2 3 4~aabb~abab~bbaa", 1, "'moves rows columns'"),
        ("2 3~aab~abb", 1, "'rows columns'"),
        ("size: 2x3~rgg~rbb", 2, r"make 3x2.*size of 2x3 \(width first\)"),
        ("size: 3x2~rg~rb~br", 2, "make 2x3"),
        ("hello world", 1, "no two cells are alike"),
        ("size: 2x2~rgg", 2, "more than the size"),
        ("names: red, blue~12", 1, "names gives"),
    ],
)
def test_what_cannot_be_guessed_is_refused(text, line, cause):
    first = read(text.replace("~", "\n")).boards[0]
    with pytest.raises(InputError, match=cause + r".*\(read as a board file\)"):
        raise first.error
    assert first.error.line == line

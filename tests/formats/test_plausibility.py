"""No text is answered as a puzzle that nobody gave: it reads as it was meant, or is refused."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.texts import boards_and_notices
from tests.helpers.typed_boards import ALPHABETS, is_usual_size_on_its_side, random_board, typed
from tilefall import Board, InputError, load_all, parse
from tilefall.core.printing import top_down
from tilefall.core.registry import RULE_SETS
from tilefall.formats.boards import open_boards, read


def pattern(rows):
    """Rows such as "r../rbb" without empty rows and columns around, and with colors numbered."""
    numbers = {".": "."}
    rows = [[numbers.setdefault(cell, len(numbers)) for cell in row] for row in rows]
    rows = [row for row in rows if set(row) != {"."}]
    while rows and all(row[-1] == "." for row in rows):
        rows = [row[:-1] for row in rows]
    return rows


def answered(content, rules=None):
    """The patterns of the boards that a command would go on to solve."""
    try:
        found = read(content, rules).boards
    except InputError:
        return []
    boards = [board for board in found if isinstance(board, Board)]
    return [pattern(top_down(board.columns, board.height, ".")) for board in boards]


def patterns(meant):
    return [pattern(rows.split("/")) for rows in meant.split()]


TWO = "rgg/rbb/brr rgg/rbb/bbb"
MUST_BE_READ = {
    "comments-between.txt": TWO,
    "two-fences.md": TWO,
    "headings-between.txt": TWO,
    "titles-between.txt": TWO,
    "dashes-between.txt": TWO,
    "double-dash.txt": "1../122",
    "rows-strings.json": "rgg/rbb",
    "puzzle-link.txt": "rgg/rbb/brr",
    "three-links.txt": "rgg/rbb/brr " * 3,
}
REFUSED = {  # with the rules to read it by, and its true cause
    "titles-as-wide.txt": (None, "may be a title"),
    "title-as-wide.txt": (None, "line 1: this row may be a title"),
    "end-row.txt": (None, "line 4: this row may be a title"),
    "word-empty.csv": (None, "'empty' may be an empty cell"),
    "nil.txt": (None, "'nil' may be an empty cell"),
    "emoji-black.txt": (None, "'⬛' may be an empty cell"),
    "x-empty.txt": (None, "'x' may be an empty cell"),
    "zeros-keyed.txt": (None, "'0' may be an empty cell"),
    "one-line.txt": (None, "may be a whole row"),
    "bullets.txt": (None, "mark of a list"),
    "former-columns.txt": ("former", "rows may be columns"),
    "two-empties.txt": ("move-the-box", "'-1' and '0' both mean empty"),
    "wall-and-air.csv": ("mayan", "'Wall' may be a wall"),
    "former-flat.txt": ("former", "size: 7x9"),
    "size-and-colors.txt": ("clickomania", "line 1: this seems to be a header"),
}


def test_the_public_hard_texts(data):
    folder = data / "hard-text"
    assert {path.name for path in folder.iterdir()} == {*MUST_BE_READ, *REFUSED, "README.md"}
    for name, meant in MUST_BE_READ.items():
        assert answered(open_boards(folder / name)) == patterns(meant), name
    for name, (rules, cause) in REFUSED.items():
        assert answered(open_boards(folder / name), rules) == [], name
        with pytest.raises(InputError, match=cause):
            load_all(folder / name, rules=rules)


MARKS = [
    "0",
    "x",
    "X",
    "o",
    "e",
    "E",
    "n",
    "9",
    "99",
    "255",
    "_",
    "*",
    "?",
    "nil",
    "empty",
    "EMPTY",
]
MARKS += ["blank", "air", "white", "leer", "vide", "vacío", "пусто", "tühi", "trống", "空", "无"]
MARKS += ["⬛", "⬜", "▫️", "⚫", "❌", "🌫", "□", "○", "false", "undefined", "--", "__", "xx", "00"]
SPELLINGS = {
    "spaces": lambda rows: "\n".join(map(" ".join, rows)),
    "csv": lambda rows: "\n".join(map(",".join, rows)),
    "named": lambda rows: "name: mine\n" + "\n".join(map("\t".join, rows)),
    "markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in rows),
    "python": lambda rows: f"board = {rows!r}",
    "json": lambda rows: json.dumps({"rows": rows}),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("rules", ["samegame", "former", "move-the-box"])
@pytest.mark.parametrize("colors", ["rgb", "123", ["rot", "blau", "grün"], "🟥🟦🟩"], ids=ascii)
def test_any_mark_for_empty_is_read_as_that_or_refused(colors, rules, spelling):
    small = "..../1.../123."
    large = ".....2./1....3./21..12./33.1231/1213312/2132123"
    for shape in small, large:
        for mark in MARKS:
            cell = {".": mark} | dict(zip("123", colors, strict=True))
            rows = [[cell[each] for each in row] for row in shape.split("/")]
            assert answered(SPELLINGS[spelling](rows), rules) in ([], patterns(shape)), mark


FORMER = "bgopgbo/ppgobgb/gobbpog/opgobgp/bbpgopo/gopbggb/pgboopg/obgpbop/gpobgbb"
ROWS = FORMER.split("/")
COLUMNS = list(map("".join, zip(*ROWS, strict=True)))
SMALL = "rgg/rbb/brr"


# What people, spreadsheets, chat bots and programs write; "~" is a line break.
@pytest.mark.parametrize(
    ("text", "rules", "meant"),
    [
        # Titles and footers as wide as the rows.
        ("hard~rggb~rbbg~brrg", None, "rggb/rbbg/brrg"),
        ("GRID~RGGB~RBBG~BRRG", None, "RGGB/RBBG/BRRG"),
        ("board~rggbr~rbbgg~brrgb~ggrbb", None, "rggbr/rbbgg/brrgb/ggrbb"),
        ("name: x~hello~12231~13321~31123~22131", None, "12231/13321/31123/22131"),
        ("start~rggbr~rbbgy~brrgb~gyrbb~ppbyr", None, "rggbr/rbbgy/brrgb/gyrbb/ppbyr"),
        ("Lv3~rgg~rbb~brr", None, SMALL),
        ("第三关~红绿绿~红蓝蓝~蓝红红", None, SMALL),
        ("уровень~" + "~".join(ROWS), "former", FORMER),
        ("~".join(ROWS) + "~thanks!", "former", FORMER),
        ("~".join(ROWS) + "~best=13", "former", FORMER),
        ("~".join(ROWS) + "~2025011", "former", FORMER),
        ("easy~~rgg~rbb~brr", None, SMALL),
        ("rggb~rbbg~~END", None, "rggb/rbbg"),
        ("rgg~rbb~brr~~1000", None, SMALL),
        ("rgg~rbb~brr~EOF", None, SMALL),
        ("rgg~rbb~brr~000", None, SMALL),
        ("rgg~rbb~brr~xxx", None, SMALL),
        ("1,2,2~1,3,3~3,1,1~5,6,6", None, "122/133/311"),
        ("r,g,g~r,b,b~b,r,r~total,3,3", None, SMALL),
        ("links,mitte,rechts~rot,grün,grün~rot,blau,blau~blau,rot,rot", None, SMALL),
        ("stage1~rggrgg~rbbrgg~stage2~rggrgg~rbbrrr", None, "rggrgg/rbbrgg rggrgg/rbbrrr"),
        ("easy~rggb~rbbg~brrg~hard~rggb~rbbg~bbbr", None, "rggb/rbbg/brrg rggb/rbbg/bbbr"),
        # An unusual mark for a few empty cells.
        ("~".join(["eeopgbo", *ROWS[1:]]), "former", "/".join(["..opgbo", *ROWS[1:]])),
        # Marks of a list, and other things beside the rows.
        *((f"{m} r g g~{m} r b b~{m} b r r", None, SMALL) for m in "-*+>•→▪"),
        *((f"{m} rgg~{m} rbb~{m} brr", None, SMALL) for m in ("-", "*", "→", "👉", "row")),
        ("-rgg~-rbb~-brr", None, SMALL),
        ("- [r, g, g]~- [r, b, b]~- [b, r, r]", None, SMALL),
        ("rows:~  - rgg~  - rbb~  - brr", None, SMALL),
        ("① r g g~② r b b~③ b r r", None, SMALL),
        ("I r g g~II r b b~III b r r", None, SMALL),
        ("top,r,g,g~middle,r,b,b~bottom,b,r,r", None, SMALL),
        ("top,r,g,g~bottom,r,b,b", None, "rgg/rbb"),
        ("1 rgg~2 rbb", None, "rgg/rbb"),
        ("10,r,g,g~20,r,b,b~30,b,r,r", None, SMALL),
        ("r g g ↵~r b b ↵~b r r ↵", None, SMALL),
        # Several rows on a line, and boards side by side.
        *((mark.join(SMALL.split("/")), None, SMALL) for mark in (" ", ", ", ";", "|", "/", "-")),
        ("122,133,311", None, "122/133/311"),
        ("r g g, r b b, b r r", None, SMALL),
        ("r,g,g;r,b,b;b,r,r", None, SMALL),
        ("r g g | r b b | b r r", None, SMALL),
        (",".join(ROWS), "former", FORMER),
        ("~".join("".join(ROWS)), "former", FORMER),
        (" ".join("".join(ROWS)), None, FORMER),
        (f"{''.join(ROWS)}~" * 6, "former", f"{FORMER} " * 6),
        ("rgg rgg~rbb rbb~brr bbb", None, TWO),
        ("r,g,g,,r,g,g~r,b,b,,r,b,b~b,r,r,,b,b,b", None, TWO),
        ("r g g   r g g~r b b   r b b~b r r   b b b", None, TWO),
        ('a = ["rgg", "rbb", "brr"]~b = ["rgg", "rbb", "bbb"]', None, TWO),
        ('[["rgg", "rbb", "brr"], ["rgg", "rbb", "bbb"]]', None, TWO),
        ("x,y,color~0,0,r~1,0,g~0,1,r~1,1,b", None, "rb/rg"),
        ("0,0,red~1,0,green~0,1,red~1,1,blue", None, "rb/rg"),
        # On its side, or upside down.
        ("~".join(COLUMNS), "former", FORMER),
        (json.dumps({"rows": list(map(list, COLUMNS))}), "former", FORMER),
        (json.dumps({"rows": COLUMNS}), "former", FORMER),
        (
            "0 0 0 0 0 0 0~1 0 0 0 0 0 0~1 0 0 0 0 0 0~2 1 0 0 0 0 0~2 2 0 0 0 0 0",
            "mayan",
            "...12/.1122",
        ),
        ("red,blue,blue~red,empty,empty~empty,empty,empty", None, "r../rbb"),
        # Walls and fixed blocks, which no rules have.
        ("W...W~Wa.aW~WWWWW", "mayan", ""),
        ("rules: mayan~X.....X~Xaa.a.X~XXXXXXX", None, ""),
        ("1 1 1 1 1 1~1 0 0 0 0 1~1 2 2 0 2 1~1 1 1 1 1 1", "mayan", ""),
        ("0 0 0 0~1 2 0 0~1 2 X 1", "move-the-box", ""),
        ("....~aa-a", "mayan", ""),
        ("⬜⬜⬜⬜~🟥🟥🧱🟥", "mayan", ""),
        ("[[null, null, null, null], [1, 1, 0, 1]]", "mayan", ""),
        # JSON of other shapes, and other formats.
        ('{"rows": ["0000", "1000", "1220"]}', None, "1.../122."),
        ('{"rows": [[0, 0, 0], [1, 0, 0], [1, 2, 2]], "empty": 0}', None, "1../122"),
        ('{"rows": [[".", "."], ["r", "g"]]}', None, "rg"),
        ('{"rows": [[" ", " "], ["r", "g"]]}', None, "rg"),
        ('{"rules": "mayan", "rows": [["0", "0", "0", "0"], ["1", "1", "0", "1"]]}', None, "11.1"),
        ('{"rows": [["rgg"], ["rbb"], ["brr"]]}', None, SMALL),
        ('{"rows": ["r", "g", "g", "r", "b", "b"]}', None, "rgg/rbb"),
        ('{"rows": [[0, 1, 2], ["r", "g", "g"], ["r", "b", "b"], ["b", "r", "r"]]}', None, SMALL),
        ('{"rows": 2, "cols": 3, "cells": "rggrbb"}', None, "rgg/rbb"),
        ('{"columns": [["b", "r", "r"], ["r", "b", "g"], ["r", "b", "g"]]}', None, SMALL),
        ('[["A", "B", "C"], [1, 2, 2], [1, 3, 3], [3, 1, 1]]', None, "122/133/311"),
        ("3 3 2~XXX~RXX~RBB", None, "R../RBB"),
        ("2 | o o o~1 | r o o~0 | r b b~  +------~    0 1 2", None, "r../rbb"),
        ("3 3~3~122~133~311", None, "122/133/311"),
        ("4 3~0112~0122~2110", None, "0112/0122/2110"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_form_is_read_as_meant_or_refused(text, rules, meant):
    assert answered(text.replace("~", "\n"), rules) in ([], patterns(meant))


HEADINGS = ["# Level {}", "## Puzzle {}", "Level {}", "Stage {}:", "Board #{}", "**Level {}**"]
HEADINGS += [
    "第1{}关",
    "Nivel {}",
    "-- level {} --",
    "// level {}",
    "# {}",
    "Level {}\n=======",
    "# easy",
]
RULES = [
    "---",
    "-----------",
    "===",
    "***",
    "* * *",
    "___",
    "~~~~",
    "────",
    "```\n```",
    "#",
    "# next",
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("separator", ["", " ", ","])
def test_headings_and_rules_part_boards(separator, gap):
    first, second = ("\n".join(map(separator.join, rows.split("/"))) for rows in TWO.split())
    for heading in HEADINGS:
        text = gap.join([heading.format(1), first, heading.format(2), second])
        assert answered(text) == patterns(TWO), text
    for rule in RULES:
        text = gap.join([first, rule, second])
        assert answered(text) == patterns(TWO), text


FORMS = {
    "plain": "".join,
    "spaced": " ".join,
    "csv": ",".join,
    "framed": lambda row: f"|{''.join(row)}|",
    "markdown": lambda row: f"| {' | '.join(row)} |",
    "lists": lambda row: json.dumps(row),
}
SOME_ROWS = st.lists(
    st.lists(st.sampled_from("rgb"), min_size=5, max_size=5), min_size=2, max_size=6
)


@settings(max_examples=500)
@given(
    SOME_ROWS,
    SOME_ROWS,
    st.sampled_from(list(FORMS)),
    st.sampled_from([*HEADINGS, *RULES, "+-----+", "|---|---|---|---|---|", "-----", "- - - - -"]),
    st.sampled_from(["", "# mine\n", "rules: former\n"]),
)
def test_no_line_between_rows_joins_two_boards(above, below, form, between, head):
    lines = [*map(FORMS[form], above), between.format(2), *map(FORMS[form], below)]
    for found in answered(head + "\n".join(lines)):
        assert found in (pattern(above), pattern(below))


@pytest.mark.parametrize(
    "text",
    [
        "# row 1~rgg~# row 2~rbb~# row 3~brr",
        "rgg~# careful here~rbb~brr",
        "rgg~rbb~#rgb~brr~bbr",
        "rgg~rbb~# rows 3 and 4~brr~bbr",
        "rgg~===~rbb~brr",
        "[1, 2, 2]~# note~[1, 3, 3]~[3, 1, 1]",
        "[~# level 1~[1, 2], [1, 1],~# level 2~[2, 1], [1, 1]]",
        "# today~" + "~".join([*ROWS[:4], "# the lower half", *ROWS[4:]]),
    ],
)
def test_no_part_is_a_board_if_the_line_may_stand_inside_one(text):
    assert answered(text.replace("~", "\n"), "former") == []


@pytest.mark.parametrize(
    "rows", ["abababab/" * 9 + "abababab", "zzababab/" + "/".join(["abababab", "babababa"] * 4)]
)
def test_the_patterns_of_a_hand_made_board_are_no_doubt(rows):
    assert answered(rows.replace("/", "\n")) == patterns(rows)


def test_few_random_boards_are_refused_and_none_is_misread():
    random = Random(0)
    refused = 0
    for _ in range(3000):
        rules = random.choice(list(RULE_SETS))
        size = random.randint(5, 12), random.randint(5, 12)
        symbols, separator = random.choice(list(ALPHABETS.values()))
        colors = symbols[: random.randint(2, 7)]
        if is_usual_size_on_its_side(rules, size) or ("0" in colors and RULE_SETS[rules].walled):
            continue
        board = random_board(random, rules, size, colors, is_played=random.random() < 0.2)
        found = answered(typed(board, separator), rules)
        assert found in ([], [pattern(top_down(board.columns, board.height, "."))])
        refused += not found
    assert refused < 3


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("empty,empty\nred,blue", "samegame"),
        ("easy\nrggb\nrbbg\nbrrg", "tatham"),
        ("\n".join(COLUMNS), "former"),
        ("0 0\n1 -1", "mayan"),
        ("xxxxx\naaxax", "mayan"),
    ],
)
def test_only_the_line_that_the_error_gives_settles_a_doubt(text, rules):
    with pytest.raises(InputError) as caught:
        parse(f"name: mine\n{text}", rules=rules)
    (line,) = re.findall("put the line '(.*)' above", caught.value.cause)
    assert line == ('names: {"x": "x"}' if "x" in text else f"rules: {rules}")
    assert parse(f"{line}\n{text}", rules=rules).rules == rules


def test_below_its_rules_a_doubt_is_a_notice_unless_we_printed_the_board():
    (board,), (notice,) = boards_and_notices("rules: samegame\n0 0 0\n1 0 0\n1 2 2")
    assert "each '0' may be an empty cell" in notice.cause
    assert boards_and_notices(str(board)) == ([board], [])


def test_a_size_settles_the_shape_but_not_the_colors():
    assert read("size: 9x7\n" + "\n".join(COLUMNS), "former").all()[0].width == 9
    assert answered("size: 7x9\n" + "".join(ROWS), "former") == patterns(FORMER)
    assert answered("size: 3x3\n000\n100\n122") == []

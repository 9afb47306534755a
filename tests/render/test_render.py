import io
import json
import os
import re
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest
from PIL import Image, ImageSequence

from tilefall import Board, InputError, draw, parse, replay
from tilefall.render.gif import line_gif
from tilefall.render.marks import marked
from tilefall.render.palette import palette
from tilefall.render.raster import board_image
from tilefall.render.scene import LINE, MARGIN, WELL
from tilefall.render.terminal import board_text, print_line

SAMEGAME = "name: steps\nbab\naab\n"
SAMEGAME_MOVES = "1 1\n0 0\n"
MAYAN = "rules: mayan\nmoves: 1\nb....\naabab\n"
SVG = "{http://www.w3.org/2000/svg}"


def rgb(color):
    return tuple(bytes.fromhex(color[1:]))


def read_picture(image, board, styles, left=MARGIN, top=MARGIN):
    """The columns that a picture shows, by the pixel beside each symbol."""
    names = {rgb(style.fill): color for color, style in styles.items()} | {rgb(WELL): None}
    cell = (image.height - top - MARGIN) // board.height
    columns = [
        [
            names[image.getpixel((left + x * cell + cell // 6, top + y * cell + cell // 2))]
            for y in reversed(range(board.height))
        ]
        for x in range(board.width)
    ]
    return tuple(tuple(filter(None, column)) for column in columns)


@pytest.fixture
def game(tmp_path):
    (tmp_path / "board.txt").write_text(SAMEGAME)
    (tmp_path / "moves.txt").write_text(SAMEGAME_MOVES)
    return tmp_path / "board.txt", tmp_path / "moves.txt"


@pytest.mark.parametrize(
    "colors",
    ["0123456789", "abcdefgr", "VIBGYOR", "🔴🟥🍎🍌❤", ["red", "r", "rose"], range(100)],
)
def test_every_color_has_its_own_symbols(colors):
    styles = palette(map(str, colors)).values()
    assert len({style.letter for style in styles}) == len(colors)
    assert len({style.shape or style.letter for style in styles}) == len(colors)


@pytest.mark.parametrize(
    "names", [["red", "green", "blue"], ["Red", "LIME", "navy"], "RGB", "🔴🟢🔵", "❤🍏🟦"]
)
def test_colors_are_drawn_as_they_are_named(names):
    styles = palette([*names, "0", "a"])
    for channel, name in enumerate(names):
        fill = rgb(styles[name].fill)
        assert max(fill) == fill[channel] > sorted(fill)[1] + 50


def test_board_text_has_coordinates_and_a_key():
    assert board_text(parse("red .\nblue red")).splitlines() == [
        "1 | R  .",
        "0 | B  R",
        "  +------",
        "    0  1",
        "B = blue, R = red",
    ]


@pytest.mark.parametrize(
    ("text", "moves", "penalty", "told"),
    [
        (
            SAMEGAME,
            [(1, 1), (0, 0)],
            "none",
            "1. (1, 1) 3 of color a +1 = 1 2. (0, 0) 3 of color b +1 = 2 "
            "Cleared in 2 moves. Score 1002, with a bonus of 1000.",
        ),
        (
            "aaabcbc",
            [(0, 0)],
            "total",
            "4 tiles left after 1 move. Score -3, with a penalty of 4.",
        ),
        (
            "rules: clickomania\naabb",
            [(0, 0)],
            "none",
            "2 of color a 2 tiles left 2 tiles left after 1 move, with more to play.",
        ),
        (
            MAYAN,
            [(2, 0, "right")],
            "none",
            "(2, 0) right color b swaps with color a; 3 of color a go 3 tiles left after 1 move.",
        ),
    ],
)
def test_a_line_is_told_move_by_move(capsys, text, moves, penalty, told):
    print_line(parse(text), moves, penalty=penalty)
    assert " ".join(capsys.readouterr().out.split()).endswith(told)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", [False, True])
def test_a_terminal_gets_colors_unless_it_declines(game, cli, no_color):
    ours, theirs = os.openpty()
    env = {k: v for k, v in os.environ.items() if "COLOR" not in k} | {"TERM": "xterm-256color"}
    command = [sys.executable, "-m", "tilefall", "show", game[0]]
    subprocess.run(command, stdout=theirs, env=env | {"NO_COLOR": "1" * no_color}, check=True)
    shown = os.read(ours, 9999).decode()
    os.close(ours), os.close(theirs)
    assert ("\x1b[" in shown) is not no_color
    assert re.sub(r"\x1b\[[\d;]*m", "", shown).split() == cli("show", game[0]).stdout.split()


def test_names_stay_text(capsys):
    board = Board([["<b>", "\x1b"]], 2, name="<script>&\x1b[2J")
    svg = ET.fromstring(board._repr_svg_())
    assert svg.find(f"{SVG}title").text.startswith('"<script>&')  # quoted, for its escape code
    assert not list(svg.iter(f"{SVG}script"))
    print_line(board, [])
    assert "\x1b" not in capsys.readouterr().out


def test_image_and_svg_show_the_board():
    board = parse("a..d\nbc.a\nccab")
    styles = palette(board.colors)
    assert read_picture(board_image(board), board, styles) == board.columns

    svg = ET.fromstring(board._repr_svg_())
    fills = {g.get("id"): next(g.iter(f"{SVG}rect")).get("fill") for g in svg.find(f"{SVG}defs")}
    uses = sorted(svg.iter(f"{SVG}use"), key=lambda use: (int(use.get("x")), -int(use.get("y"))))
    drawn = [fills[use.get("{http://www.w3.org/1999/xlink}href")[1:]] for use in uses]
    assert drawn == [styles[tile].fill for column in board.columns for tile in column]


def test_colors_stay_put_through_a_game():
    start, later = parse("xxzz"), parse("zz..")
    image = board_image(later, colors=start.colors)
    assert read_picture(image, later, palette(start.colors)) == later.columns


def test_gif_passes_through_every_position_and_moves_between_them():
    line = replay(parse("cabbcac\naabacbb"), [(0, 0), (1, 0), (2, 0)])
    board, styles = line.boards[0], palette(line.boards[0].colors)
    seen = []
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(line_gif(line)))):
        try:
            seen.append(read_picture(frame.convert("RGB"), board, styles, top=MARGIN + LINE))
        except KeyError:  # a flash, or the edge of a tile in motion
            seen.append(None)
    firsts = [seen.index(each.columns) for each in line.boards]
    assert firsts == sorted(firsts)
    assert (seen[0], seen[-1]) == (board.columns, line.board.columns)
    assert seen.count(None) >= len(line.moves)


def test_a_60_move_gif_is_small(data, cli, tmp_path):
    folder, gif = data / "samegame-standard", tmp_path / "game.gif"
    assert cli("show", folder / "10.txt", folder / "10.moves", "-o", gif).returncode == 0
    assert gif.stat().st_size < 5_000_000
    assert Image.open(gif).n_frames > 4 * 60


def test_show_marks_each_group_and_draws_the_board_after_it(game, cli):
    lines = [" ".join(line.split()) for line in cli("show", *game).stdout.splitlines()]
    assert "1 | b [a] b 1 | . b ." in lines
    assert "0 |[a][a] b 0 | b b ." in lines
    assert lines[-1].startswith("Cleared in 2 moves. Score 1002")


def test_show_draws_a_panel_for_each_step(game, cli, tmp_path):
    for name in "game.svg", "game.PNG":
        assert cli("show", *game, "--output", tmp_path / name).returncode == 0
    svg = ET.parse(tmp_path / "game.svg").getroot()
    assert len(list(svg.iter(f"{SVG}use"))) == 6 + 3
    assert {"1. (1, 1)", "2. (0, 0)", "End"} < {text.text for text in svg.iter(f"{SVG}text")}
    assert Image.open(tmp_path / "game.PNG").size == (int(svg.get("width")), int(svg.get("height")))


@pytest.mark.parametrize("suffix", [".svg", ".png", ".gif", ".html"])
def test_draw_writes_what_show_writes(game, cli, tmp_path, suffix):
    board, ours, theirs = parse(SAMEGAME), tmp_path / f"ours{suffix}", tmp_path / f"theirs{suffix}"
    for subject, files in (board, game[:1]), (replay(board, [(1, 1), (0, 0)]), game):
        draw(subject, ours)
        cli("show", *files, "--output", theirs)
        assert ours.read_bytes() == theirs.read_bytes()
        assert suffix != ".svg" or marked(subject._repr_svg_()) == theirs.read_bytes()
    with pytest.raises(InputError, match=r"draw replay\(board"):
        draw([(1, 1), (0, 0)], ours)


def test_a_file_goes_on_one_sheet_but_for_its_bad_boards(cli, tmp_path):
    text = f"name: <one>\naab\n\nname: floats\na\n.\n\nname: three\n{MAYAN}"
    done = cli("show", "-", "--output", tmp_path / "all.svg", stdin=text)
    assert done.returncode == 2 and "floats above" in done.stderr
    svg = ET.parse(tmp_path / "all.svg").getroot()
    assert len({(use.get("x"), use.get("y")) for use in svg.iter(f"{SVG}use")}) == 3 + 6
    assert {"<one>", "three", "at most 1 move"} < {text.text for text in svg.iter(f"{SVG}text")}
    draw([parse("aab"), parse(MAYAN)], tmp_path / "all.png")
    assert Image.open(tmp_path / "all.png").size == (int(svg.get("width")), int(svg.get("height")))


def test_show_goes_on_after_a_bad_board_or_solution(cli, tmp_path):
    boards = tmp_path / "boards.txt"
    boards.write_text("name: one\naab\n\nname: two\na.\n.a\n\nname: three\nabb\n")
    claims = [{"moves": [[2, 0]]}, {"error": "floating"}, {"moves": [[2, 0]]}]
    done = cli("show", boards, "-", stdin="\n".join(map(json.dumps, claims)))
    assert done.returncode == 2
    assert "line 1: move 1: (2, 0) is a lone tile" in done.stderr
    assert "upside down" in done.stderr
    assert done.stdout.startswith("three:")
    for wanted in "three", "3":
        assert cli("show", boards, "--board", wanted).stdout.startswith("three:")


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("ab", "x.jpg", "must end in .gif, .png, .svg or .html"),
        ("name: a\nab\nname: b\nab", "x.gif", "--board"),
        (("ab" * 300 + "\n") * 600, "x.png", "too large to draw"),
    ],
    ids=["suffix", "several", "huge"],
)
def test_a_refused_picture_leaves_the_old_file(cli, tmp_path, text, name, cause):
    (tmp_path / name).write_bytes(old := marked("<svg old>"))
    done = cli("show", "-", "-o", tmp_path / name, stdin=text)
    assert (done.returncode, (tmp_path / name).read_bytes()) == (2, old)
    assert cause in done.stderr

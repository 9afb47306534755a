"""Pictures as a board format, `tilefall read`, and the page of steps that `show` writes."""

import io
import json
import re

import pytest
from PIL import Image

import tilefall
from tilefall import load, parse, replay
from tilefall.render.guide import guide_html
from tilefall.render.raster import board_image

BOARD = parse("rgyt\ngrtt\nyygr\ntrgy\nrryg", rules="former")


@pytest.fixture(scope="module")
def shot(tmp_path_factory):
    path = tmp_path_factory.mktemp("read") / "shot.png"
    board_image(BOARD).save(path)
    return path


def pattern(board):
    numbers = {}
    return [[numbers.setdefault(tile, len(numbers)) for tile in column] for column in board.columns]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF"])
def test_parse_takes_a_picture_whose_letters_are_its_hues(kind):
    board_image(BOARD).save(file := io.BytesIO(), kind)
    assert parse(file.getvalue(), rules="former") == BOARD


def test_every_command_takes_a_picture(cli, shot):
    assert load(shot, rules="former") == BOARD
    assert cli("read", shot, "--rules", "former").stdout == f"name: shot\n{BOARD}\n"
    assert cli("read", "-", "--rules", "former", stdin=shot.read_bytes()).stdout.endswith(b"rryg\n")
    answer = cli("solve", shot, "--rules", "former", "--json").stdout
    assert replay(BOARD, json.loads(answer)["moves"]).board.cleared
    assert "cleared" in cli("verify", shot, "-", stdin=answer).stdout
    assert "does not say which game" in cli("show", shot).stderr


def test_a_picture_in_doubt_is_solved_only_by_way_of_read(cli, shot, tmp_path):
    Image.open(shot).crop((0, 0, 24 + 3 * 48, 288)).save(cropped := tmp_path / "cropped.png")
    refused = cli("solve", cropped, "--rules", "former")
    assert (refused.returncode, refused.stdout) == (2, "") and "tilefall read" in refused.stderr
    with pytest.raises(tilefall.InputError, match="unsure whether the picture shows the whole"):
        load(cropped, rules="former")
    done = cli("read", cropped, "--rules", "former")
    assert done.returncode == 0 and "unsure" in done.stderr and done.stdout.startswith("# unsure")
    assert [c for c in parse(done.stdout).columns if c] == list(BOARD.columns[:3])
    assert cli("solve", "-", stdin=done.stdout).returncode == 0


def test_several_files_make_one_board_file_and_a_bad_one_spares_the_rest(cli, shot, tmp_path):
    (text := tmp_path / "text.txt").write_text("ab\nba\n")
    done = cli("read", shot, tmp_path / "absent.png", text, shot, "--rules", "former")
    assert done.returncode == 2 and "absent.png" in done.stderr
    assert tilefall.parse_all(done.stdout) == [BOARD, parse("ab\nba", rules="former"), BOARD]


@pytest.mark.parametrize("to", ["board", "json"])
def test_no_escape_code_in_a_name_is_printed(cli, to):
    text = json.dumps({"name": "a\x1b[2J\x9b2J\x07b", "rows": [["a", "b"], ["b", "a"]]})
    done = cli("read", "-", "--to", to, stdin=text)
    assert done.returncode == 0 and done.stdout.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "name", ["brick-pop-1.png", "former.png", "jawbreaker.png", "move-the-box.jpg", "popstar.png"]
)
def test_a_picture_with_no_rules_is_refused_with_its_game_among_those_named(data, name):
    path = data / "screenshots" / name
    with pytest.raises(
        tilefall.InputError, match=f"likeliest.* {load(path.with_suffix('.txt')).rules} "
    ):
        load(path)


def test_the_options_are_obeyed(cli, shot):
    done = cli(
        "read", shot, "--rules", "former", "--size", "2x2", "--crop", "24,168,96,96", "--colors", 2
    )
    assert pattern(parse(done.stdout)) == pattern(parse("tr\nrr"))


@pytest.mark.parametrize(
    ("words", "stdin", "said"),
    [
        (["--crop", "1,2"], b"ab", "X,Y,W,H"),
        (["--size", "big"], b"ab", "such as 15x10"),
        (["--colors", "3"], b"ab", "are for pictures"),
        ([], b"\x89PNG\r\n\x1a\n\0\0", "stdin: the picture is damaged"),
        ([], b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "save it as PNG"),
    ],
)
def test_bad_requests(cli, words, stdin, said):
    done = cli("read", "-", *words, stdin=stdin)
    assert (done.returncode, done.stdout) == (2, b"") and said in done.stderr.decode()


def test_read_prints_text_as_it_was_understood_and_spares_the_good_boards(cli):
    done = cli("read", "-", stdin="name: a\n,A,B\n1,r,g\n2,r,b\n\nname: b\na.\n.a\n")
    assert (done.returncode, done.stdout) == (2, "name: a\nrules: samegame\nrg\nrb\n")
    assert "floats" in done.stderr


def test_the_public_screenshots(data, caplog):
    for truth in sorted((data / "screenshots").glob("*.txt")):
        (picture,) = (path for path in truth.parent.glob(f"{truth.stem}.*") if path != truth)
        expected = load(truth)
        assert pattern(load(picture, rules=expected.rules)) == pattern(expected), picture.name
    assert not caplog.text


def test_the_steps_have_a_screen_for_each_move_and_keep_text_as_text():
    board = tilefall.Board([["<a>", "<a>"], ["b", "b", "b"]], 3, name="<script>x</script>")
    page = guide_html(replay(board, [(1, 2), (0, 0)]))
    assert {"all", "m1", "m2", "m3", "p1"} <= set(re.findall(r'<section id="(\w+)"', page))
    assert "Tap: 2nd column, 1st tile from the bottom (3 tiles, +1)." in page
    assert "Score 1001" in page and "<script" not in page and "http" not in page
    puzzle = guide_html(replay(parse("aa.a.", rules="mayan"), [(3, 0, "left")]))
    assert "Drag left: 4th column, 1st tile from the bottom." in puzzle

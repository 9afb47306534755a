"""A file is replaced only if we can tell that it is ours, and can make it again."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from tests.helpers.paths import EXAMPLES, STORED
from tilefall import InputError, draw, parse
from tilefall.render.marks import is_our_drawing

GENERATE = "generate --size 4x4 --seed 1"


@pytest.fixture
def shell(tmp_path, tmp_path_factory):
    env = os.environ | {"XDG_STATE_HOME": str(tmp_path_factory.mktemp("state"))}
    shutil.copy(EXAMPLES / "screenshot.png", tmp_path / "s.png")
    (tmp_path / "boards.txt").write_text("rules: tatham\naab\nabb\n")
    (tmp_path / "slip.txt").write_text("a.\n.b\n")  # unreadable, but someone's work
    (tmp_path / "boards.json").write_text('{"name": "x", "moves": 1, "rows": [["a"]]}')
    (tmp_path / "two.in").write_text("1\n1 0\n0\n0\n0\n0\n" * 2)
    shutil.copy(tmp_path / "boards.txt", tmp_path / "tests.txt")
    (tmp_path / "link.png").symlink_to("s.png")
    (tmp_path / "empty").touch()
    (tmp_path / "one.in").write_text("1\n1 0\n0\n0\n0\n0\n")
    (tmp_path / "index.html").write_text("<!doctype html><p>Pictures drawn by tilefall</p>")
    (tmp_path / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    shutil.copy(STORED / "d3a0254/solved.json", tmp_path / "best.json")
    shutil.copy(STORED / "d3a0254/checkpoint.json", tmp_path)
    info = PngImagePlugin.PngInfo()
    info.add_text("Description", "like those drawn by tilefall")
    Image.new("RGB", (4, 4)).save(tmp_path / "photo.png", pnginfo=info)

    def run(words):
        command = f"'{sys.executable}' -m tilefall {words}"
        return subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show s.png --rules former --output s.png", "also an input"),
        ("show s.png --rules former --output ./link.png", "also an input"),
        ("show - --rules former --output s.png < s.png", "also an input"),
        ("show boards.txt --output s.png", "not an unchanged drawing"),
        ("show boards.txt --output index.html", "not an unchanged drawing"),
        ("show boards.txt --output logo.svg", "not an unchanged drawing"),
        ("show boards.txt --output photo.png", "not an unchanged drawing"),
        (f"{GENERATE} --solutions best.json", "not what generate"),
        (f"{GENERATE} --solutions checkpoint.json", "not what generate"),
        ("stress mayan --save one.in -- false", "not a case that stress saved"),
        (f"{GENERATE} --solutions empty > empty", "stdout goes there"),
        (f"{GENERATE} --solutions boards.txt", "not what generate"),
        (f"{GENERATE} --solutions slip.txt", "not what generate"),
        (f"{GENERATE} --solutions boards.json", "not what generate"),
        ("solve boards.txt --checkpoint boards.txt", "also an input"),
        ("solve boards.txt --checkpoint slip.txt", "no checkpoint"),
        ("solve boards.txt --checkpoint empty > empty", "stdout goes there"),
        ("stress mayan --save boards.txt -- false", "not a case that stress saved"),
        ("stress mayan --save two.in -- false", "not a case that stress saved"),
        ("testset uva339 --count 1 --output . --force", "not a test"),
    ],
)
def test_nothing_is_lost(shell, tmp_path, words, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = shell(words)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    "words",
    [
        *(f"show boards.txt --output out.{kind}" for kind in ("png", "gif", "svg", "html")),
        f"{GENERATE} --solutions out.json",
        f"{GENERATE} --solutions /dev/stdout",
        "stress uva339 --save out.in -- false",
    ],
)
def test_a_command_can_run_again_over_its_own_output(shell, words):
    status = int(words.startswith("stress"))
    assert [shell(words).returncode for _ in range(2)] == [status, status]


OWN_OUTPUTS = {
    "out.png": "show boards.txt --output out.png",
    "out.svg": "show boards.txt --output out.svg",
    "out.json": f"{GENERATE} --solutions out.json",
    "out.in": "stress uva339 --save out.in -- false",
    "kept.json": "solve boards.txt --checkpoint kept.json",
    "set/01.in": "testset uva339 --count 1 --output set --force",
}


@pytest.mark.parametrize("name", OWN_OUTPUTS)
def test_a_write_protected_file_stays(shell, tmp_path, name):
    shell(OWN_OUTPUTS[name])
    (tmp_path / name).chmod(0o444)
    inode = (tmp_path / name).stat().st_ino
    done = shell(OWN_OUTPUTS[name])
    assert done.returncode == 2 and "write-protected" in done.stderr
    assert (tmp_path / name).stat().st_ino == inode


@pytest.mark.parametrize("name", ["out.svg", "out.json", "out.in"])
def test_our_output_is_the_users_once_they_add_to_it(shell, tmp_path, name):
    shell(OWN_OUTPUTS[name])
    doubled = (tmp_path / name).read_bytes() * 2
    (tmp_path / name).write_bytes(doubled)
    assert shell(OWN_OUTPUTS[name]).returncode == 2
    assert (tmp_path / name).read_bytes() == doubled


def test_a_search_on_generated_boards_is_not_taken_for_their_first_solutions(shell):
    shell(f"{GENERATE} > made.txt")
    assert shell("solve made.txt --json > found.json").returncode == 0
    assert "not what generate" in shell(f"{GENERATE} --solutions found.json").stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("drawing.png", "show boards.txt --output"),
        ("drawing.gif", "show boards.txt --output"),
        ("generated.json", f"{GENERATE} --solutions"),
    ],
)
def test_what_the_release_marked_is_still_ours(shell, tmp_path, name, words):
    shutil.copy(STORED / "d3a0254" / name, tmp_path)
    assert shell(f"{words} {name}").returncode == 0


def test_draw_keeps_to_the_same_rule(tmp_path):
    (page := tmp_path / "index.html").write_text("<!doctype html>mine")
    with pytest.raises(InputError, match="not an unchanged drawing"):
        draw(parse("aa"), page)
    assert page.read_text() == "<!doctype html>mine"


@pytest.fixture(scope="module", params=["svg", "html"])
def drawing(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("drawing") / f"a.{request.param}"
    draw(parse("aab"), path)
    return path.read_bytes()


@given(share=st.floats(0, 1), cut=st.integers(0, 50), added=st.binary(max_size=5))
def test_any_edit_makes_a_drawing_the_users(drawing, share, cut, added):
    at = int(share * len(drawing))
    edited = drawing[:at] + added + drawing[at + cut :]
    assert is_our_drawing(edited) == (edited == drawing)


@pytest.mark.parametrize("words", ["verify boards.txt wrong.moves", "stress uva339 -- false"])
def test_a_closed_pipe_does_not_hide_a_failed_check(shell, tmp_path, words):
    (tmp_path / "wrong.moves").write_text("9 9\n")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "tilefall", *words.split()]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 1

"""No command writes over an input, stdout's file or someone's boards."""

import shutil
import subprocess
import sys

import pytest

from tests.helpers.paths import EXAMPLES

GENERATE = "generate --size 4x4 --seed 1"


@pytest.fixture
def shell(tmp_path):
    shutil.copy(EXAMPLES / "screenshot.png", tmp_path / "s.png")
    (tmp_path / "boards.txt").write_text("rules: tatham\naab\nabb\n")
    (tmp_path / "slip.txt").write_text("a.\n.b\n")  # unreadable, but someone's work
    (tmp_path / "boards.json").write_text('{"name": "x", "moves": 1, "rows": [["a"]]}')
    (tmp_path / "two.in").write_text("1\n1 0\n0\n0\n0\n0\n" * 2)
    shutil.copy(tmp_path / "boards.txt", tmp_path / "tests.txt")
    (tmp_path / "link.png").symlink_to("s.png")
    (tmp_path / "empty").touch()

    def run(words):
        command = f"'{sys.executable}' -m tilefall {words}"
        return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show s.png --rules former --output s.png", "also an input"),
        ("show s.png --rules former --output ./link.png", "also an input"),
        ("show - --rules former --output s.png < s.png", "also an input"),
        ("show boards.txt --output s.png", "not a drawing by tilefall"),
        (f"{GENERATE} --solutions empty > empty", "stdout goes there"),
        (f"{GENERATE} --solutions boards.txt", "not a file of solutions"),
        (f"{GENERATE} --solutions slip.txt", "not a file of solutions"),
        (f"{GENERATE} --solutions boards.json", "not a file of solutions"),
        ("solve boards.txt --checkpoint boards.txt", "also an input"),
        ("solve boards.txt --checkpoint slip.txt", "no checkpoint"),
        ("solve boards.txt --checkpoint empty > empty", "stdout goes there"),
        ("stress mayan --save boards.txt -- false", "not one saved case"),
        ("stress mayan --save two.in -- false", "not one saved case"),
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

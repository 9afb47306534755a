"""The book of records is true, and the script that keeps it can be stopped and run again."""

import csv
import json
import re
import subprocess
import sys

import pytest

import tilefall
from tests.helpers.paths import ROOT


def replayed(book, folder):
    """For each board, what its line scores and the text between its heading and its line."""
    found = {}
    for section in book.read_text("utf-8").split("\n## Board ")[1:]:
        heading, text, line = section.split("\n\n")
        name, claim = heading.split(": ")
        moves = [(int(x), int(y)) for x, y in re.findall(r"\((\d+),(\d+)\)", line)]
        game = tilefall.replay(tilefall.load(folder / f"{name}.txt"), moves)
        assert f"{game.score:,}" == claim and not tilefall.legal_moves(game.board)
        found[name] = game.score, text
    return found


def test_every_line_scores_what_the_book_says(data):
    folder = data / "samegame-standard"
    with (folder / "published.csv").open() as file:
        records = {row["position"]: row["jsgames_record_2016"] for row in csv.DictReader(file)}
    found = replayed(ROOT / "docs/records.md", folder)
    assert found
    for name, (_, text) in found.items():
        assert f"The record was {int(records[str(int(name))]):,}." in text


@pytest.fixture
def run(tmp_path):
    """Runs the script on one board, whose best score is 1,004, for so many minutes in all."""
    (tmp_path / "scores.csv").write_text("board,x,y\na,5,1200\n")
    (tmp_path / "a.txt").write_text("aabb\nccbb\n")

    def run(minutes, *options):
        command = [sys.executable, ROOT / "benchmarks/records.py", "book.md", "a.txt", *options]
        command += ["--published", "scores.csv", "--log", "log", "--each", "0.5"]
        return subprocess.check_output([*command, "--minutes", minutes], cwd=tmp_path, text=True)

    return run


def test_a_second_run_goes_on_from_the_first(run, tmp_path):
    book = tmp_path / "book.md"
    book.write_text("# Mine\n")
    assert run("1", "--seed", "5") == "board a: 1004\n" * 2 + "total 1,004, records beaten: 0\n"
    assert run("1.5").count("board a") == 1
    assert replayed(book, tmp_path) == {"a": (1004, "The record was 1,200.")}
    assert book.read_text().startswith("# Mine\n\n## ")
    searches = sorted(map(json.loads, (tmp_path / "log").read_text().splitlines()))
    assert searches == [["a", seed, 0.5] for seed in (5, 6, 7)]


@pytest.mark.parametrize(("score", "kept"), [("1,003", False), ("1,004", True), ("1,005", True)])
def test_only_a_better_line_replaces_the_one_in_the_book(run, tmp_path, score, kept):
    text = f"# Mine\n\n## Board a: {score}\n\nAny remark.\n\n```text\n(9,9)\n```\n"
    (tmp_path / "book.md").write_text(text)
    run("0.5")
    assert ((tmp_path / "book.md").read_text() == text) == kept

"""The book of records is true, and the script that keeps it can be stopped and run again."""

import csv
import re
import subprocess
import sys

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


def test_a_second_run_adds_to_the_book(tmp_path):
    book, published, board = (tmp_path / name for name in ("book.md", "scores.csv", "a.txt"))
    book.write_text("# Mine\n")
    published.write_text("board,x,y\na,5,1200\n")
    board.write_text("aabb\nccbb\n")

    def run(minutes):
        options = ["--published", published, "--each", "0.5", "--minutes", minutes]
        command = [sys.executable, ROOT / "benchmarks/records.py", book, board, *options]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert run("1") == "board a: 1004\n" * 2 + "total 1,004, records beaten: 0\n"
    assert run("1.5").count("board a") == 1
    ((score, text),) = replayed(book, tmp_path).values()
    assert score == 1004 and book.read_text().startswith("# Mine\n\n## ")
    assert text.endswith("was 1,200. The board has had 3 searches, of 1.5 core minutes in all.")

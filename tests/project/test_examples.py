"""The example searches, the benchmark that compares them, and the notebook."""

import re
import runpy
import subprocess
import sys

import nbclient
import nbformat
import numpy as np
import pytest

import tilefall
from tests.helpers import brute
from tests.helpers.paths import ROOT
from tilefall.engine import Position, beam

FIRST_MOVES = """
import tilefall
def search(board, seconds, seed):
    while moves := tilefall.legal_moves(board):
        yield moves[0]
        board = tilefall.play(board, moves[0])
"""


def compare(folder, *words):
    """Run the benchmark on five boards.

    Always taking the first move scores 1000 + (0, 1, 4, 9, 16) on them, and the best games 4 more.
    """
    boards = folder / "boards.txt"
    boards.write_text("\n\n".join(f"aabbaa{'c' * tiles}" for tiles in range(2, 7)))
    command = [sys.executable, ROOT / "benchmarks/searches.py", *words, "--files", boards]
    if "--time" not in words:
        command += ["--time", "0.01"]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_examples_find_the_best_games_and_the_benchmark_says_so(tmp_path):
    (tmp_path / "first.py").write_text(FIRST_MOVES)
    examples = [ROOT / f"examples/{name}.py" for name in ("nmcs", "nrpa", "learned_beam")]
    done = compare(tmp_path, tmp_path / "first.py", *examples)
    assert done.returncode == 0, done.stderr
    rows = [re.split(r" ?\| ?", row)[3:5] for row in done.stdout.splitlines()[2:7]]
    # The standard deviation is 6.595, and Student's t for five values is 2.776.
    assert rows[:2] == [["1,010.0 ± 8.2", ""], ["1,006.0 ± 8.2", "-4.0 ± 0.0"]]
    assert rows[2:] == [["1,010.0 ± 8.2", "+0.0 ± 0.0"]] * 3


def test_several_times_give_a_table_by_board_and_a_curve(tmp_path):
    (tmp_path / "first.py").write_text(FIRST_MOVES)
    scores = [1003, 1005, 1008, 1013, 1020]  # the best, but for the first
    (tmp_path / "known.csv").write_text("board,Old\n" + "".join(f"b,{n}\n" for n in scores))
    options = "--published", tmp_path / "known.csv", "--plot", tmp_path / "curve.svg"
    done = compare(tmp_path, tmp_path / "first.py", "--time", "0.02", "0.01", *options)
    assert done.returncode == 0, done.stderr
    rows = done.stdout.splitlines()
    assert rows[-2:] == [
        "| boards#5 | 1020 | 1016 | 1020 | 1016 | 1020 |",
        "| **total** | **5,050** | **5,030** | **5,050** | **5,030** | **5,049** |",
    ]
    beaten = {row.split(",")[1] + row.split(",")[3][:21] for row in rows if "beats" in row}
    assert beaten == {" board boards#1 beats 1003 with 1004"}
    curve = (tmp_path / "curve.svg").read_text("utf-8")
    assert all(label in curve for label in ("Old: 5,049", "first.py", "5,030", "0.02"))


def test_the_learned_model_beats_a_beam_without_one():
    example = runpy.run_path(ROOT / "examples/learned_beam.py")
    models = example["train"]("samegame", 10, 10, 4), lambda boards: [0] * len(boards)
    puzzles = list(
        tilefall.generate("samegame", size=(10, 10), colors=4, random=True, count=20, seed=1)
    )
    learned, blind = (sum(beam(Position(p.board), 10, each)[0] for p in puzzles) for each in models)
    assert learned > 1.5 * blind


@pytest.mark.parametrize(
    ("answer", "message"), [("[]", "not played to its end"), ("[(0, 5)]", "off the board")]
)
def test_the_benchmark_refuses_a_bad_answer(tmp_path, answer, message):
    (tmp_path / "bad.py").write_text(f"search = lambda board, seconds, seed: {answer}")
    done = compare(tmp_path, tmp_path / "bad.py")
    assert done.returncode and not done.stdout
    assert re.search(f"bad.py, board boards#1, seed 0: .*{message}\n$", done.stderr)


def test_the_training_set_has_the_true_values_and_a_cost_for_each_tile(tmp_path):
    command = [sys.executable, ROOT / "examples/training_set.py", tmp_path / "set.npz", "1"]
    subprocess.run(command, check=True)
    saved = np.load(tmp_path / "set.npz")
    assert ((saved["boards"] == 0) == (saved["costs"] == -1)).all()
    assert all((costs == 0).any() for costs in saved["costs"])
    for cells, value in zip(saved["boards"][-4:], saved["values"][-4:], strict=True):
        assert brute.fewest_moves([tuple(filter(None, column)) for column in cells.T]) == value


def test_the_notebook_draws_a_board_a_solution_and_a_plot(tmp_path):
    notebook = nbformat.read(ROOT / "examples/notebook.ipynb", 4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = [
        output.get("data", ()) for cell in notebook.cells for output in cell.get("outputs", ())
    ]
    pictures = [kind for kinds in shown for kind in kinds if kind.startswith("image/")]
    assert pictures == ["image/svg+xml", "image/svg+xml", "image/png"]
    assert "<svg" in (tmp_path / "solution.html").read_text("utf-8")

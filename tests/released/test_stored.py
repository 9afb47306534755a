"""Files that a release wrote open whole. Each folder of `stored` is named for its commit."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from tests.helpers.paths import STORED
from tilefall import Board, load_all, parse, solve_all

FIRST = STORED / "1b0a873"
SECOND = STORED / "a9112e1"
THIRD = STORED / "d3a0254"
FIELDS = "columns", "height", "rules", "name", "moves", "exact"


def expected(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


BOARDS = {FIRST / name: boards for name, boards in expected(FIRST).items()}
BOARDS |= {SECOND / name: expected(SECOND) for name in ("boards.txt", "boards.json")}
BOARDS |= {THIRD / name: expected(THIRD) for name in ("boards.txt", "boards.json", "drawn.txt")}


def short(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("path", BOARDS, ids=short)
def test_boards(path, caplog):
    boards = [Board(**{key: board[key] for key in FIELDS}) for board in BOARDS[path]]
    assert list(map(asdict, load_all(path))) == list(map(asdict, boards))
    assert not caplog.text


@pytest.mark.parametrize(
    "path",
    [
        FIRST / "solved.json",
        FIRST / "generated.json",
        SECOND / "solved.json",
        THIRD / "solved.json",
        THIRD / "solved.printed",
        THIRD / "penalty.json",
        THIRD / "penalty.printed",
        THIRD / "generated.json",
    ],
    ids=short,
)
def test_solutions(cli, path):
    boards = path.with_suffix(".txt")
    done = cli("verify", boards, path)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, len(load_all(boards)))


@pytest.mark.parametrize("folder", [FIRST, SECOND, THIRD], ids=lambda folder: folder.name)
def test_checkpoints(folder, tmp_path):
    kept = Path(shutil.copy(folder / "checkpoint.json", tmp_path))
    stored = json.loads(kept.read_text())["boards"]
    answers = solve_all(load_all(folder / "solved.txt"), effort=1, checkpoint=kept)
    for then, now in zip(stored, answers, strict=True):
        assert json.dumps([now.moves, now.proven]) == json.dumps([then["moves"], then["proven"]])
        assert now.seconds == pytest.approx(then["seconds"], abs=1e-5)  # so nothing was searched


def test_plain_moves(cli):
    assert (
        "ok, score 5, 2 moves, 10 tiles"
        in cli("verify", *(FIRST / f"plain.{kind}" for kind in ("txt", "moves"))).stdout
    )


def test_a_link_of_version_1_opens():
    link = (
        "#puzzle-1=eNrLS8xNtVIoKc9XKCrNK-YqKs1JLbZSyE2sTMzjys0vA3GMuPRAACeZmKiXqMeVlKSXpAcAlmAUaA"
    )
    board = parse(f"https://example.org/play/{link}")
    assert (board.name, board.rules, board.moves) == ("two runs", "mayan", 2)
    assert board.columns == (("b", "a"), ("b", "a"), (), ("b", "a"), ())


def test_links():
    links = (THIRD / "links.txt").read_text().split()
    boards = [Board(**{key: board[key] for key in FIELDS}) for board in expected(THIRD)]
    assert [asdict(parse(link)) for link in links] == list(map(asdict, boards))

import json
import os

import pytest

BOARD = "abb\naab\n"  # two groups of three
LEFTOVER = "aaabcde\n"
MAYAN = "rules: mayan\nmoves: 1\naa.a\n"


@pytest.fixture
def verify(cli, tmp_path):
    def run(boards, solution, *options):
        (tmp_path / "b.txt").write_text(boards)
        text = solution if isinstance(solution, str) else "\n".join(map(json.dumps, solution))
        result = cli("verify", "b.txt", "-", *options, stdin=text, cwd=tmp_path)
        assert "Traceback" not in result.stderr
        return result.returncode, result.stdout + result.stderr

    return run


@pytest.mark.parametrize(
    ("boards", "solution", "options", "status", "said"),
    [
        (BOARD, "0 0\n0 0\n", [], 0, "b: ok, score 1002, 2 moves, cleared"),
        (BOARD, "0 0\n", [], 0, "3 tiles left, the game is not over"),
        (BOARD, "0 0\n\n2 1\n", [], 1, "illegal move 2: (2, 1) is empty (stdin, line 3)"),
        (BOARD, "0 0\n0 zero\n", [], 2, "stdin, line 2: a move is"),
        (BOARD, "1. (0, 0)\n2. (0, 0)\n", [], 0, "ok, score 1002"),
        (BOARD, "Move 1: 0 0  # the a's\n2) 0,0\n", [], 0, "ok, score 1002"),
        (BOARD, "  1. (0, 0)      3 of color a      +1  = 1\n", [], 0, "ok, score 1, 1 move"),
        (BOARD, "row,col\n0,0\n", [], 2, "line 1: this header puts the row first"),
        (BOARD, "# y x\n0 0\n", [], 2, "line 1: this header puts the row first"),
        (BOARD, "col,row\n2,0\n", [], 0, "ok, score 1,"),
        (MAYAN, "(3, 0) left\n", [], 0, "ok, 1 move, cleared"),
        (MAYAN, "Step 1: (3, 0) left\n", [], 0, "ok, 1 move, cleared"),
        (MAYAN, "1. (0, 0) right, 2. (3, 0) -1\n", [], 0, "ok, 2 moves, cleared"),
        (BOARD, "", [], 2, "no solution in it"),
        (BOARD, "0 0 1\n", [], 2, "stdin, line 1: move 1"),
        (BOARD, "0 0\n" * 10_001, [], 2, "limit"),
        (BOARD, [{"moves": [[0, 0]], "score": 2}], [], 1, "claimed score 2 is wrong (score 1,"),
        (BOARD, [{"moves": [[0, 0]], "cleared": True}], [], 1, "is cleared is wrong"),
        (BOARD, [{"moves": [[0, 0]], "tiles_left": 0}], [], 1, "0 tiles left is wrong"),
        (BOARD, [{"moves": [[0, 0]], "score": 4, "rules": "tatham-s1"}], [], 0, "score 4"),
        (BOARD, [{"moves": [], "rules": "tatham"}, {"moves": []}], [], 2, "number of solutions"),
        (BOARD, [{"moves": None}], [], 2, "needs moves"),
        (BOARD, [{"name": "b", "error": "too large"}], [], 0, "nothing to replay: too large"),
        (LEFTOVER, [{"moves": [[0, 0]], "score": -3, "penalty": "total"}], [], 0, "score -3"),
        (LEFTOVER, [{"moves": [[0, 0]], "score": 1}], ["--penalty", "colors"], 1, "(score -3"),
        (MAYAN, "3 0 -1\n", [], 0, "ok, 1 move, cleared"),
        (MAYAN, "3 0 right\n", [], 1, "do not clear"),
        (MAYAN, "0 0 1\n3 0 left\n", [], 0, "asks for at most 1 move"),
        (MAYAN, [{"moves": None}], [], 0, "nothing to replay"),
        ("1101", [{"moves": [[3, 0, "left"]], "rules": "mayan"}], [], 0, "cleared"),
        ("1101", [{"moves": [[0, 0]], "rules": "mayan"}], ["--rules", "tatham"], 0, "score 0"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_verdicts(verify, boards, solution, options, status, said):
    code, output = verify(boards, solution, *options)
    assert code == status
    assert said in output


def test_a_batch_goes_on_past_a_bad_board(verify):
    solutions = [{"name": "x", "error": "unreadable"}, {"moves": [[0, 0], [0, 0]], "score": 1002}]
    code, output = verify(f"a?\n\nname: good\n{BOARD}", solutions)
    assert code == 2
    assert "good: ok, score 1002" in output
    assert "b.txt, line 1" in output


@pytest.mark.parametrize("colors", [{"NO_COLOR": "1"}, {"FORCE_COLOR": "1", "TERM": "xterm"}])
def test_all_that_solve_prints_is_a_solution(cli, verify, colors):
    boards = f"name: s\n{BOARD}name: m\n{MAYAN}name: stuck\nrules: mayan\nab\nname: over\nab\n"
    told = cli("solve", "-", stdin=boards, env=os.environ | colors).stdout
    assert verify(boards, told) == (
        0,
        "s: ok, score 1002, 2 moves, cleared\n"
        "m: ok, 1 move, cleared\n"
        "stuck: nothing to replay: no solution is given\n"
        "over: ok, score 0, 0 moves, 2 tiles left\n",
    )
    code, output = verify(boards, told.replace("Score 1002", "Score 1003"))
    assert code == 1
    assert "the claimed score 1003 is wrong" in output


def test_a_published_solution(cli, data):
    folder = data / "samegame-standard"
    result = cli("verify", folder / "10.txt", folder / "10.moves")
    assert (result.returncode, result.stdout) == (0, "10: ok, score 3215, 60 moves, cleared\n")

"""`tilefall verify` as a user runs it. tests/test_verification.py has its properties."""

import json
import os

import pytest

from tests.helpers.paths import EXAMPLES
from tilefall import parse
from tilefall.formats.link import fragment

BOARD = "abb\naab\n"  # two groups of three
LEFTOVER = "aaabcde\n"
MAYAN = "rules: mayan\nmoves: 1\naa.a\n"
STUCK = "rules: mayan\nab\n"
TALL = "bc\ncb\naa\n"
EXACT = "2\n1 0\n1 0\n0\n1 0\n0\n"
HACKERRANK = "2 3 2\nRRG\nGGG\n"
CROWDED = "rules: move-the-box\nmoves: 20\n" + "abcdefg\ncdefgab\nefgabcd\n" * 2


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
        (MAYAN, "1. (0, 0) right, 2. (3, 0) -1\n", ["--moves", 2], 0, "ok, 2 moves, cleared"),
        (BOARD, "", [], 2, "no solution in it"),
        (BOARD, "0 0 1\n", [], 2, "stdin, line 1: move 1"),
        (BOARD, "0 0\n" * 10_001, [], 2, "limit"),
        (BOARD, [{"moves": [[0, 0]], "score": 2}], [], 1, "claimed score 2 is wrong (score 1,"),
        (BOARD, [{"moves": [[0, 0]], "cleared": True}], [], 1, "is cleared is wrong"),
        (BOARD, [{"moves": [[0, 0]], "tiles_left": 0}], [], 1, "0 tiles left is wrong"),
        (BOARD, [{"moves": [[0, 0]], "score": 4, "rules": "tatham-s1"}], [], 0, "score 4"),
        (BOARD, [{"moves": [], "rules": "tatham-s1"}], [], 0, "solution's own rules, tatham-s1"),
        (BOARD, [{"moves": [], "rules": "former"}], [], 1, "do not clear"),
        (BOARD, [{"moves": [[0, 0]], "SCORE": 2}], [], 1, "claimed score 2 is wrong"),
        (BOARD, [{"moves": [[0, 0]], "SCORE": 2, "score": 1}], [], 2, "one key twice"),
        (BOARD, [{"moves": [[0, 0]], "points": 9}], [], 0, "not checked: points"),
        (BOARD, [{"moves": [[0, 0]], "proven": True}], [], 0, "not checked: proven"),
        (BOARD, [{"moves": [[0, 0]], "name": "c"}], [], 0, "not checked: the name 'c'"),
        (BOARD, [{"moves": [[0, 0]], "goal": "moves"}], [], 1, "is cleared is wrong"),
        (BOARD, [{"moves": [[0, 0]]}], ["--goal", "moves"], 1, "do not clear"),
        (BOARD, [{"moves": [[0, 0]]}], ["--goal", "best"], 2, "unknown goal"),
        (BOARD, "Score: 9999\n0 0\n", [], 1, "claimed score 9999, on line 1, is wrong"),
        (BOARD, "Cleared in 3 moves.\n0 0\n0 0\n", [], 1, "number of moves 3"),
        (BOARD, "A world record\n0 0\n", [], 0, "not checked: 'A world record'"),
        (LEFTOVER, [{"moves": None, "goal": "moves"}], [], 2, "give --goal moves"),
        (LEFTOVER, [{"moves": None, "goal": "moves"}], ["--goal", "moves"], 0, "no solution"),
        (LEFTOVER, [{"moves": [], "penalty": "total"}], [], 0, "own penalty, total"),
        (LEFTOVER, [{"moves": [], "penalty": "total"}], ["--penalty", "none"], 0, "its penalty"),
        (MAYAN, [{"moves": [[3, 0, -1]], "lower_bound": 2}], [], 1, "lower bound 2 is wrong"),
        (MAYAN, [{"moves": [[3, 0, -1]], "score": 5}], [], 1, "score 5 is wrong"),
        (STUCK, [{"moves": None, "tiles_left": 0}], [], 1, "0 tiles left is wrong"),
        (STUCK, [{"moves": None, "cleared": True}], [], 1, "is cleared is wrong"),
        (f"rules: former\n{BOARD}", [{"moves": [], "rules": "former"}], [], 1, "do not clear"),
        (f"rules: former\n{BOARD}", [{"moves": [], "goal": "clear"}], [], 1, "do not clear"),
        (f"rules: former\n{BOARD}", [{"moves": [], "goal": "score"}], [], 1, "do not clear"),
        (TALL, "2 0\n", [], 1, "row and column from the top left, counted from 0"),
        (TALL, "3 1\n", [], 1, "row and column from the top left, counted from 1"),
        (MAYAN, "6 3 left\n", [], 1, "row and column from the top left, counted from 0"),
        (MAYAN, "0 3 left\n", [], 1, "row and column from the top left, counted from 0"),
        (BOARD, [{"moves": [], "rules": "tatham"}, {"moves": []}], [], 2, "number of solutions"),
        (BOARD, [{"moves": None}], [], 2, "needs moves"),
        (BOARD, [{"name": "b", "error": "too large"}], [], 1, "in place of moves: too large"),
        (LEFTOVER, [{"moves": [[0, 0]], "score": -3, "penalty": "total"}], [], 0, "score -3"),
        (LEFTOVER, [{"moves": [[0, 0]], "score": 1}], ["--penalty", "colors"], 1, "(score -3"),
        (MAYAN, "3 0 -1\n", [], 0, "ok, 1 move, cleared"),
        (MAYAN, "3 0 right\n", [], 1, "do not clear"),
        (MAYAN, "0 0 1\n3 0 left\n", [], 1, "asks for at most 1 move"),
        (MAYAN, [{"moves": None}], [], 1, "one has 1 move"),
        (MAYAN, "-1", [], 1, "one has 1 move"),
        (MAYAN.replace("aa.a", "aa..a"), "-1", [], 0, "there is no solution"),
        (EXACT, "3 0 -1\n", [], 1, "asks for exactly 2 moves"),
        (EXACT, "0 0 1\n3 0 -1\n", [], 0, "ok, 2 moves"),
        (EXACT, "-1", [], 1, "one has 2 moves"),
        (EXACT, [{"moves": [[0, 0]], "rules": "samegame"}], [], 1, "for samegame rules, not mayan"),
        (
            f"rules: tatham\n{BOARD}",
            [{"moves": [], "rules": "popstar"}],
            [],
            1,
            "for popstar rules",
        ),
        (f"rules: former\n{BOARD}", "0 0\n", [], 1, "do not clear"),
        (f"rules: former\n{BOARD}", "-1", [], 1, "one has 2 moves"),
        (f"rules: former\n{BOARD}", "-1", ["--moves", 1], 0, "there is no solution"),
        (CROWDED, "-1", ["--time", 0.001], 1, "could not settle"),
        (HACKERRANK, "0 0\n", [], 2, "line 1: HackerRank counts rows from the top"),
        (HACKERRANK, "row column\n0 0\n", [], 0, "1 move, 4 tiles left"),
        (HACKERRANK, "row column\n1 2\n", [], 0, "1 move, 2 tiles left"),
        (HACKERRANK, "x y\n0 0\n", [], 0, "1 move, 2 tiles left"),
        ("1101", [{"moves": [[3, 0, "left"]], "rules": "mayan"}], [], 0, "cleared"),
        ("1121", [{"moves": [[0, 0]], "rules": "mayan"}], ["--rules", "tatham"], 0, "score 0"),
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


def test_json_for_graders(cli, tmp_path):
    (path := tmp_path / "b.txt").write_text(f"name: s\n{BOARD}name: m\n{MAYAN}name: bad\na?")
    answers = '{"moves": [[0, 0], [0, 0]]}\n{"moves": null}\n{"moves": []}'
    done = cli("verify", path, "-", "--json", stdin=answers)
    good, wrong, bad = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, good) == (2, {"name": "s", "ok": True, "score": 1002})
    assert (wrong["name"], wrong["ok"], bad["name"], bad["ok"]) == ("m", False, "bad", False)
    assert "one has 1 move" in wrong["why"] and "not a color" in bad["why"]


@pytest.mark.parametrize("colors", [{"NO_COLOR": "1"}, {"FORCE_COLOR": "1", "TERM": "xterm"}])
def test_all_that_solve_prints_is_a_solution(cli, verify, colors):
    boards = f"name: s\n{BOARD}name: m\n{MAYAN}name: stuck\nrules: mayan\nab\nname: over\nab\n"
    told = cli("solve", "-", stdin=boards, env=os.environ | colors).stdout
    highest = "not checked: 'Proven: the highest score possible.', seconds"
    assert verify(boards, told) == (
        0,
        f"s: ok, score 1002, 2 moves, cleared; {highest}\n"
        "m: ok, 1 move, cleared; not checked: 'Proven: the fewest moves.', seconds\n"
        "stuck: ok, there is no solution, as a search proved; not checked: seconds\n"
        f"over: ok, score 0, 0 moves, 2 tiles left; {highest}\n",
    )
    code, output = verify(boards, told.replace("Score 1002", "Score 1003"))
    assert code == 1
    assert "the claimed score 1003, on line 9, is wrong" in output


@pytest.mark.parametrize(
    "boards",
    [
        f"rules: tatham-s1\n{BOARD}",
        "https://example.org/" + fragment(parse(BOARD)),
        "samegame, 3x2\n1 | a  b  b\n0 | a  a  b\n  +---------\n    0  1  2\n",
        "3x2c3s1:1,2,2,1,1,2\n",
        "3x2c3s2:1,2,2,1,1,2\n",
        '{"rules": "samegame", "rows": [[1, 2, 2], [1, 1, 2]]}',
        '{"testIn": "1 2 2\\n1 1 2"}',
        HACKERRANK,
    ],
    ids=lambda boards: boards[:12],
)
def test_a_solution_for_another_game_fails_whatever_states_the_rules(verify, boards):
    solution = [{"moves": [[0, 0]], "rules": "popstar"}]
    code, output = verify(boards, solution)
    assert code == 1 and "it is for popstar rules" in output
    assert verify(boards, solution, "--rules", "popstar")[0] == 0


def test_each_board_of_a_file_keeps_the_rules_that_it_states(verify):
    boards = f"name: bare\n{BOARD}name: stated\nrules: samegame\n{BOARD}"
    code, output = verify(boards, [{"moves": [], "rules": "popstar"}] * 2, "--json")
    bare, stated = map(json.loads, output.splitlines())
    assert (code, bare["ok"], bare["from_solution"]) == (1, True, {"rules": "popstar"})
    assert not stated["ok"] and "from_solution" not in stated


def test_a_picture_takes_the_solutions_rules_and_says_so(cli):
    answer = '{"moves": [], "rules": "samegame", "proven": true}'
    done = cli("verify", EXAMPLES / "screenshot.png", "-", "--json", stdin=answer)
    verdict = json.loads(done.stdout)
    assert (verdict["from_solution"], verdict["unchecked"]) == ({"rules": "samegame"}, ["proven"])


def test_a_published_solution(cli, data):
    folder = data / "samegame-standard"
    result = cli("verify", folder / "10.txt", folder / "10.moves")
    assert (result.returncode, result.stdout) == (0, "10: ok, score 3215, 60 moves, cleared\n")

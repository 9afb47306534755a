"""`tilefall review`, and the result that `show` puts on top of its steps."""

import json

import pytest

FORMER = "name: one\nrules: former\naba\n"
PUZZLE = "rules: mayan\nmoves: 1\naa.a.\n"


@pytest.fixture
def run(cli, tmp_path):
    def run(command, boards, solution, *options):
        (tmp_path / "boards.txt").write_text(boards)
        return cli(command, tmp_path / "boards.txt", "-", *options, stdin=solution)

    return run


def test_json_has_each_move_with_its_cost(run):
    done = run("review", "name: one\nrules: former\na\nb\na\n", "0 2\n0 1\n0 0\n", "--json")
    assert json.loads(done.stdout) == {
        "name": "one",
        "moves": [
            {"move": [0, 2], "cost": 1, "best": [0, 1], "proven": True, "in_reach": 2},
            {"move": [0, 1], "cost": 0, "best": [0, 1], "proven": True, "in_reach": 3},
            {"move": [0, 0], "cost": 0, "best": [0, 0], "proven": True, "in_reach": 3},
        ],
    }


@pytest.mark.parametrize(
    ("boards", "solution", "words"),
    [
        ("rules: former\na\nb\na\n", "0 2\n", "1 move cost 1 move in all."),
        (FORMER, "0 0\n", "No move cost anything."),
        (PUZZLE, "3 0 right\n", "The win slipped away at move 1."),
        ("rules: mayan\nmoves: 1\naa..a\n", "4 0 left\n", "no way to win, even at the start"),
        (PUZZLE, '{"moves": []}', "No move was played."),
    ],
)
def test_the_text_ends_with_a_conclusion(run, boards, solution, words):
    done = run("review", boards, solution)
    assert (done.returncode, words in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("solution", "options", "cause"),
    [
        ("0 0\n0 0\n", [], "move 2"),
        ('{"rules": "popstar", "moves": []}', [], "it is for popstar rules"),
        ("0 0\n", ["--time", "0"], "time must be"),
        ("0 0\n", ["--exact"], "for Mayan boards"),
    ],
)
def test_bad_input_gets_one_message(run, solution, options, cause):
    done = run("review", FORMER, solution, *options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("moves", "result"),
    [([[0, 1], [0, 0]], "2 moves, the fewest possible<"), ([[0, 2], [0, 1], [0, 0]], "3 moves<")],
)
def test_the_steps_call_a_line_the_best_only_if_a_search_agrees(run, tmp_path, moves, result):
    solution = json.dumps({"moves": moves, "proven": True})
    run("show", "rules: former\na\nb\na\n", solution, "--output", tmp_path / "steps.html")
    assert f"<h1>{result}" in (tmp_path / "steps.html").read_text("utf-8")

"""The judges, against the contests' data and independent programs."""

import subprocess
import sys
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.paths import CONTESTANTS, EXAMPLES
from tests.helpers.texts import ARBITRARY, SAVED
from tilefall import InputError
from tilefall.contest.mayan import cases as mayan
from tilefall.contest.problems import PROBLEMS, problem_module
from tilefall.contest.uva339 import cases as uva339
from tilefall.contest.uva758 import cases as uva758
from tilefall.formats.sources import decoded, stream_lines
from tilefall.formats.text import numbered


def judge(problem, text):
    text = decoded(text, "in") if isinstance(text, bytes) else text
    return "".join(problem_module(problem, "judge").judge(numbered(text), "in", None))


def test_public_data_matches_byte_for_byte(data):
    folders = {"uva339": "uva339", "uva758": "uva758", "noip2011-mayan": "mayan"}
    inputs = [
        (path, name) for folder, name in folders.items() for path in data.glob(f"{folder}/*.in")
    ]
    assert len(inputs) == 13
    for path, problem in inputs:
        expected = path.with_suffix(".ans" if problem == "mayan" else ".out").read_bytes()
        assert (
            "".join(problem_module(problem, "judge").judge(stream_lines(path), None, None)).encode()
            == expected
        )


@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_independent_program_gives_the_same_bytes(problem):
    module = {"mayan": mayan, "uva339": uva339, "uva758": uva758}[problem]
    cases = list(islice(module.cases(Random(1)), 30))
    text = "".join(map(mayan.text, cases)) if module is mayan else module.text(sum(cases, ()))
    program = [sys.executable, CONTESTANTS / f"{problem}.py"]
    assert judge(problem, text) == subprocess.check_output(program, input=text, text=True)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("2/1 1 0/0/1 0/1 0/0", "2 0 1/0 0 1/"),
        ("2/1 1 0/0/1 0/0/0", "-1/"),
        ("2/0/1 0/1 1 0/0/0", "1 0 1/2 0 1/"),
        ("1/1 0/1 0/1 0/0/0", "0 0 1/"),
        ("7/1 0/1 0/0/1 0/0", "0 0 1/" * 6 + "3 0 -1/"),
    ],
)
def test_mayan_disputed_points(text, answer, caplog):
    assert judge("mayan", text.replace("/", "\n")) == answer.replace("/", "\n")
    assert ("starts with a run" in caplog.text) == text.startswith("1/")


def test_only_two_zeros_end_the_picks_and_the_last_two_may_be_missing():
    assert judge("uva339", "1 2 0 0 0 5 5 0 1 1 1 1 0 0") == "Grid 1.\n    Game Won\n"
    assert judge("uva339", "1 1 7 0 0 0 9 anything") == "Grid 1.\n    7\n"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_inputs_as_people_save_them(problem, tmp_path):
    text = (EXAMPLES / f"{problem}.in").read_text()
    expected, path = judge(problem, text), tmp_path / "saved"
    for name, save in SAVED.items():
        saved = save(text)
        path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        answers = problem_module(problem, "judge").judge(stream_lines(path), "in", None)
        if "title" in name:
            with pytest.raises(InputError, match=r"line 1: .*(My|Level)"):
                next(answers)
        else:
            assert "".join(answers) == expected, name


@pytest.mark.parametrize(
    ("problem", "text", "due", "message"),
    [
        ("uva339", "1 1 5 0 0 oops", "Grid 1.\n    5\n", "line 1: expected the number of rows"),
        ("uva339", "1 1 5 0 0\n2 2\n1 1\n", "Grid 1.\n    5\n", "line 3: the input ends"),
        ("uva339", "1 2 5 5\n1 1", "", "line 2: the input ends where a pick"),
        ("uva339", "1 2\n5 10", "", "line 2: a cell of grid 1 is a color from 0 to 9"),
        ("uva339", "99999 99999", "", "line 1: grid 1 is 99999 rows"),
        ("uva758", "1\nRGB", "", "line 2: row 1 of game 1"),
        ("uva758", "1\n" + "R" * 15, "", "line 2: the input ends where row 2"),
        ("mayan", "1 1 0 0 0 0 0\n1\n1 2 1 2 1 2 1 2 0", "-1\n", "line 3: column 0 of puzzle 2"),
        ("mayan", "1000 1 0 0 0 0 0", "", "line 1: puzzle 1 asks for 1000 moves"),
        ("mayan", "", "", "the input ends"),
    ],
)
def test_bad_input_is_named_after_the_answers_due(cli, problem, text, due, message):
    result = cli("judge", problem, stdin=text)
    assert (result.returncode, result.stdout) == (2, due)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("problem", "traced"),
    [
        (
            "uva339",
            "Pick 3 1: ignored, it is an empty cell\nPick 9 9: ignored, it is off the board",
        ),
        ("uva758", "points.\n  "),
        ("mayan", "Cascade 2: removed"),
    ],
)
def test_trace_leaves_stdout_alone(cli, problem, traced):
    path = EXAMPLES / f"{problem}.in"
    result = cli("judge", problem, path, "--trace")
    assert (result.returncode, result.stdout) == (0, judge(problem, path.read_text()))
    assert traced in result.stderr


def test_uva339_answers_a_game_before_the_next_arrives_and_without_numba():
    command = [sys.executable, "-X", "importtime", "-m", "tilefall", "judge", "uva339"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes, text=True) as process:
        process.stdin.write("1 2 3 3 1 1 0 0\n")
        process.stdin.flush()
        assert process.stdout.readline() == "Grid 1.\n"
        _, imports = process.communicate("0 0\n")
    assert "tilefall.contest.problems" in imports
    assert "numba" not in imports


def test_uva339_takes_a_large_grid():
    assert judge("uva339", "300 300\n" + "4 " * 90_000 + "7 7 0 0") == "Grid 1.\n    Game Won\n"


@settings(max_examples=300)
@given(
    st.sampled_from(list(PROBLEMS)),
    ARBITRARY | st.lists(st.sampled_from("00123"), max_size=20).map(" ".join),
)
def test_any_text_gives_answers_or_our_error(problem, text):
    try:
        assert judge(problem, text)[-1:] in ("", "\n")
    except InputError as error:
        assert error.source == "in"


@pytest.mark.parametrize(
    ("name", "problem"),
    [("P1312", "mayan"), ("UVa339", "uva339"), ("339", "uva339"), ("POJ 1027", "uva758")],
)
def test_the_names_that_students_know(cli, name, problem):
    path = EXAMPLES / f"{problem}.in"
    for flags in [], ["--trace"]:
        assert cli("judge", name, path, *flags).stdout == judge(problem, path.read_text())


def test_an_unknown_problem(cli):
    result = cli("judge", "P1313")
    assert (result.returncode, result.stdout) == (2, "")
    assert "unknown problem 'P1313'; choose from uva339" in result.stderr

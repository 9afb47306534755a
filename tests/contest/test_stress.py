"""The stress test, on programs with known mistakes and on broken ones."""

import os
import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from tests.helpers.contests import PYTHON, contestant, is_contest_input, ran
from tests.helpers.paths import EXAMPLES
from tilefall import InputError, parse
from tilefall.contest import advice
from tilefall.contest.mayan import cases as mayan_cases
from tilefall.contest.mayan import failures
from tilefall.contest.mistakes.model import Answer, Sample
from tilefall.contest.mistakes.naming import disputes_behind
from tilefall.contest.outputs import extra_output
from tilefall.contest.running import IOFiles, Run
from tilefall.contest.stress import report
from tilefall.contest.stress.tester import StressTester
from tilefall.contest.testset import make_tests


def found_and_shrunk(problem, *mistakes, **options):
    tester = StressTester(problem, contestant(problem, *mistakes), timeout=60, **options)
    tester.run_generated_cases(seed=0, seconds=120)
    tester.examine()
    assert tester.failure.run.ending == "exit"
    assert (
        ran(contestant(problem), tester.failure.sample.text, 60).output
        == tester.failure.sample.expected
    )
    return tester


@pytest.mark.parametrize(
    ("mistake", "most_tiles", "cause"),
    [
        ("no-equal-swap", 6, "Disputed point: swapping equal colors."),
        ("early-clear", 6, "Disputed point: clearing early."),
        # Crossing runs take five tiles of one color and need a second color to stand on.
        ("one-run-at-a-time", 12, "Mistake: crossing runs."),
        ("no-cascade", 6, "Mistake: cascades."),
    ],
)
def test_mayan_mistakes_are_found_and_shrunk(mistake, most_tiles, cause):
    tester = found_and_shrunk("mayan", mistake)
    board = parse(tester.failure.sample.text)
    assert is_contest_input(board)
    assert board.tiles_left <= most_tiles
    headline, named, *_ = report.failed(tester).split("\n")
    assert headline.startswith("Wrong answer") and named.startswith(cause)


@pytest.mark.parametrize("mistake", ["zero-is-empty", "upside-down", "close-by-one", "stop-at-win"])
def test_uva339_mistakes_are_found_and_shrunk(mistake):
    tester = found_and_shrunk("uva339", mistake)
    case = tester.failure.sample.case
    assert sum(board.tiles_left for board, _ in case) <= 4
    assert sum(len(picks) for _, picks in case) <= 2
    assert "Grid 1, top row first" in report.failed(tester)


def test_a_uva758_mistake_is_found():
    tester = found_and_shrunk("uva758", "lowest-first")
    assert len(tester.failure.sample.case) == 1
    assert "The board before that line" in report.failed(tester)


def test_mayan_cases_are_contest_inputs():
    assert all(
        is_contest_input(parse(mayan_cases.text(b)))
        for b in islice(mayan_cases.cases(Random(2)), 40)
    )


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("-1", "a solution missed"),
        ("3 0 -1", "wrong number of moves"),
        ("0 0 -1/3 0 -1", "illegal move"),
        ("0 0 1/0 0 1", "board not cleared"),
        ("1 0 -1/3 0 -1", "not the first solution"),
        ("0  0 1/3 0 -1", "spacing"),
        ("yes", "neither"),
    ],
)
def test_mayan_diagnoses(output, cause):
    board = parse("2\n1 0\n1 0\n0\n1 0\n0")
    headline, *boards = failures.explain(board, ["0 0 1", "3 0 -1"], output.split("/"))
    assert cause in headline
    assert "part here" in boards[0]


@pytest.mark.parametrize("problem", ["mayan", "uva339", "uva758"])
def test_a_correct_program_passes(cli, problem):
    result = cli("stress", problem, "--time", 2, "--", *contestant(problem))
    assert result.returncode == 0
    assert re.fullmatch(
        r"Passed \d+ cases?\.\nThe slowest was case .* took .* s\.\n", result.stdout
    )
    assert "trailing" not in result.stderr


@pytest.mark.parametrize(
    ("code", "headline"),
    [
        ("raise SystemExit(3)", "Crash: exit status 3"),
        ("import os; os.kill(os.getpid(), 9)", "Crash: signal 9"),
        ("while True: print('\\x1b[2J' * 999)", "Endless output"),
    ],
)
def test_broken_programs(cli, tmp_path, code, headline):
    result = cli("stress", "uva339", "--save", tmp_path / "in", "--", *PYTHON, "-c", code)
    assert result.returncode == 1
    assert result.stdout.startswith(headline)
    assert "\x1b" not in result.stdout
    assert f"Input:\n{(tmp_path / 'in').read_text()}\n" in result.stdout


@pytest.mark.parametrize("time", [0.01, 20])
def test_a_hang_is_a_failure_however_short_the_time(cli, time):
    sleeper = [*PYTHON, "-c", "import time; time.sleep(99)"]
    hung = cli("stress", "uva339", "--timeout", 0.1, "--time", time, "--", *sleeper)
    assert (hung.returncode, hung.stdout[:4]) == (1, "Hang")
    assert "--files says both" in hung.stdout


def test_a_fault_that_no_model_explains_is_called_so():
    text = report.failed(found_and_shrunk("uva758", "silent-without-moves"))
    assert "None of the usual mistakes" in text and "Mistake:" not in text


def test_each_of_two_mistakes_gets_its_case():
    text = report.failed(found_and_shrunk("uva339", "lone-tiles-go", "never-close"))
    assert re.findall(r"Mistake: (.*?)\.", text) == ["empty columns", "a pick on a lone tile"]
    assert "A small case on a pick on a lone tile:\n\nInput:" in text


def test_a_hung_program_is_ended():
    result = ran([*PYTHON, "-uc", "import os, time; print(os.getpid()); time.sleep(99)"], "", 1)
    assert result.ending == "hang"
    with pytest.raises(ProcessLookupError):
        os.kill(int(result.output), 0)


def test_a_missing_program_is_bad_usage(cli):
    result = cli("stress", "uva339", "--", "./no-such-program")
    assert result.returncode == 2
    assert "cannot run it" in result.stderr


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("main.cpp", "compile it with `g++ -O2 -o ./main main.cpp`"),
        ("./a b.cpp", "`g++ -O2 -o './a b' './a b.cpp'`, then end the command with `-- './a b'`"),
        ("./main.py", "`-- python3 ./main.py`"),
        ("./main", "chmod +x"),
        ("main", "write ./ before"),
    ],
)
def test_a_file_that_is_no_program_gets_its_cure(tmp_path, monkeypatch, name, cure):
    monkeypatch.chdir(tmp_path)
    Path(name).touch()
    with pytest.raises(InputError, match=re.escape(cure)):
        ran([name], "", 1)


@pytest.mark.parametrize(
    ("problem", "reading", "mistake"),
    [("mayan", "no-equal-swap", "no-cascade"), ("uva339", "stop-at-zero", "close-by-one")],
)
def test_lenient_looks_past_a_disputed_point_to_the_mistake(problem, reading, mistake):
    strict = StressTester(problem, contestant(problem, reading), timeout=60)
    strict.run_generated_cases(seed=0, seconds=120)
    strict.examine()
    assert "Accepted programs differ" in report.failed(strict)
    assert "Add --lenient" in report.failed(strict)
    tester = found_and_shrunk(problem, mistake, reading, lenient=True)
    assert report.failed(tester).startswith("Wrong answer")
    assert (
        ran(contestant(problem, reading), tester.failure.sample.text, 60).output
        == tester.failure.sample.expected
    )


@pytest.mark.parametrize(
    ("case", "output", "points"),
    [
        ("2/1 1 0/0/1 0/1 0/0", "3 0 1/4 0 -1", set()),
        ("2/1 1 0/0/1 0/0/0", "0 1 1", {"clearing early"}),
        ("2/1 1 0/0/1 0/0/0", "0 1 1/0 0 0", {"clearing early"}),
        ("2/1 1 0/0/1 0/0/0", "2 0 1", set()),
        ("2/0/1 0/1 1 0/0/0", "1 0 -1/2 0 -1", {"right before left", "swapping equal colors"}),
        ("2/0/1 0/1 1 0/0/0", "-1", set()),
        ("1/1 0/1 0/1 0/0/0", "-1", {"a run in the starting board"}),
    ],
)
def test_only_the_other_reading_is_called_disputed(case, output, points):
    sample = Sample("mayan", parse(case.replace("/", "\n")))
    answer = Answer(sample, Run("exit", 0, output.replace("/", "\n"), "", 0))
    assert {point.title for point in disputes_behind(answer)} == points


READ, WRITE = "sys.stdin = open('mayan.in')", "sys.stdout = open('mayan.out', 'w')"
REDIRECTIONS = {"": [], "--files": [READ, WRITE], "--reads-file": [READ], "--writes-file": [WRITE]}


def contestant_with_lines(folder, problem, before=(), after=()):
    code = Path(contestant(problem)[-1]).read_text()
    (folder / "mine.py").write_text("\n".join(["import sys", *before, code, *after]))
    return [*PYTHON, "mine.py"]


@pytest.mark.parametrize(
    ("needed", "given"),
    [("--reads-file", ""), ("--reads-file", "--files"), ("--files", ""), ("", "--files"),
     ("--writes-file", "--files")],
)  # fmt: skip
def test_a_program_that_uses_other_files_is_told_how_to_go_on(cli, tmp_path, needed, given):
    program = contestant_with_lines(tmp_path, "mayan", REDIRECTIONS[needed])
    (tmp_path / "mayan.in").write_text("1 1 0 0 0 0 0")  # left from the student's own try
    (tmp_path / "case").write_text("1 1 0 1 0 0 1 0 0")

    def stress(flag):
        words = "--input", "case", *flag.split(), "--", *program
        return cli("stress", "P1312", *words, cwd=tmp_path)

    failed = stress(given)
    reads = "mayan.in" if READ in REDIRECTIONS[needed] else "stdin"
    writes = "mayan.out" if WRITE in REDIRECTIONS[needed] else "stdout"
    assert failed.returncode == 1
    assert failed.stdout.startswith(
        f"Wrong place: your program reads {reads} and writes to {writes}"
    )
    assert f"this command {f'with {needed}' if needed else 'without --files'}." in failed.stdout
    assert stress(needed).stdout.startswith("Passed")
    assert (tmp_path / "mayan.in").read_text() == "1 1 0 0 0 0 0"


PAUSE = "sys.stdout.flush(); sys.stdout.buffer.write('请按任意键继续. . .'.encode('gbk'))"


@pytest.mark.parametrize("problem", ["mayan", "uva339", "uva758"])
@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ([], [PAUSE], "'[text in another encoding]. . .' follows it"),
        (["print('n = ?', end=' ')"], [], "'n = ?' comes before it"),
    ],
    ids=["pause", "prompt"],
)
def test_extra_output_is_told_from_a_wrong_answer(cli, tmp_path, problem, before, after, told):
    program = contestant_with_lines(tmp_path, problem, before, after)
    given = EXAMPLES / f"{problem}.in"
    result = cli("stress", problem, "--input", given, "--", *program, cwd=tmp_path)
    assert result.stdout.startswith(f"Extra output: the answer is right, but {told}.")
    assert "\ufffd" not in result.stdout


@pytest.mark.parametrize("output", ["0 0 -1", "-1 0", "-12", "0 0 1\n-1"])
def test_an_answer_inside_a_wrong_one_is_not_called_right(output):
    assert extra_output("-1\n", output) is None


@pytest.mark.parametrize("pick", ["(1, 60)", "(47, 1)", "(99, 99)"])
def test_a_crash_on_one_far_pick_is_found(tmp_path, pick):
    code = Path(contestant("uva339")[-1]).read_text()
    code = code.replace("if 0 in pick and", f"assert pick != {pick}\n        if 0 in pick and")
    tester = StressTester("uva339", [*PYTHON, "-c", code], timeout=60)
    tester.run_generated_cases(seed=0, seconds=120)
    assert tester.failure.run.ending == "crash"
    assert any(ran(tester.command, t.input, 60).status for t in make_tests("uva339", 20, 0, True))


def test_advice_on_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, cure in [("a b.cpp", 'a b.exe" "a b.cpp"`'), ("x.py", "`-- python x.py`")]:
        Path(name).touch()
        assert cure in str(advice.cannot_start(name, OSError(), windows=True))
    assert advice.crash_cause(0xC0000005).startswith("access violation")


def test_endless_output_to_a_file_is_stopped():
    code = "out = open('b', 'w')\nwhile True: out.write('x' * 999)"
    assert ran([*PYTHON, "-c", code], "", 60, IOFiles("a", "b")).ending == "endless output"


def test_a_limit_fails_a_program_that_is_slow_only_on_the_hardest_inputs(cli):
    code = (
        "import os, sys, time; time.sleep(99 * (os.fstat(0).st_size > 9999)); exec(open(%r).read())"
    )
    program = *PYTHON, "-c", code % contestant("uva339")[-1]
    slow = cli("stress", "uva339", "--time", 0.3, "--limit", 2, "--timeout", 1, "--", *program)
    assert (slow.returncode, slow.stdout[:8]) == (1, "Too slow")
    fast = cli("stress", "uva339", "--time", 0.3, "--limit", 60, "--", *contestant("uva339"))
    assert fast.returncode == 0
    assert "0 grids" in fast.stdout and "within the limit of 60 s" in fast.stdout


@pytest.mark.parametrize(
    ("problem", "mistake"),
    [("mayan", "no-cascade"), ("uva339", "upside-down"), ("uva758", "never-close")],
)
def test_a_given_case_is_shrunk(cli, tmp_path, problem, mistake):
    given, saved = EXAMPLES / f"{problem}.in", tmp_path / "saved"
    options = "stress", problem, "--input", given, "--save", saved, "--"
    assert cli(*options, *contestant(problem)).stdout.startswith("Passed")
    result = cli(*options, *contestant(problem, mistake))
    assert (result.returncode, result.stdout[:12]) == (1, "Wrong answer")
    right, wrong = (ran(contestant(problem, *m), saved.read_text(), 60) for m in ([], [mistake]))
    assert right.output != wrong.output
    assert "Now yours:\nWrong answer" in result.stdout
    assert len(saved.read_text() + right.output) < len(
        given.read_text() + ran(contestant(problem), given.read_text(), 60).output
    )


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        ("mayan", "1\n1 0\nx", "case, line 3: expected a color"),
        ("mayan", "6 1 0 0 0 0 0", "n is at most 5"),
        ("uva339", "0 0", "holds no game"),
        ("uva339", "1 " * 200_000, "longer than the limit"),
    ],
    ids=["word", "n", "empty", "long"],
)
def test_a_bad_given_case(tmp_path, problem, text, message):
    (tmp_path / "case").write_text(text)
    with pytest.raises(InputError, match=message):
        StressTester(problem, ["false"], timeout=60).run_cases_in_file(str(tmp_path / "case"))


def test_the_given_case_is_not_saved_over(cli, tmp_path):
    (tmp_path / "case").write_text("1 1 5 0 0 0 0")
    result = cli("stress", "uva339", "--input", "case", "--save", "./case", "false", cwd=tmp_path)
    assert (result.returncode, (tmp_path / "case").read_text()) == (2, "1 1 5 0 0 0 0")


def test_spacing_passes_with_one_notice(cli):
    result = cli(
        "stress", "uva339", "--time", 2, "--", *contestant("uva339", "blank-line-at-the-end")
    )
    assert (result.returncode, result.stderr.count("trailing spaces or blank lines")) == (0, 1)


def test_a_pick_with_a_zero_is_not_blamed_for_another_mistake(cli):
    command = "stress", "uva339", "--input", "-", "--", *contestant("uva339", "upside-down")
    result = cli(*command, stdin="2 1 5 6 0 3 0 0 0 0")
    assert (result.stdout[:12], "Disputed" in result.stdout) == ("Wrong answer", False)

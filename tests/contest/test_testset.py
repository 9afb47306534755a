"""Test sets: a right program passes them, and each known mistake fails one."""

import os
from functools import cache
from itertools import islice
from types import SimpleNamespace

import pytest

from tests.helpers.contests import contestant, is_contest_input, ran
from tilefall import legal_moves, parse, play
from tilefall.contest import testset
from tilefall.contest.mayan import cases, timing
from tilefall.contest.mistakes.model import variants_of

MISTAKES = {
    "mayan": "no-cascade one-cascade one-run-at-a-time one-color runs-of-three never-left y-first "
    "seven-numbers",
    "uva339": "zero-is-empty upside-down close-by-one never-close stop-at-win diagonal clamp "
    "stop-at-bad-pick lone-tiles-go no-empty-rows always-grid-1",
    "uva758": "lowest-first highest-first lowest-names never-close close-by-one no-bonus one-ball "
    "silent-without-moves score-kept",
}
OTHER_READINGS = {"mayan": "no-equal-swap early-clear left-first", "uva339": "stop-at-zero"}


@cache
def usual_set(problem):
    return testset.make_tests(problem, 20, seed=0, lenient=False)


def fails(problem, test, *mistakes):
    return ran(contestant(problem, *mistakes), test.input, 60).output != test.output


def quick_tests(problem):
    """The tests that a program in Python finishes at once."""
    return [test for test in usual_set(problem) if problem != "mayan" or test.input[0] < "4"]


def for_each(mistakes):
    pairs = [(problem, name) for problem, names in mistakes.items() for name in names.split()]
    return pytest.mark.parametrize(("problem", "mistake"), pairs)


@pytest.mark.parametrize("problem", MISTAKES)
def test_a_correct_program_gives_the_same_bytes(problem):
    assert not any(fails(problem, test) for test in quick_tests(problem))


@for_each(MISTAKES)
def test_each_mistake_fails_a_test_that_is_not_disputed(problem, mistake):
    assert any(fails(problem, test, mistake) for test in usual_set(problem) if not test.disputed)


@pytest.mark.parametrize("problem", MISTAKES)
def test_a_set_shows_every_variant_of_every_mistake(problem):
    quick = [test.sample for test in usual_set(problem) if "running time" not in test.purpose]
    quick.sort(key=lambda sample: sample.size)
    for variant in variants_of(problem):
        if variant.mistake and variant.mistake.generate and not variant.is_catch_all:
            assert any(sample.shows(variant) for sample in quick), variant.mistake.key


@for_each(OTHER_READINGS)
def test_another_reading_fails_only_marked_tests(problem, mistake):
    failed = [test for test in quick_tests(problem) if fails(problem, test, mistake)]
    assert failed
    assert all("disputed" in test.purpose for test in failed)


def test_mayan_sets_are_valid_and_range_from_easy_to_hard():
    boards = [parse(test.input) for test in usual_set("mayan")]
    assert all(map(is_contest_input, boards))
    lengths = [board.moves for board in boards]
    assert (lengths, set(lengths)) == (sorted(lengths), {1, 2, 3, 4, 5})
    assert sum(test.output == "-1\n" for test in usual_set("mayan")) >= 2
    assert all("running time" in test.purpose for test in usual_set("mayan")[-3:])
    assert min(board.tiles_left for board in boards[-3:]) > 22


@pytest.mark.parametrize("pruned", [False, True])
def test_the_estimate_of_moves_tried_is_near_a_literal_count(pruned):
    def search(board, n):
        nonlocal tried
        for x, y, way in legal_moves(board) if n else ():
            if not (pruned and way == "left" and board[x - 1, y]):
                tried += 1
                if search(play(board, (x, y, way)), n - 1):
                    return True
        return board.cleared and not n

    for test in [test for test in usual_set("mayan") if test.input[0] == "3"]:
        board = parse(test.input)
        tried = 0
        search(board, 3)
        assert timing.moves_tried(board, pruned) == pytest.approx(tried, rel=0.15, abs=3)


def test_a_long_set_has_no_case_twice():
    specs = cases.TEST_PLAN[:2]  # the first has just a few cases
    chosen = islice(testset.distinct_tests("mayan", specs, seed=0), 12)
    assert len({test.input for test in chosen}) == 12


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_seed_repeats_in_another_process(cli, tmp_path):
    for name, seed, hashing in ("a", 1, "1"), ("b", 1, "2"), ("c", 2, "1"):
        options = "--output", tmp_path / name, "--count", 4, "--seed", seed
        result = cli("testset", "mayan", *options, env=os.environ | {"PYTHONHASHSEED": hashing})
        assert result.stdout == (tmp_path / name / "tests.txt").read_text()
    a, b, c = (contents(tmp_path / name) for name in "abc")
    assert a == b
    assert a["04.in"] != c["04.in"]
    assert set(a) == {"tests.txt", *(f"0{n}.{end}" for n in "1234" for end in ("in", "out"))}


def test_lenient_leaves_out_the_disputed_cases(cli, tmp_path):
    result = cli("testset", "uva339", "--output", tmp_path, "--lenient")
    assert "disputed" not in result.stdout
    tests = [
        SimpleNamespace(input=path.read_text(), output=path.with_suffix(".out").read_text())
        for path in tmp_path.glob("*.in")
    ]
    assert len(tests) == 20
    assert not any(fails("uva339", test, "stop-at-zero") for test in tests)


@pytest.mark.parametrize("name", ["02.out", "tests.txt"])
def test_nothing_is_overwritten_unasked(cli, tmp_path, name):
    (tmp_path / name).write_text("mine")
    command = "testset", "uva758", "--output", tmp_path, "--count", 2
    refused = cli(*command)
    assert (refused.returncode, contents(tmp_path)) == (2, {name: b"mine"})
    assert f"{name}: it exists" in refused.stderr
    assert cli(*command, "--force").returncode == 0
    assert contents(tmp_path)[name] != b"mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--count", 0], "from 1 to 200"), (["--count", 10**9], "from 1 to 200"), ([], "folder")],
)
def test_bad_usage(cli, tmp_path, options, message):
    (tmp_path / "file").touch()
    result = cli("testset", "uva339", "--output", tmp_path / "file", *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr

"""Naming mistakes, on programs that share no code with the models."""

import subprocess
from functools import cache

import pytest

from tests.helpers.contests import contestant, is_contest_input, require_tools
from tests.helpers.paths import CONTESTANTS
from tilefall import parse
from tilefall.contest.mistakes.examination import Examination
from tilefall.contest.mistakes.model import RIGHT, Answer, Prediction, Sample
from tilefall.contest.mistakes.probes import probes
from tilefall.contest.problems import PROBLEMS
from tilefall.contest.running import Limits, run

# For each list of names, the programs that must get it. A plus joins one program's arguments.
IN_CPP = {
    "mayan": {
        "no-cascade": "clear-once fall-outside-loop",
        "crossing-runs": "erase-at-once marked-skipped else-if first-run-only",
        "long-runs": "first-three exactly-three prune-thirds",
        "no-fall-after-move": "no-first-fall drop-target-only drop-source-only",
        "match-in-mid-fall": "clear-before-fall clear-while-falling clear-after-each-drop "
        "clear-in-first-fall",
        "short-fall": "one-pass-fall",
        "top-row-ignored": "move-six-rows runs-six-rows fall-six-rows",
        "last-column-ignored": "move-four-columns runs-four-columns fall-four-columns "
        "move-four-columns+runs-four-columns+fall-four-columns+check-four-columns",
        "full-column-misread": "read-seven",
        "no-left-move": "right-only",
        "one-direction-only": "no-vertical",
        "no-equal-swap": "skip-equal",
        "clears-early": "stop-when-empty stop-when-empty+pad",
        "left-before-right": "left-first",
        "long-runs no-left-move": "first-three+right-only",
        "crossing-runs last-column-ignored": "erase-at-once+move-four-columns",
        "no-cascade no-equal-swap clears-early": "clear-once+skip-equal+stop-when-empty",
        # Right programs, and then faults that no model has.
        "": "unpruned settle-start "
        "always-minus-one from-one runs-of-two swaps-only swap-back columns-close from-the-right",
    },
    "uva339": {
        "row-order": "top-first print-bottom-first",
        "zero-is-empty": "zero-marks-empty zero-marks-empty+settle-always",
        "adjacent-empty-columns": "shift-once shift-twice shift-once+settle-always",
        "lone-tile-removed": "lone",
        "picks-after-win": "break-at-win break-if-won",
        "state-kept": "count-kept stale-border",
        "spacing": "no-blank two-blanks blank-after no-indent no-spaces trailing-space",
        "stops-at-one-zero": "and-for-or",
        "lone-tile-removed state-kept": "lone+count-kept",
        "row-order spacing": "top-first+no-blank",
        "": "settle-always never-down no-fall one-pass-fall never-won colon",
    },
    "uva758": {
        "tie-rule": "or-equal scan-rows or-equal+scan-each-tile",
        "move-name": "name-highest name-last-visited row-from-top",
        "bonus": "no-bonus bonus-100",
        "empty-columns": "no-shift shift-once",
        "spacing": "no-blank",
        "tie-rule move-name": "scan-rows+name-first-scanned",
        "": "scan-each-tile blank-after first-group square one-pass-fall",
    },
}
IN_PYTHON = {
    "mayan": {
        "no-cascade": "one-cascade",
        "crossing-runs": "one-color",
        "y-before-x": "y-first",
        "long-runs no-left-move": "runs-of-three+never-left",
        "": "right",
    },
    "uva339": {
        "zero-is-empty": "zero-is-empty",
        "bad-pick-not-ignored": "clamp",
        "empty-rows-left-out": "no-empty-rows",
        "row-order lone-tile-removed": "upside-down+lone-tiles-go",
        "": "right diagonal",
    },
    "uva758": {
        "tie-rule": "lowest-first",
        "state-kept": "score-kept",
        "move-name bonus": "lowest-names+no-bonus",
        "": "right",
    },
}


def for_each(programs):
    rows = [
        pytest.param(problem, program.split("+"), names.split(), id=f"{problem}-{program}")
        for problem, table in programs.items()
        for names, listed in table.items()
        for program in listed.split()
    ]
    return pytest.mark.parametrize(("problem", "arguments", "names"), rows)


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    require_tools("g++")

    @cache
    def program(problem):
        path = tmp_path_factory.mktemp("bin") / problem
        subprocess.run(["g++", "-o", path, CONTESTANTS / f"{problem}.cpp"], check=True)
        return str(path)

    return program


def examined(problem, command, failing_case=None):
    def run_on(text, seconds):
        return run(command, text, Limits(seconds, by_cpu_time=True))

    examination = Examination(problem, run_on, limit=10, lenient=False)
    examination.run_probes()
    if failing_case:
        examination.failure = Answer(failing_case, run_on(failing_case.text, 10))
    if examination.failure:
        examination.shrink(examination.failure, 0.1)
    return examination.findings()


@for_each(IN_CPP)
def test_a_cpp_program(compiled, problem, arguments, names):
    findings = examined(problem, [compiled(problem), *arguments])
    assert [finding.mistake.key for finding in findings] == names
    assert all(example.run.output != example.sample.expected for _, example in findings)


@for_each(IN_PYTHON)
def test_a_python_program(problem, arguments, names):
    findings = examined(problem, contestant(problem, *arguments))
    assert [finding.mistake.key for finding in findings] == names


def test_a_starting_run_is_named_on_a_users_case(compiled):
    case = Sample("mayan", parse("1\n1 0\n1 0\n1 0\n0\n0\n"))
    (finding,) = examined("mayan", [compiled("mayan"), "settle-start"], case)
    assert finding.mistake.key == "starting-run"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_model_without_mistakes_agrees_with_the_judge(problem):
    assert all(probe.prediction(RIGHT).text == probe.expected for probe in probes(problem))


def test_the_mayan_probes_are_contest_inputs():
    assert all(is_contest_input(parse(probe.text)) for probe in probes("mayan"))


@pytest.mark.parametrize(
    ("output", "matches"),
    [("a1b2c", True), ("abc\n\n", True), ("a\nb\nc", True), ("ac", False), ("abcd", False)],
)
def test_a_prediction_with_gaps(output, matches):
    assert Prediction("a*b*c\n").matches(output) == matches

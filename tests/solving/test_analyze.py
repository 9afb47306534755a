"""`analyze`, against a search that tries every line by the plain rules."""

import json
import math
import signal
import subprocess
import sys
import threading
from random import Random

import pytest

import tilefall
from tests.helpers import brute
from tests.helpers.plain_analysis import check
from tilefall import Board, InputError, analyze, generate, parse
from tilefall.core.search import SearchResult
from tilefall.errors import WrongAnswerError
from tilefall.solving.solution_graph import GraphBuilder

# Nine swaps clear it, in a vast number of orders and ways.
VAST = Board(
    ["aabaccdceefe", "bbabddcdffef", ""] * 2 + ["aabaccdceefe", "bbabddcdffef"], 12, "mayan"
)


@pytest.mark.parametrize(
    ("rules", "size", "moves"),
    [("mayan", (5, 7), 2), ("mayan", (4, 4), 4), ("move-the-box", (4, 4), 3)],
)
def test_generated_puzzles(rules, size, moves):
    options = {"size": size, "moves": moves, "colors": 3, "count": 6, "seed": 1}
    assert False in {check(puzzle.board).unique for puzzle in generate(rules, **options)}
    assert all(check(puzzle.board).unique for puzzle in generate(rules, unique=True, **options))


@pytest.mark.parametrize("rules", ["mayan", "move-the-box"])
def test_heaps_that_may_start_with_a_run(rules):
    random, lengths = Random(1), set()
    for _ in range(25):
        columns = [[], [], []]
        for tile in random.sample("aaabbbb", 7):
            random.choice(columns).append(tile)
        lengths.add(check(Board(columns, 7, rules)).shortest)
    assert lengths >= {1, 2, None}


def test_the_move_the_box_levels(data):
    """The literal search takes minutes for them all, which `benchmarks/analyze.py` can spend."""
    levels = tilefall.load_all(data / "move-the-box" / "levels.txt")
    found = {board.name: analyze(board, time=600) for board in levels}
    assert all(each.proven for each in found.values())
    off = {b.name: found[b.name].shortest for b in levels if found[b.name].shortest != b.moves}
    assert (len(levels), off) == (192, {"5-02": 4, "5-20": 3})
    short, long = ([b for b in levels if found[b.name].shortest in n] for n in ((1, 2), (3,)))
    for board in short + long[::6]:
        check(board)


def test_a_count_that_is_cut_off_says_so(cli):
    stop = threading.Event()
    stop.set()
    assert not analyze(VAST, stop=stop).proven
    line, searches = tilefall.solve(VAST, time=600).moves, []
    builder = GraphBuilder(lambda *asked: searches.append(asked) or SearchResult())
    assert list(builder.build(VAST, line).lines()) == [line]
    assert not builder.complete and len(searches) == 1
    done = cli("analyze", "-", "--time", 0.3, stdin=str(VAST))
    assert "time cut the count off" in done.stdout or "Time ran out" in done.stdout
    assert "unique" not in done.stdout and "Difficulty" not in done.stdout


def test_a_false_line_is_never_counted():
    board = parse("aa..a", rules="mayan")
    with pytest.raises(WrongAnswerError):
        GraphBuilder(lambda *_: SearchResult(None, True)).build(board, ((4, 0, "left"),))


def test_ctrl_c_keeps_what_is_known(tmp_path):
    (tmp_path / "b.txt").write_text(f"rules: mayan\naa.a\n\n{VAST}\n\n{VAST}")
    command = [sys.executable, "-m", "tilefall", "analyze", "b.txt", "--json", "--time", "600"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        assert json.loads(process.stdout.readline())["proven"]
        process.send_signal(signal.SIGINT)
        assert [json.loads(line)["proven"] for line in process.stdout] in ([], [False])
    assert process.returncode == 130


@pytest.mark.parametrize("rules", ["samegame", "tatham", "clickomania", "former"])
def test_samegame_boards(rules):
    verdicts = set()
    for puzzle in generate(rules, size=(4, 4), colors=3, random=True, count=12, seed=1):
        columns, found = ["".join(each) for each in puzzle.board.columns], analyze(puzzle.board)
        fewest = brute.fewest_moves(columns, *((1, "none") if rules == "former" else (2, "left")))
        assert (found.proven, found.clears, found.solutions) == (True, fewest is not None, None)
        assert found.shortest == (fewest if rules == "former" else None)
        if rules == "tatham":
            best = brute.best_score(columns, lambda n: (n - 2) ** 2, lambda r: 0, 2, "left")
            assert found.best.score == best
        verdicts.add((found.clears, found.best.cleared))
    assert rules != "tatham" or len(verdicts) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rules: mayan\nmoves: 1\naa..a", "Shortest: 2 moves; proven. The level asks for at most"),
        ("rules: mayan\nmoves: 1\naa..a", "1 move, so it cannot be won."),
        ("rules: mayan\nmoves: 3\naa.a", "asks for at most 3 moves, but fewer will do."),
        ("rules: mayan\naa..a", "1. (4, 0) left, (3, 0) left"),
        ("rules: mayan\naabab", "It cannot be cleared, as color b has only 2 tiles."),
        ("rules: mayan\naaa", "The board starts with a run"),
        ("aab\naab", "It can be cleared. Best score: 1004; proven."),
        ("rules: clickomania\nabab", "It cannot be cleared; proven. Fewest tiles left: 4; proven."),
    ],
)
def test_the_report(cli, text, words):
    assert words in " ".join(cli("analyze", "-", "--list", stdin=text).stdout.split())


def test_json_goes_on_after_bad_boards(cli):
    text = "name: good\nrules: mayan\naa.a\n\nname: floats\na\n.\n\n"
    text += "name: wide\nrules: mayan\naaabbbccc"
    done = cli("analyze", "-", "missing.txt", "--json", "--list", stdin=text)
    good, *bad = map(json.loads, done.stdout.splitlines())
    expected = {"name": "good", "shortest": 1, "solutions": 1, "unique": True, "proven": True}
    assert good | expected == good and good["lines"] == [[[3, 0, "left"]]]
    assert good["difficulty"] == round(math.log2(3), 1)  # of four moves, one changes nothing
    assert [each["name"] for each in bad if "error" in each] == ["floats", "wide", "missing.txt"]
    assert (done.returncode, done.stderr.count("error:")) == (2, 3)


def test_twins_are_named(cli):
    levels = {"a": "aa.a...", "b": "..b.bb.", "c": "aa..a..", "d": ".cc.c.."}
    text = "\n".join(f"name: {name}\nrules: move-the-box\n{row}" for name, row in levels.items())
    records = map(json.loads, cli("analyze", "-", "--json", stdin=text).stdout.splitlines())
    assert [record["twins"] for record in records] == [["b", "d"], ["a", "d"], [], ["a", "b"]]
    assert cli("analyze", "-", stdin=text).stdout.count("Twin of b, d: the same level") == 1


def test_a_designers_levels_get_their_rating_and_lose_nothing(cli):
    row = {"rules": "mayan", "rows": ["aa..a"]}
    outdated = {"solution": [[0, 0, "right"]], "difficulty": 9, "stars": [9, 8, 7]}
    levels = [
        row | {"music": "calm"},
        row | {"difficulty": "easy"},
        row | outdated,
        row | outdated | {"moves": 1},
        {"rules": "mayan", "rows": ["aa..b"], "id": 5},
        {"rules": "mayan", "rows": ["aaabbbccc"], "id": 6},  # too wide for the solver
    ]
    done = cli("analyze", "-", "--to", "json", stdin=json.dumps({"world": 2, "boards": levels}))
    written = json.loads(done.stdout)
    board_keys = {"name", "rules", "width", "height", "moves", "exact", "rows"}
    own = [{key: each[key] for key in each.keys() - board_keys} for each in written["boards"]]
    difficulty = analyze(parse("aa..a", rules="mayan")).difficulty
    rating = {"solution": [[4, 0, "left"], [3, 0, "left"]], "difficulty": difficulty}
    rating["stars"] = [4, 3, 2]
    assert own[:3] == [rating | {"music": "calm"}, rating | {"difficulty": "easy"}, rating]
    assert own[3:] == [{}, {"id": 5}, {"id": 6}]
    assert (written["world"], done.returncode) == (2, 2)
    assert "keeps its own 'difficulty'" in done.stderr and done.stderr.count("no rating") == 2


def test_bad_arguments():
    for board, options in ("aab", {}), (parse("aab"), {"time": 0}):
        with pytest.raises(InputError):
            analyze(board, **options)

"""The fewest moves that clear a board, against a search that prunes nothing."""

import csv
import json
from collections import Counter
from random import Random

import pytest

import tilefall
from tests.helpers.brute import fewest_moves
from tilefall import Board, InputError, replay, solve
from tilefall.core.search import Budget, Limits, Question
from tilefall.samegame.search.fewest import proof, walk
from tilefall.samegame.search.finder import Finder


def small_columns(rng, tiles, colors):
    width = rng.randint(1, 7)
    columns = [""] * width
    for _ in range(min(tiles, 7 * width)):
        columns[rng.choice([x for x in range(width) if len(columns[x]) < 7])] += rng.choice(colors)
    return columns


def proved(board, threads=1):
    """The proof's answer, with no beam to find the line for it."""
    finder, budget = Finder(Question(board, "moves")), Budget(Limits(threads=threads))
    steps = proof.proof(finder, budget, range(1, board.tiles_left + 1), True)
    for least, spots in steps:
        if spots and len(spots) == least:
            steps.close()
            assert replay(board, finder.packing.moves(spots)).board.cleared
            return least
    return None


def test_a_thousand_former_boards_with_narrow_and_with_wide_windows(monkeypatch):
    rng, lengths, narrow = Random(0), Counter(), proof._windows
    for _ in range(1000):
        columns = small_columns(rng, rng.randint(6, 12), "abcd"[: rng.randint(2, 4)])
        board, expected = Board(columns, 7, "former"), fewest_moves(columns)
        for most in 0, 10**6:
            monkeypatch.setattr(proof, "_windows", lambda c, _, most=most: narrow(c, most))
            assert proved(board) == expected, columns
        lengths[expected] += 1
    assert all(lengths[n] > 20 for n in range(2, 8)), lengths


@pytest.mark.parametrize("rows", ["aaaa abba aaaa", "aaaaa bbbba aaaaa", "abbba ababa bbabb aaaaa"])
def test_groups_that_loop_or_join_outside_a_window(rows):
    board = tilefall.parse(rows.replace(" ", "\n"), rules="former")
    assert proved(board) == fewest_moves(list(map("".join, board.columns)))


@pytest.mark.parametrize(("threads", "table"), [(1, 0), (3, 1 << 12)])
def test_threads_pauses_and_collisions_change_no_answer(monkeypatch, threads, table):
    boards = [p.board for p in tilefall.generate("former", size=(6, 5), count=12, seed=1)]
    columns_of = proof.columns_of
    monkeypatch.setattr(proof, "columns_of", lambda *_: None)
    expected = [proved(board) for board in boards]  # by the search that knows no windows
    monkeypatch.setattr(proof, "columns_of", columns_of)
    monkeypatch.setattr(proof, "_SLICE", 60)
    monkeypatch.setattr(walk, "new_table", lambda _, new=walk.new_table: new(table))
    assert [proved(board, threads) for board in boards] == expected


@pytest.mark.parametrize("closes", ["left", "right", "none"])
@pytest.mark.parametrize("smallest", [1, 2, 3])
def test_under_other_rules_there_may_be_no_line(smallest, closes):
    rng, kinds = Random(smallest), Counter()
    for _ in range(60):
        columns = small_columns(rng, 6 + 4 * smallest, "abc"[: 2 + (smallest < 3)])
        board = Board(columns, 7, f"samegame(smallest={smallest}, closes={closes})")
        expected, answer = fewest_moves(columns, smallest, closes), solve(board, goal="moves")
        assert (answer.moves and len(answer.moves), answer.lower_bound) == (expected, expected)
        assert answer.proven and answer.cleared == bool(expected)
        if expected:
            assert proved(board) == expected
            short = solve(board, goal="moves", moves=expected - 1)
            assert (short.moves, short.proven) == (None, True)
        kinds[bool(expected)] += 1
    assert kinds[True] > 5 and (kinds[False] > 5 or smallest == 1)


def test_a_full_board_is_proven_whatever_the_threads():
    (puzzle,) = tilefall.generate("former", seed=3)
    one, two = (solve(puzzle.board, effort=300, threads=threads) for threads in (1, 2))
    assert one.proven and one.moves == two.moves and one.lower_bound == len(one.moves) > 10


def test_an_unproven_answer_gives_its_lower_bound_and_a_checkpoint_keeps_it(cli, tmp_path):
    (puzzle,) = tilefall.generate("former", size=(8, 12), colors=5, seed=3)
    (tmp_path / "b").write_text(str(puzzle.board))
    words = "solve", "b", "--effort", 1, "--checkpoint", "kept"
    answer = json.loads(cli(*words, "--json", cwd=tmp_path).stdout)
    length, least = len(answer["moves"]), answer["lower_bound"]
    assert not answer["proven"] and 5 <= least < length
    told = cli(*words, cwd=tmp_path).stdout
    assert f"{length} moves; at least {least} are needed" in told
    assert (
        cli("verify", "b", "-", stdin=told, cwd=tmp_path).stdout
        == f"seed3-1: ok, {length} moves, cleared\n"
    )


def test_no_solution_verifies_and_a_line_that_leaves_tiles_does_not(cli, tmp_path):
    (tmp_path / "b").write_text("aabab")
    answer = cli("solve", "b", "--goal", "moves", "--json", cwd=tmp_path).stdout
    assert json.loads(answer)["moves"] is None and json.loads(answer)["proven"]
    assert cli("verify", "b", "-", stdin=answer, cwd=tmp_path).returncode == 0
    assert (
        cli(
            "verify", "b", "-", stdin=answer.replace("null", "[[0, 0]]", 1), cwd=tmp_path
        ).returncode
        == 1
    )


@pytest.mark.parametrize(
    "options", [{"goal": "score"}, {"penalty": "total"}, {"moves": 3, "exact": True}]
)
def test_what_former_cannot_be_asked(options):
    with pytest.raises(InputError):
        solve(tilefall.parse("ab", rules="former"), **options)


def test_the_first_daily_boards_match_their_best_known_counts(data):
    with (data / "former/best.csv").open() as file:
        known = {row["name"]: int(row["best_known"]) for row in csv.DictReader(file)}
    for board in tilefall.load_all(data / "former/boards.txt")[:5]:
        answer = solve(board, effort=1000)
        assert answer.proven and len(answer.moves) <= known[board.name]

"""The fewest moves that clear a board, against a search that prunes nothing."""

import csv
import json
from collections import Counter
from contextlib import closing
from random import Random

import pytest

import tilefall
from tests.helpers.brute import fewest_moves
from tilefall import Board, InputError, replay, solve
from tilefall.core.search import Budget, Limits, Question
from tilefall.samegame.search.fewest.deepening import Settings, prove
from tilefall.samegame.search.game import PreparedGame


def small_columns(rng, tiles, colors):
    width = rng.randint(1, 7)
    columns = [""] * width
    for _ in range(min(tiles, 7 * width)):
        columns[rng.choice([x for x in range(width) if len(columns[x]) < 7])] += rng.choice(colors)
    return columns


def proved(board, threads=1, **settings):
    """The proof's answer, with no beam search to find the line for it."""
    game = PreparedGame(Question(board, "moves"))
    budget = Budget(Limits(threads=threads))
    lengths = range(1, board.tiles_left + 1)
    with closing(prove(game, budget, lengths, True, Settings(**settings))) as proof:
        for lower_bound, solution in proof:
            if solution and len(solution) == lower_bound:
                assert replay(board, game.packing.unpack_moves(solution)).board.cleared
                return lower_bound
    return None


def test_a_thousand_former_boards_with_narrow_and_with_wide_windows():
    rng = Random(0)
    lengths = Counter()
    for _ in range(1000):
        columns = small_columns(rng, rng.randint(6, 12), "abcd"[: rng.randint(2, 4)])
        board = Board(columns, 7, "former")
        expected = fewest_moves(columns)
        for entries in 0, 10**6:
            assert proved(board, max_database_entries=entries) == expected, columns
        lengths[expected] += 1
    assert all(lengths[n] > 20 for n in range(2, 8)), lengths


@pytest.mark.parametrize("rows", ["aaaa abba aaaa", "aaaaa bbbba aaaaa", "abbba ababa bbabb aaaaa"])
def test_groups_that_loop_or_join_outside_a_window(rows):
    board = tilefall.parse(rows.replace(" ", "\n"), rules="former")
    assert proved(board) == fewest_moves(list(map("".join, board.columns)))


@pytest.mark.parametrize(("threads", "table"), [(1, 0), (3, 1 << 12)])
def test_threads_pauses_and_collisions_change_no_answer(threads, table):
    boards = [p.board for p in tilefall.generate("former", size=(6, 5), count=12, seed=1)]
    expected = [proved(board, pattern_databases=False) for board in boards]
    found = [proved(board, threads, slice_work=60, max_table_bytes=table) for board in boards]
    assert found == expected


@pytest.mark.parametrize("closes", ["left", "right", "none"])
@pytest.mark.parametrize("smallest", [1, 2, 3])
def test_under_other_rules_there_may_be_no_line(smallest, closes):
    rng = Random(smallest)
    colors = "abc" if smallest < 3 else "ab"
    kinds = Counter()
    for _ in range(60):
        columns = small_columns(rng, 6 + 4 * smallest, colors)
        board = Board(columns, 7, f"samegame(smallest={smallest}, closes={closes})")
        expected = fewest_moves(columns, smallest, closes)
        answer = solve(board, goal="moves")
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
    length = len(answer["moves"])
    least = answer["lower_bound"]
    assert not answer["proven"] and 5 <= least < length
    told = cli(*words, cwd=tmp_path).stdout
    assert f"{length} moves; at least {least} are needed" in told
    verdict = cli("verify", "b", "-", stdin=told, cwd=tmp_path).stdout
    assert verdict.startswith(f"seed3-1: ok, {length} moves, cleared; not checked: 'Not proven")


def test_no_solution_verifies_and_a_line_that_leaves_tiles_does_not(cli, tmp_path):
    (tmp_path / "b").write_text("aabab")
    answer = cli("solve", "b", "--goal", "moves", "--json", cwd=tmp_path).stdout
    assert json.loads(answer)["moves"] is None and json.loads(answer)["proven"]
    verify = "verify", "b", "-", "--goal", "moves"
    assert cli(*verify, stdin=answer, cwd=tmp_path).returncode == 0
    one_move = answer.replace("null", "[[0, 0]]", 1)
    assert cli(*verify, stdin=one_move, cwd=tmp_path).returncode == 1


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

"""The generators, checked by the plain rules, and `tilefall generate`."""

import json
import threading
from collections import Counter

import pytest

from tilefall import InputError, analyze, legal_moves, parse_all, play, replay, steps
from tilefall.mayan.rules import runs
from tilefall.solving.generate import generate


def solutions(board, moves):
    """Every line of `moves` moves that clears the board, each swap named by its first tile."""
    if moves == 0:
        return [()] if board.cleared else []
    if min(Counter(sum(board.columns, ())).values(), default=0) < 3:
        return []
    return [
        ((x, y, way), *rest)
        for x, y, way in legal_moves(board)
        if way in ("right", "up") or (way == "left" and board[x - 1, y] is None)
        for rest in solutions(play(board, (x, y, way)), moves - 1)
    ]


@pytest.mark.parametrize(
    ("rules", "moves", "colors"), [("mayan", 1, 5), ("mayan", 3, 3), ("move-the-box", 2, 4)]
)
def test_mayan_puzzles_need_exactly_their_moves(rules, moves, colors):
    for puzzle in generate(rules, moves=moves, colors=colors, count=4, seed=1):
        board = puzzle.board
        assert (board.rules, board.moves, len(board.colors)) == (rules, moves, colors)
        assert not runs(board.columns) and not any(solutions(board, n) for n in range(moves))
        assert len(puzzle.solution) == moves and replay(board, puzzle.solution).board.cleared


def test_unique_puzzles_have_one_solution_and_others_may_not():
    def kinds(unique):
        puzzles = generate("mayan", size=(4, 4), moves=3, colors=3, unique=unique, count=8, seed=2)
        return {len({tuple(sorted(line)) for line in solutions(p.board, 3)}) for p in puzzles}

    assert kinds(unique=True) == {1} != kinds(unique=False)


def test_five_move_puzzles_are_large_and_have_cascades():
    puzzles = list(generate("mayan", count=10, seed=3))
    assert len({puzzle.board for puzzle in puzzles}) == 10
    for puzzle in puzzles:
        line = replay(puzzle.board, puzzle.solution)
        removals = [
            sum(step.kind == "remove" for step in steps(board, move))
            for board, move in zip(line.boards, line.moves, strict=False)
        ]
        assert puzzle.board.tiles_left >= 20 and len(removals) == 5 and max(removals) > 1


@pytest.mark.parametrize(
    ("size", "colors"),
    [((15, 15), 5), ((15, 10), 3), ((20, 15), 2), ((5, 5), 9), ((1, 9), 3), ((9, 1), 4)],
)
def test_samegame_boards_are_full_and_clearable(size, colors):
    for puzzle in generate("samegame", size=size, colors=colors, count=3, seed=4):
        board = puzzle.board
        assert (board.width, board.height, len(board.colors)) == (*size, colors)
        assert board.tiles_left == size[0] * size[1]
        assert replay(board, puzzle.solution).board.cleared


@pytest.mark.parametrize("colors", [3, 4, 5])
def test_clearable_boards_have_about_as_many_like_neighbors_as_random_ones(colors):
    boards = [puzzle.board for puzzle in generate("samegame", colors=colors, count=10, seed=5)]
    for dx, dy in (1, 0), (0, 1):
        alike = [b[x, y] == b[x + dx, y + dy] for b in boards for x in range(14) for y in range(14)]
        assert sum(alike) / len(alike) == pytest.approx(1 / colors, abs=0.08)


@pytest.mark.parametrize("options", [{"rules": "mayan", "moves": 3}, {"rules": "tatham"}])
def test_the_seed_decides_the_puzzles(options):
    first, again, other = (list(generate(**options, count=2, seed=seed)) for seed in (1, 1, -1))
    assert first == again != other


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        ("mayan", {"colors": 12}, "too small for 12 colors"),
        ("mayan", {"size": (2, 2)}, "no move can make a run"),
        ("mayan", {"size": (9, 9)}, "up to 8 wide"),
        ("mayan", {"moves": 0}, "1 to 20 moves"),
        ("mayan", {"random": True}, "SameGame rules only"),
        ("mayan", {"size": (3, 1), "time": 0.1}, "found no puzzle like that in 0.1 s"),
        ("mayan", {"moves": range(3, 2)}, "from the fewest to the most"),
        ("mayan", {"moves": range(1, 10**9)}, "1 to 20 moves"),
        ("samegame", {"moves": range(1, 3)}, "Mayan rules only"),
        ("samegame", {"size": (1, 1)}, "too small for 1 color,"),
        ("samegame", {"size": (101, 5)}, "from 1 to 100"),
        ("samegame", {"colors": 0}, "1 to 26"),
        ("samegame", {"unique": True}, "Mayan rules only"),
        ("samegame", {"count": 0}, "more than 0"),
        ("samegame", {"colors": 1, "count": 2, "time": 0.1}, "no further puzzle"),
    ],
)
def test_impossible_requests_say_why(rules, options, cause):
    with pytest.raises(InputError, match=cause):
        list(generate(rules, **options))


def test_a_pack_rises(cli):
    done = cli("generate", "--moves", "1-4", "--count", 12, "--seed", 1)
    boards = parse_all(done.stdout)
    found = [analyze(board, time=600) for board in boards]
    assert [b.moves for b in boards] == [a.shortest for a in found] == sorted([1, 2, 3, 4] * 3)
    assert [a.difficulty for a in found] == sorted(a.difficulty for a in found)
    assert boards == [p.board for p in generate("mayan", moves=range(1, 5), count=12, seed=1)]
    assert len(set(boards)) == len({board.name for board in boards}) == 12


@pytest.mark.parametrize(("count", "lengths"), [(None, [1, 2, 3]), (2, [1, 3]), (4, [1, 1, 2, 3])])
def test_a_pack_spreads_its_lengths(count, lengths):
    pack = generate("mayan", moves=range(1, 4), count=count, seed=1)
    assert sorted(puzzle.board.moves for puzzle in pack) == lengths


def test_a_pack_that_runs_out_keeps_its_levels(cli):
    done = cli("generate", "--moves", "1-9", "--size", "5x1", "--time", 0.5)
    assert done.returncode == 2 and "made 2 of 9" in done.stderr
    assert [board.moves for board in parse_all(done.stdout)] == [1, 2]


def test_uva339_picks_win_some_games_and_are_ignored_in_every_way(cli):
    made = cli("generate", "--to", "uva339", "--size", "6x5", "--count", 12, "--seed", 1).stdout
    judged = cli("judge", "uva339", "--trace", stdin=made)
    assert 0 < judged.stdout.count("Game Won") < judged.stdout.count("Grid") == 12
    for words in "removed", "off the board", "an empty cell", "a lone tile":
        assert words in judged.stderr
    random = cli("generate", "--to", "uva339", "--random", "--seed", 1).stdout
    assert random.startswith("10 15\n")
    assert "removed" in cli("judge", "uva339", "--trace", stdin=random).stderr


def test_stopping_ends_the_puzzles():
    stop = threading.Event()
    puzzles = generate("samegame", count=5, stop=stop)
    next(puzzles)
    stop.set()
    assert list(puzzles) == []


@pytest.mark.parametrize(
    "options",
    [
        "--rules move-the-box --moves 2",
        "--to noip --moves 3",
        "--to tatham --size 8x6",
        "--rules tatham-s1",
        "--to hackerrank",
        "--moves 1-2 --to json",
    ],
)
def test_saved_solutions_verify(cli, tmp_path, options):
    boards, answers = tmp_path / "boards.txt", tmp_path / "answers.json"
    made = cli("generate", *options.split(), "--count", 2, "--solutions", answers)
    boards.write_text(made.stdout)
    assert [json.loads(line)["cleared"] for line in answers.read_text().splitlines()] == [True] * 2
    checked = cli("verify", boards, answers)
    assert checked.returncode == 0, checked.stderr


def test_a_contest_input_is_taken_by_its_judge(cli):
    made = cli("generate", "--to", "uva758", "--random", "--count", 2)
    assert cli("judge", "uva758", stdin=made.stdout).stdout.count("Final score") == 2


def test_puzzles_made_before_giving_up_are_kept(cli):
    made = cli("generate", "--size", "2x2", "--colors", 1, "--count", 2, "--time", 0.2)
    assert made.returncode == 2 and "made 1 of 2" in made.stderr
    assert [board.tiles_left for board in parse_all(made.stdout)] == [4]


@pytest.mark.parametrize(
    "options",
    [
        "--size big",
        "--moves 1-x",
        "--to png",
        "--rules samegame --to noip",
        "--random --solutions s",
    ],
)
def test_bad_options_get_one_line(cli, tmp_path, options):
    made = cli("generate", *options.split(), cwd=tmp_path)
    assert (made.returncode, made.stdout, made.stderr.count("\n")) == (2, "", 1)


def test_a_format_that_drops_the_rules_says_so(cli):
    done = cli("generate", "--rules", "former", "--to", "hackerrank")
    assert done.returncode == 0 and "does not record the rules" in done.stderr

"""The generators, checked by the plain rules, and `tilefall generate`."""

import json
import threading
from collections import Counter
from itertools import combinations

import pytest

from tests.helpers import brute
from tests.helpers.twins import are_twins
from tilefall import InputError, analyze, legal_moves, parse_all, play, replay, solve, steps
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
        ("samegame", {"moves": range(1, 3)}, "Former and Mayan rules only"),
        ("former", {"moves": 3, "colors": 4}, "takes 4 to 63 moves, not 3"),
        ("former", {"moves": 2, "colors": 1}, "takes 1 to 1 moves, not 2"),
        ("former", {"moves": 9, "random": True}, "any number of moves"),
        ("former", {"moves": 9, "size": (40, 5)}, "up to 32x32"),
        ("mayan", {"tiles": 2}, "takes 3 to 35 tiles, not 2"),
        ("mayan", {"tiles": range(3, 99)}, "takes 3 to 35 tiles, not 98"),
        ("mayan", {"tiles": range(3, 20), "colors": range(2, 5)}, "3 tiles is too small for 2"),
        ("mayan", {"colors": (2, 4)}, "a number, or a range"),
        ("samegame", {"colors": range(5, 2)}, "colors run from the fewest"),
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


@pytest.mark.parametrize("tiles", [3, 7, 11, 20])
def test_a_mayan_puzzle_has_just_the_tiles_asked_for(tiles):
    for puzzle in generate("move-the-box", moves=2, tiles=tiles, count=3, seed=1):
        assert puzzle.board.tiles_left == tiles and not solutions(puzzle.board, 1)


@pytest.mark.parametrize("rules", ["clickomania", "jawbreaker", "former"])
@pytest.mark.parametrize(("tiles", "colors"), [(7, 2), (23, 3), (41, 5), (47, 4)])
def test_a_samegame_board_has_just_the_tiles_asked_for(rules, tiles, colors):
    (puzzle,) = generate(rules, size=(8, 6), tiles=tiles, colors=colors, seed=1)
    board = puzzle.board
    assert (board.width, board.height, board.tiles_left) == (8, 6, tiles)
    assert len(board.colors) == colors and replay(board, puzzle.solution).board.cleared
    assert board.columns[-1 if rules == "jawbreaker" else 0]


@pytest.mark.parametrize("moves", [1, 3, 5, 7])
def test_former_boards_need_exactly_their_moves(moves):
    (puzzle,) = generate("former", size=(4, 3), moves=moves, seed=1)
    columns = ["".join(column) for column in puzzle.board.columns]
    assert brute.fewest_moves(columns, 1, "none") == len(puzzle.solution) == moves


@pytest.mark.parametrize("moves", [6, 13])
def test_a_full_former_board_is_proven_to_need_its_moves(moves):
    (puzzle,) = generate("former", moves=moves, seed=1, time=600)
    found = solve(puzzle.board, time=600)
    assert (puzzle.board.tiles_left, len(found.moves), found.proven) == (63, moves, True)


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "move-the-box", "moves": 1, "colors": 2, "unique": True, "count": 12},
        {"rules": "move-the-box", "moves": 1, "tiles": 3, "count": 3},
        {"rules": "mayan", "moves": range(1, 3), "tiles": range(3, 7), "count": 16},
        {"rules": "clickomania", "size": (3, 2), "colors": 2, "count": 5},
        {"rules": "former", "size": (2, 2), "colors": 2, "random": True, "count": 5},
    ],
)
def test_no_two_puzzles_are_twins(options):
    boards = [puzzle.board for puzzle in generate(**options, seed=1)]
    assert len(boards) == options["count"]
    assert not any(are_twins(a, b) for a, b in combinations(boards, 2))


def test_a_move_the_box_pack_is_like_the_real_levels():
    """benchmarks/packs.py has many more measures, over more packs."""
    pack = list(generate("move-the-box", moves=range(1, 4), count=36, seed=1, time=600))
    boards = [puzzle.board for puzzle in pack]
    assert (boards[0].tiles_left, len(boards[0].colors)) == (3, 1)
    assert sum(max(map(len, board.columns)) >= 8 for board in boards) <= 6
    assert len({board.tiles_left for board in boards}) > 6
    found = [solutions(board, 2) for board in boards if board.moves == 2]
    assert len(found) == 12
    assert sum(all(line[::-1] in lines for line in lines) for lines in found) == 1


def test_a_pack_climbs_through_each_range(cli):
    words = "--rules move-the-box --moves 1-3 --colors 1-4 --tiles 3-14 --count 24 --seed 1"
    boards = parse_all(cli("generate", *words.split()).stdout)
    ranges = {"moves": range(1, 4), "colors": range(1, 5), "tiles": range(3, 15)}
    assert boards == [p.board for p in generate("move-the-box", **ranges, count=24, seed=1)]
    amounts = [(board.moves, len(board.colors), board.tiles_left) for board in boards]
    for values, asked in zip(zip(*amounts, strict=True), ranges.values(), strict=True):
        assert (min(values), max(values)) == (asked[0], asked[-1])
        assert sum(values[:8]) < sum(values[8:16]) < sum(values[16:])


@pytest.mark.parametrize("rules", ["clickomania", "tatham"])
def test_a_samegame_pack_rises_and_its_solutions_earn_three_stars(rules):
    pack = list(generate(rules, size=(7, 6), colors=range(2, 5), count=6, seed=1))
    assert sorted(len(puzzle.board.colors) for puzzle in pack) == [2, 2, 3, 3, 4, 4]
    difficulties = [analyze(puzzle.board, time=0.01).difficulty for puzzle in pack]
    assert [puzzle.difficulty for puzzle in pack] == difficulties == sorted(difficulties)
    for puzzle in pack:
        game, (one, two, three) = replay(puzzle.board, puzzle.solution), puzzle.stars
        assert game.board.cleared
        assert one < two < three <= game.score if rules == "tatham" else one > two > three == 0


@pytest.mark.parametrize(
    "options", ["--moves 2", "--moves 1-2", "--rules former --size 4x4 --moves 5", "--size 5x5"]
)
def test_json_hands_over_each_solution_difficulty_and_stars(cli, tmp_path, options):
    made = cli("generate", *options.split(), "--count", 2, "--seed", 1, "--to", "json").stdout
    for board, level in zip(parse_all(made), json.loads(made)["boards"], strict=True):
        found = analyze(board, time=600)
        assert replay(board, level["solution"]).board.cleared
        assert (level["difficulty"], level["stars"]) == (found.difficulty, list(found.stars))
    (path := tmp_path / "pack.json").write_text(made)
    checked = cli("verify", path, path)
    assert (checked.returncode, checked.stderr) == (0, "")


def test_json_of_a_board_too_large_to_rate_still_has_its_solution(cli):
    done = cli("generate", "--size", "40x3", "--seed", 1, "--to", "json")
    (level,) = json.loads(done.stdout)["boards"]
    assert done.returncode == 0 and "has no difficulty or stars" in done.stderr
    assert "solution" in level and "stars" not in level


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
        "--tiles many",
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

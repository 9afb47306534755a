"""The Mayan kernel and search, held to the plain rules and to a search that prunes nothing."""

import functools
import itertools
import threading
from collections import Counter, namedtuple
from random import Random

import numpy as np
import pytest

from tilefall import Board, InputError, generate, legal_moves, load_all, play, replay, solve
from tilefall.core.board import rules_of
from tilefall.core.search import Limits
from tilefall.core.step import DIRECTIONS, fall
from tilefall.mayan import kernel
from tilefall.mayan.encoding import plain_move
from tilefall.mayan.generator import is_unique
from tilefall.mayan.rules import runs, swap
from tilefall.mayan.search import bound, effects
from tilefall.mayan.search import search as searching
from tilefall.mayan.search.search import first_solution
from tilefall.native.jit import entry
from tilefall.native.simd import splat, store

MAYAN, BOX = "mayan", "move-the-box"
CROWDED = Board(["abcdabc", "bcdeac", "deabde", "eabced", "cd"], 7, MAYAN)


SearchResult = namedtuple("SearchResult", "moves proven")


def search(*args):
    *_, last = searching.search(*args)
    return SearchResult(last.moves, last.proven)


def packed(board):
    return np.array(kernel.pack(board))


def scattered(rng, width, height, tiles, colors, rule_set, span=None):
    """A board with three or more of each color, in `span` neighboring columns. It may hold runs."""
    pool = [*"abcdefghijklmno"[:colors] * 3]
    pool += rng.choices(pool, k=tiles - len(pool))
    rng.shuffle(pool)
    columns, span = [""] * width, span or width
    left = rng.randint(0, width - span)
    for tile in pool:
        columns[rng.choice([x for x in range(left, left + span) if len(columns[x]) < height])] += (
            tile
        )
    return Board(columns, height, rule_set)


@functools.cache
def successors(board):
    return [(move, play(board, move)) for move in legal_moves(board)]


@functools.cache
def literal(board, moves):
    """The statement's answer: try every legal move in order. It only remembers its own results."""
    if moves == 0:
        return () if board.cleared else None
    for move, after in successors(board):
        if (rest := literal(after, moves - 1)) is not None:
            return (move, *rest)
    return None


@entry
def _play(lanes, move):
    store(lanes, 0, kernel.play(kernel.vector(lanes), move)[0])


@entry
def _expand(lanes, turn, found):
    position = kernel.vector(lanes)
    store(found, 0, turn.distinct(position, turn.legal(position)))
    store(found, 1, kernel.idle_moves(position, turn.ways > 2))
    store(found, 2, kernel.quiet_swaps(position))


@functools.cache
def turn_of(board):
    return rules_of(board).compiled(board.width, max(map(len, board.columns)), len(board.colors))


def kernel_moves(lanes, board):
    """The distinct, the idle and the quiet moves, as numbers."""
    found = np.zeros((3, kernel.LANES), lanes.dtype)
    _expand(lanes, turn_of(board), found)
    return [*map(members, found.tolist())]


def kernel_play(lanes, move):
    after = lanes.copy()
    _play(after, move)
    return after


def distinct(board):
    return [
        (x, y, way)
        for x, y, way in legal_moves(board)
        if way in ("right", "up") or (way == "left" and board[x - 1, y] is None)
    ]


def random_boards(count):
    rng = Random(1)
    for _ in range(count):
        width, height = rng.choice([(5, 7), (5, 7), (7, 9), (8, 15), (3, 4), (1, 9), (8, 1)])
        tiles = rng.choice([width * height, rng.randint(3, width * height)])
        colors = min(tiles // 3, rng.choice([2, 3, 4, 15]))
        yield scattered(rng, width, height, tiles, colors, rng.choice([MAYAN, BOX]))


def test_the_kernel_plays_every_legal_move_as_the_plain_rules_do():
    cascades = 0
    for board in random_boards(120):
        lanes = packed(board)
        for x, y, way in legal_moves(board):
            after = kernel_play(lanes, 64 * x + 4 * y + list(DIRECTIONS).index(way))
            steps = rules_of(board).steps(board, (x, y, way))
            columns = [
                tuple(board.colors[int(digit, 16) - 1] for digit in f"{lane:x}".strip("0")[::-1])
                for lane in after.tolist()[: board.width]
            ]
            assert columns == list(steps[-1].after), (board, x, y, way)
            cascades += len(steps) > 4
    assert cascades > 500


def test_the_kernel_sorts_moves_into_their_kinds():
    for board in random_boards(200):
        found, idle, quiet = (
            [*map(plain_move, moves)] for moves in kernel_moves(packed(board), board)
        )
        assert found == distinct(board)
        other = {
            (x, y, way): board[x + DIRECTIONS[way][0], y + DIRECTIONS[way][1]]
            for x, y, way in found
        }
        assert idle == [move for move in found if other[move] == board[move[:2]]]
        if not runs(board.columns):
            swaps = [move for move in found if move[2] == "right" and other[move]]
            assert quiet == [move for move in swaps if len(rules_of(board).steps(board, move)) == 2]


@entry
def _sort_out(lanes, width, vertical, found):
    position = kernel.vector(lanes)
    every = splat(position, kernel.EVERY_CELL)
    store(found, 0, effects.changing(position, width, vertical, (every, every, every)))
    store(found, 1, effects.idle(position, vertical))
    store(found, 2, effects.quiet(position, vertical))


def members(moves):
    return [64 * x + bit for x, bits in enumerate(moves) for bit in range(60) if bits >> bit & 1]


def shifted(columns, move):
    """`columns` after a move and its fall, before any run goes."""
    x, y, way = move
    return fall(swap(columns, (x, y), (x + DIRECTIONS[way][0], y + DIRECTIONS[way][1]))).after


def test_the_walk_sorts_moves_as_the_plain_rules_do():
    for board in random_boards(200):
        lanes, moves = packed(board), distinct(board)
        found = np.zeros((3, kernel.LANES), lanes.dtype)
        _sort_out(lanes, board.width, board.rules == BOX, found)
        changing, idle, quiet = map(members, found.tolist())
        assert [*map(effects.plain, sorted(changing + idle))] == moves
        assert [effects.numbered(board, move) for move in moves] == sorted(changing + idle)
        after = {n: shifted(board.columns, effects.plain(n)) for n in changing + idle}
        assert idle == [n for n in sorted(after) if after[n] == board.columns]
        if not runs(board.columns):
            swaps = [n for n in changing if n & 3 in (effects.SWAP, effects.LIFT)]
            assert [n for n in quiet if n not in idle] == [n for n in swaps if not runs(after[n])]


def test_moves_that_do_not_clash_commute_and_a_reverse_move_takes_one_back():
    rng, kinds = Random(5), Counter()
    for width, height in [(5, 7), (5, 7), (5, 3), (3, 15), (8, 4)] * 4:
        heights = [rng.randint(0, height) for _ in range(width - 1)]
        heights.insert(rng.randrange(width), height)
        columns = tuple(tuple(f"{x}-{y}" for y in range(top)) for x, top in enumerate(heights))
        does = effects.table(kernel.lane_type(width, height, 1))

        def numbers(columns):
            board = Board([["a"] * len(column) for column in columns], 15, BOX)
            return {effects.numbered(board, move): move for move in distinct(board)}

        moves = numbers(columns)
        for number, move in moves.items():
            between, clashing = shifted(columns, move), members(does[number].clashing)
            then = numbers(between)
            for back in then.keys() & members(does[number].reverse):
                assert shifted(between, then[back]) == columns
                kinds["reverse", number & 3] += 1
            for other in moves.keys() - clashing:
                either = shifted(shifted(columns, moves[other]), move)
                assert shifted(between, then[other]) == either, (heights, move, moves[other])
                kinds[number & 3, other & 3] += 1
    assert len(kinds) == 4 + 4 * 4, kinds


def test_a_move_changes_no_pricing_by_more_than_one_move():
    """Proofs that the positions ran out rest on this."""
    costs = np.array(bound.tables(5, True)[0], int).reshape(*[8] * 5, -1)[(slice(5),) * 5]
    prices = np.array(bound._prices(5), int).reshape(4, -1)
    for border, price in enumerate(prices):
        pair = np.moveaxis(costs, (4 - border, 3 - border), (0, 1))
        rightward = pair[:-1, 1:] - pair[1:, :-1]
        assert (-price <= rightward).all() and (rightward <= bound.MOVE - price).all()


@pytest.mark.parametrize(
    "board",
    [
        Board(["ab", "baa", "cb", "cac", ""], 7, MAYAN),
        Board(["", "a", "", "", "bab", "a", "b"], 9, BOX),
    ],
)
def test_perft(board):
    def plain(board, depth):
        after = (play(board, move) for move in distinct(board))
        return sum(plain(each, depth - 1) for each in after) if depth else 1

    def fast(lanes, depth):
        after = (kernel_play(lanes, move) for move in kernel_moves(lanes, board)[0])
        return sum(fast(each, depth - 1) for each in after) if depth else 1

    assert fast(packed(board), 3) == plain(board, 3) > 1000


def test_a_thousand_puzzles_get_the_literal_answer():
    rng, kinds = Random(2), Counter()
    for _ in range(1200):
        width, height, rule_set = rng.choice([(5, 7, MAYAN)] * 4 + [(7, 9, BOX), (8, 10, MAYAN)])
        tiles = rng.randint(3, 7)
        board = scattered(rng, width, height, tiles, tiles // 3, rule_set, rng.randint(2, 4))
        moves = rng.randint(1, 4 if tiles < 6 else 3)
        expected = literal(board, moves)
        assert first_solution(board, moves) == expected, (board, moves)
        shortest = next(filter(None, (literal(board, n) for n in range(1, moves + 1))), None)
        assert search(board, moves, False, Limits()) == SearchResult(shortest, True), (board, moves)
        kinds["solved" if expected else "only sooner" if shortest else "unsolved"] += 1
        assert not (shortest and rules_of(board).obstacle(board, len(shortest))), board
        kinds["explained"] += bool(rules_of(board).obstacle(board, moves))
        kinds["wasted moves"] += bool(expected) and expected != shortest
        kinds["starts with a run"] += bool(runs(board.columns))
    assert kinds["solved"] > 400 and min(kinds.values()) > 20, kinds


def unpruned(board, longest):
    """`literal` for each length, on the kernel's moves, which is quick enough to go deeper."""
    dtype = packed(board).dtype

    @functools.cache
    def following(key):
        lanes = np.frombuffer(key, dtype).copy()
        return [
            (move, kernel_play(lanes, move).tobytes()) for move in kernel_moves(lanes, board)[0]
        ]

    @functools.cache
    def first(key, moves):
        if moves == 0:
            return None if any(key) else ()
        for move, after in following(key):
            if (rest := first(after, moves - 1)) is not None:
                return (plain_move(move), *rest)
        return None

    return [first(packed(board).tobytes(), moves) for moves in range(1, longest + 1)]


@pytest.fixture(scope="module")
def deeper():
    rng, puzzles = Random(3), []
    while len(puzzles) < 36:
        width, rule_set = rng.choice([(5, MAYAN), (5, MAYAN), (4, MAYAN), (4, BOX), (6, MAYAN)])
        board = scattered(rng, width, 7, rng.randint(9, 11) - width // 6, 3, rule_set)
        if not runs(board.columns):
            puzzles.append((board, unpruned(board, 5)))
    return puzzles


@pytest.mark.parametrize(("threads", "table"), [(1, 1 << 19), (1, 100), (3, 1 << 19), (4, 300)])
def test_threads_pauses_and_collisions_change_no_answer(deeper, monkeypatch, threads, table):
    monkeypatch.setattr(searching, "_SLICE", 3)
    monkeypatch.setattr(searching, "_FIRST_TABLE", table)
    monkeypatch.setattr(searching, "_kits", {False: [], True: []})
    budget = Limits(threads=threads, memory=table)
    for board, answers in deeper:
        for moves, answer in enumerate(answers, 1):
            assert search(board, moves, True, budget) == SearchResult(answer, True), (board, moves)
        assert search(board, 5, False, budget) == SearchResult(
            next(filter(None, answers), None), True
        )
    assert sum(bool(answers[4]) and not answers[2] for _, answers in deeper) >= 8


@pytest.mark.parametrize("threads", [1, 3])
def test_leaving_out_a_round_and_outgrowing_tables_change_no_answer(deeper, monkeypatch, threads):
    for name, value in {"_SLICE": 3, "_FIRST_TABLE": 200, "_CROWDED": 1, "_LONG": -1}.items():
        monkeypatch.setattr(searching, name, value)
    monkeypatch.setattr(searching, "_kits", {False: [], True: []})
    kinds = Counter()
    for (board, answers), limit in itertools.product(deeper, (2, 3, 4, 5)):
        *reports, last = searching.search(board, limit, False, Limits(threads=threads))
        shortest = next(filter(None, answers[:limit]), None)
        assert (last.moves, last.proven, last.lower_bound) == (
            shortest,
            True,
            shortest and len(shortest),
        )
        assert not shortest or all(each.lower_bound <= len(shortest) for each in reports)
        if any(each.lower_bound == limit - 1 and str(limit) in each.status for each in reports):
            kinds[shortest and limit - len(shortest)] += 1
        assert search(board, limit, True, Limits(threads=threads)).moves == answers[limit - 1]
    assert min(kinds[None], kinds[0], kinds[1]) >= 5, kinds


@pytest.mark.parametrize(("extra", "exact"), [([], False), ([], True), ([""], False)])
def test_a_larger_table_knows_what_the_outgrown_one_did(monkeypatch, extra, exact):
    monkeypatch.setattr(searching, "_CROWDED", 0)
    state = searching._Search(Board([*CROWDED.columns, *extra], 7, MAYAN), exact, Limits())
    list(state.round(6))
    first, outgrown = state.budget.work, state.table
    state._grow_table()
    state.kit.walker.start(state.position)
    assert not state._advance(state.kit.walker) and len(state.table) == 4 * len(outgrown)
    assert state.budget.work - first < 30 < first / 10


def all_solutions(board, length):
    if not length or board.cleared:
        return {()} if board.cleared and not length else set()
    moves = [(move, after) for move, after in successors(board) if move in distinct(board)]
    moves = [(move, after) for move, after in moves if literal(after, length - 1) is not None]
    return {(move, *rest) for move, after in moves for rest in all_solutions(after, length - 1)}


def test_a_solution_is_unique_if_exchanging_neighbors_gives_all_the_others():
    rng, kinds = Random(6), Counter()
    boards = [puzzle.board for puzzle in generate(MAYAN, moves=3, unique=True, count=12, seed=1)]
    for _ in range(500):
        width, rule_set = rng.choice([(5, MAYAN), (4, MAYAN), (4, BOX), (6, MAYAN)])
        boards.append(scattered(rng, width, 7, rng.randint(6, 7), 2, rule_set))
    for board in boards:
        if not (line := search(board, 3, False, Limits()).moves):
            continue
        solutions, reached = all_solutions(board, len(line)), [line]
        for order, k in ((each, k) for each in reached for k in range(len(line) - 1)):
            other = (*order[:k], order[k + 1], order[k], *order[k + 2 :])
            if other in solutions and other not in reached:
                ends = {replay(board, each[: k + 2]).board for each in (order, other)}
                reached += [other] * (len(ends) == 1)
        unique = len(reached) == len(solutions)
        for order in reached:
            assert is_unique(board, order, lambda: True) == unique, (board, order)
        if longer := literal(board, len(line) + 1) if len(line) < 3 else None:
            assert not is_unique(board, longer, lambda: True), board
        kinds[unique, len(reached) > 1] += 1
    assert len(kinds) == 4 and min(kinds.values()) >= 5, kinds


def test_a_thread_that_runs_ahead_hides_no_earlier_solution(deeper, monkeypatch):
    def later_tasks_first(self, walker):
        self.job[0].split, self.job[0].taken[0] = 1, 3
        advance(self, walker)
        self.job[0].taken[0] = 0
        walker.start(self.position)
        return advance(self, walker)

    advance = searching._Search._advance
    monkeypatch.setattr(searching._Search, "_advance", later_tasks_first)
    monkeypatch.setattr(searching, "_SLICE", 10**9)
    for board, answers in deeper:
        assert first_solution(board, 5) == answers[4], board


@pytest.mark.parametrize("columns", ["/a/babab/aba/", "/aa/bbab/aab/", "/ab/aabba/bb/"])
def test_a_sleeping_move_that_would_make_a_run_wakes_later(columns):
    board = Board(columns.split("/"), 7, MAYAN)
    assert first_solution(board, 4) == literal(board, 4) is not None


def test_long_searches_agree_on_any_number_of_threads():
    board = scattered(Random(7), 5, 7, 20, 5, MAYAN)
    one, many = (search(board, None, False, Limits(threads=threads)) for threads in (1, 3))
    assert one == many and one.proven and len(one.moves) >= 7
    assert replay(board, one.moves).board.cleared
    assert search(board, len(one.moves), True, Limits(threads=2)) == one


def test_without_a_limit_small_boards_are_settled_either_way():
    rng, kinds = Random(4), Counter()
    for _ in range(100):
        width, height = rng.choice([(3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (1, 7)])
        board = scattered(rng, width, height, rng.randint(6, min(8, width * height)), 2, MAYAN)
        seen, layer, distance = {board}, {board}, 0
        while layer and not any(each.cleared for each in layer):
            layer = {after for each in layer for _, after in successors(each)} - seen
            seen, distance = seen | layer, distance + 1
        found = search(board, None, False, Limits())
        assert found.proven and len(found.moves or ()) == (distance if layer else 0), board
        kinds[bool(layer)] += 1
    assert min(kinds[True], kinds[False]) > 10


@pytest.mark.parametrize(
    "columns", [["ab", "ab", "", "b", ""], ["ab", "ba", "b", "a", "c"], ["ab", "ba"]]
)
def test_a_color_with_too_few_tiles_is_proof_enough(columns):
    assert search(Board(columns, 7, MAYAN), None, False, Limits()) == SearchResult(None, True)


def test_running_out_of_positions_is_proof_too():
    assert search(Board(["aa", "a"], 2, MAYAN), None, False, Limits()) == SearchResult(None, True)


def test_empty_boards_and_no_moves():
    blank = Board([""] * 5, 7, MAYAN)
    assert (first_solution(blank, 0), first_solution(blank, 1)) == ((), None)
    assert search(blank, 3, False, Limits()) == SearchResult((), True)
    assert search(CROWDED, 0, False, Limits()) == SearchResult(None, True)


def test_many_wasted_moves():
    board = Board(["aa", "", "a", "", ""], 7, MAYAN)
    line = first_solution(board, 100)
    assert len(line) == 100 and replay(board, line).board.cleared


def test_a_spent_budget_proves_nothing():
    stop, reports = threading.Event(), []

    def stop_at_seven(progress):
        reports.append(progress.status)
        if "7" in progress.status:
            stop.set()

    hard = scattered(Random(1), 8, 10, 70, 8, BOX)
    for budget in Limits(time=0.05, threads=2), Limits(effort=1, threads=2):
        assert search(hard, None, False, budget) == SearchResult(None, False)
    answer = solve(CROWDED, stop=stop, progress=stop_at_seven)
    assert (answer.moves, answer.proven, answer.lower_bound) == (None, False, 7)
    assert reports[0] == "trying 1-move lines" and reports[-1] == "trying 7-move lines"


def test_an_interrupt_leaves_no_thread_behind(monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(searching._Search, "_grow_table", interrupt)
    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        search(CROWDED, 14, False, Limits(threads=3))
    assert threading.active_count() == before


@pytest.mark.parametrize(
    ("board", "moves", "cause"),
    [
        (Board(["a"] * 9, 7, MAYAN), 1, "up to 8 wide and 15 high, not 9x"),
        (Board(["ab" * 8, ""], 16, MAYAN), 1, "up to 8 wide and 15 high, not 2x16"),
        (Board(["abcdefgh", "ijklmnop"], 9, BOX), 1, "up to 15 colors, not 16"),
        (CROWDED, 101, "0 to 100 moves, not 101"),
        (CROWDED, -1, "0 to 100 moves"),
        (CROWDED, None, "needs a number of moves"),
    ],
)
def test_limits_are_stated(board, moves, cause):
    with pytest.raises(InputError, match=cause):
        search(board, moves, True, Limits())


def test_the_move_the_box_levels_need_their_stated_moves_but_for_two(data):
    levels, longer = load_all(data / "move-the-box" / "levels.txt"), {}
    for level in levels:
        line = search(level, None, False, Limits()).moves
        assert replay(level, line).board.cleared, level.name
        if len(line) != level.moves:
            assert not any(literal(level, moves) for moves in range(1, level.moves + 1))
            longer[level.name] = level.moves, len(line)
    assert len(levels) == 192 and longer == {"5-02": (2, 4), "5-20": (2, 3)}

"""The board and the plain rules, against positions worked out by hand."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilefall
from tilefall import Board, IllegalMoveError, InputError, legal_moves, parse, play, replay, steps


def mayan(text, rules="mayan"):
    return parse(text, rules=rules)


def test_a_board_is_an_immutable_value():
    board = Board([["a", "b"], ["a"]], 2, name="one")
    assert board == parse("b.\naa") == pickle.loads(pickle.dumps(board))
    assert len({board, parse("b.\naa"), parse("b.\naa", rules="tatham")}) == 2
    assert [board[0, 1], board[1, 1], board[-1, 0], board[2, 0]] == ["b", None, None, None]
    with pytest.raises(AttributeError):
        board.height = 3


@pytest.mark.parametrize(
    "arguments",
    [([], 1), ([[]], 0), ([["a", "a"]], 1), ([["a"]], 1, "chess"), ([[0, 1]], 2), ([[""]], 1)],
)
def test_impossible_boards_are_refused(arguments):
    with pytest.raises(InputError):
        Board(*arguments)


def test_tiles_fall_and_then_columns_close():
    board = parse("c..b\naaab\nbaac")
    assert legal_moves(board) == [(0, 1), (3, 1)]
    assert play(board, (2, 0)) == parse(".b..\ncb..\nbc..")
    remove, fall, close = steps(board, (2, 0))
    assert remove.cells == ((0, 1), (1, 0), (1, 1), (2, 0), (2, 1))
    assert fall.moved == (((0, 2), (0, 1)),)
    assert close.moved == tuple(((3, y), (1, y)) for y in range(3))


@pytest.mark.parametrize(
    ("rules", "score"),
    [("samegame", 1004), ("tatham", 4), ("tatham-s1", 10), ("clickomania", None)],
)
def test_scores(rules, score):
    assert replay(parse("aab\naab", rules=rules), [(0, 0), (0, 0)]).score == score


@pytest.mark.parametrize(("penalty", "score"), [("none", 1), ("colors", 1 - 3), ("total", 1 - 25)])
def test_a_penalty_is_due_once_the_game_is_over(penalty, score):
    board = parse("aaabcbcbed")  # leaves three b, two c, one d and one e
    assert replay(board, [], penalty=penalty).score == 0
    assert replay(board, [(0, 0)], penalty=penalty).score == score


def test_crossing_runs_go_together_and_cascade():
    board = mayan(".b...\n.a...\n.a...\nabab.\ncacbb")
    kinds = [step.kind for step in steps(mayan("b....\na....\na....\nbab..\n"), (1, 0, "left"))]
    assert kinds == ["swap", "remove", "fall", "remove"]
    board = Board(board.columns, 9, "move-the-box")
    assert play(board, (1, 0, "up")).columns[:3] == (("c",), ("b", "b"), ("c",))


def test_a_tile_moved_over_a_gap_falls_before_anything_goes():
    board = mayan("..a..\naab..\nbca..")
    assert play(board, (2, 1, 1)).columns == (("b",), ("c",), ("a",), ("b",), ())


@pytest.mark.parametrize(
    ("board", "move", "why"),
    [
        (parse("ab\nba"), (0, 0), "lone"),
        (parse("a.\naa"), (1, 1), "empty"),
        (parse("aa"), (-1, 0), "off the board"),
        (mayan("aab"), (0, 0, "left"), "leave the board"),
        (mayan("a..\naab"), (0, 0, "up"), "only left or right"),
        (mayan("aab", "move-the-box"), (0, 0, "up"), "no tile above"),
    ],
)
def test_illegal_moves_say_why(board, move, why):
    with pytest.raises(IllegalMoveError, match=f"move 1: .*{why}"):
        replay(board, [move])


@pytest.mark.parametrize("move", [(0,), (0, 0, 0, 0), (0.5, 0), "00", None, (0, 0, "north"), 7])
@pytest.mark.parametrize("board", [parse("aa"), mayan("aa")])
def test_a_malformed_move_is_another_error(board, move):
    with pytest.raises(InputError):
        play(board, move)


@given(
    st.lists(st.lists(st.sampled_from("abc"), max_size=5), min_size=1, max_size=5),
    st.sampled_from(["samegame", "mayan", "move-the-box"]),
)
def test_following_the_steps_gives_the_next_board(columns, rules):
    def tiles(board):
        return {(x, y): c for x, column in enumerate(board.columns) for y, c in enumerate(column)}

    board = Board(columns, 5, rules)
    for move in legal_moves(board):
        now = tiles(board)
        for step in steps(board, move):
            gone, moved = step.cells if step.kind == "remove" else (), dict(step.moved)
            now = {moved.get(cell, cell): color for cell, color in now.items() if cell not in gone}
        assert now == tiles(play(board, move))


def test_the_public_names():
    assert " ".join(tilefall.__all__) == (
        "Analysis Board IllegalMoveError InputError Progress Puzzle RankedMove Replay "
        "ReviewedMove Solution Step TilefallError analyze draw generate legal_moves load load_all "
        "parse parse_all play rank_moves replay review solve solve_all steps"
    )


@pytest.mark.parametrize(
    "spelled, name",
    [
        ("Move the Box", "move-the-box"),
        ("MOVETHEBOX", "move-the-box"),
        ("brick  pop", "clickomania"),
        ("Bubble Breaker", "jawbreaker"),
        ("PopStar!", "popstar"),
        ("消灭星星", "popstar"),
        (" Former ", "former"),
        ("Brick Pop (smallest=3)", "clickomania(smallest=3)"),
    ],
)
def test_rules_go_by_the_names_that_players_know(spelled, name):
    assert tilefall.parse("ab", rules=spelled).rules == name
    assert tilefall.parse(f"rules: {spelled}\nab").rules == name

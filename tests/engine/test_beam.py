"""`tilefall.engine.beam` against a full search, and against a beam on the plain rules."""

import functools
import zlib
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

import tilefall
from tests.helpers.engine_boards import (
    BOARD_KINDS,
    MAYAN,
    SMALL,
    distinct_moves,
    game_points,
    random_board,
)
from tilefall import InputError, legal_moves, parse, play
from tilefall.engine import Position, beam

UNLIMITED = 10**9
SCORED = "samegame", "popstar", "jawbreaker", "samegame(smallest=3, points=-n)"


def arbitrary_values(boards):
    """A value for each board that follows no pattern, and hardly ever ties."""
    return [zlib.crc32(board.tobytes()) / 2**27 for board in boards]


def grid_of(board, colors):
    grid = np.zeros((board.width, board.height), np.int8)
    for x, column in enumerate(board.columns):
        grid[x, : len(column)] = [colors.index(color) + 1 for color in column]
    return grid


def plain_beam(start, breadth, to_come):
    """The best score, if `breadth` boards go on for each number of tiles."""
    waiting = defaultdict(dict)  # by the tiles left, each board with its best points and line
    waiting[start.tiles_left][start] = 0, ()
    scores = []
    for tiles in range(start.tiles_left, -1, -1):
        unfinished = []
        for board, (points, line) in waiting[tiles].items():
            if legal_moves(board):
                unfinished.append((points + to_come(board, line), board, line))
            else:
                scores.append(points)
        for _, board, line in sorted(unfinished, key=lambda each: -each[0])[:breadth]:
            for move in legal_moves(board):
                game = tilefall.replay(start, (*line, move))
                level = waiting[game.board.tiles_left]
                reached = game.score, game.moves
                level[game.board] = max(reached, level.get(game.board, reached))
    return max(scores)


@pytest.mark.parametrize("kind", BOARD_KINDS, ids=str)
def test_the_line_is_a_whole_game_and_worth_its_points(kind):
    board = random_board(*kind)
    position = Position(board)
    points, line = beam(position, 3, arbitrary_values)
    assert position == Position(board)
    assert points == game_points(board, map(position.decode, line))
    assert sum(map(position.play, line)) == points and position.over
    assert beam(position, 3)[0] == len(beam(position, 3)[1]) == 0


@pytest.mark.parametrize("rules", SCORED)
def test_it_keeps_what_a_plain_beam_keeps(rules):
    for seed, breadth in enumerate([1, 2, 3, 5]):
        board = random_board(rules, 6, 6, 3, seed)
        expected = plain_beam(
            board,
            breadth,
            lambda now, _, colors=board.colors: arbitrary_values([grid_of(now, colors)])[0],
        )
        assert beam(Position(board), breadth, arbitrary_values)[0] == expected


def test_without_a_function_it_ranks_as_a_position_does():
    def evaluation(start, board, line):
        position = Position(start)
        for move in line:
            position.play(position.encode(move))
        return position.evaluate()

    for seed in range(4):
        board = random_board("samegame", 7, 7, 4, seed)
        assert beam(Position(board), 2)[0] == plain_beam(
            board, 2, functools.partial(evaluation, board)
        )


@pytest.mark.parametrize("rules", [*SCORED, "clickomania", "former"])
def test_with_room_for_all_it_finds_the_best_game(rules):
    def games(board):
        moves = legal_moves(board)
        yield from ((move, *rest) for move in moves for rest in games(play(board, move)))
        if not moves:
            yield ()

    for seed in range(3):
        side = 3 if rules == "former" else 4
        board = random_board(rules, side, side, 2 + seed % 2, seed)
        best = max(game_points(board, line) for line in games(board)) if legal_moves(board) else 0
        assert beam(Position(board), UNLIMITED)[0] == best


@pytest.mark.parametrize("rules", MAYAN)
def test_with_room_for_all_it_solves_a_puzzle_in_the_fewest_moves(rules):
    for puzzle in tilefall.generate(rules, moves=3, count=3, seed=1):
        points, line = beam(Position(replace(puzzle.board, moves=None)), UNLIMITED)
        assert (points, len(line)) == (1, 3)
        assert beam(Position(replace(puzzle.board, moves=2)), UNLIMITED)[0] == 0


@pytest.mark.parametrize("moves", [1, 2, 3, 4])
def test_an_exact_puzzle_takes_just_its_moves(moves):
    board = replace(parse("aa.a.", rules="mayan"), moves=moves, exact=True)
    points, line = beam(Position(board), UNLIMITED)
    assert (points, len(line)) == (1, moves)


def test_a_puzzle_that_only_goes_in_circles_is_played_to_its_end():
    points, line = beam(Position(tilefall.Board(["a", ""], 1, "mayan", moves=9)), 1)
    assert (points, len(line)) == (0, 9)


@pytest.mark.parametrize("rules", ["samegame", "mayan"])
def test_evaluate_gets_one_batch_of_distinct_unfinished_positions_a_level(rules):
    batches = []

    def evaluate(boards):
        batches.append(boards.copy())
        return np.array(arbitrary_values(boards), np.float32)[:, None]

    board = random_board(rules, 5, 7, 3)
    beam(Position(board), 4, evaluate)
    assert len(batches) > 3
    for batch in batches:
        assert batch.dtype == np.int8 and batch.shape[1:] == (5, 7) and len(batch) > 4
        assert all(distinct_moves(Position.from_array(grid, rules).to_board()) for grid in batch)
        assert len(np.unique(batch, axis=0)) == len(batch)
    if rules == "mayan":
        assert len(batches) < board.moves
    else:
        levels = [np.unique((batch > 0).sum((1, 2))).item() for batch in batches]
        assert levels == sorted(set(levels), reverse=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"position": SMALL}, "expected a Position, not Board"),
        ({"breadth": 0}, "breadth must be a whole number"),
        ({"breadth": 1.5}, "breadth must be a whole number"),
        ({"evaluate": 3}, "must be a function"),
        ({"evaluate": lambda boards: 0.0}, r"not the shape \(\)"),
        ({"evaluate": lambda boards: None}, r"not the shape \(\)"),
        ({"evaluate": lambda boards: ["good"] * len(boards)}, "must return numbers"),
        ({"evaluate": lambda boards: [np.nan] * len(boards)}, "NaN"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(InputError, match=message):
        beam(**{"position": Position(random_board("samegame", 6, 8, 3)), "breadth": 1, **arguments})

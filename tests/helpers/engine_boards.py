"""Boards of every kind for the engine, and what the plain rules say of them."""

from random import Random

from tilefall import Board, legal_moves, parse, replay
from tilefall.core.registry import RULE_SETS

MAYAN = "mayan", "move-the-box", "panel-de-pon"
CHANGED = "samegame(smallest=3, closes=right)", "popstar(smallest=4, closes=none, points=-n)"
# Rules, width, height and colors.
BOARD_KINDS = [(rules, 6, 8, 3) for rules in (*RULE_SETS, *CHANGED)]
BOARD_KINDS += [
    ("mayan", 5, 7, 3),
    ("mayan", 1, 4, 2),
    ("move-the-box", 8, 15, 15),
    ("former", 1, 1, 1),
]
BOARD_KINDS += [("jawbreaker", 17, 32, 15)]
SMALL = parse("aab\nabb\ncca")


def random_board(rules, width, height, colors, seed=0):
    rng = Random(seed)
    heights = [rng.randint(1, height) if rules in MAYAN else height for _ in range(width)]
    columns = [rng.choices("onmlkjihgfedcba"[:colors], k=tiles) for tiles in heights]
    return Board(columns, height, rules, moves=6 if rules in MAYAN else None)


def distinct_moves(board):
    """The legal moves, less the second side of each swap."""
    return [
        (x, y, *direction)
        for x, y, *direction in legal_moves(board)
        if direction != ["down"] and not (direction == ["left"] and board[x - 1, y])
    ]


def game_points(board, moves):
    """The points of a whole game, as the manual gives them."""
    game = replay(board, moves)
    if board.rules in MAYAN:
        return game.board.cleared
    assert not legal_moves(game.board)
    tiles = board.tiles_left - game.board.tiles_left
    return {"former": -len(game.moves), "clickomania": tiles}.get(board.rules, game.score)

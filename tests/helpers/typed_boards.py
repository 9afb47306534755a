"""Random boards as people type them: full or partly played, in many alphabets, with no keys."""

from tilefall import Board, play
from tilefall.core.board import rules_of
from tilefall.core.printing import top_down
from tilefall.core.registry import RULE_SETS

# Each with its separator. Those that have a usual mark for an empty cell as a color come last.
ALPHABETS = {
    "abc": ("abcdefghi", ""),
    "RGB": ("RGBYPOCMW", ""),
    "a b c": ("abcdefghi", " "),
    "123": ("123456789", ""),
    "1,2,3": ("123456789", ","),
    "red,blue": (
        ["red", "blue", "green", "yellow", "purple", "white", "black", "pink", "gray"],
        ",",
    ),
    "cat dog": (["cat", "dog", "fox", "owl", "panda", "frog", "bee", "hen", "rabbit"], " "),
    "emoji": ("🟥🟦🟩🟨🟪🟧🟫🔴🔵", ""),
    "Chinese": ("红蓝绿黄紫橙粉青棕", ""),
    "0 1 2": ("012345678", " "),
    "xyz": ("xyzwvutsr", ""),
}


def random_board(random, rules, size, colors, is_played):
    """A full board of those colors or, if `is_played`, what is left of it after random moves."""
    width, height = size
    board = Board([random.choices(colors, k=height) for _ in range(width)], height, rules)
    if not is_played:
        return board
    if RULE_SETS[rules].puzzle:  # such a puzzle is dealt as a skyline
        columns = [column[: random.randint(0, height)] for column in board.columns]
        return Board(columns, height, rules)
    for _ in range(random.randint(1, width * height // 4)):
        moves = rules_of(board).distinct_moves(board)
        if not moves:
            break
        board = play(board, random.choice(moves))
    return board


def typed(board, separator):
    return "\n".join(map(separator.join, top_down(board.columns, board.height, ".")))


def is_usual_size_on_its_side(rules, size):
    return size[::-1] == RULE_SETS[rules].size != size

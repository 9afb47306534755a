"""The plain rules of Mayan and Move the Box, for any size."""

from tilefall.board import Board, Cell, Move, cells, rules_of
from tilefall.errors import IllegalMoveError
from tilefall.step import Grid, Step, board_after, fall, remove

# In the order that solutions are sorted by: right comes before left.
DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "up": (0, 1), "down": (0, -1)}


def runs(grid: Grid) -> set[Cell]:
    """The tiles in a horizontal or vertical run of three or more."""
    found: set[Cell] = set()
    for x, column in enumerate(grid):
        for y in range(len(column) - 2):
            if column[y] == column[y + 1] == column[y + 2]:
                found |= {(x, y), (x, y + 1), (x, y + 2)}
    for x in range(len(grid) - 2):
        for y, (a, b, c) in enumerate(zip(*grid[x : x + 3], strict=False)):
            if a == b == c:
                found |= {(x, y), (x + 1, y), (x + 2, y)}
    return found


def objection(board: Board, move: Move) -> str | None:
    """Why `move` is illegal, or None if it is legal."""
    x, y, direction = move
    dx, dy = DIRECTIONS[direction]
    if not (0 <= x < board.width and 0 <= y < board.height):
        return f"({x}, {y}) is off the board"
    if board[x, y] is None:
        return f"({x}, {y}) is empty"
    if not 0 <= x + dx < board.width:
        return f"moving ({x}, {y}) {direction} would leave the board"
    if dy and not rules_of(board).vertical:
        return f"under {board.rules} rules a tile moves only left or right"
    if dy and board[x, y + dy] is None:
        return f"({x}, {y}) has no tile {'above' if dy > 0 else 'below'} it to swap with"
    return None


def legal_moves(board: Board) -> list[Move]:
    """Every legal move, ordered by x, then y, then direction. A swap appears from both sides."""
    moves = ((x, y, direction) for x, y in cells(board) for direction in DIRECTIONS)
    return [move for move in moves if objection(board, move) is None]


def swap(grid: Grid, a: Cell, b: Cell) -> Step:
    after = [list(column) for column in grid]
    after[b[0]] += [None] * (b[1] + 1 - len(after[b[0]]))
    after[a[0]][a[1]], after[b[0]][b[1]] = after[b[0]][b[1]], after[a[0]][a[1]]
    return Step("swap", grid, tuple(map(tuple, after)), (a, b))


def steps(board: Board, move: Move) -> list[Step]:
    if why := objection(board, move):
        raise IllegalMoveError(why)
    x, y, direction = move
    dx, dy = DIRECTIONS[direction]
    swapping = swap(board.columns, (x, y), (x + dx, y + dy))
    done = [swapping, fall(swapping)]
    while matched := runs(done[-1].after):
        removal = remove(done[-1].after, matched)
        done += [removal, fall(removal)]
    return done


def play(board: Board, move: Move) -> Board:
    """Return the board after `move` and every cascade that follows it."""
    return board_after(board, steps(board, move))

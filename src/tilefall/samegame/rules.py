"""The plain rules of SameGame, for any size."""

from collections.abc import Iterator

from tilefall.board import Board, Cell, Move, cells
from tilefall.errors import IllegalMoveError
from tilefall.step import Grid, Step, board_after, fall, remove


def group(board: Board, cell: Cell) -> set[Cell]:
    """The tile at `cell` and all of its color that are joined to it."""
    color = board[cell]
    found, frontier = {cell}, [cell]
    while frontier:
        x, y = frontier.pop()
        for neighbor in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if neighbor not in found and board[neighbor] == color:
                found.add(neighbor)
                frontier.append(neighbor)
    return found


def groups(board: Board) -> Iterator[set[Cell]]:
    """Every group of two or more, ordered by its leftmost, then lowest, tile."""
    seen: set[Cell] = set()
    for cell in cells(board):
        if cell not in seen:
            found = group(board, cell)
            seen |= found
            if len(found) > 1:
                yield found


def legal_moves(board: Board) -> list[Move]:
    """One move for each group: its leftmost, then lowest, tile."""
    return [min(found) for found in groups(board)]


def close(grid: Grid) -> Step:
    kept = tuple(filter(None, grid))
    return Step("close", grid, kept + ((),) * (len(grid) - len(kept)))


def steps(board: Board, move: Move) -> list[Step]:
    x, y = move
    if not (0 <= x < board.width and 0 <= y < board.height):
        raise IllegalMoveError(f"({x}, {y}) is off the board")
    if board[x, y] is None:
        raise IllegalMoveError(f"({x}, {y}) is empty")
    picked = group(board, (x, y))
    if len(picked) < 2:
        raise IllegalMoveError(f"({x}, {y}) is a lone tile")
    removal = remove(board.columns, picked)
    falling = fall(removal)
    return [removal, falling, close(falling.after)]


def play(board: Board, move: Move) -> Board:
    return board_after(board, steps(board, move))

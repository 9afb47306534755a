"""The speed of `tilefall.engine` against `legal_moves` and `play`, in CPU time.

    python benchmarks/engine.py [--boards N]

Each example's level-1 search runs twice on a random 15x15 board: compiled, and as plain Python on a
stand-in for Position that uses the plain rules. Both get the same random numbers, and must find the
same game, so they have played the same games.
"""

import argparse
import copy
import timeit
from pathlib import Path
from time import process_time

import numpy as np
from searches import load

import tilefall
from tilefall.engine import Position, beam
from tilefall.native.random_numbers import draw

EXAMPLES = Path(__file__).parents[1] / "examples"


class PlainPosition:
    """What the examples use of a Position, on the plain `samegame` rules."""

    playouts_made = 0  # by all instances

    def __init__(self, board):
        self.colors = board.colors
        self._set_board(board)

    def _set_board(self, board):
        self.board = board
        self.legal_moves = tilefall.legal_moves(board)  # listed only once a move, to be fair
        self.over = not self.legal_moves
        self.moves_left = board.tiles_left // 2

    def copy(self):
        return copy.copy(self)

    def moves(self):
        return np.array([x * self.board.height + y for x, y in self.legal_moves])

    def color(self, move):
        return self.colors.index(self.board[divmod(int(move), self.board.height)]) + 1

    def play(self, move):
        after = tilefall.play(self.board, divmod(int(move), self.board.height))
        points = (self.board.tiles_left - after.tiles_left - 2) ** 2
        if after.cleared:
            points += 1000
        self._set_board(after)
        return points

    def playouts(self, count, rng, spare):
        """One game, from the same random numbers as Position.playouts draws."""
        stream = np.array([int(rng.random() * 2**53)], np.uint64)
        position = self.copy()
        points = 0
        line = []
        PlainPosition.playouts_made += 1
        while not position.over:
            moves = position.moves()
            line.append(moves[draw(stream, len(moves))])
            points += position.play(line[-1])
        return [points], np.array(line, np.int64)


def timed(function, *args):
    start = process_time()
    return function(*args), process_time() - start


def uncompiled(path):
    """An example's names, with each `njit` function replaced by its plain Python."""
    names = vars(load(path))
    names.update({name: each.py_func for name, each in names.items() if hasattr(each, "py_func")})
    return names


def race(name, boards):
    """Games a second of an example's level 1: compiled, plain Python, and on the plain rules."""
    path = EXAMPLES / f"{name}.py"
    with_numba = vars(load(path))
    without_numba = uncompiled(path)

    def level_1(example, position):
        rng = np.random.default_rng(1)
        if name == "nmcs":
            return list(example["nested"](position.copy(), 1, 0, rng, 0.0)[1])
        turns = example["nested"](position, 1, np.ones(example["CODES"]), 0, rng)[1]
        return [turn[0] for turn in turns]

    seconds = np.zeros(3)
    PlainPosition.playouts_made = 0
    for board in boards:
        start = Position(board)
        line = level_1(with_numba, start)
        seconds[0] += sum(timed(level_1, with_numba, start)[1] for _ in range(50)) / 50
        for i, position in enumerate([start, PlainPosition(board)], 1):
            same_line, spent = timed(level_1, without_numba, position)
            assert same_line == line
            seconds[i] += spent
    games = PlainPosition.playouts_made if name == "nmcs" else with_numba["ROUNDS"] * len(boards)
    return games / seconds


def move_times(board):
    """Microseconds for a move of a random game: of a Position, and by `play`."""
    start = Position(board)
    line = start.playouts(1, np.random.default_rng(1))[1].tolist()
    moves = list(map(start.decode, line))

    def engine():
        position = start.copy()
        for move in line:
            position.play(move)

    def plain():
        position = board
        for move in moves:
            position = tilefall.play(position, move)

    times = (timeit.repeat(each, timer=process_time, number=100) for each in (engine, plain))
    return [min(each) * 1e4 / len(line) for each in times]


def beam_speed(board, breadth):
    """Positions a second that the beam hands to an `evaluate` which does nothing."""
    sizes = []

    def evaluate(boards):
        sizes.append(len(boards))
        return np.zeros(len(boards))

    beam(Position(board), 1, evaluate)
    sizes.clear()
    seconds = timed(beam, Position(board), breadth, evaluate)[1]
    return sum(sizes) / seconds


def random_boards(rules, count):
    puzzles = tilefall.generate(rules, random=rules != "mayan", count=count, seed=1)
    return [puzzle.board for puzzle in puzzles]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--boards", type=int, default=1)
    boards = random_boards("samegame", parser.parse_args().boards)
    for rules in "samegame", "former", "mayan":
        engine, plain = move_times(random_boards(rules, 1)[0])
        print(f"a {rules} move: {engine:.2f} us, {plain:.1f} by play: {plain / engine:.0f}x")
        speeds = [beam_speed(random_boards(rules, 1)[0], breadth) for breadth in (100, 1000)]
        print("its beam, at breadth 100 and 1,000: {:,.0f} and {:,.0f} a second".format(*speeds))
    start = Position(boards[0])
    rng = np.random.default_rng(1)
    start.playouts(1, rng)  # compiles
    print(f"playouts: {50_000 / timed(start.playouts, 50_000, rng)[1]:,.0f} games a second")
    for name in "nmcs", "nrpa":
        with np.errstate(over="ignore"):  # `draw` wraps around on purpose
            compiled, python, plain = race(name, boards)
        print(
            f"{name}: {compiled:,.0f} games a second compiled, {python:,.0f} not, "
            f"{plain:.0f} on the plain rules: {compiled / plain:,.0f}x"
        )


if __name__ == "__main__":
    main()

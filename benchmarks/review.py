"""Reviews and pictures of solutions, on random boards.

python benchmarks/review.py time        a 30-move Former game, beside solving its first position
python benchmarks/review.py noise       how often the solver's own lines get blame
python benchmarks/review.py pictures    how many pictures show a solution
"""

import argparse
import math
from collections.abc import Iterator
from random import Random
from statistics import mean, median
from time import perf_counter

import tilefall
from tilefall.core.board import Board, Moves
from tilefall.render.taps import in_pictures

GAME_LENGTH = 30


def random_boards(rules: str, count: int) -> list[Board]:
    return [each.board for each in tilefall.generate(rules, random=True, count=count, seed=45)]


def careless_game(board: Board) -> Moves:
    """Random moves, drawn again until they clear a Former board in GAME_LENGTH moves."""
    rng = Random(0)
    while True:
        position, moves = board, []
        while legal := tilefall.legal_moves(position):
            # The larger of two groups, as even a careless player prefers those.
            pair = rng.choices(legal, k=2)
            moves.append(min(pair, key=lambda move: tilefall.play(position, move).tiles_left))
            position = tilefall.play(position, moves[-1])
        if len(moves) == GAME_LENGTH:
            return tuple(moves)


def review_times(count: int) -> Iterator[str]:
    boards = random_boards("former", count)
    tilefall.solve(boards[0], time=0.1)  # compiles
    solving, reviewing, proven = [], [], 0
    for board in boards:
        game = careless_game(board)
        began = perf_counter()
        tilefall.solve(board, time=60)
        solving.append(perf_counter() - began)
        began = perf_counter()
        proven += all(move.proven for move in tilefall.review(board, game, time=60))
        reviewing.append(perf_counter() - began)
    yield f"{proven} of {count} reviews are proven throughout"
    yield f"median {median(reviewing):.2f} s, worst {max(reviewing):.2f} s"
    yield f"{sum(reviewing) / sum(solving):.1f} times as long as solving the first position"


def noise(count: int) -> Iterator[str]:
    for rules in "samegame", "popstar":
        moves = []
        for board in random_boards(rules, count):
            moves += tilefall.review(board, tilefall.solve(board).moves or ())
        measured = [move.noise for move in moves if not move.proven and move.noise < math.inf]
        blamed = sum(bool(move.cost) for move in moves)
        typical = f"{median(measured):.0f} points" if measured else "not measured"
        yield f"{rules}: {blamed} of {len(moves)} moves blamed; median noise {typical}"


def pictures(count: int) -> Iterator[str]:
    for rules in "former", "popstar", "samegame":
        lines = [
            tilefall.replay(board, tilefall.solve(board, effort=1).moves or ())
            for board in random_boards(rules, count)
        ]
        began = perf_counter()
        counts = [len(in_pictures(line).pictures) for line in lines]
        seconds = (perf_counter() - began) / count
        moves = mean(len(line.moves) for line in lines)
        yield f"{rules}: {moves:.1f} moves in {mean(counts):.1f} pictures, {seconds:.2f} s a line"


def main() -> None:
    measures = {"time": review_times, "noise": noise, "pictures": pictures}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--boards", type=int, default=20)
    options = parser.parse_args()
    for line in measures[options.measure](options.boards):
        print(line, flush=True)


if __name__ == "__main__":
    main()

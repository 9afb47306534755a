"""A local CodinGame referee: it plays one random game against a bot, and times the turns.

python examples/referee.py [--meddle] -- tilefall bot codingame --time 1
"""

import argparse
import random
import subprocess
from time import perf_counter

import tilefall


def turn_text(board: tilefall.Board) -> str:
    """The board as CodinGame sends it: rows from the top, with -1 for an empty cell."""
    rows = (" ".join(board[x, y] or "-1" for x in range(15)) for y in reversed(range(15)))
    return "\n".join(rows) + "\n"


def referee(command: list[str], seed: int, meddle: bool) -> tuple[tilefall.Replay, list[float]]:
    """The game and the seconds of each turn. With `meddle`, the referee makes every other move."""
    rng = random.Random(seed)
    start = board = tilefall.parse([[rng.randrange(5) for _ in range(15)] for _ in range(15)])
    moves = []
    seconds = []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as bot:
        while legal := tilefall.legal_moves(board):
            if meddle and len(moves) % 2:
                moves.append(rng.choice(legal))
            else:
                text = turn_text(board)
                began = perf_counter()
                print(text, end="", file=bot.stdin, flush=True)
                moves.append(tuple(map(int, bot.stdout.readline().split())))
                seconds.append(perf_counter() - began)
            board = tilefall.play(board, moves[-1])
    if bot.returncode:
        raise SystemExit(f"the bot exited with status {bot.returncode}")
    return tilefall.replay(start, moves), seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--meddle", action="store_true", help="make the bot replan at every turn")
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()
    game, (first, *later) = referee(args.command, args.seed, args.meddle)
    print(f"score {game.score}, tiles left {game.board.tiles_left}, turns {1 + len(later)}")
    print(f"first turn {first:.2f} s of 20; slowest later turn {max(later) * 1000:.1f} ms of 50")

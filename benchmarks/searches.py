"""Compare any searches with the solver, at several times a board, in a table and a curve.

    python benchmarks/searches.py examples/nmcs.py examples/nrpa.py --time 0.3 1 3 --plot curve.svg
    python benchmarks/searches.py --files FOLDER/*.txt --published scores.csv --time 10 --threads 2

A search is a Python file with `search(board, seconds, seed)`, which returns the moves of a whole
game. It is first called once off the clock, to compile. The plain rules replay every answer.

The measure is the score or, under rules without points, what the rules aim for. A board's result
is its mean over the seeds, so the 95% intervals, which are over boards, cover both kinds of chance.
The difference from the solver is paired by board, which takes out how much boards differ.

The CSV has a row for each board, in order, and a column for each program. Its first column is a
label, and a row labeled "total" is ignored. A line that scores more than all of its row is printed.
"""

import argparse
import csv
import importlib.util
import itertools
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from types import ModuleType

import report

import tilefall
from tilefall.core.board import rules_of
from tilefall.core.play import is_unfinished
from tilefall.core.registry import rule_set

Search = Callable[[tilefall.Board, float, int], Iterable]


def load(path: Path) -> ModuleType:
    """A fresh copy of the module in a file."""
    spec = importlib.util.spec_from_file_location(f"{path.stem}_{len(sys.modules)}", path)
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module  # Numba looks for it there
    spec.loader.exec_module(module)
    return module


def load_search(path: Path) -> Search:
    if not path.is_file() or path.suffix != ".py":
        sys.exit(f"{path}: there is no such Python file")
    sys.path.append(str(path.parent))  # for its own imports
    search = getattr(load(path), "search", None)
    if not callable(search):
        sys.exit(f"{path}: it has no function search(board, seconds, seed)")
    return search


def judge(board: tilefall.Board, moves: list) -> tuple[str, int]:
    """Replay an answer. Returns the name of the measure under the board's rules, and its value."""
    rules = rules_of(board)
    game = tilefall.replay(board, moves)
    if is_unfinished(game.board):
        raise tilefall.InputError("the game is not played to its end")
    if rules.puzzle:
        solved = game.board.cleared and not rules.missed_target(board, len(game.moves))
        return "% solved", 100 if solved else 0
    if rules.default_goal == "score":
        return "score", game.score
    if rules.default_goal == "clear":
        return "tiles left", game.board.tiles_left
    if not game.board.cleared:
        raise tilefall.InputError("the board is not cleared")
    return "moves", len(game.moves)


def boards_for(args: argparse.Namespace) -> list[tilefall.Board]:
    if args.files:
        return [board for path in args.files for board in tilefall.load_all(path)]
    random = not rule_set(args.rules).puzzle  # a puzzle must have a solution
    puzzles = tilefall.generate(args.rules, random=random, count=args.boards, seed=0)
    return [puzzle.board for puzzle in puzzles]


def read_published(path: Path, boards: int) -> report.Published:
    try:
        with path.open(newline="", encoding="utf-8-sig") as file:
            header, *rows = (row for row in csv.reader(file) if row and row[0].lower() != "total")
        columns = {name: [float(row[i]) for row in rows] for i, name in enumerate(header[1:], 1)}
    except (OSError, ValueError, IndexError) as error:
        sys.exit(f"{path}: cannot read a table of numbers there: {error}")
    if len(rows) != boards:
        sys.exit(f"{path} has {len(rows)} rows of scores, for {boards} boards")
    return columns


def run_all(
    searches: dict[str, Search],
    boards: list[tilefall.Board],
    times: list[float],
    seeds: range,
    published: report.Published,
) -> tuple[str, report.Results, dict[tuple[str, float], float]]:
    """Returns the measure's name, the results, and each search's mean seconds for each time."""
    for search in searches.values():
        list(search(boards[0], min(*times, 0.01), 0))  # compiles it
    results = defaultdict(lambda: [0.0] * len(boards))
    taken = defaultdict(list)
    # The searches take turns, so that a change in the machine's speed affects them all alike.
    runs = itertools.product(times, enumerate(boards), seeds, searches)
    for seconds, (number, board), seed, name in runs:
        label = f"{name}, board {board.name}, seed {seed}"
        began = perf_counter()
        moves = list(searches[name](board, seconds, seed))
        taken[name, seconds].append(perf_counter() - began)
        try:
            measure, value = judge(board, moves)
        except tilefall.TilefallError as error:
            sys.exit(f"{label}: {error}")
        print(f"{label}, {seconds:g} s: {measure} {value}", file=sys.stderr)
        results[name, seconds][number] += value / len(seeds)
        record = max((column[number] for column in published.values()), default=value)
        if measure == "score" and value > record:
            print(f"{label}, beats {record:g} with {value}:", *(f"({x},{y})" for x, y in moves))
    return measure, dict(results), {key: statistics.mean(each) for key, each in taken.items()}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__.replace("%", "%%"))
    parser.add_argument("searches", nargs="*", type=Path)
    parser.add_argument("--time", type=float, nargs="+", default=[1], help="seconds a board")
    parser.add_argument("--seeds", type=int, default=2, help="runs on each board")
    parser.add_argument("--seed", type=int, default=0, help="of the first run")
    parser.add_argument("--threads", type=int, default=1, help="for the solver")
    parser.add_argument("--boards", type=int, default=20, help="how many to generate")
    parser.add_argument("--rules", default="samegame", help="of those boards")
    parser.add_argument("--files", nargs="+", help="take the boards from these instead")
    parser.add_argument("--published", type=Path, metavar="CSV", help="others' results on them")
    parser.add_argument("--plot", type=Path, help="draw total against time (needs matplotlib)")
    args = parser.parse_args()
    boards = boards_for(args)
    seeds = range(args.seed, args.seed + args.seeds)
    if not seeds or min(args.time) <= 0 or len({board.rules for board in boards}) != 1:
        sys.exit("a comparison needs a seed, times above 0, and boards with the same rules")
    if args.plot and not (importlib.util.find_spec("matplotlib") and args.plot.parent.is_dir()):
        sys.exit("--plot needs matplotlib, and a file in a folder that exists")
    published = read_published(args.published, len(boards)) if args.published else {}

    def solver(board: tilefall.Board, seconds: float, seed: int) -> Iterable:
        return tilefall.solve(board, time=seconds, seed=seed, threads=args.threads).moves or ()

    searches = {report.SOLVER: solver} | {str(path): load_search(path) for path in args.searches}
    measure, results, taken = run_all(searches, boards, sorted(set(args.time)), seeds, published)
    report.print_means(results, taken, measure)
    if args.files or published:
        print()
        report.print_boards([board.name for board in boards], results, published)
    if args.plot:
        report.plot(results, published, measure, args.threads, args.plot)


if __name__ == "__main__":
    try:
        main()
    except tilefall.TilefallError as error:
        sys.exit(str(error))

"""Score SameGame boards at several time limits, beside published scores.

    python benchmarks/samegame.py FOLDER --published FOLDER/published.csv --time 10 60
    python benchmarks/samegame.py --random 300 --rules popstar --time 1

The CSV has a row for each board, in the order of the file names, and a column for each program;
its first column is a label, and a row labelled "total" is ignored. `solve` replays every line.
A line that beats all of its row is printed.
"""

import argparse
import csv
import json
import statistics
from pathlib import Path

import tilefall
from tilefall.core.files import write_file


def published_scores(path: Path, boards: int) -> dict[str, list[int]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        header, *rows = (row for row in csv.reader(file) if row and row[0].lower() != "total")
    if len(rows) != boards:
        raise SystemExit(f"{path} has {len(rows)} rows of scores, for {boards} boards")
    return {name: [int(row[i]) for row in rows] for i, name in enumerate(header) if i}


def print_table(names: list[str], columns: dict[str, list[int]]) -> None:
    rows = [
        [name, *(str(scores[i]) for scores in columns.values())] for i, name in enumerate(names)
    ]
    totals = ["**total**", *(f"**{sum(scores):,}**" for scores in columns.values())]
    for row in [["board", *columns], ["---", *["---:"] * len(columns)], *rows, totals]:
        print("|", " | ".join(row), "|")


def plot(
    ours: dict[str, list[int]], theirs: dict[str, list[int]], threads: int, path: Path
) -> None:
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "font.size": 10})
    figure, axes = pyplot.subplots(figsize=(7.5, 4.5), layout="constrained")
    times, totals = zip(*sorted((float(t), sum(s)) for t, s in ours.items()), strict=True)
    below = -1e9
    for name, scores in sorted(theirs.items(), key=lambda item: sum(item[1])):
        axes.axhline(sum(scores), color="0.65", linewidth=0.8, linestyle="--")
        lift = 12 if sum(scores) - below < 0.004 * sum(scores) else 3
        below = sum(scores)
        passed = below < statistics.median(totals)  # the label goes where the curve is not
        axes.annotate(
            f"{name}: {below:,}",
            (times[-1 if passed else 0], below),
            (0, lift),
            textcoords="offset points",
            ha="right" if passed else "left",
            color="0.35",
            size=8,
        )
    axes.plot(times, totals, "o-", color="#0072b2")
    for point in zip(times, totals, strict=True):
        axes.annotate(f"{point[1]:,}", point, (4, -13), textcoords="offset points", color="#0072b2")
    axes.set_xscale("log")
    axes.set_xticks(times, [f"{time:g}" for time in times])
    axes.minorticks_off()
    axes.margins(0.1)
    axes.set(xlabel=f"seconds a board, on {threads} threads", ylabel="total score")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def measure(
    boards: list[tilefall.Board], time: float, threads: int, seed: int, theirs: dict[str, list[int]]
) -> list[int]:
    found = list(tilefall.solve_all(boards, time=time, threads=threads, seed=seed))
    scores = [solution.score for solution in found]
    mean, error = statistics.mean(scores), statistics.pstdev(scores) / len(scores) ** 0.5
    print(
        f"{time:g} s, seed {seed}: total {sum(scores):,}, mean {mean:.1f} ± {error:.1f}, "
        f"{sum(s.cleared for s in found)} cleared, "
        f"longest search {max(s.seconds for s in found):.3f} s",
        flush=True,
    )
    for board, solution, *others in zip(boards, found, *theirs.values(), strict=True):
        if others and solution.score > max(others):
            moves = " ".join(f"({x},{y})" for x, y in solution.moves)
            print(f"{board.name} beats {max(others)} with {solution.score}:", moves)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("folder", nargs="?", type=Path, help="its *.txt files are the boards")
    source.add_argument("--random", type=int, metavar="N", help="N random boards instead")
    parser.add_argument("--rules", default="samegame", help="of the random boards")
    parser.add_argument("--published", type=Path, metavar="CSV")
    parser.add_argument("--time", type=float, nargs="*", default=[10])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runs", type=int, default=1, help="the mean of this many seeds in a row")
    parser.add_argument("--scores", type=Path, help="a JSON file that gathers scores across runs")
    parser.add_argument("--plot", type=Path, help="draw total against time (needs matplotlib)")
    args = parser.parse_args()
    if args.folder:
        boards = [b for path in sorted(args.folder.glob("*.txt")) for b in tilefall.load_all(path)]
    else:
        puzzles = tilefall.generate(args.rules, random=True, count=args.random, seed=args.seed)
        boards = [puzzle.board for puzzle in puzzles]
    theirs = published_scores(args.published, len(boards)) if args.published else {}
    ours = json.loads(args.scores.read_text()) if args.scores and args.scores.exists() else {}
    for time in args.time:
        runs = [
            measure(boards, time, args.threads, args.seed + k, theirs) for k in range(args.runs)
        ]
        ours[f"{time:g}"] = [round(statistics.mean(each)) for each in zip(*runs, strict=True)]
        if args.scores:
            write_file(args.scores, json.dumps(ours))
    columns = {f"{time} s": ours[time] for time in sorted(ours, key=float)}
    if args.folder:
        print_table([board.name for board in boards], columns | theirs)
    if args.plot:
        plot(ours, theirs, args.threads, args.plot)


if __name__ == "__main__":
    main()

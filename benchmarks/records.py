"""Search some boards for long, and keep each one's best line in a Markdown page, the book.

    python benchmarks/records.py BOOK FOLDER/*.txt --published scores.csv [--minutes 60] [--jobs 2]

Each board gets --minutes of one core, in searches of --each minutes with one thread and the next
seed. The book is written after every search that beats its line. Its text above the first board is
left alone. A board's record is the highest of its published scores.

Every search is added to the --log file. So the same command goes on where it was stopped, and more
--minutes add to what was done.
"""

import argparse
import json
import re
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from searches import read_published

import tilefall

DEFAULT_LOG = Path(__file__).parents[1] / "build/records.jsonl"
SECTION = re.compile(
    r"## Board (?P<name>.+): (?P<score>[-\d,]+)\n\n.+\n\n```text\n(?P<line>[^`]*)\n```"
)


class Entry(NamedTuple):
    """A board's best line, as the book prints it."""

    score: int
    line: str


class Run(NamedTuple):
    """One search, as the log has it."""

    board: str
    seed: int
    minutes: float


def read_book(book: Path) -> tuple[str, dict[str, Entry]]:
    """The text above the boards, and each board's entry by its name."""
    text = book.read_text("utf-8") if book.exists() else "# Records\n"
    entries = {
        section["name"]: Entry(int(section["score"].replace(",", "")), section["line"])
        for section in SECTION.finditer(text)
    }
    if len(entries) != text.count("\n## "):
        sys.exit(f"{book}: a section is not as this script writes it, and would be lost")
    return text.partition("\n## ")[0], entries


def write_book(
    book: Path, preface: str, entries: dict[str, Entry], records: dict[str, float]
) -> None:
    sections = [
        f"## Board {name}: {entry.score:,}\n\n"
        f"The record was {records[name]:,.0f}.\n\n"
        f"```text\n{entry.line}\n```\n"
        for name, entry in sorted(entries.items())
    ]
    unfinished = book.with_suffix(".part")
    unfinished.write_text("\n".join([preface, *sections]), "utf-8")
    unfinished.replace(book)


def missing_runs(names: list[str], log: Path, minutes: float, each: float, seed: int) -> list[Run]:
    """The searches that bring every board to `minutes`, with the boards taking turns."""
    done = [Run(*json.loads(line)) for line in log.read_text().splitlines()]
    runs = []
    for name in names:
        own = [run for run in done if run.board == name]
        next_seed = max([seed, *(run.seed + 1 for run in own)])
        count = round((minutes - sum(run.minutes for run in own)) / each)
        runs += [Run(name, next_seed + k, each) for k in range(count)]
    return sorted(runs, key=lambda run: (run.seed, run.board))


def search(board: tilefall.Board, run: Run, stop: threading.Event) -> Entry:
    moves = tilefall.solve(board, time=60 * run.minutes, seed=run.seed, threads=1, stop=stop).moves
    line = textwrap.fill(" ".join(f"({x},{y})" for x, y in moves), 100)
    return Entry(tilefall.replay(board, moves).score, line)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("files", nargs="+", type=Path, help="one board each, named as its file is")
    parser.add_argument("--published", type=Path, required=True, help="as for searches.py")
    parser.add_argument("--minutes", type=float, default=60, help="of one core for each board")
    parser.add_argument("--each", type=float, default=10, help="minutes of one search")
    parser.add_argument("--seed", type=int, default=0, help="the lowest to use")
    parser.add_argument("--jobs", type=int, default=2, help="searches at once")
    parser.add_argument("--log", type=Path, default=DEFAULT_LOG, help="of the searches so far")
    args = parser.parse_args()

    boards = {path.stem: tilefall.load(path) for path in args.files}
    published = read_published(args.published, len(boards)).values()
    records = {name: max(scores[i] for scores in published) for i, name in enumerate(boards)}
    preface, entries = read_book(args.book)
    if others := set(entries) - set(boards):
        parser.error(f"{args.book} also has the boards {', '.join(sorted(others))}")
    args.log.parent.mkdir(parents=True, exist_ok=True)
    args.log.touch()
    runs = missing_runs(list(boards), args.log, args.minutes, args.each, args.seed)

    stop = threading.Event()
    pool = ThreadPoolExecutor(args.jobs)
    try:
        running = {pool.submit(search, boards[run.board], run, stop): run for run in runs}
        for future in as_completed(running):
            run = running[future]
            found = future.result()
            if run.board not in entries or found.score > entries[run.board].score:
                entries[run.board] = found
                write_book(args.book, preface, entries, records)
            with args.log.open("a") as file:
                print(json.dumps(run), file=file)
            print(f"board {run.board}: {found.score}", flush=True)
    finally:  # on Ctrl-C, end the running searches at once
        stop.set()
        pool.shutdown(cancel_futures=True)

    total = sum(entry.score for entry in entries.values())
    beaten = [name for name, entry in entries.items() if entry.score > records[name]]
    print(f"total {total:,}, records beaten: {len(beaten)}")


if __name__ == "__main__":
    main()

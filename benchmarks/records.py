"""Search some boards for long, and keep each one's best line in a book.

    python benchmarks/records.py BOOK FOLDER/*.txt --published scores.csv [--minutes 60] [--jobs 2]

Each search has one thread and the next seed. The book is written after each and says how long every
board has had, so the same command goes on where it was stopped, and more --minutes add to it. Its
text above the first board is left alone. A record is the highest of a board's published scores.
"""

import argparse
import re
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from searches import read_published

import tilefall

SECTION = re.compile(
    r"## Board (.+): ([-\d,]+)\n\n(Found .*?\.) The record .* "
    r"(\d+) search\w*, of (\S+) core minutes.*\n\n```text\n([^`]*)\n```"
)


class Entry(NamedTuple):
    score: int = -(10**9)
    cost: str = ""  # of the search that found the line
    line: str = ""
    searches: int = 0
    minutes: float = 0


def read(book):
    """The text above the boards, and each board's entry by its name."""
    text = book.read_text("utf-8") if book.exists() else "# Records\n"
    sections = SECTION.findall(text)
    if len(sections) != text.count("\n## "):
        sys.exit(f"{book}: a section is not as this script writes it, and would be lost")
    return text.partition("\n## ")[0], {
        name: Entry(int(score.replace(",", "")), cost, line, int(searches), float(minutes))
        for name, score, cost, searches, minutes, line in sections
    }


def write(book, preface, entries, records):
    sections = [
        f"## Board {name}: {entry.score:,}\n\n{entry.cost} The record was {records[name]:,.0f}. "
        f"The board has had {entry.searches} search{'es' * (entry.searches != 1)}, "
        f"of {entry.minutes:g} core minutes in all.\n\n```text\n{entry.line}\n```\n"
        for name, entry in sorted(entries.items())
    ]
    part = book.with_suffix(".part")
    part.write_text("\n".join([preface, *sections]), "utf-8")
    part.replace(book)


def searched(board, minutes, seed, stop):
    moves = tilefall.solve(board, time=60 * minutes, seed=seed, threads=1, stop=stop).moves
    line = textwrap.fill(" ".join(f"({x},{y})" for x, y in moves), 100)
    cost = f"Found in {minutes:g} minutes on one thread, with seed {seed}."
    return Entry(tilefall.replay(board, moves).score, cost, line)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("files", nargs="+", type=Path, help="one board each, named as its file is")
    parser.add_argument("--published", type=Path, required=True, help="as for searches.py")
    parser.add_argument("--minutes", type=float, default=60, help="of one core for each board")
    parser.add_argument("--each", type=float, default=10, help="minutes of one search")
    parser.add_argument("--jobs", type=int, default=2, help="searches at once")
    args = parser.parse_args()
    boards = {path.stem: tilefall.load(path) for path in args.files}
    rows = zip(*read_published(args.published, len(boards)).values(), strict=True)
    records, (preface, entries) = dict(zip(boards, map(max, rows), strict=True)), read(args.book)
    if others := set(entries) - set(boards):
        parser.error(f"{args.book} also has the boards {', '.join(sorted(others))}")
    had, stop = {name: entries.get(name, Entry()) for name in boards}, threading.Event()
    wanted = sorted(
        (entry.searches + more, name)
        for name, entry in had.items()
        for more in range(round((args.minutes - entry.minutes) / args.each))
    )
    pool = ThreadPoolExecutor(args.jobs)
    try:
        names = {pool.submit(searched, boards[n], args.each, seed, stop): n for seed, n in wanted}
        for future in as_completed(names):
            name, new = names[future], future.result()
            old = entries.get(name, Entry())
            best = new if new.score > old.score else old
            entries[name] = Entry(*best[:3], old.searches + 1, old.minutes + args.each)
            write(args.book, preface, entries, records)
            print(f"board {name}: {new.score}", flush=True)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    beaten = sum(entry.score > records[name] for name, entry in entries.items())
    print(f"total {sum(entry.score for entry in entries.values()):,}, records beaten: {beaten}")


if __name__ == "__main__":
    main()

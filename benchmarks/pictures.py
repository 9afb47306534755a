"""How often a picture is read exactly, and whether a wrong reading is doubted.

    python benchmarks/pictures.py [FOLDER...] [--degraded N] [--drawn N] [--seed N]

A FOLDER holds pictures, each beside a board file of the same name that ends in .txt. Each is read
as it is, and then N more times, scaled and compressed. --drawn adds N made-up screenshots in the
styles used for tuning, a third as many in other styles, and a third as many with no board.
Times are CPU seconds.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

from PIL import Image

from tilefall.errors import InputError
from tilefall.formats.picture import seen
from tilefall.vision.decode import is_picture

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.helpers import screenshots

OUTCOMES = ("exact", "exact, doubted", "wrong, doubted", "wrong, answered", "refused")


def stored(folder, copies=0):
    for path in sorted(folder.iterdir()):
        if is_picture(content := path.read_bytes()):
            lines = path.with_suffix(".txt").read_text().splitlines()
            key, *rows = (line for line in lines if not line.startswith("#"))
            rules, seeds = key.split()[1], [f"{path.stem} {k}" for k in range(copies)]
            if not copies:
                yield path.stem, content, rules, rows
            for seed in seeds:
                yield seed, screenshots.degrade(Image.open(path), seed, 0.5), rules, rows


def drawn(seeds, styles):
    for seed in seeds:
        shot = screenshots.screenshot(seed, styles[seed % len(styles)])
        yield f"{seed} {shot.style}", shot.degraded(seed), shot.rules, shot.rows


def boardless(seeds):
    for seed in seeds:
        yield seed, screenshots.degrade(screenshots.no_board(seed), seed), "samegame", None


def outcome(content, game, rows):
    try:
        reading = seen(content, game)
    except InputError:
        return "refused"
    if rows and screenshots.is_exact(reading.rows, rows, game):
        return "exact, doubted" if reading.doubts else "exact"
    return "wrong, doubted" if reading.doubts else "wrong, answered"


def report(title, pictures):
    counts, times = Counter(), []
    for name, content, rules, rows in pictures:
        start = process_time()
        result = outcome(content, screenshots.GAMES[rules], rows)
        times.append(process_time() - start)
        counts[result] += 1
        if result != ("exact" if rows else "refused"):
            print(f"{name}: {result}", file=sys.stderr)
    if times:
        cells = [title, len(times), *(counts[name] for name in OUTCOMES)]
        print("|", *(f"{c} |" for c in cells), f"{median(times):.2f} | {max(times):.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--degraded", type=int, default=0)
    parser.add_argument("--drawn", type=int, default=0)
    parser.add_argument("--seed", type=int, default=10_000)
    options = parser.parse_args()
    print("| pictures | count |", " | ".join(OUTCOMES), "| median s | worst s |")
    for folder in options.folders:
        report(folder.name, stored(folder))
        if options.degraded:
            report(f"{folder.name}, degraded", stored(folder, options.degraded))
    seeds = range(options.seed, options.seed + options.drawn)
    report("drawn", drawn(seeds, screenshots.STYLES))
    report("drawn, other styles", drawn(seeds[: len(seeds) // 3], screenshots.SPARE_STYLES))
    report("no board", boardless(seeds[: len(seeds) // 3]))


if __name__ == "__main__":
    main()

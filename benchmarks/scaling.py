"""Time and peak memory at one and ten times a usual input, and how fast a limit refuses.

    python benchmarks/scaling.py [growth|refusals]

Every case is a whole process under a 1 GB cap on its data. Times are CPU seconds. The growth
ratios leave out start-up, so linear growth shows as about 10 and streaming as a flat peak.
"""

import base64
import json
import os
import resource
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from random import Random

from tilefall.formats import limits

random = Random(0)


def rows(width, height, colors, gap=""):
    return "".join(gap.join(random.choices(colors, k=width)) + "\n" for _ in range(height))


# Each of these makes the files for one command, and each file is a series of pieces of text.


def uva339(games):
    def game():
        picks = "".join(f"{random.randint(1, 10)} {random.randint(1, 40)}\n" for _ in range(30))
        return f"10 40\n{rows(40, 10, '012', ' ')}{picks}0 0\n"

    return [(game() for _ in range(games))]


def one_color(columns):
    return [[f"1000 {columns}\n", *["7 " * columns + "\n"] * 1000, "1 1 0 0\n"]]


def uva758(games):
    return [[f"{games}\n", *(rows(15, 10, "RGB") for _ in range(games))]]


def mayan(puzzles):
    return [["3\n1 2 0\n2 1 0\n0\n1 2 0\n0\n"] * puzzles]


def boards(count):
    claim = json.dumps({"moves": [[0, 0]]}) + "\n"
    return [
        (f"name: b\n{rows(15, 14, 'abcde')}{'a' * 15}\n" for _ in range(count)),
        [claim] * count,
    ]


def link(board_file):
    return f"#puzzle-1={base64.urlsafe_b64encode(zlib.compress(board_file.encode())).decode()}\n"


GROWTH = [  # what grows, the command, a maker of its files, the usual size
    ("uva339 games", "judge uva339", uva339, 300),
    ("uva339 columns of 1000", "judge uva339", one_color, 100),
    ("uva758 games", "judge uva758", uva758, 50),
    ("mayan puzzles", "judge mayan", mayan, 2000),
    ("15x15 boards", "verify", boards, 1000),
]
MEGABYTE = 1 << 20
REFUSALS = [  # the limit, the command, its files as (piece, repeats) pairs
    ("file size", "verify", [[("a" * MEGABYTE, 100)], []]),
    ("lines", "verify", [[("a\n", limits.MAX_LINES + 1)], []]),
    ("rows", "verify", [[("ab\n", limits.MAX_LINES)], []]),
    ("columns", "verify", [[("a " * 1000, 8000)], []]),
    ("columns of emoji", "verify", [[("\U0001f7e5" * 1000, 4000)], []]),
    ("columns of a list", "verify", [[("[[", 1), ("1," * 1000, 8000), ("]]", 1)], []]),
    ("colors", "verify", [[(" ".join(map(str, range(1000))) + "\n", 1000)], []]),
    ("game ID size", "verify", [[("99999x99999:", 1), ("1," * 1000, 8000)], []]),
    ("cells of a file", "verify", [[("size: 1000x1000\naa\n", 1000)], []]),
    ("cells in JSON", "verify", [[('{"width":1000,"height":1000,"rows":[[1]]}\n', 1000)], []]),
    ("cells in links", "verify", [[(link("size: 1000x1000\naa"), 1000)], []]),
    ("one link", "verify", [[(link("a" * 10 * MEGABYTE), 1)], []]),
    ("all links", "verify", [[(link(("a" * 1000 + "\n") * 1000), 1000)], []]),
    ("moves", "verify", [[("aa", 1)], [("0 0\n", limits.MAX_LINES)]]),
    (
        "moves in JSON",
        "verify",
        [[("aa", 1)], [('{"moves":[', 1), ("[0,0]," * 1000, 2500), ("[0,0]]}", 1)]],
    ),
    ("uva339 grid", "judge uva339", [[("99999 99999\n", 1)]]),
    ("uva339 line", "judge uva339", [[("1" * MEGABYTE, 100)]]),
    ("mayan moves", "judge mayan", [[("1000 1 0 0 0 0 0\n", 1)]]),
]


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


def measure(command, files, status):
    """The CPU seconds and peak megabytes of `command` on `files`, each a series of pieces."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.txt") for number in range(len(files))]
        for path, pieces in zip(paths, files, strict=True):
            with path.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
        process = subprocess.Popen(
            [sys.executable, "-m", "tilefall", *command.split(), *paths],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            preexec_fn=cap_memory,
        )
        errors = process.stderr.read().decode()
        _, ending, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"{command} did not exit with {status}:\n{errors}")
    megabytes = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
    return usage.ru_utime + usage.ru_stime, megabytes


def growth():
    print(f"{'input':24}{'size':>7}{'seconds':>9}{'MB':>6}{'at 10x':>9}{'MB':>6}{'ratio':>7}")
    for name, command, make, size in GROWTH:
        startup = min(measure(command, make(1), 0)[0] for _ in range(3))
        seconds, peak = measure(command, make(size), 0)
        seconds_10x, peak_10x = measure(command, make(10 * size), 0)
        ratio = (seconds_10x - startup) / (seconds - startup)
        usual = f"{size:7}{seconds:9.2f}{peak:6.0f}"
        print(f"{name:24}{usual}{seconds_10x:9.2f}{peak_10x:6.0f}{ratio:7.1f}")


def refusals():
    print(f"{'past the limit on':24}{'seconds':>9}{'MB':>6}")
    for name, command, files in REFUSALS:
        pieces = [[piece for piece, repeats in file for _ in range(repeats)] for file in files]
        seconds, peak = measure(command, pieces, 2)
        print(f"{name:24}{seconds:9.2f}{peak:6.0f}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["growth", "refusals"]:
        {"growth": growth, "refusals": refusals}[part]()

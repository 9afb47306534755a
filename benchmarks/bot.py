"""The CodinGame bot's turn times as shares of the limits, in a plain game and a meddled one."""

import runpy
import sys
from pathlib import Path

referee = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "referee.py"))["referee"]
BOT = [sys.executable, "-m", "tilefall", "bot", "codingame"]

if __name__ == "__main__":
    referee([*BOT, "--time", "0.1"], 0, False)  # fills the compile cache
    for meddle in False, True:
        game, (first, *later) = referee(BOT, 1, meddle)
        print(
            f"{'replanning' if meddle else 'plain'}: score {game.score}; "
            f"first turn {first:.2f} s ({first / 20:.0%} of its limit), "
            f"slowest of {len(later)} later {max(later) * 1000:.1f} ms ({max(later) / 0.05:.0%})"
        )

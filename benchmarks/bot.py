"""How much of its time limits the CodinGame bot uses.

It plays one plain game, and one in which the referee makes every other move, so that the bot has
to search again each turn.
"""

import runpy
import sys
from pathlib import Path

referee = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "referee.py"))["referee"]
BOT = [sys.executable, "-m", "tilefall", "bot", "codingame"]
FIRST_TURN_LIMIT = 20  # seconds
LATER_TURN_LIMIT = 0.05

if __name__ == "__main__":
    referee([*BOT, "--time", "0.1"], 0, False)  # fills the compile cache
    for meddle in False, True:
        game, (first, *later) = referee(BOT, 1, meddle)
        slowest = max(later)
        print(
            f"{'replanning' if meddle else 'plain'}: score {game.score}; "
            f"first turn {first:.2f} s ({first / FIRST_TURN_LIMIT:.0%} of its limit), "
            f"slowest of {len(later)} later {slowest * 1000:.1f} ms "
            f"({slowest / LATER_TURN_LIMIT:.0%})"
        )

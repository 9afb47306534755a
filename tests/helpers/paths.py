"""Places in the checkout that tests read."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
STORED = ROOT / "tests/released/stored"
CONTESTANTS = ROOT / "tests/helpers/contestants"

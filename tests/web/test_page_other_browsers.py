"""The served page in Firefox and WebKitGTK."""

from tests.helpers.other_browsers import main_flows
from tests.helpers.page_steps import LEVELS, OFFLINE, serving

pytest_plugins = ["tests.helpers.other_browsers"]


def test_the_main_flows(other, tmp_path):
    (tmp_path / "levels.txt").write_text(LEVELS)
    with serving(tmp_path / "levels.txt") as address:
        main_flows(other, address, tmp_path)
    other.press("#guide-next")
    other.says(OFFLINE)
    other.says("Move 2 of", "#guide-place")

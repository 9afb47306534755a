"""The rule sets. One more entry here is one more game, everywhere."""

from tilefall.core.registry import register
from tilefall.core.scoring import Scoring
from tilefall.mayan.rules import Mayan
from tilefall.samegame.rules import SameGame

register(
    SameGame(
        "samegame", "SameGame", (15, 15), 5, Scoring("max(0, n-2)^2", "1000 if r == 0 else 0"),
        known_as={
            "SameGame": [(15, 15)], "Swell Foop": [(15, 10), (20, 15), (6, 5)], "KSame": [(15, 10)],
        },
    ),
    SameGame(
        "tatham", "SameGame without a bonus (Tatham)", (15, 10), 3, Scoring("max(0, n-2)^2"),
        known_as={"Tatham's Same Game": [(15, 10), (20, 15), (10, 5), (5, 5)]},
    ),
    SameGame("tatham-s1", "SameGame where pairs score (Tatham)", (15, 10), 3, Scoring("(n-1)^2")),
    SameGame(
        "clickomania", "Clickomania", (10, 16), 5,
        known_as={"Brick Pop": [(10, 10)], "Klickety": [(10, 16)], "Clickomania": [(10, 20)]},
    ),
    SameGame(
        "popstar", "PopStar", (10, 10), 5, Scoring("5*n^2", "max(0, 2000 - 20*r^2)"),
        known_as={"PopStar!": [(10, 10)], "消灭星星": [(10, 10)]},
    ),
    SameGame(
        "jawbreaker", "Jawbreaker", (11, 12), 5, Scoring("n*(n-1)"), closes="right",
        known_as={"Jawbreaker": [(11, 12)], "Bubble Breaker": [(11, 12)]},
    ),
    SameGame("former", "Former", (7, 9), 4, closes="none", smallest=1, aim="moves"),
    Mayan("mayan", "Mayan", (5, 7), 4),
    Mayan("move-the-box", "Move the Box", (7, 9), 4, vertical=True),
    Mayan(
        "panel-de-pon", "Panel de Pon", (6, 12), 5,
        known_as={
            "Panel de Pon": [(6, 12)], "Tetris Attack": [(6, 12)], "Puzzle League": [(6, 12)],
        },
        caveat="Every move waited for the board to rest, "
        "though the real game also allows a swap while tiles fall.",
        # The digits are how Panel Attack's puzzle files write the two kinds of gray panel.
        special_tiles=dict.fromkeys(("gray", "grey", "8", "9"), "a gray panel")
        | {"garbage": "garbage"},
    ),
)  # fmt: skip

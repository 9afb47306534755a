"""Pictures to score the reader on, each with its true board."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from tests.helpers import screenshots
from tilefall.core.registry import rule_set
from tilefall.formats.picture import hints
from tilefall.vision.decode import decode, is_picture
from tilefall.vision.signals import Mishap
from tilefall.vision.values import Hints
from training.reader.drawing.boards import EMPTY
from training.reader.drawing.dice import Dice
from training.reader.drawing.pictures import draw
from training.reader.drawing.truth import Drawing


class Case(NamedTuple):
    group: str  # the line of the table that it counts in
    name: str
    picture: Image.Image
    game: Hints
    rows: list[str] | None  # none if no reading is right


def _decoded(content: bytes) -> Image.Image:
    return Image.fromarray(decode(content).pixels)


def stored(paths: Iterable[Path]) -> Iterator[Case]:
    """Pictures that each lie beside a board file of the same name."""
    for path in paths:
        if is_picture(content := path.read_bytes()):
            lines = path.with_suffix(".txt").read_text().splitlines()
            key, *rows = (line for line in lines if not line.startswith("#"))
            game = hints(rule_set(key.split()[1]))
            yield Case(path.parent.name, path.stem, _decoded(content), game, rows)


def damaged(cases: Iterable[Case]) -> Iterator[Case]:
    """Gray and turned copies."""
    for case in cases:
        yield case._replace(group="gray copies", picture=case.picture.convert("L").convert("RGB"))
        for degrees in 90, 180, 270:
            group = "upside-down copies" if degrees == 180 else "sideways copies"
            picture = case.picture.rotate(degrees, expand=True)
            yield case._replace(group=group, name=f"{case.name} {degrees}", picture=picture)


def unseen(seeds: Iterable[int]) -> Iterator[Case]:
    """The test suite's screenshots, whose styles the training never sees."""
    styles = screenshots.STYLES + screenshots.SPARE_STYLES
    for seed in seeds:
        shot = screenshots.screenshot(seed, styles[seed % len(styles)])
        name, game = f"{seed} {shot.style} {shot.rules}", hints(rule_set(shot.rules))
        yield Case("unseen styles", name, _decoded(shot.degraded(seed)), game, shot.rows)


def drawn(seeds: Iterable[int]) -> Iterator[Case]:
    """Fresh drawings of the kind that is trained on."""
    for seed in seeds:
        drawing = draw(seed)
        turns = {Mishap.SIDEWAYS, Mishap.UPSIDE_DOWN}
        rows = [
            "".join("." if kind == EMPTY else str(kind) for kind in row) for row in drawing.kinds
        ]
        is_hopeless = drawing.mishaps & {Mishap.NO_BOARD, *turns}
        game = _hints(drawing, Dice(seed))
        yield Case(_group(drawing), str(seed), drawing.image, game, None if is_hopeless else rows)


def _group(drawing: Drawing) -> str:
    if drawing.mishaps:
        return "drawn, " + min(drawing.mishaps).name.lower().replace("_", " ")
    if drawing.unreadable.any():
        return "drawn, covered"
    return "drawn, photographed" if drawing.is_photograph else "drawn"


def _hints(drawing: Drawing, dice: Dice) -> Hints:
    """Rules that fit the drawing. Where columns close to the left, half have an unusual size."""
    size = drawing.kinds.shape if Mishap.SIDEWAYS in drawing.mishaps else drawing.kinds.shape[::-1]
    if drawing.closes == "left" and dice.chance(0.5):
        size = 15, 15
    counts = np.bincount(drawing.kinds[drawing.kinds != EMPTY])
    walls = drawing.closes == "none" and not np.isin(counts, (1, 2)).any()
    return Hints((size,), len(counts), drawing.closes, walls)


def is_exact(rows: Iterable[str], case: Case) -> bool:
    """Whether each tile has its place and color. Empty columns count where they number moves."""
    return case.rows is not None and _pattern(rows, case.game) == _pattern(case.rows, case.game)


def _pattern(rows: Iterable[str], game: Hints) -> list[list[int]]:
    rows = [row for row in rows if row.strip(".")]
    if not game.walls:
        rows = [row[: len(rows[-1].rstrip("."))] for row in rows]
    if game.closes == "left":
        rows = [row[len(rows[-1]) - len(rows[-1].lstrip(".")) :] for row in rows]
    numbers = {".": 0}
    return [[numbers.setdefault(cell, len(numbers)) for cell in row] for row in rows]

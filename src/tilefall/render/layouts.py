"""The scenes of still pictures: a board, a sheet of boards, and a line of play."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tilefall.core.board import Board, rules_of
from tilefall.core.play import Replay
from tilefall.core.step import Grid, Step
from tilefall.core.words import plural, printable
from tilefall.render.outcomes import ending
from tilefall.render.palette import Palette, palette
from tilefall.render.scene import (
    FAINT_INK,
    LINE,
    MARGIN,
    Face,
    Label,
    Look,
    Panel,
    Scene,
    cell_size,
    check_size,
    tiles,
)
from tilefall.render.story import heading, played_moves

_SHEET_WIDTH = 1400  # pixels, which panels fill before they start another row
_LETTER_WIDTH = 8  # pixels, about, in a caption


def board_scene(board: Board, colors: Iterable[str] = ()) -> Scene:
    """The board alone. With the `colors` of a game's first board, tiles keep their looks."""
    cell = cell_size(board, 480)
    scene = Scene(board.width * cell + 2 * MARGIN, board.height * cell + 2 * MARGIN, cell)
    check_size(scene, board.tiles_left)
    Panel(scene, board, MARGIN, MARGIN).still(palette({*colors, *board.colors}))
    return scene


def sheet_scene(boards: Sequence[Board]) -> Scene:
    """Many boards side by side, each under its name and its target."""
    cell = min(cell_size(board, 240) for board in boards)
    panel_width = max(120, *(board.width * cell for board in boards))
    pitch_x = panel_width + 2 * MARGIN
    pitch_y = max(board.height for board in boards) * cell + 2 * MARGIN + LINE
    across = min(len(boards), max(_SHEET_WIDTH // pitch_x, math.isqrt(len(boards))))
    down = math.ceil(len(boards) / across)
    scene = Scene(across * pitch_x, down * pitch_y + 8, cell)
    check_size(scene, sum(board.tiles_left for board in boards))
    for index, board in enumerate(boards):
        row, column = divmod(index, across)
        panel = Panel(scene, board, column * pitch_x + MARGIN, row * pitch_y + MARGIN + LINE + 6)
        panel.still(palette(board.colors))
        name = _shortened(printable(board.name or f"#{index + 1}"), panel_width // _LETTER_WIDTH)
        note = str(rules_of(board).target(board) or board.rules.partition("(")[0])
        scene.labels.append(Label(panel.left, panel.top - 27, name, 13))
        scene.labels.append(Label(panel.left, panel.top - 10, note, 12, color=FAINT_INK))
    return scene


def _shortened(name: str, letters: int) -> str:
    """The middle goes, as the end may hold a level's number."""
    return name if len(name) <= letters else f"{name[: letters - 8]}...{name[-5:]}"


class _Stage(NamedTuple):
    """What one panel of a line of play shows."""

    title: str  # the left half of its caption
    note: str  # the right half
    grid: Grid
    step: Step | None  # that is about to happen


def _stages(line: Replay) -> Iterator[_Stage]:
    """Each swap and removal, and the end."""
    for played in played_moves(line):
        title = f"{played.number}. {played.title}"
        for step in played.steps:
            if not step.cells:  # a fall or a close
                continue
            note = "" if step.kind == "swap" else plural(len(step.cells), "tile")
            if played.points is not None:
                note += f", +{played.points} = {played.score}"
            yield _Stage(title, note, step.before, step)
            title = "then"
    yield _Stage("End", "", line.board.columns, None)


def line_scene(line: Replay) -> Scene:
    """A line of play as a comic strip: a panel for each swap and removal, and one for the end."""
    board = line.boards[0]
    if not line.moves:
        return board_scene(board)
    cell = cell_size(board, 300)
    check_size(Scene(0, 0, cell), sum(each.tiles_left for each in line.boards))
    stages = list(_stages(line))
    caption_width = 120 if line.score is None else 200
    panel_width = max(board.width * cell, caption_width)
    pitch_x = panel_width + 2 * MARGIN
    pitch_y = board.height * cell + MARGIN + LINE + 8
    across = max(1, min(len(stages), _SHEET_WIDTH // pitch_x))
    down = math.ceil(len(stages) / across)
    scene = Scene(max(across * pitch_x, 520), down * pitch_y + 3 * LINE, cell)
    check_size(scene, 0)
    scene.labels.append(Label(MARGIN, LINE + 4, printable(heading(board)), 17))
    scene.labels.append(Label(MARGIN, 2 * LINE, ending(line), 14, color=FAINT_INK))
    styles = palette(board.colors)
    for index, stage in enumerate(stages):
        row, column = divmod(index, across)
        panel = Panel(scene, board, column * pitch_x + MARGIN, row * pitch_y + 4 * LINE - 6)
        _add_stage(panel, stage, styles, panel_width)
    return scene


def _add_stage(panel: Panel, stage: _Stage, styles: Palette, width: int) -> None:
    """The tiles that act are marked, and the others fade."""
    panel.frame()
    baseline = panel.top - 10
    panel.scene.labels += [
        Label(panel.left, baseline, stage.title, 13),
        Label(panel.left + width, baseline, stage.note, 13, "end", FAINT_INK),
    ]
    acting = set(stage.step.cells) if stage.step else set()
    resting: Look = "faded" if stage.step else "plain"
    for cell, color in tiles(stage.grid):
        panel.tile(*cell, Face(styles[color], "marked" if cell in acting else resting))
    if stage.step and stage.step.kind == "swap":
        panel.arrow(stage.step)

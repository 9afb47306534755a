"""Many positions of one game, searched one at a time within one time or effort.

Ranking moves (ranking.py) and reviewing a game (reviewing.py) are both surveys. A survey goes over
its positions in *passes*. The first is quick: it proves the easy positions, and gives each of the
others a line. The second shares the rest of the limits among those, and what an early proof leaves
goes to the ones after it. A third spends whatever is left.

All that a survey has found is in its `Notes`, which are plain data. So it can be read after any
search, left, and taken up again by another process.
"""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilefall.core.board import Board, Moves
from tilefall.core.play import replay
from tilefall.core.search import Limits, Question
from tilefall.errors import InputError
from tilefall.solving.outlook import (
    Outlook,
    evident_outlook,
    merged,
    outlook_along,
    outlook_of,
    search,
)

USUAL_SECONDS = 10.0  # for all the searches of a survey
_FIRST_PASS = 0.1  # its share of the limits
_PASSES = 3


@dataclass
class Notes:
    """Each list has an item for each position."""

    outlooks: list[Outlook]
    searches: list[int]  # how many it has had, control searches aside
    controls: list[list[int | None]]  # the results of its control searches
    spent: float = 0  # the share of the limits


class Task(NamedTuple):
    """One search."""

    position: int
    share: float  # of the limits
    is_control: bool = False  # a control search starts from nothing, not from the best known line


class Survey:
    def __init__(self, positions: list[Question], limits: Limits) -> None:
        """Each pass takes the positions in the order given."""
        if limits.time is None and limits.effort is None:
            limits = replace(limits, time=USUAL_SECONDS)
        self.positions = positions
        self.limits = limits
        outlooks = [evident_outlook(position) for position in positions]
        self.notes = Notes(outlooks, [0] * len(positions), [[] for _ in positions])
        # A Mayan game may come to one board twice.
        self._with_board: dict[Board, list[int]] = {}
        for index, position in enumerate(positions):
            self._with_board.setdefault(position.board, []).append(index)

    def resume(self, notes: Notes) -> None:
        """Go on from the notes of a survey of the same positions. Their lines are replayed."""
        lengths = {len(notes.outlooks), len(notes.searches), len(notes.controls)}
        if lengths != {len(self.positions)} or any(
            outlook_of(position, outlook.moves).result != outlook.result
            for position, outlook in zip(self.positions, notes.outlooks, strict=True)
        ):
            raise InputError("these notes are of another game")
        self.notes = notes

    def learn(self, start: Board, lines: Iterable[Moves]) -> None:
        """Take in lines from `start`, such as hints. Each serves every position that it passes."""
        outlooks = self.notes.outlooks
        for moves in lines if self.positions else ():
            line = replay(start, moves, penalty=self.positions[0].penalty)
            for played, board in enumerate(line.boards):
                for index in self._with_board.get(board, ()):
                    position = self.positions[index]
                    rest = outlook_along(position, line, played)
                    outlooks[index] = merged(position, outlooks[index], rest)
        self.draw_conclusions()

    def draw_conclusions(self) -> None:
        """Add to the notes what one position's outlook says about the others."""

    def unproven(self) -> list[int]:
        return [index for index, outlook in enumerate(self.notes.outlooks) if not outlook.proven]

    @property
    def share_left(self) -> float:
        return 1 - self.notes.spent

    def next_task(self) -> Task | None:
        """The search that is due, or None if the survey is complete."""
        searches = self.notes.searches
        unproven = self.unproven()
        passes = min((searches[index] for index in unproven), default=_PASSES)
        waiting = [index for index in unproven if searches[index] == passes]
        if passes == 0:  # whatever the limits, as every position needs a line
            return Task(waiting[0], _FIRST_PASS / len(self.positions))
        if passes >= _PASSES or self.share_left <= 0:
            return None
        return Task(waiting[0], self.share_left / len(waiting))

    def search_next(self, stop: threading.Event | None = None) -> bool:
        """Run the search that is due. Returns False if none was, or if it was stopped.

        A stopped search keeps what it has found, and is then due again.
        """
        task = self.next_task()
        if task is None:
            return False
        stop = stop or threading.Event()
        found = self.run(task, stop)
        if stop.is_set():
            return False
        if task.is_control:
            self.notes.controls[task.position].append(found.result)
        else:
            self.notes.searches[task.position] += 1
        return True

    def run(self, task: Task, stop: threading.Event) -> Outlook:
        """Search, and note the outlook and the cost. Returns what this search came to."""
        notes = self.notes
        position = self.positions[task.position]
        known = notes.outlooks[task.position]
        time, effort = self.limits.time, self.limits.effort
        searches_so_far = sum(notes.searches) + sum(map(len, notes.controls))
        limits = replace(
            self.limits,
            time=None if time is None else time * task.share,
            effort=None if effort is None else effort * task.share,
            seed=self.limits.seed + searches_so_far,  # so that no search repeats another
        )
        start = Outlook(lower_bound=known.lower_bound) if task.is_control else known
        found, used = search(position, start, limits, lambda _: stop.is_set())
        notes.spent += used * task.share
        notes.outlooks[task.position] = best = merged(position, known, found)
        is_new = best.moves is not None and best.moves != known.moves
        self.learn(position.board, [best.moves] if is_new and best.moves else [])
        return found

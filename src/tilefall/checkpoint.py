"""The checkpoint file: each board's best solution so far, and what it cost."""

import json
import logging
import os
import threading
from pathlib import Path
from typing import Any, NamedTuple

from tilefall.budget import Found
from tilefall.errors import InputError, TilefallError
from tilefall.files import write_file
from tilefall.game import legal_moves, replay
from tilefall.task import Task

FORMAT, VERSION = "tilefall-checkpoint", 1
_INTERVAL = 0.5  # seconds between writes
_MAX_BYTES = 1 << 28


class Entry(NamedTuple):
    found: Found = Found(None, False)
    seconds: float = 0.0
    effort: int = 0  # the largest effort that was spent in full


def _question(task: Task) -> dict[str, Any]:
    return {
        "columns": [list(column) for column in task.board.columns],
        "height": task.board.height,
        "rules": task.board.rules,
        "goal": task.goal,
        "penalty": task.penalty,
        "moves": task.moves,
        "exact": task.exact,
    }


def _entry(task: Task, saved: dict[str, Any]) -> Entry:
    """A saved entry, whose line must be a whole game. A fault raises whatever it runs into."""
    moves = saved["moves"]
    if moves is not None:
        line = replay(task.board, moves)
        if not line.board.cleared and (task.is_mayan or legal_moves(line.board)):
            raise ValueError
        moves = line.moves
    seconds, effort, proven = float(saved["seconds"]), int(saved["effort"]), saved["proven"] is True
    if not 0 <= seconds < 1e12 or (moves is None and not task.is_mayan and (proven or seconds)):
        raise ValueError
    return Entry(Found(moves, proven), seconds, effort)


class Checkpoint:
    """An entry for each task. Inside `with`, changes reach the file within half a second."""

    def __init__(self, path: str | os.PathLike[str] | None, tasks: list[Task]) -> None:
        self._path, self._tasks = None if path is None else os.fspath(path), tasks
        self._entries = [Entry()] * len(tasks)
        self._changed, self._done = True, threading.Event()
        self._writer = threading.Thread(target=self._keep_writing, daemon=True)
        if self._path and (content := self._content(self._path)):
            self._entries = self._parse(content)
            logging.getLogger("tilefall").warning("%s: going on from this checkpoint", self._path)

    def __getitem__(self, index: int) -> Entry:
        return self._entries[index]

    def __setitem__(self, index: int, entry: Entry) -> None:
        self._entries[index], self._changed = entry, True

    def __enter__(self) -> "Checkpoint":
        if self._path:
            self._write()  # a path that cannot be written fails before any time is spent
            self._writer.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._path:
            self._done.set()
            self._writer.join()
            self._write()

    @staticmethod
    def _content(path: str) -> bytes:
        try:
            with Path(path).open("rb") as file:
                return file.read(_MAX_BYTES)
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", path) from None

    def _parse(self, content: bytes) -> list[Entry]:
        try:
            saved = json.loads(content)
            if saved["format"] != FORMAT:
                raise ValueError
            if saved["version"] != VERSION:
                fault = f"is of version {saved['version']!r}, and this tilefall reads {VERSION}"
            elif [board["question"] for board in saved["boards"]] != [*map(_question, self._tasks)]:
                fault = "is for other boards, rules or goals"
            else:
                return list(map(_entry, self._tasks, saved["boards"]))
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError, TilefallError):
            fault = "is damaged, or is no checkpoint at all"
        raise InputError(f"this checkpoint {fault}; it was left untouched", self._path)

    def _keep_writing(self) -> None:
        warned = False
        while not self._done.wait(_INTERVAL):
            try:
                self._write()
            except InputError as error:  # a full disk must not end the search; try again
                self._changed = True
                if not warned:
                    logging.getLogger("tilefall").warning("%s", error)
                warned = True

    def _write(self) -> None:
        if not (self._path and self._changed):
            return
        self._changed = False
        boards = [
            {"name": task.board.name, "question": _question(task)}
            | {"moves": found.moves, "proven": found.proven, "seconds": seconds, "effort": effort}
            for task, (found, seconds, effort) in zip(self._tasks, self._entries, strict=True)
        ]
        content = {"format": FORMAT, "version": VERSION, "boards": boards}
        write_file(self._path, json.dumps(content) + "\n")

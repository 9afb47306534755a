"""The best result so far for each question, and the file that keeps it from run to run.

docs/cli.md has the file's format. A saved line is replayed before it is believed.
"""

import contextlib
import json
import logging
import os
import threading
from pathlib import Path
from typing import Any, NotRequired

from typing_extensions import TypedDict

from tilefall.core.files import write_file
from tilefall.core.registry import rule_set
from tilefall.core.search import Question, SearchResult
from tilefall.core.validation import validated
from tilefall.errors import InputError, TilefallError
from tilefall.solving.answer import checked_solution

FORMAT = "tilefall-checkpoint"
VERSION = 1
_WRITE_INTERVAL = 0.5  # seconds between writes
_MAX_BYTES = 1 << 28
_MILLION = 10**6


class _Entry(TypedDict):
    question: dict[str, Any]
    moves: list[Any] | None
    proven: bool
    seconds: float
    effort: int  # the largest that was spent in full
    lower_bound: NotRequired[int | None]


def _question_json(question: Question) -> dict[str, Any]:
    return {
        "columns": [list(column) for column in question.board.columns],
        "height": question.board.height,
        "rules": question.board.rules,
        "goal": question.goal,
        "penalty": question.penalty,
        "moves": question.limit,
        "exact": question.exact,
    }


def _is_about(entry: _Entry, question: Question) -> bool:
    saved = entry["question"]
    if rule_set(saved["rules"]) != question.rules:  # not by name: changes have many spellings
        return False
    return saved | {"rules": question.board.rules} == _question_json(question)


def _result_in(entry: _Entry, question: Question) -> SearchResult:
    """A saved entry, which must hold up as a search's answer would."""
    if not 0 <= entry["seconds"] < 1e12:
        raise ValueError
    result = SearchResult(
        moves=entry["moves"],  # type: ignore[arg-type]
        proven=entry["proven"],
        lower_bound=entry.get("lower_bound"),
        seconds=entry["seconds"],
        work=entry["effort"] * _MILLION,
    )
    replayed = checked_solution(question, result).moves  # tuples, where JSON has lists
    return result if result.moves is None else result._replace(moves=replayed)


class Checkpoint:
    """A SearchResult for each question. Inside `with`, changes reach the file within half a second.

    Without a path, nothing is written. With one, a lock keeps a second run from writing there.
    """

    def __init__(self, path: str | os.PathLike[str] | None, questions: list[Question]) -> None:
        self.path = None if path is None else os.fspath(path)
        self.questions = questions
        self._results = [SearchResult()] * len(questions)
        self._changed = True  # since the last write
        self._done = threading.Event()  # ends the thread that writes
        self._exit = contextlib.ExitStack()

    def __getitem__(self, index: int) -> SearchResult:
        return self._results[index]

    def __setitem__(self, index: int, found: SearchResult) -> None:
        work = max(found.work, self._results[index].work)
        self._results[index] = found._replace(work=work)
        self._changed = True

    def __enter__(self) -> "Checkpoint":
        if not self.path:
            return self
        with contextlib.ExitStack() as stack:
            stack.enter_context(_lock(self.path))
            self._read(self.path)
            self._write()  # a path that cannot be written fails before any time is spent
            writer = threading.Thread(target=self._keep_writing, daemon=True)
            writer.start()
            # These run in reverse: end the writer, wait for it, write once more, and unlock.
            stack.callback(self._write)
            stack.callback(writer.join)
            stack.callback(self._done.set)
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._exit.close()

    def _read(self, path: str) -> None:
        try:
            with Path(path).open("rb") as file:
                content = file.read(min(os.fstat(file.fileno()).st_size, _MAX_BYTES))
        except FileNotFoundError:
            return
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", path) from None
        if content:
            self._results = self._parse(content)
            logging.getLogger("tilefall").warning("%s: going on from this checkpoint", path)

    def _parse(self, content: bytes) -> list[SearchResult]:
        try:
            saved = json.loads(content)
            if saved["format"] != FORMAT:
                raise ValueError
            if saved["version"] != VERSION:
                fault = f"is of version {saved['version']!r}, and this tilefall reads {VERSION}"
            else:
                entries = validated(list[_Entry], saved["boards"])
                questions = self.questions
                if len(entries) == len(questions) and all(map(_is_about, entries, questions)):
                    return list(map(_result_in, entries, questions))
                fault = "is for other boards, rules or goals"
        except (ValueError, LookupError, TypeError, RecursionError, TilefallError):
            fault = "is damaged, or is no checkpoint at all"
        raise InputError(f"this checkpoint {fault}; it was left untouched", self.path)

    def _keep_writing(self) -> None:
        warned = False
        while not self._done.wait(_WRITE_INTERVAL):
            try:
                self._write()
            except InputError as error:  # a full disk must not end the search; try again
                self._changed = True
                if not warned:
                    logging.getLogger("tilefall").warning("%s", error)
                warned = True

    def _write(self) -> None:
        if not (self.path and self._changed):
            return
        self._changed = False
        boards = [
            {
                "name": question.board.name,
                "question": _question_json(question),
                "moves": found.moves,
                "proven": found.proven,
                "seconds": found.seconds,
                "effort": found.work // _MILLION,
                "lower_bound": found.lower_bound,
            }
            for question, found in zip(self.questions, self._results, strict=True)
        ]
        content = {"format": FORMAT, "version": VERSION, "boards": boards}
        write_file(self.path, json.dumps(content) + "\n")


def _lock(path: str) -> Any:
    """The system drops the lock when its process ends, so even `kill -9` leaves none behind."""
    import filelock

    target = Path(path).resolve()
    try:
        if not target.parent.is_dir():  # filelock would make it
            raise InputError("cannot write it: No such file or directory", path)
        if target.exists() and not target.is_file():  # such as /dev/null
            return contextlib.nullcontext()
        lock = filelock.FileLock(target.with_name(f".{target.name}.lock"), thread_local=False)
        return lock.acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(
            "another run is using this checkpoint; it was left untouched", path
        ) from None
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path) from None

"""The Mayan search: rounds of growing length, on threads, within limits."""

import ctypes
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

from tilefall.core.board import Board, Move, Moves, rules_of
from tilefall.core.search import REPORT_INTERVAL, Budget, Limits, Search, SearchResult, outcome
from tilefall.errors import InputError
from tilefall.mayan import kernel
from tilefall.mayan.encoding import pack_stamp
from tilefall.mayan.search import bound, effects
from tilefall.mayan.search.table import new_table
from tilefall.mayan.search.walk import JOB, MAX_MOVES, PAUSED, SOLVED, Walker, walk
from tilefall.native.memory import Array

_SLICE = 50_000  # positions between looks at the clock: about a hundredth of a second
_FIRST_TABLE = 1 << 19  # bytes; a short search is fastest with a table that fits in the cache
_CROWDED = 16  # positions searched for each pair in the table; fresh memory is slow to get
_LONG = 200_000  # positions, after which a round is worth leaving out
_SPLIT = 3  # threads share out the lines of this many moves
_CONTEST = Limits(memory=24 << 20)


def first_solution(board: Board, length: int) -> Moves | None:
    """The first line, in the contest's order, that clears `board` in exactly `length` moves."""
    return outcome(search(board, length, True, _CONTEST)).moves


def search(board: Board, limit: int | None, exact: bool, limits: Limits) -> Search:
    """The first of the shortest solutions within `limit`, or the first of exactly that length."""
    if limit is None and exact:
        raise InputError("an exact search needs a number of moves")
    if limit is not None and (limit < 0 or (exact and limit > MAX_MOVES)):
        raise InputError(f"the Mayan solver takes 0 to {MAX_MOVES} moves, not {limit}")
    if board.cleared or limit == 0:
        yield (
            SearchResult((), True, 0, 0)
            if board.cleared and not (exact and limit)
            else SearchResult(None, True)
        )
        return
    longest = MAX_MOVES if limit is None else min(limit, MAX_MOVES)
    with closing(_Search(board, exact, limits)) as state:
        for length in range(longest if exact else 1, longest + 1):
            if length + 1 == longest == limit and state.may_leap():
                yield from state.last_rounds(longest)
                yield state.found(proven=not state.gave_up)
                return
            yield from state.round(length)
            # If nothing was dropped for want of moves, then more of them would not help.
            if state.solutions or state.gave_up or not state.cut:
                yield state.found(proven=not state.gave_up)
                return
        yield state.found(proven=longest == limit)


def other_solution(board: Board, limit: int, known: Iterable[Move]) -> Search:
    """Some solution within `limit` moves that starts with no `known` move.

    These moves sleep (batch.py). So a solution may be passed over if one of them can be brought to
    its front by exchanging neighbors that give the same board, or if it has a move to spare.
    """
    with closing(_Search(board, False, Limits())) as state:
        yield from state.round(limit, [effects.numbered(board, move) for move in known])
        yield state.found(proven=True)


@dataclass
class _Kit:
    """What one search leaves for the next, so that easy puzzles cost no set-up."""

    walker: Walker
    table: Array
    rounds: int = 0


_kits: dict[bool, list[_Kit]] = {False: [], True: []}  # for large and small positions


class _Search:
    """One puzzle's table, and what it has spent."""

    def __init__(self, board: Board, exact: bool, limits: Limits) -> None:
        self.position, self.exact = kernel.pack(board), exact
        self.small = self.position._type_ is kernel.SMALL
        self.bounds = bound.tables(board.width, self.small)
        try:
            self.kit = _kits[self.small].pop()
        except IndexError:
            self.kit = _Kit(Walker(self.position._type_), new_table(_FIRST_TABLE, self.small))
        self.table, self.job = self.kit.table, (JOB * 1)()
        since = pack_stamp(self.kit.rounds + 1, 0, 0)
        vertical = "up" in rules_of(board).directions
        self.puzzle = board.width, len(board.colors), vertical, exact, since
        self.threads = limits.racing_threads
        self.gave_up = False
        self._prepare(self.kit.walker)  # compiles before the clock starts
        self.budget = Budget(limits)

    def close(self) -> None:
        del self.kit.walker.walk, self.kit.walker.table  # which may have grown large
        _kits[self.small].append(self.kit)

    def found(self, proven: bool) -> SearchResult:
        moves = tuple(map(effects.plain, min(self.solutions)[1])) if self.solutions else None
        least = None if self.exact or (proven and not moves) else self.least
        status = f"trying {self.job[0].length}-move lines"
        return self.budget.report(
            SearchResult(moves, proven, len(moves) if moves else None, least, status)
        )

    def round(self, length: int, asleep: Iterable[int] = (), leaps: bool = False) -> Search:
        """Look for the first solution of `length` moves. A short round starts no thread.

        A round that `leaps` follows one of two moves fewer, and may end on a solution one short.
        """
        self.kit.rounds += 1
        split = _SPLIT if self.threads > 1 and length > _SPLIT else 0
        self.job[0] = *self.puzzle, length, self.kit.rounds, split, (0,)
        self.least, self.cut = length - leaps, False
        self.solutions: list[tuple[int, list[int]]] = []  # each with the number of its task
        yield self.found(False)
        self.kit.walker.start(self.position, asleep)
        if self._advance(self.kit.walker):
            yield from self._finish(self.threads - 1 if split else 0)

    def may_leap(self) -> bool:
        """Whether the search is long, and yet the limits leave ample room for two moves more."""
        return self.budget.work > _LONG and self.budget.spent < 0.01

    def last_rounds(self, limit: int) -> Search:
        """The last two rounds, the longer first: if that finds nothing, the other would not."""
        yield from self.round(limit, leaps=True)
        if (longer := self.solutions) and not self.gave_up:
            yield from self.round(limit - 1)
            self.least += not (self.solutions or self.gave_up)
            self.solutions = self.solutions or longer

    def _finish(self, helpers: int) -> Search:
        from concurrent.futures import ThreadPoolExecutor, wait  # which an easy puzzle never needs

        with ThreadPoolExecutor(max(helpers, 1)) as pool:
            try:
                helping = [pool.submit(self._help) for _ in range(helpers)]
                while self._advance(self.kit.walker):
                    self._grow_table()
                    if self.budget.report_is_due:
                        yield self.found(False)
                while wait(helping, REPORT_INTERVAL).not_done:
                    yield self.found(False)
                for helper in helping:
                    helper.result()
            except BaseException:
                self.gave_up = True  # or the pool would wait for the helpers to finish the round
                raise

    def _help(self) -> None:
        walker = Walker(self.position._type_)
        walker.start(self.position)
        self._prepare(walker)
        while self._advance(walker):
            pass

    def _prepare(self, walker: Walker) -> None:
        walker.table = table = self.table
        walker.walk = walk.bound(self.job, table, table, *self.bounds, *walker.arrays, _SLICE)

    def _advance(self, walker: Walker) -> bool:
        """Walk for one slice, and tell whether there is more to do."""
        if self.gave_up or self.budget.spent >= 1:
            self.gave_up = True
            return False
        if walker.table is not self.table:
            self._prepare(walker)
        result = walker.walk()
        task, state = walker.state[0].task, walker.state[0]
        self.budget.work += state.nodes
        if state.cut:
            self.cut = True
        if result == SOLVED:
            self.solutions.append((task, walker.line()))
        return result == PAUSED and not any(solved < task for solved, _ in self.solutions)

    def _grow_table(self) -> None:
        """Move to a larger table once this one is crowded. Forgetting never changes the answer."""
        # The old one lives until every thread has left it, so both must fit.
        size = min(
            4 * ctypes.sizeof(self.table), self.budget.limits.memory - ctypes.sizeof(self.table)
        )
        is_crowded = self.budget.work > _CROWDED * len(self.table)
        if is_crowded and size >= 1.5 * ctypes.sizeof(self.table):
            table = new_table(size, self.small)
            walk(self.job, table, self.table, *self.bounds, *self.kit.walker.arrays, 0)
            self.table = table

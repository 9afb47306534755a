"""A batch of games of one size, each with a source of random numbers."""

from copy import copy
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

import numpy as np
from gymnasium import spaces

from tilefall.core.board import Board
from tilefall.core.numbers import whole_number
from tilefall.core.registry import RULE_SETS, rule_set
from tilefall.engine.state import HEADER, MOVES_LEFT, OVER, board_of, state_of
from tilefall.env.advance import DEAL, LOOK, Outcome, advance
from tilefall.env.sources import Sources
from tilefall.errors import InputError
from tilefall.formats.boards import parse
from tilefall.formats.limits import MAX_PUZZLE_MOVES
from tilefall.native.memory import Array

_USUAL_MOVES = 5
_PARTS = "states", "steps", "given", "given_colors"  # all that changes as the games are played


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """A batch at one moment, for `restore_state`. Its fields are private."""

    _kind: tuple[Any, ...]
    _parts: dict[str, Any]
    _sources: Any


class Batch:
    sources: Sources  # set by the environment

    def __init__(
        self,
        count: int,
        *,
        family: str,
        rules: str | None = None,
        size: tuple[int, int] | None = None,
        colors: int | None = None,
        moves: int | None = None,
        distinct: bool = False,
    ) -> None:
        self.count, self.rules = whole_number("num_envs", count, 1), rule_set(rules or family)
        if self.rules.family != family:
            known = [name for name, each in RULE_SETS.items() if each.family == family]
            raise InputError(f"rules must be one of {', '.join(known)}, not {rules!r}")
        size = self.rules.size if size is None else size
        if np.shape(size) != (2,):
            raise InputError(f"size must be (width, height), not {size!r}")
        side = rule_set(family).smallest
        width, height = (
            whole_number("the width", size[0], side),
            whole_number("the height", size[1], side),
        )
        colors = whole_number("colors", self.rules.colors if colors is None else colors, 1)
        self.turn = self.rules.compiled(width, height, colors)
        self.size, self.action_count = (width, height), width * height * self.turn.ways
        if self.rules.smallest > width * height:
            raise InputError(f"a {width}x{height} board has no room for a move")
        self.limit = width * height  # on an episode's moves
        if self.rules.puzzle:
            self.limit = whole_number(
                "moves", _USUAL_MOVES if moves is None else moves, 1, MAX_PUZZLE_MOVES
            )
        elif moves is not None:
            raise InputError(f"{self.rules.name} rules have no limit on moves")
        # An illegal action gives no more than the worst way to finish could, so it never pays.
        points, ending = self.turn.points, self.turn.ending
        forfeit = np.arange(len(points), dtype=np.int64) * points.min() + min(ending.min(), 0)
        self._setting = self.limit, bool(distinct), forfeit
        self._kind = self.rules.name, self.count, self.size, colors, self.limit, bool(distinct)
        self.states = np.zeros((self.count, HEADER + len(self.turn.pack((), ()))), np.int64)
        self.steps = np.zeros(self.count, np.int64)  # of each episode, where they are limited
        self.given = np.zeros(self.count, bool)  # which games are still on the caller's board
        self.given_colors: tuple[tuple[str, ...], ...] = ()  # of each game
        self.masks = np.empty(0)
        self._streams = np.zeros((self.count, 1), np.uint64)  # what a deal makes a board from

    @property
    def over(self) -> Array:
        return self.states[:, OVER] != 0

    def observation_space(self) -> spaces.Space[Any]:
        board = spaces.Box(0, self.turn.colors, self.size, np.int8)
        if self.rules.puzzle:
            return spaces.Dict(board=board, moves_left=spaces.Discrete(self.limit + 1))
        return board

    def observations(self, outcome: Outcome) -> Any:
        boards = outcome.boards.reshape(-1, *self.size)
        if self.rules.puzzle:
            return {"board": boards, "moves_left": self.states[:, MOVES_LEFT].copy()}
        return boards

    def reset(self, options: dict[str, Any] | None) -> Outcome:
        if unknown := [key for key in options or () if key != "board"]:
            raise InputError(f"the only reset option is 'board', not {unknown[0]!r}")
        if options:
            self._load(options["board"])
        self.steps[:] = 0
        return self._run(np.full(self.count, LOOK if options else DEAL, np.int64))

    def _load(self, given: Any) -> None:
        """Start from one board, or from a list with one for each game, or else change nothing."""
        is_list, boards = isinstance(given, list | tuple), []
        if is_list and len(given) != self.count:
            raise InputError(f"expected one board or a list of {self.count}, not of {len(given)}")
        for game, each in enumerate(given if is_list else [given]):
            try:
                boards.append(self._fitted(each))
            except InputError as error:
                raise InputError(f"game {game}: {error}") if is_list else error from None
        self.states[:] = [state_of(self.turn, board, board.colors) for board in boards]
        self.given[:] = True
        self.given_colors = tuple(board.colors for board in boards) * (self.count // len(boards))

    def _fitted(self, board: Any) -> Board:
        """The caller's board at the size of these games."""
        (width, height), rules = self.size, self.rules
        if isinstance(board, str):
            board = parse(board, rules=rules.name)
        if not isinstance(board, Board):
            raise InputError(f"the board must be a Board or its text, not {type(board).__name__}")
        spare, target = width - board.width, rules.target(board)
        if board.rules != rules.name:
            fault = f"has {board.rules} rules, the environment {rules.name}"
        elif spare < 0 or (spare and rules.walled) or max(map(len, board.columns)) > height:
            fault = f"is {board.width}x{board.height}, but the environment has size={self.size}"
        elif (colors := len(board.colors)) > self.turn.colors:
            fault = f"has {colors} colors, but the environment has colors={self.turn.colors}"
        elif target and target.moves > self.limit:
            fault = f"allows {target.moves} moves, but the environment has moves={self.limit}"
        elif rules.is_over(board) or (target and target.moves < 1):
            fault = "has no legal move"
        else:
            moves, exact = target or (self.limit, False)
            return Board(
                board.columns + ((),) * spare, height, rules.name, moves=moves, exact=exact
            )
        raise InputError(f"the board {fault}")

    def save(self) -> State:
        parts = {name: copy(getattr(self, name)) for name in _PARTS}
        return State(self._kind, parts, self.sources.save())

    def restore(self, state: State) -> Outcome:
        if not isinstance(state, State):
            raise InputError(f"expected a state from clone_state(), not {type(state).__name__}")
        if state._kind != self._kind:
            raise InputError("the state is from an environment that was made with other arguments")
        self.sources.restore(state._sources)
        vars(self).update({name: copy(part) for name, part in state._parts.items()})
        return self._run(np.full(self.count, LOOK, np.int64))

    def step(self, actions: Array, ended: Array, instead: int) -> Outcome:
        """Play `actions`, but give the games that have `ended` DEAL or LOOK `instead`."""
        if actions.dtype.kind not in "iu":
            raise InputError(f"an action must be an integer, not {actions.dtype}")
        actions = actions.astype(np.int64)
        if (wrong := actions.view(np.uint64) >= self.action_count).any():  # negative ones too
            raise InputError(
                f"an action must be from 0 to {self.action_count - 1}, not {actions[wrong][0]}"
            )
        actions[ended] = instead
        return self._run(actions)

    def _run(self, actions: Array) -> Outcome:
        if len(games := (actions == DEAL).nonzero()[0]):
            self._streams[games, 0], self.given[games] = self.sources.draw(games), False
        outcome = self._advance(self.states, actions)
        self.masks = outcome.masks.copy()
        return outcome

    def _advance(self, states: Array, actions: Array) -> Outcome:
        boards = np.empty((len(states), self.size[0] * self.size[1]), np.int8)
        masks = np.empty((len(states), self.action_count), np.int8)
        terminated, illegal = np.zeros((2, len(states)), bool)
        outcome = Outcome(boards, masks, np.zeros(len(states), np.float64), terminated, illegal)
        advance(self.turn, self._setting, states, self._streams, actions, outcome)
        return outcome

    def color_names(self, game: int) -> tuple[str, ...]:
        """The names of colors 1, 2, 3..."""
        usual = tuple(ascii_lowercase[: self.turn.colors])
        return self.given_colors[game] if self.given[game] else usual

    def board(self, game: int) -> Board:
        seen = self._advance(self.states[game : game + 1], np.array([LOOK], np.int64))
        grid = seen.boards.reshape(self.size)
        return board_of(grid, self.color_names(game), self.rules.name, self.states[game])

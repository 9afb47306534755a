"""A batch of games played side by side. The single and the vector Gymnasium environment wrap one.

This holds the games' arrays, checks what the caller gives, and calls the compiled step (step.py).
That step does all the work. In place of a move it can take NEW_BOARD, which deals a random board,
or NO_ACTION, which only reports the position. An illegal action ends its game.

A *puzzle* (Mayan) must be cleared within a limit, so its observation also has the moves left.
"""

from copy import copy
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

import numpy as np
from gymnasium import spaces

from tilefall.core.board import Board
from tilefall.engine.state import HEADER_LENGTH, MOVES_LEFT, OVER, board_of, state_of
from tilefall.env.random_sources import RandomSources
from tilefall.env.settings import Settings
from tilefall.env.step import NEW_BOARD, NO_ACTION, StepOptions, StepResult, step_games
from tilefall.errors import InputError
from tilefall.native.memory import Array

# The attributes of a Batch that change as the games are played.
_SAVED_ATTRIBUTES = "states", "steps", "given", "given_colors"


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """A batch at one moment, for `restore_state`. Its fields are private."""

    # Users pickle these, so the names here and in _SAVED_ATTRIBUTES must stay as they are.
    _kind: tuple[Any, ...]  # the arguments that the environment was made with
    _parts: dict[str, Any]  # the saved attributes
    _sources: Any  # the state of the random number generators


class Batch:
    def __init__(self, count: int, settings: Settings, np_random: np.random.Generator) -> None:
        self.count = count
        self.settings = settings
        self.sources = RandomSources(count, np_random)
        self._rules = settings.compiled_rules
        self._options = StepOptions(
            settings.move_limit, settings.distinct, _illegal_rewards(self._rules)
        )

        position_length = len(self._rules.pack((), ()))  # in words, the same for every board
        # A row for each game, as engine/state.py describes.
        self.states = np.zeros((count, HEADER_LENGTH + position_length), np.int64)
        self.steps = np.zeros(count, np.int64)  # the vector environment counts these, to truncate
        self.given = np.zeros(count, bool)  # which games are on a board that the caller gave
        self.given_colors: tuple[tuple[str, ...], ...] = ()  # the color names of those boards
        self.masks = np.empty(0)  # of the allowed actions; empty before the first reset
        self._seeds = np.zeros((count, 1), np.uint64)  # for new boards

    @property
    def over(self) -> Array:
        return self.states[:, OVER] != 0

    def observation_space(self) -> spaces.Space[Any]:
        """Of one game."""
        settings = self.settings
        board = spaces.Box(0, settings.colors, settings.size, np.int8)
        if settings.rules.puzzle:
            return spaces.Dict(board=board, moves_left=spaces.Discrete(settings.move_limit + 1))
        return board

    def observations(self, result: StepResult) -> Any:
        boards = result.boards.reshape(-1, *self.settings.size)
        if self.settings.rules.puzzle:
            return {"board": boards, "moves_left": self.states[:, MOVES_LEFT].copy()}
        return boards

    def reset(self, options: dict[str, Any] | None) -> StepResult:
        """Start every game, on a random board or on `options["board"]`."""
        for key in options or ():
            if key != "board":
                raise InputError(f"the only reset option is 'board', not {key!r}")
        if options:
            self._load(options["board"])
        self.steps[:] = 0
        return self._apply(np.full(self.count, NO_ACTION if options else NEW_BOARD, np.int64))

    def step(self, actions: Array, ended: Array, ended_action: int) -> StepResult:
        """Play `actions`. The games that have `ended` get `ended_action` instead.

        That is NEW_BOARD to reset them automatically, or else NO_ACTION.
        """
        if actions.dtype.kind not in "iu":
            raise InputError(f"an action must be an integer, not {actions.dtype}")
        actions = actions.astype(np.int64)
        action_count = self.settings.action_count
        wrong = actions.view(np.uint64) >= action_count  # as unsigned, negative ones are too large
        if wrong.any():
            raise InputError(
                f"an action must be from 0 to {action_count - 1}, not {actions[wrong][0]}"
            )
        actions[ended] = ended_action
        return self._apply(actions)

    def save(self) -> State:
        parts = {name: copy(getattr(self, name)) for name in _SAVED_ATTRIBUTES}
        return State(self._arguments(), parts, self.sources.save())

    def restore(self, state: State) -> StepResult:
        if not isinstance(state, State):
            raise InputError(f"expected a state from clone_state(), not {type(state).__name__}")
        if state._kind != self._arguments():
            raise InputError("the state is from an environment that was made with other arguments")
        self.sources.restore(state._sources)
        for name, part in state._parts.items():
            setattr(self, name, copy(part))
        return self._apply(np.full(self.count, NO_ACTION, np.int64))

    def color_names(self, game: int) -> tuple[str, ...]:
        """The names of colors 1, 2, 3..."""
        if self.given[game]:
            return self.given_colors[game]
        return tuple(ascii_lowercase[: self.settings.colors])

    def board(self, game: int) -> Board:
        result = self._call_kernel(self.states[game : game + 1], np.array([NO_ACTION], np.int64))
        grid = result.boards.reshape(self.settings.size)
        return board_of(grid, self.color_names(game), self.settings.rules.name, self.states[game])

    def _arguments(self) -> tuple[Any, ...]:
        """All that must be equal for one batch to take over another's saved state."""
        settings = self.settings
        return (
            settings.rules.name,
            self.count,
            settings.size,
            settings.colors,
            settings.move_limit,
            settings.distinct,
        )

    def _load(self, given: Any) -> None:
        """Take one board for all games, or a list with one for each. An error changes nothing."""
        if not isinstance(given, list | tuple):
            boards = [self.settings.fit(given)]
        elif len(given) != self.count:
            raise InputError(f"expected one board or a list of {self.count}, not of {len(given)}")
        else:
            boards = []
            for game, board in enumerate(given):
                try:
                    boards.append(self.settings.fit(board))
                except InputError as error:
                    raise InputError(f"game {game}: {error}") from None
        # A single board is repeated for every game.
        self.states[:] = [state_of(self._rules, board, board.colors) for board in boards]
        self.given_colors = tuple(board.colors for board in boards) * (self.count // len(boards))
        self.given[:] = True

    def _apply(self, actions: Array) -> StepResult:
        """Step every game by its action, which may also be NEW_BOARD or NO_ACTION."""
        (restarting,) = (actions == NEW_BOARD).nonzero()
        if len(restarting):
            self._seeds[restarting, 0] = self.sources.draw(restarting)
            self.given[restarting] = False
        result = self._call_kernel(self.states, actions)
        self.masks = result.masks.copy()  # the caller may change the original
        return result

    def _call_kernel(self, states: Array, actions: Array) -> StepResult:
        count = len(states)
        width, height = self.settings.size
        boards = np.empty((count, width * height), np.int8)
        masks = np.empty((count, self.settings.action_count), np.int8)
        rewards = np.zeros(count, np.float64)
        terminated = np.zeros(count, bool)
        illegal = np.zeros(count, bool)
        result = StepResult(boards, masks, rewards, terminated, illegal)
        step_games(self._rules, self._options, states, self._seeds, actions, result)
        return result


def _illegal_rewards(rules: Any) -> Array:
    """The reward for an illegal action, by the number of tiles left.

    Such an action ends the game. So that this never pays, it gets no more than the worst way to
    play on could: a move for each tile, each with the lowest points (0 or less), and then the
    lowest ending.
    """
    most_moves = np.arange(len(rules.points), dtype=np.int64)
    return most_moves * rules.points.min() + min(rules.ending.min(), 0)

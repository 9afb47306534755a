"""Gymnasium's two interfaces to a batch. The single environment is a batch of one."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from tilefall.core.board import Board
from tilefall.core.numbers import whole_number
from tilefall.env.advance import DEAL, LOOK, Outcome
from tilefall.env.batch import Batch, State
from tilefall.env.sources import Sources
from tilefall.errors import InputError
from tilefall.native.memory import Array
from tilefall.render.raster import board_image
from tilefall.render.terminal import board_text

Info = dict[str, Any]
_RENDER_MODES = ["ansi", "rgb_array"]


class _Games:
    """What the two interfaces have in common."""

    def __init__(self, count: int, render_mode: str | None, arguments: dict[str, Any]) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(f"render_mode must be 'ansi' or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode
        self._batch = Batch(count, **arguments)
        self._batch.sources = Sources(self._batch.count, self.np_random)  # type: ignore[attr-defined]

    def _started(self) -> Batch:
        if not self._batch.masks.size:
            raise ResetNeeded("call reset() first")
        return self._batch

    def clone_state(self) -> State:
        """The games in play and the random state, for `restore_state`."""
        return self._started().save()

    def restore_state(self, state: State) -> tuple[Any, Info]:
        """Go back to a state, as often as you like. Like `reset`, it returns what is then seen."""
        return self._report(self._batch.restore(state))

    def _report(self, outcome: Outcome) -> tuple[Any, Info]:
        raise NotImplementedError

    def _frame(self, game: int) -> Any:
        board = self._started().board(game)
        if self.render_mode == "rgb_array":
            return np.array(board_image(board, colors=self._batch.color_names(game)))
        return board_text(board) + "\n"


class Single(_Games, gymnasium.Env[Any, Any]):
    metadata = {"render_modes": _RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, *, render_mode: str | None = None, **arguments: Any) -> None:
        super().__init__(1, render_mode, arguments)
        self.observation_space = self._batch.observation_space()
        self.action_space = Discrete(self._batch.action_count)

    @property
    def board(self) -> Board:
        """The current position. A puzzle's `moves` are the moves left."""
        return self._started().board(0)

    def action_masks(self) -> Array:
        """For each action, whether it is allowed."""
        return self._started().masks[0].astype(bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        self._batch.sources.common = self.np_random
        return self._report(self._batch.reset(options))

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if np.size(action) != 1:
            raise InputError(f"an action is one integer, not {action!r}")
        outcome = self._started().step(np.asarray(action).reshape(1), self._batch.over, LOOK)
        observation, info = self._report(outcome)
        return observation, float(outcome.rewards[0]), bool(outcome.terminated[0]), False, info

    def _report(self, outcome: Outcome) -> tuple[Any, Info]:
        seen = self._batch.observations(outcome)
        seen = {key: rows[0] for key, rows in seen.items()} if isinstance(seen, dict) else seen[0]
        return seen, {"action_mask": outcome.masks[0], "illegal": bool(outcome.illegal[0])}

    def render(self) -> Any:
        return self._frame(0) if self.render_mode else None


class Vector(_Games, VectorEnv):
    metadata = {**Single.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        *,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **arguments: Any,
    ) -> None:
        super().__init__(num_envs, render_mode, arguments)
        self.num_envs = self._batch.count
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = Discrete(self._batch.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        unlimited = max_episode_steps in (None, -1)  # as in gymnasium.make
        self._most_steps = (
            None if unlimited else whole_number("max_episode_steps", max_episode_steps, 1)
        )

    @VectorEnv.np_random.setter  # type: ignore[attr-defined]
    def np_random(self, source: np.random.Generator) -> None:
        """It deals every game's boards, until a seed gives all but the first their own sources."""
        self._np_random, self._np_random_seed = source, -1
        self._batch.sources = Sources(self.num_envs, source)

    def action_masks(self) -> Array:
        """For each game and action, whether it is allowed."""
        return self._started().masks.astype(bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        if isinstance(seed, int | np.integer):
            seed = range(seed, int(seed) + self.num_envs)
        if seed is not None and len(seed) != self.num_envs:
            raise InputError(f"expected one seed or {self.num_envs}, not {len(seed)}")
        for game, own in enumerate(() if seed is None else seed):
            if own is not None and game:
                self._batch.sources.give(game, seeding.np_random(int(own))[0])
            elif own is not None:
                super().reset(seed=int(own))
                self._batch.sources.common = self.np_random
        return self._report(self._batch.reset(options))

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, Info]:
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,):
            raise InputError(f"the actions must have shape ({self.num_envs},), not {actions.shape}")
        batch, truncated = self._started(), np.zeros(self.num_envs, bool)
        ended = batch.over | (batch.steps >= self._most_steps) if self._most_steps else batch.over
        observations, info = self._report(outcome := batch.step(actions, ended, DEAL))
        if self._most_steps:
            batch.steps = (batch.steps + 1) * ~ended
            truncated = batch.steps >= self._most_steps
        return observations, outcome.rewards, outcome.terminated, truncated, info

    def _report(self, outcome: Outcome) -> tuple[Any, Info]:
        info = {"action_mask": outcome.masks, "illegal": outcome.illegal}
        # Gymnasium pairs each key with flags for the games that have it.
        info |= {f"_{key}": np.ones(self.num_envs, bool) for key in info}
        return self._batch.observations(outcome), info

    def render(self) -> Any:
        return tuple(map(self._frame, range(self.num_envs))) if self.render_mode else None

"""The classes that `gymnasium.make` and `gymnasium.make_vec` return: `Single` and `Vector`.

Both are thin wrappers of a `Batch` of games. A single environment has a batch of one.
"""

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
from tilefall.env.batch import Batch, State
from tilefall.env.random_sources import RandomSources
from tilefall.env.settings import Settings
from tilefall.env.step import NEW_BOARD, NO_ACTION, StepResult
from tilefall.errors import InputError
from tilefall.native.memory import Array
from tilefall.render.raster import board_image
from tilefall.render.terminal import board_text

Info = dict[str, Any]
_RENDER_MODES = ["ansi", "rgb_array"]


class _BatchEnvironment:
    """What the two classes have in common."""

    np_random: Any  # from Gymnasium's base classes

    def __init__(self, count: int, render_mode: str | None, arguments: dict[str, Any]) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(f"render_mode must be 'ansi' or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode
        count = whole_number("num_envs", count, 1)
        self._batch = Batch(count, Settings(**arguments), self.np_random)

    def _started_batch(self) -> Batch:
        if not self._batch.masks.size:
            raise ResetNeeded("call reset() first")
        return self._batch

    def clone_state(self) -> State:
        """The games in play and the random state, for `restore_state`."""
        return self._started_batch().save()

    def restore_state(self, state: State) -> tuple[Any, Info]:
        """Go back to a state, as often as you like. Like `reset`, it returns what is then seen."""
        return self._observe(self._batch.restore(state))

    def _observe(self, result: StepResult) -> tuple[Any, Info]:
        """The observation and the info, in this class's form."""
        raise NotImplementedError

    def _render_game(self, game: int) -> Any:
        board = self._started_batch().board(game)
        if self.render_mode == "rgb_array":
            return np.array(board_image(board, colors=self._batch.color_names(game)))
        return board_text(board) + "\n"


class Single(_BatchEnvironment, gymnasium.Env[Any, Any]):
    """One game. Once it has ended, steps change nothing until the next `reset`."""

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, *, render_mode: str | None = None, **arguments: Any) -> None:
        super().__init__(1, render_mode, arguments)
        self.observation_space = self._batch.observation_space()
        self.action_space = Discrete(self._batch.settings.action_count)

    @property
    def board(self) -> Board:
        """The current position. A puzzle's `moves` are the moves left."""
        return self._started_batch().board(0)

    def action_masks(self) -> Array:
        """For each action, whether it is allowed."""
        return self._started_batch().masks[0].astype(bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        self._batch.sources.common = self.np_random
        return self._observe(self._batch.reset(options))

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if np.size(action) != 1:
            raise InputError(f"an action is one integer, not {action!r}")
        batch = self._started_batch()
        result = batch.step(np.asarray(action).reshape(1), batch.over, NO_ACTION)
        observation, info = self._observe(result)
        return observation, float(result.rewards[0]), bool(result.terminated[0]), False, info

    def _observe(self, result: StepResult) -> tuple[Any, Info]:
        observations = self._batch.observations(result)
        if isinstance(observations, dict):
            observation = {key: rows[0] for key, rows in observations.items()}
        else:
            observation = observations[0]
        return observation, {"action_mask": result.masks[0], "illegal": bool(result.illegal[0])}

    def render(self) -> Any:
        return self._render_game(0) if self.render_mode else None


class Vector(_BatchEnvironment, VectorEnv):
    """Many games. The step after one has ended ignores its action and gives it a new board."""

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
        self.single_action_space = Discrete(self._batch.settings.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._max_episode_steps = None
        if max_episode_steps not in (None, -1):  # -1 is no limit, as in gymnasium.make
            self._max_episode_steps = whole_number("max_episode_steps", max_episode_steps, 1)

    @VectorEnv.np_random.setter  # type: ignore[attr-defined]
    def np_random(self, source: np.random.Generator) -> None:
        """All games draw their boards from it, until a seed gives all but the first their own."""
        self._np_random = source
        self._np_random_seed = -1  # Gymnasium's mark for an unknown seed
        self._batch.sources = RandomSources(self.num_envs, source)

    def action_masks(self) -> Array:
        """For each game and action, whether it is allowed."""
        return self._started_batch().masks.astype(bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        if isinstance(seed, int | np.integer):
            self._seed_games(range(seed, int(seed) + self.num_envs))
        elif seed is not None:
            self._seed_games(seed)
        return self._observe(self._batch.reset(options))

    def _seed_games(self, seeds: Sequence[int | None]) -> None:
        """The first game's generator is `np_random`. A game whose seed is None keeps its own."""
        if len(seeds) != self.num_envs:
            raise InputError(f"expected one seed or {self.num_envs}, not {len(seeds)}")
        for game, seed in enumerate(seeds):
            if seed is None:
                continue
            if game == 0:
                super().reset(seed=int(seed))
                self._batch.sources.common = self.np_random
            else:
                generator, _ = seeding.np_random(int(seed))
                self._batch.sources.set_own(game, generator)

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, Info]:
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,):
            raise InputError(f"the actions must have shape ({self.num_envs},), not {actions.shape}")
        batch = self._started_batch()
        ended = batch.over
        if self._max_episode_steps:
            ended |= batch.steps >= self._max_episode_steps
        result = batch.step(actions, ended, NEW_BOARD)
        observations, info = self._observe(result)
        if self._max_episode_steps:
            batch.steps = np.where(ended, 0, batch.steps + 1)
            truncated = batch.steps >= self._max_episode_steps
        else:
            truncated = np.zeros(self.num_envs, bool)
        return observations, result.rewards, result.terminated, truncated, info

    def _observe(self, result: StepResult) -> tuple[Any, Info]:
        info = {"action_mask": result.masks, "illegal": result.illegal}
        # Gymnasium pairs each key with flags for the games that have it.
        info |= {f"_{key}": np.ones(self.num_envs, bool) for key in info}
        return self._batch.observations(result), info

    def render(self) -> Any:
        return tuple(map(self._render_game, range(self.num_envs))) if self.render_mode else None

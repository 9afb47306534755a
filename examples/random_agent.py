"""A random agent: one game of SameGame, then many Mayan puzzles at once. Needs the `gym` extra."""

import gymnasium
import numpy as np

import tilefall.env  # noqa: F401  (registers the environments)

env = gymnasium.make("tilefall/SameGame-v0", size=(10, 8), colors=3, render_mode="ansi")
env.action_space.seed(1)
observation, info = env.reset(seed=1)
print(env.render())
score = 0.0
terminated = False
while not terminated:
    action = env.action_space.sample(info["action_mask"])
    observation, reward, terminated, _, info = env.step(action)
    score += reward
print(env.render())
print(f"SameGame: {score:.0f} points")

envs = gymnasium.make_vec("tilefall/Mayan-v0", num_envs=1024, moves=3)
rng = np.random.default_rng(1)
observations, infos = envs.reset(seed=1)
episodes = solved = 0
for _ in range(200):
    masks = envs.action_masks()
    actions = np.where(masks, rng.random(masks.shape), -1).argmax(axis=1)  # a random legal one
    observations, rewards, ended, _, infos = envs.step(actions)
    episodes += ended.sum()
    solved += rewards.sum()
print(f"Mayan: solved {solved:.0f} of {episodes} puzzles")

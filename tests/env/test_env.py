"""The Gymnasium environments against the plain rules, each other and Gymnasium's checker."""

import copy
import pickle
import subprocess
import sys
import warnings
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import tilefall.env
from tilefall import Board, IllegalMoveError, InputError, play, replay, solve
from tilefall.engine import Position
from tilefall.mayan.rules import runs
from tilefall.render.raster import board_image

SAMEGAME, MAYAN = "tilefall/SameGame-v0", "tilefall/Mayan-v0"
DIRECTIONS = "right", "left", "up", "down"
SAMEGAMES = [
    {},
    {"size": (2, 2), "colors": 7},
    {"size": (5, 7), "colors": 2},
    {"size": (8, 3), "colors": 3, "rules": "tatham-s1"},
    {"size": (4, 16), "colors": 3, "rules": "clickomania"},
    {"size": (32, 32), "colors": 15, "rules": "tatham"},
]
MAYANS = [
    {},
    {"size": (3, 3), "colors": 1, "moves": 2},
    {"size": (4, 4), "colors": 3, "moves": 12},
    {"rules": "move-the-box", "moves": 3},
    {"rules": "move-the-box", "size": (5, 7), "moves": 1},
    {"rules": "move-the-box", "size": (8, 15), "colors": 15, "moves": 4},
]
GAMES = [(SAMEGAME, options) for options in SAMEGAMES] + [(MAYAN, options) for options in MAYANS]


def make(name, **options):
    return gymnasium.make(name, **options).unwrapped


def moves_of(board):
    """Every action's move, as the manual numbers them."""
    directions = {"mayan": 2, "move-the-box": 4}.get(board.rules)
    cells = [(x, y) for x in range(board.width) for y in range(board.height)]
    if not directions:
        return cells
    return [(*cell, direction) for cell in cells for direction in DIRECTIONS[:directions]]


def is_legal(board, move):
    try:
        play(board, move)
    except IllegalMoveError:
        return False
    return True


def board_from(observation, rules):
    grid = observation["board"] if isinstance(observation, dict) else observation
    columns = [[chr(96 + code) for code in np.trim_zeros(column, "b")] for column in grid.tolist()]
    return Board(columns, grid.shape[1], rules)


@pytest.mark.parametrize("name", [SAMEGAME, MAYAN])
@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
def test_the_official_checker_has_nothing_to_say(name, mode):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(name, render_mode=mode))
        gymnasium.make_vec(name, 2, render_mode=mode).reset()


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_episodes_follow_the_plain_rules(name, options):
    env = make(name, **options)
    env.action_space.seed(0)
    small = env.action_space.n < 300
    for seed in range(12 if small else 2):
        observation, info = env.reset(seed=seed)
        board = start = env.board
        moves = moves_of(board)
        line = []
        total = 0
        over = False
        while not over:
            assert observation in env.observation_space
            assert board_from(observation, board.rules) == board
            if small or len(line) < 3:
                assert info["action_mask"].tolist() == [is_legal(board, move) for move in moves]
            assert env.action_masks().tolist() == info["action_mask"].tolist()
            action = env.action_space.sample(info["action_mask"])
            observation, reward, over, truncated, info = env.step(action)
            line.append(moves[action])
            board = play(board, line[-1])
            total += reward
            assert not truncated and not info["illegal"]
            if name == MAYAN:
                assert observation["moves_left"] == start.moves - len(line)
                assert over == (board.cleared or len(line) == start.moves)
        assert board_from(observation, board.rules) == env.board == board
        assert info["action_mask"].all()
        if name == MAYAN:
            assert total == board.cleared
        else:
            assert start.tiles_left == start.width * start.height
            assert not tilefall.legal_moves(board)
            score = replay(start, line).score
            assert total == (start.tiles_left - board.tiles_left if score is None else score)


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_the_vector_environment_equals_single_ones(name, options):
    native = gymnasium.make_vec(name, 5, **options)
    singles = gymnasium.make_vec(name, 5, vectorization_mode="sync", **options)
    assert native.observation_space == singles.observation_space
    assert native.action_space == singles.action_space
    assert native.metadata["autoreset_mode"] == singles.metadata["autoreset_mode"]
    given = {"board": make_board(name, options)}
    rng = np.random.default_rng(0)
    ended = 0
    for how in {"seed": 7}, {}, {"seed": [3, None, 3, 9, 0]}, {"options": given}:
        assert data_equivalence(native.reset(**how), singles.reset(**how), exact=True)
        for _ in range(40):
            masks = native.action_masks() | (rng.random((5, 1)) < 0.1)  # some illegal actions
            actions = np.where(masks, rng.random(masks.shape), -1).argmax(axis=1)
            result = native.step(actions)
            assert data_equivalence(result, singles.step(actions), exact=True)
            ended += result[2].sum()
    assert ended > 20


def make_board(name, options):
    env = make(name, **options)
    env.reset(seed=99)
    return env.board


@pytest.mark.parametrize("options", MAYANS)
def test_mayan_episodes_can_be_won(options):
    env = make(MAYAN, **options)
    env.reset(seed=0)
    for _ in range(60):
        env.reset()
        board = env.board
        assert board.tiles_left and not runs(board.columns)
        line = solve(board, threads=1, time=60).moves
        results = [env.step(moves_of(board).index(move))[1:3] for move in line]
        assert results == [(0, False)] * (len(line) - 1) + [(1, True)]


def test_boards_vary():
    observations, _ = gymnasium.make_vec(MAYAN, 500).reset(seed=0)
    assert len(np.unique(observations["board"], axis=0)) > 480
    boards, _ = gymnasium.make_vec(SAMEGAME, 500, size=(8, 8)).reset(seed=0)
    assert np.bincount(boards.ravel())[1:] / boards.size == pytest.approx([0.2] * 5, abs=0.01)
    assert (boards[:, 1:] == boards[:, :-1]).mean() == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize(
    ("name", "text", "action"),
    [(SAMEGAME, "aab", 2 * 7), (SAMEGAME, "aab", 1), (MAYAN, "aa.a.", 1), (MAYAN, "aa.a.", 2)],
)
def test_an_illegal_action_ends_the_episode(name, text, action):
    env = make(name, size=(5, 7))
    before, _ = env.reset(options={"board": text})
    after, reward, terminated, _, info = env.step(action)
    assert (reward, terminated, info["illegal"]) == (0, True, True)
    assert data_equivalence(before, after)
    after, reward, terminated, _, info = env.step(0)  # legal before, but the episode is over
    assert (reward, terminated, info["illegal"]) == (0, True, False)
    assert data_equivalence(before, after)


def test_a_given_board_keeps_its_colors_for_one_episode():
    env = make(SAMEGAME, size=(5, 4), colors=2, render_mode="ansi")
    observation, _ = env.reset(options={"board": "red blue blue\nred red red"})
    assert np.rot90(observation)[2:].tolist() == [[2, 1, 1, 0, 0], [2, 2, 2, 0, 0]]
    assert env.step(0)[1] == 4
    assert env.board.colors == ("blue",) and "blue" in env.render()
    assert env.step(0)[1:3] == (1000, True)
    env.reset(seed=0)
    assert env.board.colors == ("a", "b")


def test_pictures_keep_their_colors_and_show_each_game():
    envs = gymnasium.make_vec(SAMEGAME, 2, size=(4, 2), render_mode="rgb_array")
    envs.reset(options={"board": "xxyy"})
    envs.step([0, 4])
    for frame, color in zip(envs.render(), "yx", strict=True):
        board = Board([[color], [color], [], []], 2)
        assert np.array_equal(frame, board_image(board, colors="xy"))


@pytest.mark.parametrize("name", [SAMEGAME, MAYAN])
def test_results_and_copies_share_nothing_with_the_environment(name):
    envs = gymnasium.make_vec(name, 3, size=(5, 7), render_mode="ansi")
    observations, infos = envs.reset(seed=0)
    twins = copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))
    arrays = []
    for _ in range(30):
        arrays += [*infos.values(), *(observations.values() if name == MAYAN else [observations])]
        for array in arrays:
            array[...] = 1
        assert envs.render() == twins[0].render()
        actions = envs.action_masks().argmax(axis=1)
        result = envs.step(actions)
        observations, *arrays, infos = result
        assert all(data_equivalence(result, twin.step(actions)) for twin in twins)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (SAMEGAME, {"rules": "mayan"}, "rules must be one of samegame, "),
        (SAMEGAME, {"size": "15x15"}, r"size must be \(width, height\)"),
        (SAMEGAME, {"size": (33, 5)}, "up to 32x32 with 15 colors; this one is 33x5"),
        (SAMEGAME, {"colors": 0}, "colors must be"),
        (SAMEGAME, {"colors": 2.5}, "colors must be"),
        (MAYAN, {"size": (5, 2)}, "height must be a whole number of at least 3"),
        (SAMEGAME, {"moves": 3}, "no limit on moves"),
        (MAYAN, {"moves": 0}, "moves must be"),
        (MAYAN, {"num_envs": 0}, "num_envs must be"),
        (MAYAN, {"render_mode": "svg"}, "render_mode must be"),
    ],
)
def test_bad_arguments(name, options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make_vec(name, **options)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (SAMEGAME, {"bord": "aa"}, "only reset option"),
        (SAMEGAME, {"board": np.ones((5, 7), int)}, "a Board or its text"),
        (SAMEGAME, {"board": "aaaaaa"}, "the board is 6x1"),
        (SAMEGAME, {"board": "abcdd"}, "4 colors"),
        (SAMEGAME, {"board": "ab"}, "no legal move"),
        (SAMEGAME, {"board": Board(["aa"], 2, "tatham")}, "has tatham rules"),
        (MAYAN, {"board": Board(["a", "a", "", "a"], 7, "mayan")}, "the board is 4x7"),
        (MAYAN, {"board": Board(["ab" * 4, "", "", "", ""], 8, "mayan")}, "the board is 5x8"),
        (MAYAN, {"board": Board([""] * 5, 7, "mayan")}, "no legal move"),
        (MAYAN, {"board": "moves: 6\naa.a."}, "allows 6 moves"),
    ],
)
def test_a_refused_board_leaves_the_episode_alone(name, options, message):
    env = make(name, size=(5, 7), colors=3)
    action = env.reset(seed=0)[1]["action_mask"].argmax()
    twin = copy.deepcopy(env)
    with pytest.raises(InputError, match=message):
        env.reset(options=options)
    assert data_equivalence(env.step(action), twin.step(action))


def test_empty_rows_on_top_and_a_small_board_fit():
    env = make(MAYAN, rules="move-the-box")
    board = Board(["a", "a", "ba", "b", "b", "", ""], 20, "move-the-box", moves=1)
    assert env.reset(options={"board": board})[0]["moves_left"] == 1
    assert env.board == replace(board, height=9)
    assert env.step(moves_of(env.board).index((2, 1, "down")))[1:3] == (1, True)


def test_bad_actions():
    env, envs = make(MAYAN), gymnasium.make_vec(MAYAN, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    env.reset()
    envs.reset()
    for action in -1, 70, 1.0, (0, 0), None:
        with pytest.raises(InputError, match="an action"):
            env.step(action)
    for actions in [0], [0, -2], [[0], [0]], [0.5, 1]:
        with pytest.raises(InputError, match="action"):
            envs.step(actions)
    with pytest.raises(InputError, match="one seed or 2"):
        envs.reset(seed=[1])


def test_without_gymnasium_the_error_gives_the_install_command():
    code = "import sys; sys.modules['gymnasium'] = None; import tilefall.env"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "needs the 'gym' extra" in error and 'pip install ".[gym]"' in error


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_a_vector_environment_truncates_as_single_ones_do(name, options):
    native = gymnasium.make_vec(name, 4, max_episode_steps=2, **options)
    singles = gymnasium.make_vec(name, 4, "sync", max_episode_steps=2, **options)
    assert data_equivalence(native.reset(seed=1), singles.reset(seed=1), exact=True)
    truncated = 0
    for _ in range(12):
        actions = native.action_masks().argmax(1)
        result = native.step(actions)
        assert data_equivalence(result, singles.step(actions), exact=True)
        truncated += result[3].sum()
    assert truncated or options.get("moves", 5) < 2 or options.get("size", (9, 9))[0] < 3


@pytest.mark.parametrize("name", [SAMEGAME, MAYAN])
@pytest.mark.parametrize("count", [None, 3])
def test_np_random_is_the_source_of_the_boards(name, count):
    env = gymnasium.make_vec(name, count) if count else gymnasium.make(name).unwrapped
    env.reset(seed=1)
    env.np_random = np.random.default_rng(5)
    first = env.reset()
    state = env.np_random.bit_generator.state
    second = env.reset()
    env.np_random.bit_generator.state = state
    assert data_equivalence(env.reset(), second) and not data_equivalence(first, second)
    env.np_random = np.random.default_rng(5)
    assert data_equivalence(env.reset(), first)


@pytest.mark.parametrize(("name", "options"), GAMES)
@pytest.mark.parametrize("count", [None, 3])
def test_a_restored_state_plays_on_as_it_did(name, options, count):
    def fresh():
        if count:
            return gymnasium.make_vec(name, count, max_episode_steps=4, **options)
        return make(name, **options)

    def played(env):
        steps = [env.step(env.action_masks().argmax(-1)) for _ in range(9)]
        return [*steps, env.reset()]

    env = fresh()
    env.reset(seed=0)
    observation, *_, info = env.step(env.action_masks().argmax(-1))
    state = env.clone_state()
    expected = played(env)
    for each, saved in (env, state), (env, state), (fresh(), pickle.loads(pickle.dumps(state))):
        assert data_equivalence(each.restore_state(saved), (observation, info), exact=True)
        assert data_equivalence(played(each), expected, exact=True)


def test_a_foreign_state_is_refused():
    env, other = make(MAYAN), make(MAYAN, moves=6)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.clone_state()
    observation, _ = other.reset(seed=0)
    for state, message in (other.clone_state(), "other arguments"), (observation, "not dict"):
        with pytest.raises(InputError, match=message):
            env.restore_state(state)


@pytest.mark.parametrize(("name", "options"), [*GAMES, (SAMEGAME, {"rules": "jawbreaker"})])
def test_observations_and_distinct_masks_are_those_of_a_position(name, options):
    env = make(name, distinct=True, **options)
    env.action_space.seed(0)
    observation, info = env.reset(seed=0)
    over = False
    while not over:
        board = env.board
        grid = observation["board"] if name == MAYAN else observation
        position = Position.from_array(grid, board.rules, moves=board.moves)
        assert position.to_board() == board
        assert info["action_mask"].nonzero()[0].tolist() == position.moves().tolist()
        action = env.action_space.sample(info["action_mask"])
        observation, reward, over, _, info = env.step(action)
        assert (reward, over) == (position.play(action), position.over)


@pytest.mark.parametrize(
    ("target", "reward"), [("2", 1), ("2\nexact: yes", 0), ("1\nexact: yes", 1)]
)
def test_clearing_an_exact_puzzle_early_gives_nothing(target, reward):
    env = make(MAYAN)
    board = tilefall.parse(f"moves: {target}\naa.a.", rules="mayan")
    env.reset(options={"board": board})
    position = Position(env.board)
    action = position.encode((3, 0, "left"))
    assert env.step(action)[1:3] == (position.play(action), position.over) == (reward, True)
    assert env.board.exact == board.exact


def test_a_distinct_mask_leaves_the_other_tiles_legal():
    env = make(SAMEGAME, size=(5, 2), distinct=True)
    assert env.reset(options={"board": "aaabb"})[1]["action_mask"].nonzero()[0].tolist() == [0, 6]
    assert env.step(4)[1:3] == (1, False)


@pytest.mark.parametrize("name", [SAMEGAME, MAYAN])
def test_each_game_takes_its_own_board(name):
    boards = ["moves: 1\naa.a.", "moves: 2\nxxyyx"] if name == MAYAN else ["aab", "xxyyz"]
    envs = gymnasium.make_vec(name, 2, size=(5, 7), render_mode="ansi")
    envs.reset(options={"board": boards})
    for wrong, message in (boards * 2, "a list of 2, not of 4"), ([boards[1], 7], "game 1: "):
        with pytest.raises(InputError, match=message):
            envs.reset(options={"board": wrong})
    observations, *_ = envs.step([0, 0])
    for game, board in enumerate(boards):
        env = make(name, size=(5, 7), render_mode="ansi")
        env.reset(options={"board": board})
        observation = env.step(0)[0]
        assert envs.render()[game] == env.render()
        assert name == SAMEGAME or observations["moves_left"][game] == observation["moves_left"]

"""Our worlds in Gymnasium, and Gymnasium's worlds for our agents."""

import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces, wrappers
from gymnasium.utils.env_checker import check_env

from pacman import evaluate, make_agent, make_world, mdp_of, train
from pacman.baselines import RandomAgent
from pacman.catalog.worlds import WORLDS
from pacman.errors import IllegalAction, InputError
from pacman.gym import CAPSULES, DOTS, GHOSTS, PACMAN, SCARED, TRAILS, WALLS
from pacman.worlds.gym_world import GymWorld

NAMES = ["Pacman", "Gridworld", *(kind.__name__ for kind in WORLDS)]


def make(name, **settings):
    return gymnasium.make(f"pacman.gym:PacmanRL/{name}-v0", **settings)


@pytest.mark.parametrize("name", NAMES)
def test_check_env_passes_with_no_warning(name, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with warnings.catch_warnings(record=True, action="always") as caught:
        check_env(make(name).unwrapped)
    assert [str(warning.message) for warning in caught] == []


@pytest.mark.parametrize("name", NAMES)
def test_masks_are_the_legal_actions_and_pictures_follow_the_game(name):
    env = make(name, render_mode="rgb_array", step_limit=30)
    world = env.unwrapped.world
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    first, over = env.render(), False
    while not over:
        legal = world.actions(world.state) if hasattr(world, "actions") else world.state.actions
        assert info["action_mask"].tolist() == [action in legal for action in world.all_actions]
        observation, _, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space and terminated != info["action_mask"].any()
        over = terminated or truncated
    assert first.dtype == np.uint8 and first.shape[2] == 3 and (env.render() != first).any()


@pytest.mark.parametrize(("name", "mode"), [*((name, "sync") for name in NAMES), ("Pacman", "async")])
def test_vector_environments_play_as_single_ones_do(name, mode):
    context = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec(f"PacmanRL/{name}-v0", 2, mode, context, step_limit=4)
    single, over = make(name, step_limit=4), False
    envs.reset(seed=[5, 6])
    single.reset(seed=6)
    for action in [0, 1] * 6:
        observations, _, terminated, truncated, infos = envs.step(np.array([1, action]))
        observation, *_, info = single.reset() if over else single.step(action)
        assert np.array_equal(observations[1], observation)
        assert np.array_equal(infos["action_mask"][1], info["action_mask"])
        over = terminated[1] or truncated[1]
    envs.close()


def test_the_planes_show_the_game_and_a_wall_means_staying(tmp_path):
    (tmp_path / "hall.lay").write_text("%%%%%%%%%%\n%Po.    G%\n%.%%%%%%%%\n%%%%%%%%%%\n")
    env = make("Pacman", layout=tmp_path / "hall.lay")
    north, _, east, _, _ = range(5)

    def cells(plane):
        return np.argwhere(planes[plane]).tolist()

    env.reset(seed=0)
    planes, reward, *_ = env.step(north)
    assert (reward, cells(PACMAN), cells(GHOSTS), cells(TRAILS)) == (-1, [[1, 1]], [[1, 7]], [[1, 8]])
    assert (cells(CAPSULES), cells(DOTS), planes[WALLS].sum()) == ([[1, 2]], [[1, 3], [2, 1]], 31)
    env.step(east)
    planes, reward, *_ = env.step(east)
    assert (reward, cells(CAPSULES), cells(DOTS), cells(GHOSTS)) == (9, [], [[2, 1]], [])
    assert planes[SCARED, 1, 6] == pytest.approx(38 / 40)
    planes, _ = env.reset()
    assert cells(CAPSULES) == [[1, 2]]


def test_illegal_actions_pay_the_living_reward_and_meet_the_step_limit():
    env = make("Gridworld", living_reward=-2, step_limit=2)
    start, _ = env.reset(seed=0)
    assert [env.step(4)[:4] for _ in range(2)] == [(start, -2, False, False), (start, -2, False, True)]


@pytest.mark.parametrize(
    ("line", "wins", "score"),
    [
        ("-l gym:FrozenLake-v1,is_slippery=false -x 500", 1, 1),
        ("-l gym:CliffWalking-v1 -x 400", 1, -13),
        ("-l gym:Taxi -x 1500 -a learning_rate=1", 1, 5),
        ("-l gym:FrozenLake-v1 -p value-iteration -n 200", 0.65, 0.65),
    ],
)
def test_unchanged_agents_solve_gymnasiums_worlds(pacman, line, wins, score):
    data = pacman(f"train -n 20 {line} --json").json
    assert data["win_rate"] >= wins and data["mean_score"] >= score


def test_transition_tables_are_solved_exactly(pacman):
    assert pacman("solve -l gym:FrozenLake-v1 --json").json["value"] == pytest.approx(14 / 17)
    assert pacman("solve -l gym:CliffWalking-v1 --json").json["value"] == pytest.approx(-13)
    assert pacman("solve -l gym:Taxi --json").json["value"] == pytest.approx(7.93)


def test_every_episode_has_a_step_limit_and_is_not_terminal_there():
    for limit, expected in ((None, 1_000), (7, 7)):
        world = make_world("gym:CliffWalking-v1", step_limit=limit)
        world.reset(0)
        *earlier, last = (world.step(3) for _ in range(expected))
        assert last.truncated and last.actions and not world.won()
        assert not any(step.truncated for step in earlier)
    assert make_world("gym:CartPole-v1", step_limit=900).env.spec.max_episode_steps == 900


@pytest.mark.parametrize("name", ["Gridworld", "Crawler"])
@pytest.mark.parametrize(
    ("limits", "steps"), [({"max_episode_steps": 700}, 700), ({"max_episode_steps": 9, "step_limit": 5}, 5)]
)
def test_max_episode_steps_is_the_step_limit(name, limits, steps):
    env = gymnasium.make(make(name, **limits).spec)
    env.reset(seed=0)
    idle = env.action_space.n - 1
    assert [env.step(idle)[3] for _ in range(steps)] == [False] * (steps - 1) + [True]


@pytest.mark.parametrize("name", ["FrozenLake-v1", "CartPole-v1", "Blackjack-v1"])
@pytest.mark.parametrize("change", [lambda reward: 100 * reward + 1, lambda reward: reward - 5])
def test_a_reward_wrapper_changes_no_win(name, change):
    plain, wrapped = GymWorld(name), GymWorld(wrappers.TransformReward(gymnasium.make(name), change))
    expected, found = (evaluate(world, RandomAgent(), 200) for world in (plain, wrapped))
    assert [game.won for game in found] == [game.won for game in expected]
    assert found[0].score != expected[0].score


def test_a_planner_refuses_a_wrapper_that_its_table_knows_nothing_of():
    for wrapper in (wrappers.FlattenObservation, wrappers.NormalizeReward):
        with pytest.raises(InputError, match=wrapper.__name__):
            mdp_of(GymWorld(wrapper(gymnasium.make("FrozenLake-v1"))))
    assert mdp_of(GymWorld(wrappers.RecordEpisodeStatistics(gymnasium.make("FrozenLake-v1")))).start == 0


def test_tuples_and_lists_reach_the_environment_and_only_the_goal_wins(pacman):
    lake = "gym:FrozenLake-v1,is_slippery=false,desc=[SH,FG],reward_schedule="
    for rewards, score, wins in (("(5,-1,0)", 5, 1), ("(1,9,0)", 9, 0), ("(0,-9,-1)", -1, 1)):
        data = pacman("train -p value-iteration -n 1 --json -l", lake + rewards).json
        assert (data["mean_score"], data["win_rate"]) == (score, wins)


def test_a_mask_gives_the_legal_actions():
    world = make_world("gym:Taxi")
    assert 5 not in world.reset(0).actions  # there is nobody to drop off yet
    with pytest.raises(IllegalAction):
        world.step(5)


class Echo(gymnasium.Env):
    """Pays for repeating the two switches that it shows."""

    action_space = spaces.MultiDiscrete([2, 2])
    observation_space = spaces.Dict(switches=spaces.MultiBinary(2), dial=spaces.Box(0, 8, (1, 1)))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.seen = {"switches": self.np_random.integers(2, size=2, dtype=np.int8), "dial": np.float32([[6]])}
        return self.seen, {}

    def step(self, action):
        return self.seen, (action == self.seen["switches"]).all(), True, False, {}


def test_nested_observations_and_several_choices_at_once(root):
    world = GymWorld(Echo())
    agent = make_agent("q-learning", world, folder=root / "agents")
    train(world, agent, 100)
    assert all(game.won for game in evaluate(world, agent, 20))
    state = world.reset(0).state
    assert world.from_json(world.to_json(state)) == state
    assert sorted(world.vector(state)) == sorted([*state[1], 0.5])


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("gym:FrozenLak-v1", "Did you mean 'FrozenLake-v1'?"),
        ("gym:Taxy", "Did you mean 'Taxi"),
        ("gym:FrozenLake-v1,slippery=false", "slippery"),
        ("gym:FrozenLake-v1,reward_schedule=abc", "cannot make"),
        ("gym:FrozenLake-v1,reward_schedule=(1,-1)", "cannot make"),
        ("gym:FrozenLake-v1,max_episode_steps=5 --step-limit 9", "max_episode_steps"),
        ("gym:Taxi,fickle_passenger=true -p value-iteration", "fickle_passenger"),
        ("gym:Pendulum-v1", "list of actions"),
        ("gym:", "cannot make"),
        ("gym:CartPole-v1 -p value-iteration", "transition table"),
    ],
)
def test_bad_input_names_its_cause(pacman, layout, message):
    run = pacman(f"train -l {layout}")
    assert run.status == 2 and message in run.err


def test_a_missing_gymnasium_says_how_to_get_it(pacman, monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "pacman.worlds.gym_world")
    run = pacman("train -l gym:Taxi")
    assert run.status == 2 and "pip install gymnasium" in run.err

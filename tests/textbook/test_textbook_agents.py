"""The textbook's agents, as the commands and scripts use them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacman import evaluate, load_agent, make_agent, make_world, save_agent, train
from pacman.core import Transition, episode
from pacman.errors import InputError
from pacman.training import episode_seeds

LEARNERS = {
    "bandit": "testbed",
    "ucb": "testbed",
    "sarsa": "cliff-walk",
    "expected-sarsa": "cliff-walk",
    "double-q": "max-bias",
    "n-step-td": "random-walk",
    "sarsa-lambda": "dyna-maze",
    "dyna-q": "dyna-maze",
    "tile-coding": "mountain-car",
    "deep-q": "cart-pole",
    "policy-gradient": "short-corridor",
}
quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module")
def build(root):
    return lambda name, world, seed=0, **chosen: make_agent(
        name, world, chosen, seed=seed, folder=root / "agents"
    )


@pytest.mark.parametrize("name", LEARNERS)
def test_a_saved_agent_goes_on_as_if_it_had_never_stopped(build, tmp_path, name):
    for layout in (LEARNERS[name], "tiny", "book"):
        world = make_world(layout, step_limit=60)
        agent = build(name, world)
        train(world, agent, 10)
        save_agent(tmp_path / "agent.json", agent, world)
        loaded = load_agent(tmp_path / "agent.json", build(name, world, seed=9), world)
        assert train(world, loaded, 5, seed=1) == train(world, agent, 5, seed=1)
        assert evaluate(world, loaded, 3) == evaluate(world, agent, 3)


@pytest.mark.parametrize(
    "name", ["sarsa", "expected-sarsa", "sarsa-lambda", "tile-coding", "double-q", "dyna-q"]
)
def test_they_take_q_learnings_settings_and_the_worlds_suggestions(build, name):
    agent = build(name, make_world("cliff-walk"), epsilon=0.25)
    assert (agent.discount, agent.learning_rate, agent.epsilon) == (1, 0.5, 0.25)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("n-step-td", {"n": 0}),
        ("sarsa-lambda", {"trace_decay": 1.5}),
        ("dyna-q", {"planning_steps": -1}),
        ("tile-coding", {"tilings": 0}),
        ("tile-coding", {"width": 0}),
        ("policy-gradient", {"baseline_rate": 2}),
    ],
)
def test_a_setting_out_of_range_is_refused(build, name, setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        build(name, make_world("book"), **setting)


@quick
@given(seed=st.integers(0, 10**6), step_limit=st.integers(1, 40))
def test_holding_a_step_back_is_the_same_as_the_books_loop(build, seed, step_limit):
    world = make_world("book", step_limit=step_limit)
    ours, by_the_book = build("sarsa", world, seed), build("sarsa", world, seed)
    for _, episode_seed in zip(range(8), episode_seeds(seed, learning=True)):
        list(episode(world, ours, episode_seed, learning=True))
        state, actions, _, truncated = world.reset(episode_seed)
        action = by_the_book.act(state, actions)
        while actions and not truncated:
            after, actions, reward, truncated = world.step(action)
            next_action = by_the_book.act(after, actions) if actions else None
            by_the_book.update(Transition(state, action, reward, after, actions), next_action)
            state, action = after, next_action
    assert ours.table == by_the_book.table
    assert ours.episodes == 8


@quick
@given(seed=st.integers(0, 10**6), step_limit=st.integers(1, 40))
def test_each_method_has_a_simpler_one_as_a_special_case(build, seed, step_limit):
    world = make_world("book", step_limit=step_limit)
    for (name, special), simpler in [
        (("sarsa-lambda", {"trace_decay": 0}), "sarsa"),
        (("dyna-q", {"planning_steps": 0}), "q-learning"),
        (("n-step-td", {"n": 1, "learning_rate": 0.05}), "td-learning"),
    ]:
        tables = []
        for agent in (build(name, world, seed, **special), build(simpler, world, seed)):
            train(world, agent, 8, seed)
            table = agent.values if hasattr(agent, "values") else agent.table
            tables.append({key: value for key, value in table.items() if value})
        assert tables[0] == pytest.approx(tables[1])

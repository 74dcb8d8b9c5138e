"""The lecture's worked numbers, and what theory says that the learners must converge to."""

import pytest

from agents.direct_evaluation import DirectEvaluation
from agents.linear_q import LinearQ
from agents.model_based import ModelBased
from agents.q_learning import QLearning
from agents.td_learning import TDLearning, moving_average
from pacman._internal.solver import Solution
from pacman.core import Transition
from pacman.game.features import basic_features
from pacman.game.world import Pacman
from pacman.training import evaluate, train, win_rate
from pacman.worlds.gridworld import Gridworld


def test_direct_evaluation_exercise():
    agent = DirectEvaluation(discount=1)
    for path, prize in (("11 12 13 23 33 32 42", -100), ("11 12 12 13 23 33 32 33 43", 100)):
        *walk, last = path.split()
        for state, after in zip(walk, [*walk[1:], last]):
            agent.learn(Transition(state, "move", -1, after, ["move"]))
        agent.learn(Transition(last, "exit", prize, "done", []))
        agent.end_episode()
    assert agent.state_value("33") == pytest.approx((-102 + 97 + 99) / 3)
    assert agent.state_value("23") == pytest.approx(-3.5)
    assert -1 + agent.state_value("33") == pytest.approx(30.33, abs=0.005)


def test_q_pacman_step():
    agent = LinearQ(features=lambda state, action: {"dot": 0.5, "ghost": 1.0}, learning_rate=0.004)
    agent.weights.update(dot=4.0, ghost=-1.0)
    assert agent.q_value("s", "N") == 1
    agent.learn(Transition("s", "N", -500, "lost", []))
    assert agent.weights == pytest.approx({"dot": 2.998, "ghost": -3.004})


def test_the_two_moving_averages_differ_by_the_sum_of_the_weights():
    samples, rate = [3, -1, 4, 1.5], 0.3
    weights = [(1 - rate) ** age for age in reversed(range(len(samples)))]
    first_formula = sum(w * x for w, x in zip(weights, samples)) / sum(weights)
    assert moving_average(samples, rate) / (1 - (1 - rate) ** len(samples)) == pytest.approx(first_formula)


@pytest.mark.parametrize(
    "evaluator", [DirectEvaluation, lambda **given: TDLearning(learning_rate=0.01, **given)]
)
def test_evaluators_find_the_value_of_the_policy(evaluator):
    world = Gridworld("book")
    truth = Solution(world, 0.9)
    agent = evaluator(discount=0.9, policy=lambda state, actions: truth.best_actions(state)[0])
    train(world, agent, 3000)
    assert agent.state_value(world.start) == pytest.approx(truth.values[world.start], abs=0.02)


def test_q_learning_finds_the_best_values_while_acting_at_random():
    world = Gridworld("book")
    agent = QLearning(discount=0.9, epsilon=1, learning_rate=0.5, decay=0.02)
    train(world, agent, 3000)
    assert agent.best_value(world.start, "NSEW") == pytest.approx(
        Solution(world, 0.9).values[world.start], abs=0.03
    )


def test_a_learned_model_gives_nearly_the_true_values():
    world, agent = Gridworld("book"), ModelBased(tries=200)
    train(world, agent, 300)
    assert agent.values[world.start] == pytest.approx(Solution(world, 0.9).values[world.start], abs=0.04)


def test_linear_q_clears_the_classic_maze_after_fifty_games():
    world, agent = Pacman("classic"), LinearQ(features=basic_features)
    train(world, agent, 50)
    assert agent.weights["ghosts one step away"] < 0 < agent.weights["eats a dot"]
    assert win_rate(evaluate(world, agent, 50)) >= 0.75

from autograder import Mistake

BEST = "np.where(legal, next_q, -np.inf).max(axis=1)"
FUTURE = "np.where(legal.any(axis=1), best, 0.0)"
TARGET = f"rewards + discount * {FUTURE}"
DRAW = "rng.choices(outcomes, odds, k=draws)"
FIXED = "if len(self.batch) > 0 and not self.growing:"
MODEL = "sample_model(model_of(self.world), self.draws, self.sample_rng)"
NEXT_Q = "batch.next_q(self.predict), batch.legal"
FIT = "self.fit(batch.rows, targets)"

MISTAKES = [
    Mistake(
        "the discount is missing",
        "Value that comes one step later is worth less than value now.",
        {TARGET: f"rewards + {FUTURE}"},
    ),
    Mistake(
        "the reward is discounted too",
        "The reward is paid on this very step. Only what comes after it is discounted.",
        {TARGET: f"discount * (rewards + {FUTURE})"},
    ),
    Mistake(
        "the last step's reward is lost",
        "A terminal state has no future, but the step that led to it still paid.",
        {TARGET: "np.where(legal.any(axis=1), rewards + discount * best, 0.0)"},
    ),
    Mistake(
        "a terminal state is worth minus infinity",
        "What does your max give when no action is legal?",
        {FUTURE: "best"},
    ),
    Mistake(
        "minus infinity is multiplied by 0",
        "In floating point, infinity times 0 is NaN. Choose between the two values instead of multiplying.",
        {FUTURE: "best * legal.any(axis=1)"},
    ),
    Mistake(
        "a terminal state is given a future",
        "The regressor has an opinion even about a terminal state. It must not count.",
        {FUTURE: "np.where(legal.any(axis=1), best, next_q.max(axis=1))"},
    ),
    Mistake(
        "one illegal action makes a state terminal",
        "A state is terminal only when it has no legal action at all.",
        {FUTURE: FUTURE.replace("any", "all")},
    ),
    Mistake(
        "illegal actions count in the max",
        "Where an action is not legal, its entry in next_q is only padding.",
        {BEST: "next_q.max(axis=1)"},
    ),
    Mistake(
        "illegal actions count as 0",
        "When every legal action loses, an illegal one that is worth 0 wins the max.",
        {BEST: "(next_q * legal).max(axis=1)"},
    ),
    Mistake(
        "the max starts at 0",
        "The best legal action can be worth less than nothing.",
        {BEST: "next_q.max(axis=1, where=legal, initial=0.0)"},
    ),
    Mistake(
        "a finite number stands in for minus infinity",
        "Q-values have no lower limit, so a legal one can be below your stand-in.",
        {BEST: BEST.replace("-np.inf", "-1e9")},
        loose=True,
    ),
    Mistake(
        "the max is over the whole batch",
        "Each transition has its own next state, and so its own best value.",
        {BEST: BEST.replace("axis=1", "")},
    ),
    Mistake(
        "the max is over the wrong axis",
        "In next_q[j, a], the max runs over the actions and leaves one number for each transition.",
        {BEST: BEST.replace("axis=1", "axis=0")},
    ),
    Mistake(
        "the next actions are averaged",
        "Q assumes that the best action is taken next, and not a random one.",
        {BEST: "(next_q * legal).sum(axis=1) / np.maximum(legal.sum(axis=1), 1)"},
    ),
    Mistake(
        "the targets overwrite the rewards",
        "On a numpy array, += changes the array itself, and the next round needs the rewards again.",
        {f"return {TARGET}": f"rewards += discount * {FUTURE}\n    return rewards"},
    ),
    Mistake(
        "the outcomes are drawn as if equally likely",
        "Least squares averages the samples, so each outcome must turn up as often as it really happens.",
        {DRAW: "rng.choices(outcomes, k=draws)"},
    ),
    Mistake(
        "one draw is repeated",
        "Copies of one sample say no more than the sample did. Each needs a draw of its own.",
        {DRAW: "rng.choices(outcomes, odds) * draws"},
    ),
    Mistake(
        "only the likeliest outcome is sampled",
        "The unlikely outcomes are often the costly ones. They must turn up too.",
        {DRAW: "[max(outcomes, key=lambda outcome: outcome.probability)] * draws"},
    ),
    Mistake(
        "every outcome is listed in place of drawing",
        "A transition has no probability attached, so listing each outcome makes them all count alike.",
        {DRAW: "list(outcomes) * draws"},
    ),
    Mistake(
        "each pair is sampled only once",
        "`draws` says how many samples each state and action gets.",
        {DRAW: "rng.choices(outcomes, odds)"},
    ),
    Mistake(
        "the draws do not come from rng",
        "Only the generator that you are given follows the run's seed.",
        {DRAW: "Random().choices(outcomes, odds, k=draws)"},
    ),
    Mistake(
        "a sample has the wrong state's actions",
        "The last field of a transition says what can be done after the step.",
        {"mdp.actions(next_state)": "mdp.actions(state)"},
    ),
    Mistake(
        "a fixed batch keeps growing",
        "Once a fixed batch holds something, nothing more joins it.",
        {FIXED: "if False:"},
    ),
    Mistake(
        "a fixed batch is never filled",
        "Even a fixed batch needs its first samples.",
        {FIXED: "if not self.growing:"},
    ),
    Mistake(
        "a growing batch stops growing",
        "Whether a batch that holds something takes more depends on a setting.",
        {FIXED: "if len(self.batch) > 0:"},
    ),
    Mistake(
        "experience is mixed with the model's samples",
        "The samples come from one source or the other, and `draws` says which.",
        {MODEL: f"self.recent + {MODEL}"},
    ),
    Mistake(
        "the targets look at the same state again",
        "The future in a target is that of the state that the step led to.",
        {NEXT_Q: "np.broadcast_to(self.predict(batch.rows)[:, None], batch.legal.shape), batch.legal"},
    ),
    Mistake(
        "the difference is fitted in place of the target",
        "A fit replaces Q. It is not added to the old Q, as a step of linear-q is.",
        {FIT: "self.fit(batch.rows, targets - self.predict(batch.rows))"},
    ),
    Mistake(
        "the next state's rows are fitted",
        "A target says what the action that was taken is worth, in the state where it was taken.",
        {FIT: "self.fit(batch.next_rows[:, 0], targets)"},
    ),
    Mistake(
        "the targets are worked out only once",
        "Value travels one step further in each round only if the targets come from the newest Q.",
        {FIT: "self.targets = getattr(self, 'targets', targets)\n        self.fit(batch.rows, self.targets)"},
    ),
    Mistake(
        "the regressor is fitted directly",
        "`self.fit` also notes that there is now a Q to predict from. Without it, Q stays 0.",
        {FIT: "self.regressor.fit(batch.rows, targets)"},
    ),
    Mistake(
        "repeated transitions are dropped",
        "How often a transition turns up is how the batch knows its probability.",
        {
            FIT: "keep = np.unique(batch.rows, axis=0, return_index=True)[1]\n        self.fit(batch.rows[keep], targets[keep])"
        },
    ),
    Mistake(
        "one round fits several times",
        "`refit` already repeats the rounds.",
        {FIT: f"for _ in range(self.rounds):\n            {FIT}"},
    ),
]

LOOPS, MASKS = "batch-loops/fitted_q.py", "batch-masks/fitted_q.py"
RESTYLED = [
    Mistake("the discount is missing", "", {"discount * best": "best"}, LOOPS),
    Mistake("the max starts at 0", "", {"best is None or q > best": "q > (best or 0)"}, LOOPS),
    Mistake("illegal actions count in the max", "", {"if allowed and": "if any(flags) and"}, LOOPS),
    Mistake(
        "the outcomes are drawn as if equally likely",
        "",
        {"-= outcome.probability": "-= 1 / len(outcomes)"},
        LOOPS,
    ),
    Mistake("a fixed batch is never filled", "", {" or len(self.batch) == 0": ""}, LOOPS),
    Mistake("the targets overwrite the rewards", "", {"rewards.copy()": "rewards"}, MASKS),
]

EQUIVALENT: dict[str, str] = {}

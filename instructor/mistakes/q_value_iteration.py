from autograder import Mistake

MASKED = "np.where(form.legal, q, -np.inf).max(axis=1)"
VALUES = "np.where(form.legal.any(axis=1), best, 0.0)"
FUTURE = "self.discount * self.state_values(form, q)"
TERMS = "form.probability * (form.reward + future[form.next_state])"

MISTAKES = [
    Mistake(
        "illegal actions count in the max",
        "A row of q has places for actions that the state does not have. `form.legal` says which.",
        {MASKED: "q.max(axis=1)"},
    ),
    Mistake(
        "illegal actions count as 0",
        "When every legal action loses, 0 beats them all. Mask with something that can never win.",
        {MASKED: "(q * form.legal).max(axis=1)"},
    ),
    Mistake(
        "illegal actions are masked with a finite number",
        "However low a number you mask with, a Q-value can be lower.",
        {"-np.inf": "-1e9"},
        loose=True,
    ),
    Mistake(
        "the array max starts at 0",
        "When every action loses, the state is worth less than 0.",
        {MASKED: "q.max(axis=1, where=form.legal, initial=0)"},
    ),
    Mistake(
        "a state with no legal action is worth minus infinity",
        "Masking leaves nothing in a terminal state's row, so it needs a rule of its own.",
        {VALUES: "best"},
    ),
    Mistake(
        "the actions are averaged",
        "The agent takes its best action, and not one at random.",
        {MASKED: "(q * form.legal).sum(axis=1) / np.maximum(form.legal.sum(axis=1), 1)"},
    ),
    Mistake(
        "the max runs over states, not actions",
        "Check the axis: there should be one result for each row of q.",
        {MASKED: MASKED.replace("axis=1", "axis=0"), VALUES: "np.where(np.isinf(best), 0.0, best)"},
    ),
    Mistake(
        "the mask is written into q",
        "Assigning into an array changes the caller's array too.",
        {f"best = {MASKED}": "q[~form.legal] = -np.inf\n        best = q.max(axis=1)"},
    ),
    Mistake(
        "the array sweep has no discount",
        "Value that comes one step later is worth less than value now.",
        {FUTURE: "self.state_values(form, q)"},
    ),
    Mistake(
        "the array sweep discounts the reward",
        "The reward is paid on this very step. Only what comes after it is discounted.",
        {TERMS: "form.probability * (self.discount * form.reward + future[form.next_state])"},
    ),
    Mistake(
        "the array sweep does not weigh rewards by probability",
        "A reward belongs to one outcome, and is paid only as often as that outcome happens.",
        {TERMS: "form.reward + form.probability * future[form.next_state]"},
    ),
    Mistake(
        "the same action is assumed in the next state",
        "In the next state the agent chooses afresh, and takes whatever is best there.",
        {
            "future[form.next_state])": "self.discount * q[form.next_state, np.arange(q.shape[1])[None, :, None]])"
        },
    ),
    Mistake(
        "the max is taken outside the average",
        "The agent sees where it has landed before it chooses, so each next state gets its own best action.",
        {
            f"np.sum({TERMS}, axis=2)": "(form.probability[..., None] * (form.reward[..., None] + self.discount * q[form.next_state])).sum(axis=2).max(axis=2)"
        },
    ),
    Mistake(
        "the current state's value stands in for the next state's",
        "Look each outcome's value up by the state that it leads to.",
        {"future[form.next_state])": "future[:, None, None])"},
    ),
]


RESTYLED = [
    Mistake(
        "illegal actions count in the max",
        "",
        {
            "max(row[legal], default=0)": "max(row) if any(legal) else 0",
            "np.full(q.shape, -np.inf)": "np.zeros(q.shape)",
        },
        "arrays-by-loops/q_value_iteration.py",
    ),
    Mistake(
        "the array sweep has no discount",
        "",
        {"now + self.discount * ": "now + "},
        "masked-arrays/q_value_iteration.py",
    ),
]

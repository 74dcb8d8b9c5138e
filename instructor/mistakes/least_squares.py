from autograder import Mistake

ERROR = "return float(misses @ misses) / 2"
STEP = "return weights - learning_rate * (rows.T @ misses)"
RIDGE = " + self.ridge * np.eye(rows.shape[1])"
SOLVE = "np.linalg.lstsq(left, rows.T @ targets, rcond=None)[0]"
PREDICT = "return rows @ self.weights"

MISTAKES = [
    Mistake(
        "the error is not halved",
        "E starts with a factor that cancels the 2 when it is differentiated.",
        {ERROR: "return float(misses @ misses)"},
    ),
    Mistake(
        "the error is a mean",
        "E adds the samples up. It does not average them.",
        {ERROR: "return float(np.mean(misses**2)) / 2"},
    ),
    Mistake(
        "the misses are added before they are squared",
        "A miss above and a miss below must not cancel. Check your brackets.",
        {ERROR: "return float(misses.sum() ** 2) / 2"},
    ),
    Mistake(
        "the step goes uphill",
        "The gradient points to where E grows fastest. The lecture's slide has a slip in this sign.",
        {STEP: STEP.replace(" - ", " + ")},
    ),
    Mistake(
        "the gradient is averaged over the samples",
        "E is a sum over the samples, and so is its gradient.",
        {STEP: STEP + " / len(rows)"},
    ),
    Mistake(
        "the gradient is doubled",
        "The half in E cancels the 2 that comes from differentiating the square.",
        {STEP: STEP + " * 2"},
    ),
    Mistake(
        "the learning rate is missing",
        "The gradient gives the direction. Something else says how far to go.",
        {STEP: "return weights - rows.T @ misses"},
    ),
    Mistake(
        "the gradient leaves out the features",
        "A weight is to blame for a miss only as far as its own feature was active.",
        {STEP: "return weights - learning_rate * misses.sum()"},
    ),
    Mistake(
        "the rows are not transposed",
        "For one weight, the sum runs over the samples: down a column, and not along a row.",
        {STEP: STEP.replace("rows.T", "rows")},
    ),
    Mistake(
        "only the change is returned",
        "The result is the new weights, and not the step that leads to them.",
        {STEP: "return -learning_rate * (rows.T @ misses)"},
    ),
    Mistake(
        "the step changes the caller's weights",
        "On a numpy array, -= and += change the array itself, and the caller still needs it.",
        {STEP: "weights -= learning_rate * (rows.T @ misses)\n    return weights"},
    ),
    Mistake(
        "the weights move between samples",
        "That is online learning, as in linear-q. A batch step judges every sample by the same old weights.",
        {
            STEP: "for row, target in zip(rows, targets):\n"
            "        weights = weights - learning_rate * (row @ weights - target) * row\n"
            "    return weights"
        },
    ),
    Mistake(
        "each weight sees the ones already moved",
        "The whole gradient is worked out at one point, before any weight moves.",
        {
            STEP: "weights = weights.copy()\n"
            "    for i in range(len(weights)):\n"
            "        weights[i] -= learning_rate * rows[:, i] @ (rows @ weights - targets)\n"
            "    return weights"
        },
    ),
    Mistake(
        "the fit inverts a singular matrix",
        "When a feature says nothing new the equations have many solutions, and so the matrix has no inverse.",
        {SOLVE: "np.linalg.solve(left, rows.T @ targets)"},
    ),
    Mistake(
        "each feature is fitted alone",
        "Features overlap, so the best weight for one depends on the others. Solve for all of them together.",
        {SOLVE: "rows.T @ targets / np.maximum(np.diag(left), 1e-300)"},
    ),
    Mistake(
        "the ridge is ignored",
        "The regressor's price on large weights belongs in the equations.",
        {RIDGE: ""},
    ),
    Mistake(
        "the ridge is added to every entry",
        "Each weight pays for its own size only. Adding a number to a matrix adds it everywhere.",
        {RIDGE: " + self.ridge"},
    ),
    Mistake(
        "the ridge is halved",
        "The half in the price disappears when the square is differentiated, like the half in E.",
        {RIDGE: RIDGE + " / 2"},
    ),
    Mistake(
        "the ridge grows with the number of samples",
        "The price is paid once for each weight, however many samples there are.",
        {RIDGE: RIDGE + " * len(rows)"},
    ),
    Mistake(
        "the fit adds an intercept",
        "There is one weight for each feature and no more. An intercept, if wanted, is already a feature.",
        {"        left = ": "        rows = np.column_stack([rows, np.ones(len(rows))])\n        left = "},
    ),
    Mistake(
        "the prediction is not summed",
        "On arrays, * multiplies entry by entry. A prediction is one number for each row.",
        {PREDICT: "return rows * self.weights"},
    ),
    Mistake(
        "the predictions are a column",
        "A column of shape (n, 1) is not a flat array: subtracting one from the other gives a square.",
        {PREDICT: PREDICT + "[:, np.newaxis]"},
    ),
]

RESTYLED = [
    Mistake(
        "the step goes uphill", "", {"weight - learning": "weight + learning"}, "batch-loops/least_squares.py"
    ),
    Mistake("the error is not halved", "", {"0.5 * total": "total"}, "batch-loops/least_squares.py"),
    Mistake("the ridge is ignored", "", {"self.ridge**0.5": "0"}, "batch-einsum/least_squares.py"),
    Mistake("the fit inverts a singular matrix", "", {"pinv": "inv"}, "batch-masks/least_squares.py"),
]

"""When to leave a network alone, and when to give up on it."""

RELIABLE = 0.97


class Coach:
    """Watches a learner's scores, and says whether to refit its network.

    Refitting a network changes its policy everywhere, and can wreck a good one. So a network that keeps
    matching the best score so far is left alone (`content`). One that has missed it for `patience` episodes
    in a row is probably stuck, and should start again (`giving_up`).
    """

    def __init__(self, patience: int = 0) -> None:
        self.patience = patience  # 0 never gives up
        self.best = 0.0
        self.played = self.matched = 0  # episodes since the last refit, and those of them with the best score
        self.waited = 0  # episodes since the last with the best score

    def note(self, score: float) -> None:
        """Take in one episode. Only a score above 0 can count as the best: doing nothing is no success."""
        if score > self.best:
            self.best, self.matched = score, 0
        at_best = 0 < score == self.best
        self.played += 1
        self.matched += at_best
        self.waited = 0 if at_best else self.waited + 1

    def refitted(self, *, afresh: bool) -> None:
        self.played = self.matched = 0
        if afresh:
            self.waited = 0

    @property
    def content(self) -> bool:
        return self.matched > RELIABLE * self.played

    @property
    def giving_up(self) -> bool:
        return 0 < self.patience <= self.waited

"""The gridworld lab: a grid that can be edited while a planner or a learner works on it."""

from pacman.activities.activity import Activity
from pacman.activities.grid_editor import GridEditor
from pacman.activities.lab_learning import LearningBench
from pacman.activities.lab_planning import PlanningBench
from pacman.activities.pace import Pace
from pacman.activities.recipe import Recipe
from pacman.activities.sheet import Sheet, bare_sheet
from pacman.compass import Cell
from pacman.errors import InputError
from pacman.planning import Plan, check_sweep_count, is_planner
from pacman.worlds.gridworld import Gridworld

EPISODES_UNSEEN = 200  # for a learner, when there is no window and no other number is asked for


class Lab(Activity):
    """It opens on `sweeps` sweeps or `episodes` episodes. With None, it starts from nothing and plays on."""

    def __init__(
        self,
        world: Gridworld,
        recipe: Recipe,
        discount: float = 0.9,
        sweeps: int | None = None,
        episodes: int | None = None,
        speed: float = 1.0,
        *,
        wedges: bool = False,
        compare: bool = False,
        selected: Cell | None = None,
    ) -> None:
        super().__init__(recipe.name, f"on {world.name}", Pace(4, speed))
        self.editor = GridEditor(world, discount, self.notify)
        self.editor.selected = selected
        self.wedges = wedges
        self.bench: PlanningBench | LearningBench | None = None
        self._recipe, self._plans = recipe, (sweeps, episodes, compare)
        self.jobs.add(self._build)

    def _build(self) -> None:
        world, (sweeps, episodes, compare) = self.editor.world(), self._plans
        agent = self._recipe.build(world)
        agent = agent.planner if isinstance(agent, Plan) else agent
        if self._recipe.load and not self.editor.edited:
            self.editor.discount = getattr(agent, "discount", self.editor.discount)
        check_sweep_count(sweeps, agent)
        check_fit(agent, episodes is not None or compare)
        if episodes is None and (self._recipe.load or self.patient):
            episodes = 0 if self._recipe.load else EPISODES_UNSEEN
        if is_planner(agent):
            self.bench = PlanningBench(self, self.editor, world, agent, sweeps)
        else:
            self.bench = LearningBench(self, self.editor, world, agent, self._recipe, episodes, compare)

    def restart(self) -> None:
        self.start_afresh(self._recipe)
        self.bench, self.pace.paused = None, False
        self.jobs.add(self._build)

    def end_episodes(self) -> None:
        if isinstance(self.bench, LearningBench):
            self.jobs.add(self.bench.end_episodes)

    def toggle_pause(self) -> None:
        if isinstance(self.bench, PlanningBench) and self.bench.settled:
            self.bench.go_to(0)
        super().toggle_pause()

    def step(self) -> None:
        if self.bench:
            self.bench.step()

    def toggle_wedges(self) -> None:
        self.wedges = not self.wedges

    def advance(self, seconds: float) -> None:
        if bench := self.bench:
            if self.editor.changed:
                self.jobs.add(lambda: bench.move_to(self.editor.world()))
            else:
                bench.advance(seconds)

    @property
    def finished(self) -> bool:
        return bool(self.bench and self.bench.finished)

    @property
    def sheet(self) -> Sheet:
        return self.bench.sheet if self.bench else bare_sheet(self.editor.grid)


def check_fit(agent: object, needs_a_learner: bool) -> None:
    if needs_a_learner and (is_planner(agent) or isinstance(agent, Plan)):
        raise InputError("-x, --manual and --compare are for a learner. A planner takes -i SWEEPS.")

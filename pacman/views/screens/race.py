"""A person's game beside an agent's."""

from pacman.activities.race import Race
from pacman.compass import STAY
from pacman.views.art import widgets
from pacman.views.art.maze import draw_maze
from pacman.views.art.widgets import GAP, Keys
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, columns, cut_top
from pacman.views.screens.base import Readings
from pacman.views.screens.play import GameScreen
from pacman.views.theme import INK, MUTED, ORANGE, PANEL, SKY, YELLOW, Colour, counted, figure

OUTCOMES = {"won": "cleared the maze", "lost": "caught", "stopped": "out of time"}


class RaceScreen(GameScreen[Race]):
    def own_keys(self) -> list[Keys]:
        keys, race = super().own_keys(), self.activity
        if race.practice and race.practice.learns:
            keys.append(Keys("train it more", {"T": race.train_more}))
        return keys

    def readings(self) -> Readings:
        race = self.activity
        trained = [("trained on", counted(race.practice.trained.games, "game"))] if race.practice else []
        return [*trained, ("races won", f"{race.wins} : {race.losses}")]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        race, life, move = self.activity, self.activity.life, self.activity.move
        (my_plate, mine), (its_plate, its) = (cut_top(half, 52, GAP) for half in columns(area, 2, 2 * GAP))
        self.draw_life(canvas, mine)
        ending = "" if not life.over else "lost" if life.state.lost else "won"
        _draw_plate(canvas, my_plate, "You", YELLOW, life.score, ending)
        if move:
            draw_maze(
                canvas, its, move.before.state, move.after.state, race.rival_phase, move.action, race.clock
            )
        else:
            draw_maze(canvas, its, life.world.start, life.world.start, 1, STAY, race.clock)
        _draw_plate(
            canvas, its_plate, race.recipe.name, SKY, *((move.score, move.ending) if move else (0, ""))
        )

        if race.practice and race.practice.learning:
            progress = f"{race.practice.trained.games:,} of {counted(int(race.practice.training), 'game')}"
            widgets.banner(canvas, its, "Training", progress)
        elif (lead := race.lead) is not None:
            headline = "You win!" if lead > 0 else "Your agent wins" if lead < 0 else "A draw"
            margin = f"By {counted(round(abs(lead)), 'point')}. " if lead else ""
            scene = mine._replace(width=area.width)
            widgets.banner(canvas, scene, headline, f"{margin}R races again.", ORANGE if lead < 0 else SKY)


def _draw_plate(canvas: Canvas, area: Rect, name: str, colour: Colour, score: float, ending: str) -> None:
    canvas.box(area, PANEL, 10)
    inside = area.inflate(-32, 0)
    written = canvas.text(name, inside.midleft, 20, colour, bold=True, room=inside.width / 2)
    canvas.text(OUTCOMES.get(ending, ""), (written.right + GAP, inside.centery + 1), 15, MUTED)
    canvas.text(figure(score, 0), inside.midright, 26, INK, "midright", bold=True)

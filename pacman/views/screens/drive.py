"""A robot under a person's hands, beside its controls and the scores so far."""

from functools import partial

from pacman.activities.drive import Drive
from pacman.activities.moves import action_name
from pacman.views.art import reasons, widgets
from pacman.views.art.widgets import GAP, KEY_ROW, PANEL_TRIM, Keys
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, cut_right, cut_top, rows
from pacman.views.pictures import Moment, draw_world
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import INK, RAISED, YELLOW, score_figure

SIDE = 330


class DriveScreen(Screen[Drive]):
    def own_keys(self) -> list[Keys]:
        drive = self.activity
        presses = {key: partial(drive.press, key) for key in drive.controls}
        return [
            Keys("drive", presses, by_place=True, released=drive.release),
            Keys("restart", {"R": drive.restart}),
            self.mute_key(),
        ]

    def readings(self) -> Readings:
        move = self.activity.move
        return [
            ("step", f"{move.round if move else 0:,}"),
            ("score", score_figure(move.score if move else 0)),
        ]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        drive, move = self.activity, self.activity.move
        side, scene = cut_right(area, SIDE, GAP + 4)
        top, side = cut_top(side, min(PANEL_TRIM + KEY_ROW * len(drive.controls), side.height - 150), GAP)
        idle = ", ".join(map(action_name, drive.world.idle)) or "it waits"
        self._draw_controls(canvas, widgets.panel(canvas, top, "Controls", f"with no key: {idle}"))
        reasons.curve_panel(canvas, side, drive.games.scored, "Your scores", f"score by {drive.world.noun}")
        if move is None:
            draw_world(canvas, scene, drive.still, drive.still, Moment(clock=drive.clock))
            return
        moment = Moment(drive.pace.phase if drive.moving else 1, move.action, drive.clock)
        draw_world(canvas, scene, move.before, move.after, moment)
        if drive.ended:
            reasons.ending_banner(canvas, scene, move, " R tries again.")

    def _draw_controls(self, canvas: Canvas, area: Rect) -> None:
        drive = self.activity
        for line, (key, action) in zip(rows(area, len(drive.controls), 0), drive.controls.items()):
            acting = bool(drive.moving and drive.move and drive.move.action == action)
            if acting:
                canvas.box(line.inflate(12, -2), RAISED, 6)
            canvas.text(key, line.midleft, 16, bold=True)
            at = line.left + 36, line.centery
            canvas.text(action_name(action), at, 15, YELLOW if acting else INK, room=line.width - 36)

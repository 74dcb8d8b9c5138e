"""The arcade game, beside its lives and the best scores."""

from pacman.activities.arcade import LIVES, Arcade
from pacman.activities.best_scores import KEPT
from pacman.compass import EAST
from pacman.views.art import widgets
from pacman.views.art.sprites import pacman_sprite
from pacman.views.art.widgets import GAP, Keys
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, columns, cut_right, cut_top, rows
from pacman.views.screens.base import Readings
from pacman.views.screens.play import GameScreen
from pacman.views.theme import INK, MUTED, ORANGE, RAISED, SKY, YELLOW, counted

SIDE = 270


class ArcadeScreen(GameScreen[Arcade]):
    def pace_keys(self) -> list[Keys]:
        """Only the pause: a best score cannot be won in slow motion."""
        return super().pace_keys()[:1]

    def readings(self) -> Readings:
        game = self.activity
        return [("dots left", f"{game.life.state.dot_bits.bit_count():,}"), ("score", f"{game.score:,}")]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        side, scene = cut_right(area, SIDE, GAP + 4)
        top, side = cut_top(side, 96, GAP)
        self.draw_life(canvas, scene)
        self._draw_lives(canvas, widgets.panel(canvas, top, "Lives", f"points × {self.activity.level}"))
        self._draw_table(canvas, widgets.panel(canvas, side, "Best scores"))
        if self.activity.ended:
            self._draw_news(canvas, scene)

    def _draw_lives(self, canvas: Canvas, area: Rect) -> None:
        for n, place in enumerate(columns(area._replace(width=54 * LIVES), LIVES, GAP)):
            if n < self.activity.lives:
                canvas.stamp(pacman_sprite(canvas.medium, round(40 * canvas.scale), EAST, 3), place.center)
            else:
                canvas.disc(place.center, 18, RAISED, 2)

    def _draw_table(self, canvas: Canvas, area: Rect) -> None:
        table = self.activity.table
        for n, line in enumerate(rows(area, KEPT, 0)):
            entry = table[n] if n < len(table) else None
            mine = entry is not None and entry is self.activity.entry
            if mine:
                canvas.box(line.inflate(12, -2), RAISED, 6)
            canvas.text(f"{n + 1}", (line.left + 18, line.centery), 14, MUTED, "midright")
            score = f"{entry.score:,}" if entry else "·"
            at = line.left + 94, line.centery
            canvas.text(score, at, 17, YELLOW if mine else INK, "midright", bold=True, room=68)
            if entry:
                words = f"level {entry.level}  {entry.day}"
                canvas.text(words, line.midright, 12, MUTED, "midright", room=line.width - 102)

    def _draw_news(self, canvas: Canvas, area: Rect) -> None:
        game = self.activity
        if not game.life.state.lost:
            widgets.banner(canvas, area, f"Level {game.level} cleared!", "The next one is harder.", SKY)
        elif game.lives:
            left = "Last life." if game.lives == 1 else f"{game.lives} lives left."
            widgets.banner(canvas, area, "Caught!", left, ORANGE)
        else:
            best = bool(game.table) and game.table[0] is game.entry
            detail = f"{counted(game.score, 'point')}. R plays again."
            widgets.banner(canvas, area, "A new best score!" if best else "Game over", detail)

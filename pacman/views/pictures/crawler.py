"""The camera follows the crawler, so the ground and the hills slide by."""

from math import ceil, floor, sin

from pacman.views.art.props import ground, lens, partway
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, between
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import BLACK, GOLD, INK, MUTED, ORANGE, PANEL, RAISED, SKY, STONE, WHITE, blend, brief
from pacman.worlds import crawler
from pacman.worlds.crawler import Crawler


@picture_of(Crawler)
def draw(canvas: Canvas, area: Rect, before: Crawler, after: Crawler, moment: Moment) -> None:
    zoom, level = min(area.width / 190, area.height / 105), area.top + area.height * 0.76
    walked = between(before.distance, after.distance, moment.share)
    at = lens((area.centerx - 42 * zoom, level), zoom)
    ground(canvas, area, level)
    reach = area.width / zoom
    for depth, tint in ((0.15, 0.22), (0.4, 0.45)):
        xs = [area.left + area.width * n / 60 for n in range(61)]
        waves = [(x / zoom + walked * depth) * (0.03 + 0.04 * depth) for x in xs]
        crest = [
            (x, level - zoom * (34 - 50 * depth + 7 * sin(w) + 3 * sin(2.3 * w))) for x, w in zip(xs, waves)
        ]
        canvas.polygon([*crest, (area.right, level - 1), (area.left, level - 1)], blend(PANEL, RAISED, tint))
    for mark in range(10 * floor((walked - reach) / 10), 10 * ceil((walked + reach) / 10), 10):
        x, _ = at(mark - walked, 0)
        if area.left < x < area.right:
            canvas.box(
                Rect(x - 1, level, 2, 24 if mark % 50 == 0 else 12), MUTED if mark % 50 == 0 else STONE
            )
            if mark % 50 == 0:
                canvas.text(f"{brief(mark)} cm", (x, level + 40), 16, MUTED, "center")

    pose = crawler.pose(*partway(before.state, after.state, moment.share))
    canvas.polygon([at(*corner) for corner in pose.body], GOLD)
    rear, front, _, top = (complex(*corner) for corner in pose.body)
    eye = rear + (front - rear) * 0.74 + (top - rear) * 0.62
    canvas.disc(at(eye.real, eye.imag), 3.6 * zoom, WHITE)
    canvas.disc(at(eye.real + 1, eye.imag), 2 * zoom, BLACK)
    canvas.line(at(*pose.shoulder), at(*pose.elbow), SKY, 4.5 * zoom)
    canvas.line(at(*pose.elbow), at(*pose.tip), SKY, 3 * zoom)
    for joint in (pose.shoulder, pose.elbow):
        canvas.disc(at(*joint), 3.2 * zoom, INK)
        canvas.disc(at(*joint), 1.3 * zoom, PANEL)
    canvas.disc(at(*pose.tip), (2.6 if pose.gripping else 1.8) * zoom, ORANGE if pose.gripping else INK)

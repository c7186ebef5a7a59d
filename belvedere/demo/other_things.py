"""What else visitors photograph: lunch, flowers and a window indoors. No two of these pictures match."""

import cv2
import numpy as np

from belvedere.demo.canvas import CIRCLE, Canvas
from belvedere.demo.masonry import ENAMELS


def pizza(c: Canvas) -> None:
    for y in np.arange(0, c.height, 1.3):
        c.box(0, y, c.width, 1.25, c.vary((132, 88, 56), 0.2))
    centre = np.array([c.width, c.height]) / 2 + c.rng.normal(0, 0.5, 2)
    c.polygon(CIRCLE * 4.7 + centre - 0.2, (58, 40, 30))
    c.polygon(CIRCLE * 4.6 + centre, (240, 238, 230))
    for radius, colour in ((4, (222, 168, 98)), (3.4, (196, 62, 36))):
        c.polygon(CIRCLE * c.rng.normal(radius, 0.05, (len(CIRCLE), 1)) + centre, colour)
    for count, radius, colour in (
        (22, 0.5, (246, 230, 188)),
        (12, 0.3, (58, 116, 44)),
        (12, 0.15, (48, 36, 40)),
    ):
        for way in c.rng.choice(CIRCLE, count):
            x, y = centre + way * 2.9 * c.rng.random() ** 0.5
            c.disc(x, y, radius, c.vary(colour, 0.05), c.rng.uniform(0.6, 1.3))


def flowers(c: Canvas) -> None:
    for x, y in c.scatter(500, 0, 0, c.width, c.height):
        c.disc(x, y, 0.4, c.vary((62, 108, 50), 0.5), c.rng.uniform(0.4, 2))
    c.pixels[:] = cv2.GaussianBlur(c.pixels, (0, 0), 5)
    petal = c.pick([(226, 60, 70), (240, 200, 60), (226, 140, 190), (236, 232, 226)])
    for centre in c.scatter(26, 0, 0, c.width, c.height):
        size = c.rng.uniform(0.5, 1.2)
        for angle in np.cumsum(c.rng.uniform(0.3, 0.6, 15)):
            turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
            c.polygon((CIRCLE * (0.5, 0.17) + (0.55, 0)) @ turn * size + centre, c.vary(petal, 0.14))
        c.polygon(CIRCLE * size * 0.24 + centre, (150, 100, 30))


def stained_glass(c: Canvas) -> None:
    for x, y in c.scatter(900, 0, 0, c.width, c.height):
        shard = CIRCLE[np.sort(c.rng.choice(32, 6, replace=False))] * 0.7 + (x, y)
        c.polygon(shard, c.vary(c.pick(ENAMELS), 0.5))
        c.line([*shard, shard[0]], (24, 20, 20), 0.04)
    glass, lights = c.pixels.copy(), c.rng.integers(2, 5)
    c.fill((52, 42, 38))
    for x in (np.arange(lights) + 1) * c.width / (lights + 1):
        c.arch(x, 1, c.width * 0.42 / (lights + 1), c.height - 2, (0, 0, 0), glows=True)
    cv2.copyTo(glass, c.glow, c.pixels)


SUBJECTS = {"food": pizza, "flowers": flowers, "interior": stained_glass}


def render_other(subject: str, width: int, height: int, rng: np.random.Generator) -> np.ndarray:
    px_per_unit = min(width, height) / 10
    canvas = Canvas(width / px_per_unit, height / px_per_unit, px_per_unit, rng)
    canvas.fill((40, 44, 30))
    SUBJECTS[subject](canvas)
    canvas.weather(0.04)
    return canvas.pixels[..., :3] / np.float32(255)

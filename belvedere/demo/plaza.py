"""What surrounds the basilica: houses, trees, lamps, a fountain, the paving and passers-by."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from belvedere.demo import masonry as m
from belvedere.demo.camera import Camera, direction
from belvedere.demo.canvas import Canvas, Colour
from belvedere.demo.shapes import Face, Footprint, card

PLASTERS = [
    (232, 186, 112),
    (222, 148, 108),
    (238, 216, 176),
    (206, 122, 96),
    (234, 196, 160),
    (226, 200, 132),
]
SHUTTERS = [(62, 102, 84), (104, 72, 52), (82, 110, 132)]
IRON = (44, 46, 50)
PAVED_M, SLABS_M = 240, 18
FOUNTAIN = (35, -36)


def house_front(c: Canvas, plaster: Colour) -> None:
    c.fill(plaster)
    shutter, bays = c.pick(SHUTTERS), max(2, round(c.width / 3.1))
    c.box(0, 0, c.width, 3.9, c.vary(m.STONE, 0.1))
    for x in (np.arange(bays) + 0.5) * c.width / bays:
        c.arch(x, 0, 1.05, 3.2, m.RECESS, glows=c.rng.random() < 0.6)
        if c.rng.random() < 0.4:
            c.polygon([(x - 1.4, 2.2), (x - 1.1, 3.3), (x + 1.1, 3.3), (x + 1.4, 2.2)], c.pick(m.ENAMELS[:5]))
        for y in np.arange(5, c.height - 2.2, 3.1):
            c.box(x - 0.65, y - 0.2, 1.3, 2.15, m.MARBLE)
            c.box(x - 0.45, y, 0.9, 1.7, m.GLASS, glows=c.rng.random() < 0.4)
            c.line([(x, y), (x, y + 1.7)], m.SHADE, 0.06)
            for left in c.pick([(-1, 0.5), (-1, 0.5), (-0.5, 0), (-1, 0)]):
                c.box(x + left, y, 0.48, 1.7, c.vary(shutter, 0.15))
    c.weather(0.04, eaves=0.4)


def houses(rng: np.random.Generator) -> list[Face]:
    """Three terraces; the south side is behind every camera."""
    plans = [Footprint(x, 52 + rng.uniform(-2, 2), 6.5, 6) for x in range(-91, 92, 13)]
    plans += [Footprint(x + rng.uniform(-2, 2), y, 6, 6.5) for x in (-98, 98) for y in range(-26, 40, 13)]
    faces = []
    for plan in plans:
        height, plaster = rng.uniform(10.5, 18), PLASTERS[rng.integers(len(PLASTERS))]
        faces += plan.walls(partial(house_front, plaster=plaster), 0, height)
        faces += plan.solid(m.tiles, (0, height), (0.7, height + 0.1), (-4.5, height + 3))
    return [replace(face, px_per_m=14, floodlight=0.2) for face in faces]


def tree(c: Canvas) -> None:
    """A cypress where the card is slim, a round crown where it is broad."""
    slim = c.height > 2.5 * c.width
    foot = c.height * (0.05 if slim else 0.28)
    c.line([(c.width / 2, 0), (c.width / 2, c.height / 2)], (78, 60, 46), 0.35)
    for depth in np.linspace(0, 1, 700):
        up, across = c.rng.random(), c.rng.uniform(-1, 1)
        girth = np.sin(np.pi * up ** (0.55 if slim else 0.85)) ** (0.8 if slim else 0.5)
        tone = 0.45 + 0.35 * depth + 0.3 * up + c.rng.uniform(0, 0.3)
        x, y = c.width * (0.5 + 0.43 * across * girth), foot + up * (c.height - foot - 0.7)
        leaf = np.multiply((58, 88, 50) if slim else (88, 122, 56), tone)
        c.disc(x, y, 0.42 - 0.3 * depth, leaf, 2 if slim else 0.8)
    c.weather(0.12)


def lamp(c: Canvas) -> None:
    c.polygon([(0.25, 0), (0.44, 1), (0.47, 4.2), (0.53, 4.2), (0.56, 1), (0.75, 0)], IRON)
    c.polygon([(0.36, 4.2), (0.24, 4.8), (0.76, 4.8), (0.64, 4.2)], m.MARBLE, glows=True)
    c.polygon([(0.16, 4.8), (0.5, 5.15), (0.84, 4.8)], IRON)


def water(c: Canvas) -> None:
    c.fill((96, 168, 186))
    c.weather(0.1)


def fountain() -> list[Face]:
    basin = Footprint(*FOUNTAIN, 4.2, 4.2, 12)
    faces = basin.walls(m.frieze, 0, 1) + basin.solid(m.marble, (0, 1), (-0.5, 1), (-0.5, 0.8))
    faces += basin.solid(water, (-0.5, 0.8), (-3.7, 0.8))
    faces += basin.solid(m.marble, (-3.4, 0.8), (-3.85, 2.1), (-2.3, 2.8), (-2.3, 3), (-4, 3.1))
    return [*faces, card(m.statue, (*FOUNTAIN, 3), 1.4, 2.7)]


@cache
def surroundings() -> list[Face]:
    rng = np.random.default_rng(0)
    cypresses = [(-35, 2), (-39, 8), (-44, 3), (35, 8), (39, 14), (44, 9), (-30, 24), (28, 27)]
    crowns = [(-58, 14), (-72, 26), (-78, 0), (-50, 32), (58, 20), (74, 30), (80, 6), (-84, -38), (86, -40)]
    cards = [card(tree, (*at, 0), 4, rng.uniform(14, 19)) for at in cypresses]
    cards += [card(tree, (*at, 0), 10, rng.uniform(9, 12)) for at in crowns]
    cards += [card(lamp, (*at, 0), 1, 5.2) for at in ((-18, -28), (18, -28), (-38, -20), (38, -18))]
    return houses(rng) + fountain() + [replace(face, floodlight=0.25) for face in cards]


def person(c: Canvas) -> None:
    coat, trousers, stride = c.pick(m.ENAMELS + PLASTERS), c.vary((54, 60, 78), 0.4), c.rng.uniform(0.06, 0.2)
    for side in (-1, 1):
        c.line([(0.4 + side * 0.07, 0.9), (0.4 + side * stride, 0.04)], trousers, 0.12)
        c.line([(0.4 + side * 0.17, 1.38), (0.4 + side * 0.24, 0.9)], np.multiply(coat, 0.8), 0.08)
    c.polygon([(0.23, 0.8), (0.22, 1.42), (0.4, 1.49), (0.58, 1.42), (0.57, 0.8)], coat)
    c.disc(0.4, 1.58, 0.085, c.vary((190, 140, 110), 0.25), 1.3)
    c.disc(0.4, 1.64, 0.095, c.vary((70, 50, 38), 0.6), 0.85)


def passers_by(camera: Camera, rng: np.random.Generator) -> list[Face]:
    """People ahead of the camera, clear of the basilica and the fountain."""
    ahead = [direction(camera.heading_deg + turn, 0) for turn in rng.uniform(-32, 32, rng.integers(5, 18))]
    feet = [(*camera.position[:2], 0) + way * rng.uniform(22, 65) for way in ahead]
    clear = [at for at in feet if (at[1] < -27 or abs(at[0]) > 31) and np.hypot(*(at[:2] - FOUNTAIN)) > 5]
    return [replace(card(person, at, 0.8, 1.76), floodlight=0.25) for at in clear]


@cache
def paving() -> np.ndarray:
    """The ground from above, centred on the basilica: pale bands on warm stone, and lawns to either side."""
    c = Canvas(PAVED_M, PAVED_M, 6, np.random.default_rng(1))
    middle = PAVED_M / 2
    c.fill((178, 156, 136))
    for at in range(0, PAVED_M, 12):
        c.line([(at, 0), (at, PAVED_M)], m.STONE, 0.7)
        c.line([(0, at), (PAVED_M, at)], m.STONE, 0.7)
    for radius, colour in ((13, m.STONE), (12, (176, 126, 104)), (9.5, m.STONE), (8.8, (150, 146, 142))):
        c.disc(middle, middle - 44, radius, colour)
    points = [direction(22.5 * i, 0)[:2] * (2.4 if i % 2 else 8.6) for i in range(16)]
    c.polygon(np.add(points, (middle, middle - 44)), m.MARBLE)
    for x in (-86, 32):
        c.box(middle + x, middle - 4, 54, 40, (104, 134, 70))
    c.weather(0.03)
    return c.pixels


@cache
def slabs() -> np.ndarray:
    """The joints and tones of single paving stones, about a mid grey, to be tiled."""
    c = Canvas(SLABS_M, SLABS_M, 50, np.random.default_rng(2))
    c.fill((96, 96, 96))
    for row, y in enumerate(np.arange(0, SLABS_M, 0.6)):
        for x in np.arange(-0.5 * (row % 2), SLABS_M):
            c.box(x, y, 0.95, 0.55, c.vary((131, 131, 131), 0.08))
    c.weather(0.025)
    return c.pixels

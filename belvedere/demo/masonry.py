"""Painters of the basilica's surfaces. Each call draws its own stones, carvings and pictures."""

import numpy as np

from belvedere.demo.canvas import CIRCLE, Canvas, Colour

STONE, MARBLE, SHADE, RECESS = (226, 206, 172), (242, 232, 212), (158, 136, 110), (92, 76, 66)
BRICK, GLASS, GOLD, COPPER = (196, 116, 84), (38, 52, 74), (232, 182, 72), (92, 166, 152)
ENAMELS = [(44, 78, 140), (158, 58, 50), (52, 110, 96), (226, 178, 84), (236, 222, 196), (110, 66, 110)]


def blocks(
    c: Canvas, colour: Colour, length: float = 1.5, course: float = 0.7, contrast: float = 0.06
) -> None:
    c.fill(np.multiply(colour, 0.86))
    for y in np.arange(0, c.height, course):
        x = -c.rng.uniform(0, length)
        while x < c.width:
            step = length * c.rng.uniform(0.6, 1.4)
            c.box(x, y, step - 0.1, course - 0.1, c.vary(colour, contrast))
            x += step


def carving(c: Canvas, x: float, y: float, width: float, height: float, ground: Colour = SHADE) -> None:
    """A panel of scrolls and leaves in low relief."""
    c.box(x, y, width, height, ground)
    for centre in c.scatter(int(width * height * 3), x + 0.25, y + 0.25, width - 0.5, height - 0.5):
        start = c.rng.integers(16)
        scroll = CIRCLE[start : start + c.rng.integers(6, 17)] * c.rng.uniform(-0.34, 0.34, 2) + centre
        c.line(scroll - (0, 0.07), RECESS, 0.1)
        c.line(scroll, MARBLE, 0.1)


def figure(c: Canvas, x: float, y: float, height: float, robe: Colour = MARBLE) -> None:
    """A robed statue in a pose of its own."""
    outline = [(-0.15, 0), (-0.11, 0.5), (-0.13, 0.78), (0, 0.84), (0.13, 0.78), (0.11, 0.5), (0.16, 0)]
    c.polygon((outline + c.rng.normal(0, 0.015, (7, 2))) * height + (x, y), robe)
    c.disc(x, y + height * 0.9, height * 0.065, MARBLE, 1.2)
    for side in (-1, 1):
        arm = np.array(
            [
                (side * 0.11, 0.76),
                (side * 0.19, 0.62),
                (side * c.rng.uniform(0, 0.26), c.rng.uniform(0.5, 0.9)),
            ]
        )
        c.line(arm * height + (x, y), np.multiply(robe, 0.9), height * 0.05)
    for _ in range(4):
        c.line(c.scatter(2, -0.1, 0.03, 0.2, 0.7) * height + (x, y), np.multiply(robe, 0.62), 0.05)


def opening(c: Canvas, x: float, y: float, radius: float, height: float, kind: str) -> None:
    """A framed arch that holds a window, a niche, a mosaic or a door."""
    c.arch(x, y - 0.15, radius + 0.42, height + 0.5, SHADE)
    c.arch(x, y, radius + 0.33, height + 0.35, MARBLE)
    c.arch(x, y, radius, height, RECESS)
    inside = {"window": GLASS, "niche": (132, 108, 90), "mosaic": (206, 160, 70), "door": (84, 54, 38)}[kind]
    c.arch(x, y, radius - 0.1, height - 0.25, inside, glows=kind == "window")
    if kind in ("niche", "mosaic"):
        figure(c, x, y, min(height * 0.82, radius * 4), MARBLE if kind == "niche" else c.pick(ENAMELS[:3]))
    else:
        for px, py in c.scatter(
            int(radius * height * 2), x - radius * 0.8, y, radius * 1.25, height - radius
        ):
            c.box(px, py, radius * 0.35, 0.45, np.add(inside, np.multiply(c.pick(ENAMELS), 0.35)))
        c.line([(x, y), (x, y + height)], SHADE, 0.1)
        for up in np.linspace(y, y + height - radius, c.rng.integers(3, 6)):
            c.line([(x - radius, up), (x + radius, up)], SHADE, 0.07)
    c.box(x - radius - 0.5, y - 0.45, 2 * radius + 1, 0.25, RECESS)
    c.box(x - radius - 0.55, y - 0.25, 2 * radius + 1.1, 0.25, MARBLE)


def pilaster(c: Canvas, x: float, width: float) -> None:
    c.box(x - width / 2 - 0.12, 0, width + 0.24, c.height, SHADE)
    c.box(x - width / 2, 0, width, c.height, MARBLE)
    carving(c, x - width / 2 - 0.1, c.height - 1, width + 0.2, 1)


def storey(c: Canvas, colour: Colour = STONE, kinds: tuple[str, ...] = ("window", "niche", "mosaic")) -> None:
    """Arched bays between pilasters, each under a carved panel."""
    blocks(c, colour)
    bays = max(1, round(c.width / 4.9))
    bay = c.width / bays
    for x in (np.arange(bays) + 0.5) * bay:
        opening(c, x, c.height * 0.15, bay * 0.2, c.height * 0.56, c.pick(kinds))
        carving(
            c,
            x - bay * 0.28,
            c.height * 0.8,
            bay * 0.56,
            max(0.6, c.height * 0.13),
            c.pick([SHADE, *ENAMELS[:3]]),
        )
    for x in np.arange(bays + 1) * bay:
        pilaster(c, x, bay * 0.16)
    c.weather(0.045, eaves=0.3)


def entrance(c: Canvas) -> None:
    storey(c, kinds=("door",))


def drum(c: Canvas) -> None:
    storey(c, kinds=("window", "window", "niche"))


def frieze(c: Canvas) -> None:
    c.fill(MARBLE)
    carving(c, 0, 0.2, c.width, c.height - 0.4)
    c.weather(0.04, eaves=0.2)


def inscription(c: Canvas) -> None:
    c.fill(MARBLE)
    c.box(0, 0.2, c.width, 0.06, SHADE)
    c.text("BASILICA AVRORA SIMVLATA" if c.width > 15 else c.pick(["ANNO MMXX", "LVX ET VMBRA"]), RECESS)
    c.weather(0.04, eaves=0.2)


def pediment(c: Canvas) -> None:
    middle = c.width / 2
    c.polygon([(0, 0), (middle, c.height), (c.width, 0)], MARBLE)
    c.polygon([(2, 0.3), (middle, c.height - 0.6), (c.width - 2, 0.3)], (52, 78, 124))
    for x in np.linspace(4.5, c.width - 4.5, 13):
        figure(
            c, x, 0.3, (c.height - 1.2) * (1 - abs(x - middle) / (middle - 2)), c.pick([MARBLE, GOLD, STONE])
        )
    c.weather(0.04)


def shaft(c: Canvas) -> None:
    blocks(c, BRICK, 1.0, 0.45, 0.13)
    for y in np.arange(0, c.height, 0.8):
        for x in (0, c.width):
            reach = c.rng.uniform(0.6, 1.3)
            c.box(x - reach, y, 2 * reach, 0.72, c.vary(STONE, 0.08))
    opening(c, c.width / 2, c.height * c.rng.uniform(0.2, 0.4), 0.7, 3.2, c.pick(["window", "niche"]))
    c.weather(0.05, eaves=0.3)


def clock(c: Canvas) -> None:
    blocks(c, BRICK, 1.0, 0.45, 0.13)
    centre = np.array([c.width, c.height]) / 2
    for x in (0, c.width):
        pilaster(c, x, 1.5)
    for radius, colour in ((2.8, SHADE), (2.65, MARBLE), (2.3, c.pick(ENAMELS[:3]))):
        c.polygon(CIRCLE * radius + centre, colour)
    c.polygon(CIRCLE * 1.5 + centre, MARBLE, glows=True)
    for angle in np.arange(12) * np.pi / 6:
        c.line(np.outer([1.75, 2.1], (np.sin(angle), np.cos(angle))) + centre, GOLD, 0.14)
    c.line(np.array([(-0.8, 0.55), (0, 0), (1.2, 0.75)]) + centre, GLASS, 0.14)
    c.weather(0.04, eaves=0.3)


def belfry(c: Canvas) -> None:
    blocks(c, STONE)
    for x in c.width * np.array([0.29, 0.71]):
        c.arch(x, 1.2, 1.3, 5.3, MARBLE)
        c.arch(x, 1.4, 1, 4.8, (48, 40, 42))
        c.arch(x, c.rng.uniform(3, 4), 0.5, 1.3, (160, 122, 62))
    carving(c, 0.4, 0.2, c.width - 0.8, 1.1)
    c.weather(0.05, eaves=0.3)


def ribbed(c: Canvas, colour: Colour = COPPER) -> None:
    blocks(c, colour, 0.9, 0.6, 0.08)
    for x in (0, c.width):
        c.box(x - c.width * 0.07, 0, c.width * 0.14, c.height, MARBLE)
    c.weather(0.05)


def tiles(c: Canvas) -> None:
    c.fill(c.vary((188, 100, 66), 0.08))
    for x in np.arange(0, c.width, 0.5):
        c.line([(x, 0), (x, c.height)], c.vary((146, 76, 54), 0.15), 0.08)
    c.weather(0.08)


def marble(c: Canvas) -> None:
    c.fill(MARBLE)
    c.weather(0.05)


def moulding(c: Canvas) -> None:
    c.fill(STONE)
    for x in np.arange(0.1, c.width, 0.7):
        c.box(x, c.height * 0.2, 0.25, c.height * 0.5, c.vary(SHADE, 0.15))
    c.weather(0.05)


def gilt(c: Canvas) -> None:
    c.fill(GOLD)


def statue(c: Canvas) -> None:
    c.box(c.width * 0.25, 0, c.width * 0.5, c.height * 0.2, STONE)
    figure(c, c.width / 2, c.height * 0.2, c.height * 0.8)
    c.weather(0.06)


def balustrade(c: Canvas) -> None:
    for x in np.arange(0.25, c.width, 0.5):
        c.disc(x, c.height * 0.45, 0.11, STONE, 5)
    for y in (0, c.height - 0.22):
        c.box(0, y, c.width, 0.22, MARBLE)

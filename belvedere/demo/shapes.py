"""Flat, painted faces, and the solids made of them."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np

from belvedere.demo.canvas import Canvas

Painter = Callable[[Canvas], None]
LIT_WINDOW = (236, 214, 170, 255)


@dataclass(frozen=True, eq=False)
class Face:
    """Corners run clockwise from the top left, seen from outside. A face is painted when first drawn.

    A `cutout` has two sides and holes where it is unpainted. One that `swivels` turns to face its viewer.
    """

    corners: np.ndarray
    paint: Painter
    cutout: bool = False
    swivels: bool = False
    px_per_m: float = 22
    floodlight: float = 0.75
    _textures: dict[tuple[int, int, bool], np.ndarray] = field(default_factory=dict, init=False)

    @cached_property
    def canvas(self) -> Canvas:
        top, side, bottom = np.linalg.norm(np.diff(self.corners, axis=0), axis=1)
        rng = np.random.default_rng(zlib.crc32(self.corners.round(2).tobytes()))
        canvas = Canvas(max(top, bottom), side, self.px_per_m, rng)
        self.paint(canvas)
        return canvas

    def texture(self, width_px: float, height_px: float, lamps_on: bool) -> np.ndarray:
        """The paint, halved each way until it can be drawn that small without shimmer.

        With the lamps on, alpha is the share of their light that each texel gets.
        """
        rows, columns = self.canvas.glow.shape
        across, down = (
            max(0, int(n / (px + 0.5)).bit_length() - 1) for n, px in ((columns, width_px), (rows, height_px))
        )
        key = across, down, lamps_on
        if key not in self._textures:
            pixels = self.canvas.pixels
            if lamps_on:
                pixels = pixels.copy()
                pixels[..., 3] = pixels[..., 3] * self.floodlight * np.linspace(0.7, 1.2, rows)[:, None]
                pixels[self.canvas.glow > 127] = LIT_WINDOW
            size = max(2, columns >> across), max(2, rows >> down)
            self._textures[key] = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        return self._textures[key]


@dataclass(frozen=True)
class Footprint:
    """A rectangle, or a polygon of more sides, given by its centre and half of its width and depth."""

    east: float
    north: float
    half_width: float
    half_depth: float
    sides: int = 4

    def ring(self, grow: float, up: float) -> np.ndarray:
        """The corners, anticlockwise from the south face's left end."""
        angles = (np.arange(self.sides + 1) - 0.5) * 2 * np.pi / self.sides
        reach = (np.array([self.half_width, self.half_depth]) + grow) / np.cos(np.pi / self.sides)
        east, north = self.east + reach[0] * np.sin(angles), self.north - reach[1] * np.cos(angles)
        return np.column_stack([east, north, np.full_like(east, up)])

    def solid(self, paint: Painter, *profile: tuple[float, float]) -> list[Face]:
        """The faces swept by a profile of (outward growth, height) steps."""
        rings = [self.ring(grow, up) for grow, up in profile]
        return [
            Face(np.array([upper[i], upper[i + 1], lower[i + 1], lower[i]]), paint)
            for lower, upper in pairwise(rings)
            for i in range(self.sides)
        ]

    def walls(self, paint: Painter, bottom: float, top: float) -> list[Face]:
        return self.solid(paint, (0, bottom), (0, top))

    def dome(self, paint: Painter, bottom: float, height: float, steps: int = 6) -> list[Face]:
        angles = np.linspace(0, 1.42, steps + 1)
        return self.solid(
            paint, *((self.half_width * (np.cos(a) - 1), bottom + height * np.sin(a)) for a in angles)
        )


def card(paint: Painter, foot: Iterable[float], width: float, height: float, swivels: bool = True) -> Face:
    """An upright cutout that faces south until it swivels."""
    outline = np.array([(-0.5, 0, 1), (0.5, 0, 1), (0.5, 0, 0), (-0.5, 0, 0)]) * (width, 0, height)
    return Face(outline + tuple(foot), paint, cutout=True, swivels=swivels, px_per_m=max(22, 160 / height))

"""A surface to paint on, measured in metres from its bottom left corner."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

Colour = Sequence[float] | np.ndarray
SUBPIXEL_BITS = 4
_ANGLES = np.linspace(0, 2 * np.pi, 33)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def noise(rng: np.random.Generator, height: int, width: int, cells_px: Sequence[float]) -> np.ndarray:
    """Smooth noise with a deviation of about 1, summed over several cell sizes."""
    total = np.zeros((height, width), np.float32)
    for cell in cells_px:
        coarse = rng.standard_normal((int(height / cell) + 2, int(width / cell) + 2), np.float32)
        total += cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    return total / len(cells_px) ** 0.5


class Canvas:
    """`pixels` is RGBA and starts transparent; `glow` marks the windows that are lit after sunset."""

    def __init__(self, width: float, height: float, px_per_m: float, rng: np.random.Generator) -> None:
        self.width, self.height, self.px_per_m, self.rng = width, height, px_per_m, rng
        rows, columns = max(2, round(height * px_per_m)), max(2, round(width * px_per_m))
        self.pixels = np.zeros((rows, columns, 4), np.uint8)
        self.glow = np.zeros((rows, columns), np.uint8)
        self._scale = np.array([columns / width, -rows / height]) * 2**SUBPIXEL_BITS
        self._origin = np.array([-0.5, rows - 0.5]) * 2**SUBPIXEL_BITS

    def _fixed(self, points: ArrayLike) -> list[np.ndarray]:
        return [(np.asarray(points) * self._scale + self._origin).astype(np.int32)]

    def pick(self, options: Sequence[Any]) -> Any:
        return options[int(self.rng.integers(len(options)))]

    def vary(self, colour: Colour, amount: float) -> Colour:
        tone = 1 + self.rng.uniform(-amount, amount)
        return [channel * tone for channel in colour]

    def scatter(self, count: int, x: float, y: float, width: float, height: float) -> np.ndarray:
        return (x, y) + self.rng.random((count, 2)) * (width, height)

    def fill(self, colour: Colour) -> None:
        self.pixels[:] = (*np.clip(colour, 0, 255), 255)

    def polygon(self, points: ArrayLike, colour: Colour, glows: bool = False) -> None:
        cv2.fillPoly(self.pixels, self._fixed(points), (*map(float, colour), 255), cv2.LINE_AA, SUBPIXEL_BITS)
        if glows:
            cv2.fillPoly(self.glow, self._fixed(points), (255,), cv2.LINE_AA, SUBPIXEL_BITS)

    def line(self, points: ArrayLike, colour: Colour, width: float) -> None:
        path, thickness = self._fixed(points), max(1, round(width * self.px_per_m))
        cv2.polylines(
            self.pixels, path, False, (*map(float, colour), 255), thickness, cv2.LINE_AA, SUBPIXEL_BITS
        )
        cv2.polylines(self.glow, path, False, (0,), thickness, cv2.LINE_AA, SUBPIXEL_BITS)

    def box(
        self, x: float, y: float, width: float, height: float, colour: Colour, glows: bool = False
    ) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour, glows)

    def disc(self, x: float, y: float, radius: float, colour: Colour, stretch: float = 1) -> None:
        self.polygon(CIRCLE * (radius, radius * stretch) + (x, y), colour)

    def arch(
        self, x: float, y: float, radius: float, height: float, colour: Colour, glows: bool = False
    ) -> None:
        """A round-headed opening whose sill is centred on (x, y)."""
        head = CIRCLE[:17] * radius + (x, y + height - radius)
        self.polygon([*head, (x - radius, y), (x + radius, y)], colour, glows)

    def text(self, words: str, colour: Colour) -> None:
        """One centred line of letters."""
        rows, columns = self.glow.shape
        (width, height), _ = cv2.getTextSize(words, cv2.FONT_HERSHEY_TRIPLEX, 1, 2)
        size = min(0.9 * columns / width, 0.6 * rows / height)
        start = round((columns - width * size) / 2), round((rows + height * size * 0.8) / 2)
        cv2.putText(self.pixels, words, start, cv2.FONT_HERSHEY_TRIPLEX, size, (*colour, 255), 2, cv2.LINE_AA)

    def weather(self, amount: float, eaves: float = 0) -> None:
        """Stains that never repeat, which is what feature matching needs, and the shade under the eaves."""
        rows, columns = self.glow.shape
        stains = noise(self.rng, rows, columns, [self.px_per_m * size for size in (0.2, 0.6, 2.5)])
        below_top_m = np.arange(rows, dtype=np.float32)[:, None] / self.px_per_m
        tone = (1 + amount * stains) * (1 - eaves * np.exp(-below_top_m / 0.7))
        self.pixels[:] = cv2.multiply(
            self.pixels, cv2.merge([tone] * 3 + [np.ones_like(tone)]), dtype=cv2.CV_8U
        )

"""What the pixels say about a photo's craft. The embedding sees 224 px, and is nearly blind to these."""

import cv2
import numpy as np
from PIL import Image

# Descriptions that were stored under other settings are made again.
CRAFT_SETTINGS = "craft-5"
# Brightness and highlights are the grey levels that 20% and 0.5% of the frame exceed.
MEASURES = ("sharpness", "highlights", "brightness", "blown", "tilt_deg", "linearity", "top_detail", "aspect")

SIDE = 512  # Blur that this size hides does not show on a page either.
STRONG_EDGES = 4000  # Enough for a steady vote, few enough to count in a millisecond.
MAX_LEAN_DEG = 30  # Edges that lean further are roofs and kerbs, not uprights.
# How much more the uprights lean at the frame's side than in its middle, when the camera looks up or down.
CONVERGENCES_DEG = np.arange(-8, 25)


def measure_craft(picture: Image.Image) -> np.ndarray:
    """One float32 for each of `MEASURES`."""
    size = [max(16, round(side * SIDE / max(picture.size))) for side in picture.size]
    grey = cv2.resize(np.asarray(picture.convert("L")), size, interpolation=cv2.INTER_AREA)
    levels = np.cumsum(np.bincount(grey[::2, ::2].ravel(), minlength=256)) / grey[::2, ::2].size
    brightness, highlights = np.searchsorted(levels, [0.8, 0.995]) / 255
    fine = grey.astype(np.float32)
    smooth = cv2.GaussianBlur(fine, (7, 7), 1.2)
    dx, dy = (cv2.Scharr(smooth, cv2.CV_32F, *axis)[::2, ::2] for axis in [(1, 0), (0, 1)])
    exposure = [highlights, brightness, 1 - levels[250]]
    layout = [_top_detail(dx), max(picture.size) / min(picture.size)]
    return np.array([_sharpness(fine, smooth), *exposure, *_tilt(dx, dy), *layout], np.float32)


def _sharpness(fine: np.ndarray, smooth: np.ndarray) -> float:
    """The share of the edges' steepness that smoothing removes: near 0 if they were soft already.

    A ratio ignores exposure, fourth powers let a sharp subject outvote a soft sky, and the worse
    direction counts, because a shaken camera blurs only one.
    """

    def steepness(image: np.ndarray, dx: int, dy: int) -> float:
        slope = cv2.Sobel(image, cv2.CV_32F, dx, dy, ksize=1)
        return float(np.sqrt(cv2.norm(slope * slope))) + 1e-3

    return min(1 - steepness(smooth, *axis) / steepness(fine, *axis) for axis in [(1, 0), (0, 1)])


def _tilt(dx: np.ndarray, dy: np.ndarray) -> tuple[float, float]:
    """How far the uprights lean in the middle of the frame, and the share of edges that back that lean."""
    strength = np.where(np.abs(dy) < np.abs(dx) * np.tan(np.radians(MAX_LEAN_DEG)), np.abs(dx), 0).ravel()
    floor = np.quantile(strength[::7], max(0, 1 - STRONG_EDGES / strength.size))
    edges = np.flatnonzero(strength > max(float(floor), 1))
    if not len(edges):
        return 0, 0
    lean = np.degrees(np.arctan(dy.ravel()[edges] / dx.ravel()[edges]))
    across = edges % dx.shape[1] / dx.shape[1] * 2 - 1
    centred = np.rint(lean + CONVERGENCES_DEG[:, None] * across).astype(int) + 90
    cells = centred + 180 * np.arange(len(CONVERGENCES_DEG))[:, None]
    votes = np.bincount(cells.ravel(), minlength=180 * len(CONVERGENCES_DEG)).reshape(-1, 180)
    support = votes[:, :-2] + 2 * votes[:, 1:-1] + votes[:, 2:]
    return abs(support.argmax() % support.shape[1] + 1 - 90), support.max() / 2 / len(edges)


def _top_detail(dx: np.ndarray) -> float:
    """Detail along the top edge against the whole frame's: near 0 for sky, 1 where the frame cuts a wall."""
    detail = np.abs(dx)
    return detail[: len(detail) // 16 + 1].mean() / (detail.mean() + 1e-3)

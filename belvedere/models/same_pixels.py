"""Features that match because pixels were duplicated, not because a scene was seen twice.

Both functions take `pairs`, rows of (feature in a, feature in b).
"""

import cv2
import numpy as np

from belvedere.models.features import Features
from belvedere.models.pairs import MIN_INLIERS

# Banners, frames and date stamps lie within this share of the picture from an edge,
MARGIN = 0.15
# and about equally far from that edge in every picture, even when two agencies print the same "www".
MARGIN_DRIFT = 0.03
# A watermark elsewhere is placed by a program, and so to the pixel.
WATERMARK_DRIFT_PX = 2.5

# A copy repeats a quarter or more of the smaller picture's features, in most parts of it.
COPY_SHARE = 0.25
COPY_SPREAD = 0.6
# Two photos from one spot can do that too. But in a copy nearly all matches fit one stretch and shift to the
# pixel, for there is no parallax, and nobody holds a camera as level as someone else did.
COPY_AGREEMENT = 0.8
COPY_TOLERANCE_PX = 1.0
COPY_TURN_DEG = 0.12


def on_overlay(a: Features, b: Features, pairs: np.ndarray) -> np.ndarray:
    """Which pairs keep their place in the frame, as watermarks, banners and date stamps do."""
    in_a, in_b = a.xy[pairs[:, 0]], b.xy[pairs[:, 1]]
    same_margin = _in_margin(a, in_a) & (np.abs(in_a / a.size - in_b / b.size) < MARGIN_DRIFT)
    # A watermark is scaled with the width, the height, the long side or not at all,
    scales = np.array([*b.size / a.size, b.size.max() / a.size.max(), 1])[:, None, None, None]
    # and hung from a corner, the middle of an edge or the centre.
    anchors = np.array([0, 0.5, 1])[:, None, None]
    drift = np.abs(in_b - anchors * b.size - scales * (in_a - anchors * a.size)).min(axis=1)
    return np.asarray(same_margin.any(axis=1) | (drift < WATERMARK_DRIFT_PX).all(axis=2).any(axis=0))


def are_copies(a: Features, b: Features, pairs: np.ndarray) -> bool:
    """Whether one picture is the other again: re-encoded, resized, cropped or framed."""
    if len(pairs) < COPY_SHARE * min(len(a), len(b)):
        return False
    sides = (a, a.xy[pairs[:, 0]]), (b, b.xy[pairs[:, 1]])
    (_, fine), (_, coarse) = sorted(sides, key=lambda side: -side[1].std(axis=0).sum())
    affine, fits = cv2.estimateAffine2D(fine, coarse, ransacReprojThreshold=COPY_TOLERANCE_PX, maxIters=100)
    if affine is None or np.count_nonzero(fits) < COPY_AGREEMENT * len(pairs):
        return False
    turns = np.degrees(np.arctan2([affine[0, 1], affine[1, 0]], affine.diagonal()))
    return abs(turns).max() < COPY_TURN_DEG and any(_covers(p, xy[fits.ravel() > 0]) for p, xy in sides)


def _covers(picture: Features, repeated: np.ndarray) -> bool:
    """Whether the repeated keypoints are many and all over the picture, leaving its margins aside."""
    some, every = (xy[~_in_margin(picture, xy).any(axis=1)] for xy in (repeated, picture.xy))
    reached, cells = (len(np.unique((xy / picture.size * 12).astype(int), axis=0)) for xy in (some, every))
    return len(some) >= max(MIN_INLIERS, COPY_SHARE * len(every)) and reached >= COPY_SPREAD * cells


def _in_margin(picture: Features, xy: np.ndarray) -> np.ndarray:
    """For each keypoint: whether it is near the left or right edge, and whether near the top or bottom."""
    return np.asarray(np.abs(xy / picture.size - 0.5) > 0.5 - MARGIN)

"""Whether two pictures show the same scene, and where."""

from collections.abc import Sequence

import cv2
import numpy as np

from belvedere.models.features import Features
from belvedere.models.neighbours import mutual_neighbours, nearest_neighbours
from belvedere.models.pairs import MIN_INLIERS, Match
from belvedere.models.same_pixels import are_copies, on_overlay

EPIPOLAR_TOLERANCE_PX = 2.0
# The screen checks no geometry, so its ratio test is strict: unrelated pictures then score 0 to 2.
SCREEN_RATIO = 0.7


def screen(coarse: np.ndarray, candidates: Sequence[np.ndarray]) -> np.ndarray:
    """How many of a picture's coarse descriptors have a distinctive twin among each candidate's."""
    nearest, distinctive = nearest_neighbours(np.concatenate(candidates), coarse, SCREEN_RATIO)
    candidate = np.repeat(np.arange(len(candidates)), [len(rows) for rows in candidates])
    twins = np.zeros((len(candidates), len(coarse)), bool)
    twins[candidate[distinctive], nearest[distinctive]] = True
    return twins.sum(axis=1)


def match(a: Features, b: Features) -> Match | None:
    """The features that agree with one fundamental matrix, if they are enough. Overlays do not count."""
    pairs = mutual_neighbours(a.descriptors, b.descriptors)
    if len(pairs) < MIN_INLIERS:
        return None
    if are_copies(a, b, pairs):
        return Match(np.zeros((3, 3)), pairs, is_copy=True)
    # SIFT repeats a keypoint for each of its orientations; that is still one piece of evidence.
    _, first = np.unique(a.xy[pairs[:, 0]].view(np.int64), return_index=True)
    pairs = pairs[np.sort(first)]
    pairs = pairs[~on_overlay(a, b, pairs)]
    if len(pairs) < MIN_INLIERS:
        return None
    fundamental, agrees = cv2.findFundamentalMat(
        a.xy[pairs[:, 0]], b.xy[pairs[:, 1]], cv2.USAC_MAGSAC, EPIPOLAR_TOLERANCE_PX, 0.999, 1000
    )
    if fundamental is None or np.count_nonzero(agrees) < MIN_INLIERS:
        return None
    return Match(fundamental, pairs[agrees.ravel() > 0])

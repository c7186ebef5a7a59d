"""The 2D similarity that takes cameras to their tags, many of which are wrong.

Positions are complex numbers, x + iy, so that a similarity is `turn * z + shift`.
"""

from dataclasses import dataclass

import numpy as np

MIN_TAGS = 3  # Any two fit exactly.
# The tags' scatter along each axis, from open sky to pins dropped by eye. The fit chooses among these.
SCATTERS_M = (3.0, 6.0, 12.0, 25.0, 50.0)
INLIER_SCATTERS = 3.5  # 99.8% of honest tags fall this near.
HYPOTHESES = 500
MAX_JUDGES = 1000  # Hypotheses are judged on a sample of the tags, so that the cost is bounded.
MAX_HEADING_ERROR_DEG = 12
# Receivers in one street share much of their error, which no number of tags averages out.
SHARED_ERROR_M = 2.0


@dataclass(frozen=True)
class Fit:
    turn: complex
    shift: complex
    agrees: np.ndarray  # For each camera, whether its tag backs the fit.
    accuracy_m: float  # The expected error of a camera's position.


def fit_tags(cameras: np.ndarray, tags: np.ndarray) -> Fit | None:
    """The best fit, unless it is no better than chance or leaves the heading open. Missing tags are NaN."""
    tagged = np.flatnonzero(~np.isnan(tags))
    places, first, place, repeats = np.unique_all(tags[tagged])
    if len(places) < MIN_TAGS:
        return None
    source, target, weights = cameras[tagged], tags[tagged], 1 / repeats[place]  # A shared pin counts once.
    evidence, scatter, turn, shift = _best_hypothesis(source, target, weights)
    if evidence < np.log(1.5 * len(places)):
        return None
    # One tag for cameras that stood far apart is a pin, and says nothing even of those that stood near it.
    strays = np.abs(turn * (source - source[first][place])) > INLIER_SCATTERS * scatter
    weights[np.isin(place, place[strays])] = 0
    error = 0.0
    for _ in range(5):
        near = np.abs(turn * source + shift - target) < INLIER_SCATTERS * max(scatter, error / np.sqrt(2))
        trust = weights * near
        if (count := trust.sum()) < MIN_TAGS - 1e-6:
            return None
        middle, tag_middle = trust @ source / count, trust @ target / count
        spread = trust @ np.abs(source - middle) ** 2
        turn = trust @ ((target - tag_middle) * np.conj(source - middle)) / spread
        shift = tag_middle - turn * middle
        error = max(
            np.sqrt(trust @ np.abs(turn * source + shift - target) ** 2 / (count - 2)), SHARED_ERROR_M
        )
    if error / np.sqrt(2 * spread) > abs(turn) * np.radians(MAX_HEADING_ERROR_DEG):
        return None
    leverage = 1 / count + np.mean(np.abs(cameras - middle) ** 2) / spread
    agrees = np.isin(np.arange(len(cameras)), tagged[trust > 0])
    return Fit(turn, shift, agrees, float(np.hypot(error * np.sqrt(leverage), SHARED_ERROR_M)))


def _best_hypothesis(
    source: np.ndarray, target: np.ndarray, weights: np.ndarray
) -> tuple[float, float, complex, complex]:
    """Of the similarities through two tags, the likeliest: its log evidence, scatter, turn and shift.

    A tag counts by how much better the fit explains it than the mere density of tags does. So a model
    that shrinks onto a heap of pins gains nothing, however many pins there are.
    """
    random = np.random.default_rng(0)
    judges = random.permutation(len(source))[:MAX_JUDGES]
    source, target, weights = source[judges], target[judges], weights[judges]
    first, second = random.choice(len(source), (2, HYPOTHESES), p=weights / weights.sum())
    apart = (source[first] != source[second]) & (target[first] != target[second])
    first, second = first[apart], second[apart]
    turns = (target[first] - target[second]) / (source[first] - source[second])
    shifts = target[first] - turns * source[first]
    misses, gaps = (
        np.abs(turns[:, None] * source + shifts[:, None] - target),
        np.abs(target[:, None] - target),
    )
    best = (-np.inf, 0.0, 0j, 0j)
    for scatter in SCATTERS_M if apart.any() else ():
        density = np.exp(-0.5 * (gaps / scatter) ** 2) @ weights / weights.sum()
        evidence = np.log(0.5 + 0.5 * np.exp(-0.5 * (misses / scatter) ** 2) / density) @ weights
        if evidence[winner := evidence.argmax()] > best[0]:
            best = evidence[winner], scatter, turns[winner], shifts[winner]
    return best

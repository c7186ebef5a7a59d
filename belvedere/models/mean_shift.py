"""Mean shift with a flat kernel. scikit-learn's gives the same clusters, but takes a second to import."""

import numpy as np

SAMPLE = 1000
MAX_SEEDS = 200  # Beyond so many points, seeds are taken from a grid.
MAX_STEPS, SETTLED_SHARE = 300, 1e-3


def usual_reach(points: np.ndarray, share: float) -> float:
    """The mean distance from a point that takes in this share of them all."""
    sample = np.random.default_rng(0).permutation(points)[:SAMPLE]
    distances = np.sort(np.linalg.norm(sample[:, None] - sample, axis=2))
    return float(distances[:, max(1, int(share * len(sample))) - 1].mean())


def mean_shift(points: np.ndarray, bandwidth: float) -> np.ndarray:
    """For each point, the number of the nearest mode of their density."""
    seeds = (
        points if len(points) <= MAX_SEEDS else np.unique(np.round(points / bandwidth), axis=0) * bandwidth
    )
    columns, modes = points.T.copy(), list[np.ndarray]()
    for _, mode in sorted((_climb(columns, seed, bandwidth) for seed in seeds), reverse=True):
        if all(np.linalg.norm(stronger - mode) > bandwidth for stronger in modes):
            modes.append(np.array(mode))
    return np.argmin([_squared_distances(columns, mode) for mode in modes], axis=0)


def _climb(columns: np.ndarray, place: np.ndarray, bandwidth: float) -> tuple[int, tuple[float, ...]]:
    """The mode that a seed leads to, after the number of points within its reach."""
    for _ in range(MAX_STEPS):
        near = _squared_distances(columns, place) <= bandwidth**2
        before, place = place, columns @ near / near.sum()
        if np.linalg.norm(place - before) <= SETTLED_SHARE * bandwidth:
            break
    return int(near.sum()), tuple(place)


def _squared_distances(columns: np.ndarray, place: np.ndarray) -> np.ndarray:
    return np.asarray(np.square(columns - place[:, None]).sum(axis=0))

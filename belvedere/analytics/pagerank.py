"""PageRank of an undirected, weighted graph."""

import numpy as np
from scipy.sparse import csr_array

DAMPING = 0.85
# The summed change at which to stop. Each step shrinks it by DAMPING or more, so about 170 steps at most.
TOLERANCE = 1e-12


def pagerank(weights: csr_array) -> np.ndarray:
    """Scores that sum to 1, for a symmetric matrix. A node without edges votes for all alike."""
    size = weights.shape[0]
    if size == 0:
        return np.zeros(0)
    weights = weights.astype(np.float64)
    strength = weights.sum(axis=1)
    share = np.divide(DAMPING, strength, out=np.zeros(size), where=strength > 0)
    ranks = np.full(size, 1 / size)
    while True:
        voted = weights @ (ranks * share)
        previous, ranks = ranks, voted + (1 - voted.sum()) / size
        if np.abs(ranks - previous).sum() < TOLERANCE:
            return ranks

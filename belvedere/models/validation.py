"""Splitting rated photos so that nothing leaks, and judging scores against ratings."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.stats import spearmanr

FOLDS = 5
SPEARMAN_SLACK = 0.01  # A few neighbours that swap places make no worse a ranking.


@dataclass(frozen=True)
class Agreement:
    """How well scores agree with ratings."""

    photos: int
    spearman: float
    rmse: float
    accuracy: float  # The share that round to the same one of Li's four classes.

    def beats(self, other: "Agreement") -> bool:
        """Closer to the ratings, no worse at ranking them, and better at it than chance would be."""
        chance = 2 / np.sqrt(max(self.photos - 1, 1))  # Two standard errors.
        return bool(self.rmse < other.rmse and self.spearman >= max(other.spearman - SPEARMAN_SLACK, chance))


def agreement(scores: np.ndarray, ratings: np.ndarray) -> Agreement:
    varied = np.ptp(scores) and np.ptp(ratings)
    return Agreement(
        photos=len(ratings),
        spearman=float(spearmanr(scores, ratings).statistic) if varied else 0.0,
        rmse=float(np.sqrt(np.mean((scores - ratings) ** 2))),
        accuracy=float(np.mean(np.floor(scores + 0.5) == np.floor(ratings + 0.5))),
    )


def split_folds(ties: Sequence[Iterable[Hashable]]) -> np.ndarray:
    """A fold for each photo, such that photos which share a tie, even through others, share a fold.

    There are fewer than `FOLDS` only if there are fewer separate groups.
    """
    groups, first_with = DisjointSet(range(len(ties))), dict[Hashable, int]()
    for photo, its_ties in enumerate(ties):
        for tie in its_ties:
            groups.merge(photo, first_with.setdefault(tie, photo))
    folds, sizes = np.empty(len(ties), int), np.zeros(FOLDS, int)
    for group in sorted(groups.subsets(), key=len, reverse=True):
        folds[list(group)] = smallest = sizes.argmin()
        sizes[smallest] += len(group)
    return folds

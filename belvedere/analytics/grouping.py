"""Which photos show the same subject, by their models and the match graph."""

from dataclasses import dataclass
from math import dist

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from belvedere.analytics.match_graph import symmetric

NO_GROUP = -1
# One photo that has two sights in it, or a false match or two, joins nothing. Two groups are one subject if
# this many photos of each, and this share of the smaller group, match across.
MIN_BRIDGING_PHOTOS = 2
MIN_BRIDGING_SHARE = 0.05
MIN_BRIDGING_EDGES = 3


@dataclass(frozen=True)
class Place:
    """A disc in the site's frame, in metres."""

    centre: tuple[float, float]
    radius: float

    def coincides(self, other: "Place") -> bool:
        return dist(self.centre, other.centre) <= max(self.radius, other.radius)

    def is_apart(self, other: "Place") -> bool:
        """Farther than the front of a building is from its back."""
        return dist(self.centre, other.centre) > 2 * (self.radius + other.radius)


def group_photos(inliers: csr_array, models: np.ndarray, places: dict[int, Place]) -> np.ndarray:
    """A group number for each photo.

    `models` numbers the photos' models from 0, with NO_GROUP for no pose. `places` has the subjects of the
    georeferenced ones.
    """
    groups = _attach(inliers, models)
    loose = np.flatnonzero(groups == NO_GROUP)
    groups[loose] = models.max(initial=NO_GROUP) + 1 + connected_components(inliers[loose][:, loose])[1]
    joined = [
        (a, b)
        for a, b in _bridges(inliers, groups)
        if not (a in places and b in places and places[a].is_apart(places[b]))
    ]
    joined += [(a, b) for a in places for b in places if a < b and places[a].coincides(places[b])]
    first, second = np.array(joined, int).reshape(-1, 2).T
    links = symmetric(groups.max(initial=NO_GROUP) + 1, first, second, np.ones(len(joined)))
    return connected_components(links)[1][groups]


def _attach(inliers: csr_array, models: np.ndarray) -> np.ndarray:
    """An unposed photo joins the model it matches best, unless it is closer to photos that match none."""
    posed = np.flatnonzero(models != NO_GROUP)
    if not len(posed):
        return models.copy()
    membership = csr_array((np.ones(len(posed)), (posed, models[posed])), (len(models), models.max() + 1))
    ties = inliers @ membership
    strongest = ties.max(axis=1).toarray().ravel()
    to_strangers = inliers @ ((strongest == 0) & (models == NO_GROUP))
    return np.where((models == NO_GROUP) & (strongest > to_strangers), ties.argmax(axis=1), models)


def _bridges(inliers: csr_array, groups: np.ndarray) -> list[tuple[int, int]]:
    """The pairs of groups that more than a stray edge joins."""
    edges = inliers.tocoo()
    across = groups[edges.row] < groups[edges.col]
    ends: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for a, b in zip(edges.row[across], edges.col[across], strict=True):
        ends.setdefault((int(groups[a]), int(groups[b])), []).append((a, b))
    sizes = np.bincount(groups)
    return [
        (a, b)
        for (a, b), pairs in ends.items()
        if len(pairs) >= MIN_BRIDGING_EDGES
        and min(len(set(side)) for side in zip(*pairs, strict=True))
        >= max(MIN_BRIDGING_PHOTOS, MIN_BRIDGING_SHARE * min(sizes[a], sizes[b]))
    ]

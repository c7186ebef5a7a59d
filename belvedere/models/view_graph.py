"""What reconstruction starts from: pictures' keypoints, and the matches between them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np

from belvedere.models.pairs import Match, Pair

# So many inliers to posed pictures nearly always pose another.
FIRM_INLIERS = 200


@dataclass(frozen=True)
class View:
    width: int
    height: int
    focal_35mm: float | None
    xy: np.ndarray
    colours: np.ndarray


@dataclass(frozen=True)
class ViewGraph:
    views: dict[int, View]
    matches: dict[Pair, Match]

    def among(self, pictures: Collection[int]) -> "ViewGraph":
        views = {picture: view for picture, view in self.views.items() if picture in pictures}
        return ViewGraph(
            views, {(a, b): m for (a, b), m in self.matches.items() if a in views and b in views}
        )

    def without(self, pictures: Iterable[int]) -> "ViewGraph":
        return self.among(self.views.keys() - pictures)

    def neighbours(self, pictures: Collection[int]) -> set[int]:
        return {a for pair in self.matches for a, b in (pair, pair[::-1]) if b in pictures}

    def components(self, least: int) -> list["ViewGraph"]:
        """The connected parts with at least so many pictures, largest first."""
        return [self.among(part) for part in connected(self.matches) if len(part) >= least]

    def core(self, size: int) -> "ViewGraph":
        """At most so many pictures that hang together and reach as far as they can.

        Each step adds the picture that is least like those chosen, among those that are firmly tied to them.
        """
        if len(self.views) <= size:
            return self
        ties: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for (a, b), match in self.matches.items():
            ties[a][b] = ties[b][a] = len(match)
        strength = {picture: sum(inliers.values()) for picture, inliers in ties.items()}
        chosen: set[int] = set()
        to_core = Counter({max(strength, key=strength.__getitem__): FIRM_INLIERS})
        while to_core and len(chosen) < size:
            picture = max(to_core, key=lambda p: (min(to_core[p], FIRM_INLIERS), strength[p] / to_core[p]))
            chosen.add(picture)
            del to_core[picture]
            to_core.update(
                {other: inliers for other, inliers in ties[picture].items() if other not in chosen}
            )
        return self.among(chosen)

    def strongest(self, neighbours: int) -> "ViewGraph":
        """The graph with each picture's strongest few edges, and those that keep it in one piece."""
        ranked = sorted(self.matches, key=lambda pair: -len(self.matches[pair]))
        joined, edges, kept = _Groups(), defaultdict[int, int](int), {}
        for a, b in ranked:
            if joined.merge(a, b) | (min(edges[a], edges[b]) < neighbours):
                kept[a, b] = self.matches[a, b]
            edges[a] += 1
            edges[b] += 1
        return replace(self, matches=kept)

    def thinned(self, inliers: int) -> "ViewGraph":
        """The graph with at most so many inliers an edge: those of the keypoints that most pictures share."""
        uses = {picture: np.zeros(len(view.xy), int) for picture, view in self.views.items()}
        for (a, b), match in self.matches.items():
            uses[a][match.indices[:, 0]] += 1
            uses[b][match.indices[:, 1]] += 1
        kept = {}
        for (a, b), match in self.matches.items():
            shared = uses[a][match.indices[:, 0]] + uses[b][match.indices[:, 1]]
            kept[a, b] = replace(match, indices=match.indices[np.argsort(-shared, kind="stable")[:inliers]])
        return replace(self, matches=kept)


def connected(pairs: Iterable[Pair]) -> list[set[int]]:
    """The groups that pairs join, largest first."""
    groups = _Groups()
    for a, b in pairs:
        groups.merge(a, b)
    return sorted({id(group): group for group in groups.of.values()}.values(), key=len, reverse=True)


class _Groups:
    """Disjoint sets. Importing SciPy's would double the time that a mapper's process takes to start."""

    def __init__(self) -> None:
        self.of: dict[int, set[int]] = {}

    def merge(self, a: int, b: int) -> bool:
        """Join the two members' groups, and tell whether they were apart."""
        small, large = sorted((self.of.setdefault(member, {member}) for member in (a, b)), key=len)
        if small is not large:
            large |= small
            self.of |= dict.fromkeys(small, large)
        return small is not large

"""Which pairs of pictures are worth matching. The effort for each picture is bounded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import Protocol

import numpy as np

from belvedere.models.pairs import Pair

# A pair is screened on this many of each picture's coarsest features, at a twentieth of a match's cost.
SCREEN_FEATURES = 512
# Each round, a picture screens this many more candidates and matches the most promising few in full.
SCREENS_PER_ROUND = 32
MATCHES_PER_ROUND = (2, 4, 6, 6, 6, 6)
# Candidates below this screen score are tried only for pictures that have too few neighbours to be posed.
PROMISING_SCORE = 3
FEW_NEIGHBOURS = 4
# A picture drops out once this many of its own tries have failed, not counting one for each that succeeded.
PATIENCE = 5
# Bounds the memory of the search for nearest embeddings.
EMBEDDING_BLOCK = 256


class Matcher(Protocol):
    copies: set[int]  # Pictures that have turned out to repeat a better one.

    def screen(self, candidates: Mapping[int, Sequence[int]]) -> dict[Pair, int]:
        """A cheap score for each picture with each of its candidates."""

    def match(self, pairs: Sequence[Pair]) -> dict[Pair, int]:
        """The inliers of each pair; 0 for no match."""


def explore(
    embeddings: Mapping[int, np.ndarray], new: Sequence[int], known: Mapping[Pair, int], matcher: Matcher
) -> None:
    """Have the `new` pictures matched with their likely neighbours, given the `known` pairs' inliers.

    Candidates come from the embedding, then from the neighbours of matched neighbours.
    """
    graph = _Graph(known, matcher.copies)
    lookalikes = _lookalikes(embeddings, new, 2 * SCREENS_PER_ROUND)
    patience = dict.fromkeys(new, PATIENCE)
    for effort in MATCHES_PER_ROUND:
        active = [picture for picture in new if patience[picture] > 0 and picture not in matcher.copies]
        candidates = {picture: graph.claim_candidates(picture, lookalikes[picture]) for picture in active}
        graph.add_scores(
            matcher.screen({picture: others for picture, others in candidates.items() if others})
        )
        proposals = {picture: graph.most_promising(picture, effort) for picture in active}
        inliers = matcher.match(sorted({pair for pairs in proposals.values() for pair in pairs}))
        graph.add_matches(inliers)
        for picture, pairs in proposals.items():
            patience[picture] = min(PATIENCE, patience[picture] + sum(1 if inliers[p] else -1 for p in pairs))


def _lookalikes(embeddings: Mapping[int, np.ndarray], new: Sequence[int], count: int) -> dict[int, list[int]]:
    from belvedere.models.whitening import whitened

    pictures, vectors = np.array(list(embeddings)), whitened(np.array(list(embeddings.values())))
    rows = {picture: row for row, picture in enumerate(embeddings)}
    count = min(count, len(pictures))
    found = {}
    for start in range(0, len(new), EMBEDDING_BLOCK):
        block = new[start : start + EMBEDDING_BLOCK]
        for picture, distances in zip(block, -vectors[[rows[p] for p in block]] @ vectors.T, strict=True):
            nearest = np.argpartition(distances, count - 1)[:count]
            found[picture] = pictures[nearest[np.argsort(distances[nearest], kind="stable")]].tolist()
    return found


class _Graph:
    def __init__(self, known: Mapping[Pair, int], copies: set[int]) -> None:
        self.copies = copies
        self.considered: defaultdict[int, set[int]] = defaultdict(set)
        self.untried_scores: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self.neighbours: defaultdict[int, set[int]] = defaultdict(set)
        self.add_matches(known)

    def add_scores(self, scores: Mapping[Pair, int]) -> None:
        for (a, b), score in scores.items():
            self.untried_scores[a][b] = self.untried_scores[b][a] = score

    def add_matches(self, inliers: Mapping[Pair, int]) -> None:
        for pair, count in inliers.items():
            for a, b in (pair, pair[::-1]):
                self.considered[a].add(b)
                self.untried_scores[a].pop(b, None)
                if count:
                    self.neighbours[a].add(b)

    def claim_candidates(self, picture: int, lookalikes: Iterable[int]) -> list[int]:
        """The next pictures to screen this one against; no pair is offered twice."""
        shared = Counter(far for near in sorted(self.neighbours[picture]) for far in self.neighbours[near])
        ranked = dict.fromkeys([*sorted(shared, key=lambda far: (-shared[far], far)), *lookalikes])
        seen = self.considered[picture]
        fresh = [
            other for other in ranked if other != picture and other not in seen and other not in self.copies
        ]
        for other in fresh[:SCREENS_PER_ROUND]:
            self.considered[picture].add(other)
            self.considered[other].add(picture)
        return fresh[:SCREENS_PER_ROUND]

    def most_promising(self, picture: int, count: int) -> list[Pair]:
        scores = self.untried_scores[picture]
        floor = PROMISING_SCORE if len(self.neighbours[picture]) >= FEW_NEIGHBOURS else 0
        best = nlargest(
            count, (other for other in scores if other not in self.copies), key=scores.__getitem__
        )
        return [(min(picture, other), max(picture, other)) for other in best if scores[other] >= floor]

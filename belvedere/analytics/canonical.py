"""Canonical views: Yang, Johnstone and Zhang, sections 4.1 to 4.3."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from belvedere.analytics.match_graph import UNKNOWN_VOTER, MatchGraph, load_graph
from belvedere.analytics.pagerank import pagerank
from belvedere.schema.queries import Connection, copy_rows, queries_beside

SQL = queries_beside(__file__)
# Yang's t: with the view's own photographer, three people took this view.
MIN_SUPPORTERS = 2
# PageRanks that differ by less than this share of the mean differ by rounding only, and tie.
TIE_DECIMALS = 7

Matcher = Callable[[list[tuple[int, int]]], int]


@dataclass(frozen=True)
class Ranking:
    """Photos are the graph's numbers."""

    pagerank: np.ndarray
    within_radius: csr_array  # Row i: the photos within i's suppression radius, and their inliers with it.
    supporters: np.ndarray  # The known voters of those photos, apart from i's own.
    distinct: np.ndarray  # The ranking after modification 2,
    canonical: np.ndarray  # and after modification 3.


def rank_views(graph: MatchGraph) -> Ranking:
    size = len(graph.photo_ids)
    edges = graph.inliers.tocoo()
    photo, neighbour, inliers = edges.row, edges.col, edges.data

    def only(kept: np.ndarray) -> csr_array:
        return csr_array((inliers[kept], (photo[kept], neighbour[kept])), shape=(size, size))

    # Phase 1. Modification 1: nobody votes for their own photos.
    crosses = graph.voters[photo] != graph.voters[neighbour]
    ranks = pagerank(only(crosses))
    by_rank = np.argsort(-np.round(ranks * size, TIE_DECIMALS), kind="stable")
    place = np.argsort(by_rank)

    # Phase 2: the radius reaches to the most similar photo that is more representative.
    inliers_at_radius = np.zeros(size, inliers.dtype)
    outranked = place[neighbour] < place[photo]
    np.maximum.at(inliers_at_radius, photo[outranked], inliers[outranked])
    within = inliers > inliers_at_radius[photo]

    # Modification 1 again: count people, not photos.
    counted = within & crosses & (graph.voters[neighbour] != UNKNOWN_VOTER)
    votes = np.unique(np.column_stack([photo[counted], graph.voters[neighbour[counted]]]), axis=0)
    supporters = np.bincount(votes[:, 0], minlength=size)

    distinct = _without_matches(graph.inliers, np.lexsort((place, -supporters)))
    canonical = distinct[supporters[distinct] >= MIN_SUPPORTERS]
    return Ranking(ranks, only(within), supporters, distinct, canonical)


def _without_matches(inliers: csr_array, ranking: np.ndarray) -> np.ndarray:
    """Modification 2: from the top down, each photo that is still there removes those that it matches."""
    removed = np.zeros(len(ranking), bool)
    for photo in ranking:
        if not removed[photo]:
            removed[inliers.indices[inliers.indptr[photo] : inliers.indptr[photo + 1]]] = True
    return ranking[~removed[ranking]]


def publish_canonical_views(db: Connection, site_id: int, match: Matcher | None = None) -> int:
    """Replace a site's canonical views, and return their number.

    Not all pairs of photos were tried, so the chosen views are given to `match`, which tries the new pairs,
    adds what it finds to `matches` and returns how many edges it added. Any new edge means choosing again.
    """
    with db.transaction():
        while True:
            graph = load_graph(db, site_id, with_withheld=False)
            ranking = rank_views(graph)
            chosen = sorted(graph.photo_ids[ranking.canonical].tolist())
            if match is None or len(chosen) < 2 or not match(list(combinations(chosen, 2))):
                break
        _store(db, site_id, graph, ranking)
    return len(chosen)


def _store(db: Connection, site_id: int, graph: MatchGraph, ranking: Ranking) -> None:
    views = ranking.canonical
    members = ranking.within_radius[views].tocoo()
    arguments = {
        "site_id": site_id,
        "photo_ids": graph.photo_ids[views].tolist(),
        "pageranks": ranking.pagerank[views].tolist(),
        "photo_counts": np.bincount(members.row, minlength=len(views)).tolist(),
        "supporters": ranking.supporters[views].tolist(),
        "photo_count": len(graph.photo_ids),
        "distinct_count": len(ranking.distinct),
        "canonical_count": len(views),
    }
    for step in ("clear", "add_views", "add_counts"):
        db.execute(SQL[step], arguments)
    rows = np.column_stack([graph.photo_ids[views[members.row]], graph.photo_ids[members.col], members.data])
    copy_rows(db, "canonical_photos", ["view_id", "photo_id", "inliers"], rows.tolist())

from itertools import combinations

import networkx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from belvedere.analytics.canonical import publish_canonical_views, rank_views
from belvedere.analytics.match_graph import MatchGraph, symmetric
from belvedere.analytics.pagerank import pagerank
from tests.analytics.plaza import Plaza

SIZE = 10
random_edges = st.dictionaries(st.sampled_from(list(combinations(range(SIZE), 2))), st.integers(16, 300))


def graph(voters, edges):
    a, b, inliers = np.array([(*pair, weight) for pair, weight in edges.items()], int).reshape(-1, 3).T
    return MatchGraph(np.arange(len(voters)), np.array(voters), symmetric(len(voters), a, b, inliers))


def star(hub, *leaves):
    return {(hub, leaf): 50 for leaf in leaves}


@given(random_edges)
def test_pagerank_agrees_with_networkx(edges):
    reference = networkx.empty_graph(SIZE)
    reference.add_weighted_edges_from((a, b, weight) for (a, b), weight in edges.items())
    expected = networkx.pagerank(reference, tol=1e-13, max_iter=1000)
    assert pagerank(graph(range(SIZE), edges).inliers) == approx([expected[n] for n in range(SIZE)], abs=1e-9)


def test_nobody_votes_for_their_own_photos():
    # Only the edge 0-1 is left, so r2 = (0.15 + 0.85 r2) / 3.
    ranks = rank_views(graph([1, 2, 2], {(0, 1): 20, (1, 2): 900})).pagerank
    assert ranks == approx([20 / 43, 20 / 43, 3 / 43])


def test_a_view_counts_the_other_photographers_in_its_radius_once_each():
    ranking = rank_views(graph([1, 1, 2, 2, 2, 3, 0], star(0, 1, 2, 3, 4, 5, 6)))
    assert ranking.within_radius[[0]].nnz == 6
    assert ranking.supporters.tolist() == [2, 0, 0, 0, 0, 0, 0]


def test_the_radius_ends_at_the_most_similar_photo_that_ranks_higher():
    edges = star(0, 1, 2, 3, 4, 5) | {(0, 6): 30, (6, 7): 31, (6, 8): 30, (6, 9): 29}
    assert rank_views(graph(range(1, 11), edges)).within_radius[[6]].indices.tolist() == [7]


def test_a_view_that_matches_a_higher_one_is_removed_and_removes_no_other():
    edges = star(0, 3, 4, 5, 6) | star(1, 7, 8, 9) | star(2, 10, 11) | {(0, 1): 16, (1, 2): 16}
    ranking = rank_views(graph(range(1, 13), edges))
    assert ranking.supporters[:3].tolist() == [5, 3, 2]
    assert sorted(ranking.distinct) == [0, 2, 7, 8, 9]
    assert ranking.canonical.tolist() == [0, 2]


def test_a_view_needs_two_photographers_besides_its_own():
    ranking = rank_views(graph([1, 2, 3, 1, 2, 2, 4], star(0, 1, 2) | star(3, 4, 5)))
    assert (ranking.distinct.tolist(), ranking.canonical.tolist()) == ([0, 3, 6], [0])


@given(random_edges, st.lists(st.integers(0, 5), min_size=SIZE, max_size=SIZE))
def test_the_distinct_views_match_every_other_photo_and_not_each_other(edges, voters):
    photos = graph(voters, edges)
    distinct = rank_views(photos).distinct
    reached = photos.inliers[distinct].sum(axis=0) > 0
    assert np.flatnonzero(~reached).tolist() == sorted(distinct)


def test_views_are_chosen_again_until_they_really_do_not_match(db):
    plaza = Plaza(db)
    hubs = [plaza.photo("hub") for _ in range(3)]
    for hub, others in zip(hubs, ["abcd", "abc", "ab"], strict=True):
        for by in others:
            plaza.match(hub, plaza.photo(by))
    asked = []

    def match(pairs):
        asked.append(pairs)
        if (hubs[0], hubs[1]) not in pairs:
            return 0
        plaza.match(hubs[0], hubs[1], inliers=20)
        return 1

    assert publish_canonical_views(db, plaza.site_id, match) == 2
    assert asked == [list(combinations(hubs, 2)), [(hubs[0], hubs[2])]]
    views = plaza.rows("canonical_views", "rank")
    assert [(v.photo_id, v.photo_count, v.photographer_count) for v in views] == [
        (hubs[0], 5, 4),
        (hubs[2], 2, 2),
    ]
    assert len(plaza.rows("canonical_photos")) == 7
    assert plaza.rows("canonical_counts") == [("tower", 12, 5, 2)]


def test_ones_own_library_has_canonical_views_by_photos_and_ties_break_by_content(db):
    plaza = Plaza(db)
    plaza.match(*[plaza.photo("me") for _ in range(4)])
    plaza.publish()
    first = db.execute("SELECT photo_id FROM photos JOIN pictures USING (picture_id) ORDER BY content_hash")
    (view,) = plaza.rows("canonical_views")
    assert (view.photo_id, view.photo_count, view.photographer_count) == (first.fetchone()[0], 3, None)

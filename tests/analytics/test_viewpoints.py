import random
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from belvedere.analytics.methods import pick_viewpoints
from belvedere.analytics.viewpoints import inherit_ids
from belvedere.schema.database import open_connection, url_setting
from tests.analytics.plaza import Plaza


@pytest.fixture
def plaza(db):
    return Plaza(db)


def test_a_photographer_has_one_vote_in_the_biased_mean(plaza):
    model = plaza.model()
    best = plaza.posed(model, 1, -41, "ann", 4.0)
    for by, score in [("ann", 2.0), ("bo", 2.0), ("cy", 1.0)]:
        plaza.posed(model, 2, -42, by, score)
    (viewpoint,) = plaza.publish()
    (cell,) = plaza.rows("grid_cells")
    for row in (viewpoint, cell):
        assert (row.score, row.mean_score) == ((3 + 2 + 1) / 4, (3 + 2 + 1) / 3)
        assert (row.photo_count, row.photographer_count, row.best_photo_id) == (4, 3, best)


def test_the_paper_method_is_equation_6_on_photos_in_a_box_cut_in_five(plaza):
    model = plaza.model()
    first = [plaza.posed(model, x, -40, "ann", score) for x, score in [(0, 4.0), (10, 3.0), (19, 2.0)]]
    second = [plaza.posed(model, 21, -40, "bo", 4.0)]
    last = [plaza.posed(model, x, -40, "cy", score) for x, score in [(100, 3.5), (81, 1.0)]]
    above = [plaza.posed(model, 0, -40, "cy", 1.0, z=1)]
    plaza.match(first[0], plaza.photo("di", tag=(5, -40)))
    plaza.publish()
    picks = pick_viewpoints(plaza.db, plaza.site_id, "paper")
    assert [(p.viewpoint.rank, p.viewpoint.score, p.photo_ids) for p in picks] == [
        (1, 9 / 4, first),
        (2, 4 / 2, second),
        (3, 4.5 / 3, last),
        (4, 1 / 2, above),
    ]


def test_mean_shift_finds_the_crowds(plaza):
    model = plaza.model()
    crowds = [plaza.crowd(model, 0, -40, "abcde"), plaza.crowd(model, 40, 0, "abc")]
    plaza.publish()
    picks = pick_viewpoints(plaza.db, plaza.site_id, "meanshift")
    assert [(sorted(p.photo_ids), p.viewpoint.score) for p in picks] == [
        (crowds[0], 15 / 6),
        (crowds[1], 9 / 4),
    ]


def test_500_shots_of_one_corner_are_neither_the_top_viewpoint_nor_a_canonical_view(plaza):
    model = plaza.model()
    crowd = plaza.crowd(model, 0, -40, "abcd", score=2.8)
    corner = [plaza.posed(model, 30 + n / 500, 30, "keen", 4.0) for n in range(500)]
    plaza.db.execute(
        "INSERT INTO matches SELECT %s, a, b, 200 FROM unnest(%s) a, unnest(%s) b WHERE b - a IN (1, 2, 3)",
        [plaza.site_id, corner, corner],
    )
    top, other = plaza.publish()
    assert top.best_photo_id in crowd
    assert (top.around_deg, top.relative_distance) == approx((0, 1), abs=1)
    assert (other.photo_count, other.photographer_count) == (500, 1)
    assert [view.photo_id in crowd for view in plaza.rows("canonical_views")] == [True]


def test_a_spot_on_the_corner_of_four_cells_is_one_viewpoint_with_all_its_votes(plaza):
    model = plaza.model()
    for by, (x, y) in zip("abcd", [(-1, -39), (1, -39), (-1, -41), (1, -41)], strict=True):
        plaza.posed(model, x, y, by)
    (viewpoint,) = plaza.publish()
    assert len(plaza.rows("grid_cells")) == 4
    assert (viewpoint.photographer_count, viewpoint.score) == (4, 12 / 5)


def test_two_headings_from_one_spot_are_two_viewpoints(plaza):
    model = plaza.model()
    plaza.crowd(model, 1, -41, "abc", yaw=355)
    plaza.crowd(model, 1, -41, "d", yaw=5)
    plaza.crowd(model, 1, -41, "ef", yaw=60)
    assert [v.photographer_count for v in plaza.publish()] == [4, 2]


def test_a_viewpoint_is_placed_on_the_earth_and_relative_to_the_landmark(plaza):
    model = plaza.model()
    plaza.crowd(model, 0, -40, "abc")
    plaza.posed(model, 80, 0, "d", yaw=280)
    _, east = plaza.publish()
    assert (east.heading_deg, east.accuracy_m, east.distance_m, east.placed_by) == (280, 2, 80, "pose")
    assert (east.around_deg, east.relative_distance, east.aim_deg) == approx((90, 2, 10), abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_the_top_five_outlast_a_lost_tenth_and_a_stray_camera_and_keep_their_ids(plaza, seed):
    chance, model = random.Random(seed), plaza.model()
    spots = [(0, -40), (40, -10), (-35, -20), (0, -90), (20, 45)]
    photos = [
        plaza.posed(model, chance.gauss(x, 2), chance.gauss(y, 2), f"p{n}", chance.uniform(2.5, 3.5))
        for x, y in spots
        for n in range(8)
    ]
    photos += [plaza.posed(model, chance.uniform(-90, 90), chance.uniform(-90, 90), "q") for _ in range(10)]
    before = {v.viewpoint_id for v in plaza.publish()[:5]}
    plaza.db.execute("DELETE FROM outcomes WHERE photo_id = ANY (%s)", [chance.sample(photos, 5)])
    plaza.posed(model, 900, -2000, "stray", 4.0, z=300)
    assert {v.viewpoint_id for v in plaza.publish()[:5]} == before


def test_ids_follow_the_spots_when_the_ranking_and_the_frame_change(plaza):
    model = plaza.model()
    plaza.crowd(model, 0, -40, "abcd")
    plaza.crowd(model, 40, 0, "abc")
    south, east = plaza.publish()
    plaza.crowd(model, 41, 0, "efg", score=4.0)
    plaza.db.execute("UPDATE poses SET x = -x, y = -y, yaw_deg = yaw_deg + 180")
    assert [v.viewpoint_id for v in plaza.publish()] == [east.viewpoint_id, south.viewpoint_id]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_an_id_is_inherited_once_and_only_through_a_shared_photo(moves):
    groups = [[photo for photo, (_, new) in enumerate(moves) if new == n] for n in range(6)]
    ids = inherit_ids(groups, {photo: old for photo, (old, _) in enumerate(moves)})
    inherited = [(old, new) for new, old in enumerate(ids) if old is not None]
    assert set(inherited) <= set(moves)
    assert len(dict(inherited)) == len(inherited) >= bool(moves)


@pytest.mark.parametrize(
    ("authors", "counted_by", "votes", "photographer_count"),
    [
        (["a", "a", "b", "b"], "photos", 4, None),
        (["a", "b", "c", None, None, None, None], "photos", 7, None),
        (["a", "b", "c", "c", None, None, None], "photographers", 4, 3),
    ],
)
def test_photos_are_counted_where_authors_are_few_or_unknown(
    plaza, authors, counted_by, votes, photographer_count
):
    plaza.crowd(plaza.model(), 1, -41, authors)
    (viewpoint,) = plaza.publish()
    assert plaza.rows("landmarks")[0].counted_by == counted_by
    assert (viewpoint.score, viewpoint.photographer_count) == (
        approx(3 * votes / (votes + 1)),
        photographer_count,
    )


@pytest.mark.parametrize(
    "filters",
    [
        "months => '{7}'",
        "months => belvedere.season('tower', 'Summer')",
        "hours => '{19, 20}'",
        "since => '2024-07-31', until => '2024-07-31'",
    ],
)
def test_a_reader_can_pick_and_grid_by_time(plaza, filters):
    model = plaza.model()
    plaza.crowd(model, 1, -41, "abcd", taken_at=datetime(2024, 1, 5, 9))
    plaza.crowd(model, -41, 1, "ab")
    plaza.crowd(model, 41, 1, "abc", taken_at=datetime(2024, 7, 31, 20, 30))
    published = plaza.publish()
    with open_connection(url_setting("BELVEDERE_READER_URL") or url_setting()) as reader:
        assert reader.execute("SELECT * FROM belvedere.top_viewpoints('tower')").fetchall() == published
        evening = reader.execute(f"SELECT * FROM belvedere.top_viewpoints('tower', {filters})").fetchall()
        cells = reader.execute(f"SELECT photo_count FROM belvedere.grid('tower', {filters})").fetchall()
    assert (evening, cells) == ([published[1]._replace(rank=1)], [(3,)])


def test_a_date_without_a_time_has_a_month_but_no_hour(plaza):
    model = plaza.model()
    plaza.crowd(model, 1, -41, "abc", taken_at=datetime(2024, 7, 31))
    plaza.crowd(model, 41, 1, "ab", taken_at=datetime(2024, 1, 5, 0, 30))
    plaza.publish()
    for filters, photo_count in [("hours => '{0}'", 2), ("months => '{7}'", 3)]:
        found = plaza.db.execute(f"SELECT photo_count FROM belvedere.top_viewpoints('tower', {filters})")
        assert found.fetchall() == [(photo_count,)]


def test_seasons_follow_the_hemisphere(db):
    Plaza(db, "opera", at=(-33.86, 151.21))
    assert sorted(db.execute("SELECT belvedere.season('opera', 'summer')").fetchone()[0]) == [1, 2, 12]


@pytest.mark.parametrize("at", [(48.0, 2.0), (-16.8, 179.99999), (78.2, 15.6)])
def test_cells_are_squares_around_their_photos_anywhere_on_the_earth(db, at):
    plaza = Plaza(db, at=at)
    plaza.crowd(plaza.model(), 1, -41, "abc")
    plaza.publish()
    cell = db.execute(
        """SELECT cell_x, cell_y, ST_Area(footprint::geography) AS area,
            ST_XMax(footprint) - ST_XMin(footprint) AS span,
            ST_Covers(footprint::geography, location::geography) AS covers
        FROM belvedere.grid('tower', cell_size => 20), belvedere.viewpoints"""
    ).fetchone()
    assert cell == (0, -3, approx(400, rel=0.01), approx(0, abs=0.001), True)


def test_viewpoints_near_a_point_come_nearest_first(plaza):
    model = plaza.model()
    plaza.crowd(model, 0, -40, "abcd")
    plaza.crowd(model, 40, 0, "a")
    plaza.crowd(model, -200, 0, "a")
    plaza.publish()
    near = plaza.db.execute(
        "SELECT away_m FROM belvedere.viewpoints_near(%s, %s, 100)", plaza.on_earth(30, 0)
    )
    assert [row.away_m for row in near] == approx([10, 50], abs=0.2)

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Geod

from belvedere.analytics.sights import find_sights

EARTH = Geod(ellps="WGS84")


def scatter(at, east_m, count, spread_m=40):
    """Tags around the point that lies so far east of `at`."""
    east, north = np.random.default_rng(count).normal((east_m, 0), spread_m, (count, 2)).T
    longitudes, latitudes, _ = EARTH.fwd(
        [at[1]] * count, [at[0]] * count, np.degrees(np.arctan2(east, north)), np.hypot(east, north)
    )
    return np.c_[latitudes, longitudes]


def away_m(sight, at):
    return EARTH.inv(at[1], at[0], sight.longitude, sight.latitude)[2]


@pytest.mark.parametrize("at", [(48, 2), (-16.8, 180), (78.2, 15.6), (-33.4, -70.6)])
def test_sights_joined_by_a_road_stay_apart(at):
    road = np.vstack([scatter(at, east_m, 1, 0) for east_m in range(0, 1500, 30)])
    tags = np.vstack([scatter(at, 0, 60), scatter(at, 1500, 30), road])
    first, second = find_sights(tags, np.r_[1:91, [100] * len(road)], 250)
    assert (first.photographer_count, second.photographer_count) == (61, 31)
    assert (away_m(first, at), away_m(second, at)) == pytest.approx((0, 1500), abs=30)


def test_one_busy_photographer_makes_no_sight_among_a_crowd_but_does_alone():
    tags = np.vstack([scatter((48, 2), 0, 5), scatter((48, 2), 2000, 200)])
    assert [sight.photo_count for sight in find_sights(tags, np.r_[1:6, [9] * 200], 250)] == [5]
    for author in (0, 1):
        sights = find_sights(tags, np.full(205, author), 250)
        assert [(sight.photographer_count, sight.photo_count) for sight in sights] == [(None, 200), (None, 5)]


def test_a_shared_pin_is_no_sight_unless_pins_are_the_rule():
    pin, crowds = scatter((48, 2), 5000, 20, 0), [scatter((48, 2), 0, 5), scatter((48, 2), 2000, 6)]
    assert [s.photo_count for s in find_sights(np.vstack([pin, *crowds]), np.arange(1, 32), 250)] == [6, 5]
    assert [s.photo_count for s in find_sights(pin, np.arange(1, 21), 250)] == [20]


@given(st.integers(0, 150), st.integers(0, 1000))
def test_sights_never_overlap_and_ignore_the_order_of_rows(count, seed):
    random = np.random.default_rng(seed)
    tags, authors = random.uniform(10, 10.02, (count, 2)), random.integers(0, 20, count)
    sights, order = find_sights(tags, authors, 250), random.permutation(count)
    assert sights == find_sights(tags[order], authors[order], 250)
    assert all(away_m(a, (b.latitude, b.longitude)) > 495 for a, b in combinations(sights, 2))

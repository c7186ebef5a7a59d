import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from belvedere.models.corroboration import SURE_INLIERS, is_sure
from belvedere.models.pairs import MIN_INLIERS

seeds, narrow = st.integers(0, 10_000), st.integers(MIN_INLIERS, SURE_INLIERS - 1)


@given(seeds, narrow, st.floats(-3, 3), st.floats(0.2, 3))
def test_a_narrow_match_is_sure_if_its_points_keep_their_layout(seed, count, angle, zoom):
    random = np.random.default_rng(seed)
    xy = random.uniform(0, 800, (count, 2))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    assert is_sure(xy, zoom * (xy * [0.85, 1]) @ turn + random.normal(0, 1, xy.shape))


def test_points_that_only_share_their_epipolar_lines_are_hardly_ever_sure():
    trials = np.random.default_rng(0).uniform(0, 800, (1000, 3, MIN_INLIERS + 2))
    assert sum(is_sure(np.column_stack([x, y]), np.column_stack([other, y])) for x, other, y in trials) <= 3


def test_twice_the_threshold_is_sure_in_any_layout():
    assert is_sure(*np.random.default_rng(0).uniform(0, 800, (2, SURE_INLIERS, 2)))

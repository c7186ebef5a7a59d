import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import MeanShift, estimate_bandwidth

from belvedere.models.mean_shift import MAX_SEEDS, mean_shift, usual_reach


@settings(max_examples=10)
@given(st.integers(0, 1000), st.sampled_from([20, 60, 600]))
def test_the_clusters_are_scikit_learn_s(seed, count):
    random = np.random.default_rng(seed)
    points = random.choice(random.uniform(-80, 80, (6, 3)), count) + random.normal(0, 6, (count, 3))
    bandwidth = usual_reach(points, 0.15)
    assert bandwidth == pytest.approx(estimate_bandwidth(points, quantile=0.15))
    ours = mean_shift(points, bandwidth)
    theirs = MeanShift(bandwidth=bandwidth, bin_seeding=count > MAX_SEEDS).fit_predict(points)
    assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


def test_one_point_is_one_cluster():
    assert mean_shift(np.ones((1, 3)), 1).tolist() == [0]

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from belvedere.models.validation import Agreement, agreement, split_folds


@given(st.lists(st.sets(st.integers(0, 30), max_size=2), min_size=1, max_size=40))
def test_photos_that_share_a_tie_share_a_fold(ties):
    folds = split_folds(ties)
    for tie in set().union(*ties):
        assert len({fold for fold, own in zip(folds, ties, strict=True) if tie in own}) == 1


def test_folds_are_as_even_as_the_groups_allow():
    assert np.bincount(split_folds([["ann"]] * 4 + [[]] * 16)).tolist() == [4] * 5


def test_agreement_on_a_case_worked_by_hand():
    found = agreement(np.array([1.0, 3.0, 2.0, 4.0]), np.array([1.0, 2.0, 3.0, 4.0]))
    assert vars(found) == pytest.approx({"photos": 4, "spearman": 0.8, "rmse": 0.5**0.5, "accuracy": 0.5})


def test_constant_scores_rank_nothing():
    assert agreement(np.full(3, 2.0), np.array([1.0, 2.0, 3.0])).spearman == 0


@pytest.mark.parametrize(
    "new, old, wins",
    [
        ((0.6, 0.4), (0.5, 0.5), True),
        ((0.5, 0.5), (0.5, 0.5), False),
        ((0.4, 0.4), (0.5, 0.5), False),
        ((0.1, 0.4), (0.0, 0.5), False),
    ],
    ids=["better", "the same", "closer but ranks worse", "no better than chance"],
)
def test_what_it_takes_to_beat_a_model(new, old, wins):
    assert Agreement(100, *new, 0.5).beats(Agreement(100, *old, 0.5)) is wins

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from belvedere.models.georeference import georeference, levelled
from belvedere.models.subject import Aim, find_subject, framing
from tests.models.simulated_scene import crowd, rotation, scrambled

seeds = st.integers(0, 10_000)


def ground(scene):
    return scene.centres[:, 0] + 1j * scene.centres[:, 1]


def noisy_tags(scene, seed, metres=3):
    return ground(scene) + np.random.default_rng(seed).normal(0, metres, (len(scene), 2)) @ (1, 1j)


def error_m(placed, truth):
    return np.median(np.abs(ground(placed.scene) - ground(truth.among(placed.scene.pictures))))


@given(st.floats(0.1, 359.9), st.floats(-80, 80), st.floats(-80, 80))
def test_aim_reads_back_the_angles(yaw, pitch, roll):
    aim = Aim.of(rotation(yaw, pitch, roll))
    assert (aim.yaw_deg, aim.pitch_deg, aim.roll_deg) == pytest.approx((yaw, pitch, roll), abs=1e-6)


@given(seeds, st.sampled_from([5, 60, 300]))
def test_levelling_finds_the_vertical_whatever_the_frame(seed, arc_deg):
    truth = crowd(arc_deg=arc_deg, seed=seed)
    scene = levelled(scrambled(truth, seed))
    errors = [
        Aim.of(a).pitch_deg - Aim.of(b).pitch_deg
        for a, b in zip(scene.rotations, truth.rotations, strict=True)
    ]
    assert np.median(np.abs(errors)) < 3
    assert np.median(np.abs(ground(scene))) == pytest.approx(1)


@given(seeds)
def test_noisy_missing_and_stray_tags_place_every_camera(seed):
    truth = crowd(30, seed=seed)
    tags = noisy_tags(truth, seed)
    tags[::5] = np.nan
    tags[[1, 11, 21]] += [400, -900j, 150 + 150j]
    [placed] = georeference(scrambled(truth, seed), tags)
    assert len(placed.scene) == 30
    assert error_m(placed, truth) < placed.accuracy_m * 1.5 < 8


@given(seeds, st.sampled_from([0, 0.5]))
def test_a_heap_of_pins_does_not_shrink_the_model(seed, jitter_m):
    truth, random = crowd(30, seed=seed), np.random.default_rng(seed)
    tags = noisy_tags(truth, seed)
    tags[random.permutation(30)[:18]] = random.normal(0, 1, (18, 2)) @ (1, 1j) * jitter_m
    [placed] = georeference(scrambled(truth, seed), tags)
    assert error_m(placed, truth) < 5


@given(seeds, st.sampled_from([0, 3, 30, 1000]))
def test_tags_unrelated_to_the_cameras_anchor_nothing(seed, spread_m):
    tags = np.random.default_rng(seed + 1).normal(0, 1, (30, 2)) @ (1, 1j) * spread_m
    [placed] = georeference(crowd(30, seed=seed), tags)
    assert placed.accuracy_m is None
    assert "tag" in placed.reason


def test_three_good_tags_are_enough_and_two_are_not():
    truth, tags = crowd(), np.full(20, np.nan, complex)
    tags[[0, 19]] = ground(truth)[[0, 19]]
    assert "only 2" in georeference(truth, tags)[0].reason
    tags[10] = ground(truth)[10]
    assert error_m(georeference(scrambled(truth), tags)[0], truth) < 0.1


def test_an_implausible_scale_is_refused():
    [placed] = georeference(crowd(), ground(crowd()) * 1000)
    assert "implausible" in placed.reason


def test_tags_unfold_a_symmetric_building_and_untagged_cameras_are_left_out():
    folded = crowd(30)
    truth = replace(folded, centres=folded.centres * np.where(np.arange(30) % 3, 1, -1)[:, None])
    tags = noisy_tags(truth, 0)
    tags[:3] = np.nan
    front, back = georeference(scrambled(folded), tags)
    assert (len(front.scene), len(back.scene)) == (18, 9)
    assert max(error_m(front, truth), error_m(back, truth)) < 3


def test_framing_tells_the_whole_subject_from_none_of_it():
    scene = crowd()
    subject = find_subject(scene)
    assert np.hypot(*subject.centre) < 2
    assert framing(scene, 10, subject)[0] == 1
    assert framing(replace(scene, rotations=np.array([rotation(180)] * 20)), 10, subject) == (0, 0)

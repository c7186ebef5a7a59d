from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from belvedere.models.scene import MIN_POINTS, focal_px
from belvedere.models.sfm.absolute_pose import solve_pose
from belvedere.models.view_graph import View

SIZE = np.array([1024, 768])
CENTRE = np.array([40.0, -25.0, 1.5])


def photograph(seed=0, focal=35, exif=None, count=150, wrong=0, depths=(20, 60), noise_px=0.7):
    """The arguments of `solve_pose` for a camera at CENTRE, and its true rotation."""
    random = np.random.default_rng(seed)
    rotation = Rotation.random(random_state=random).as_matrix()
    xy = random.uniform((0, 0), SIZE, (count, 2))
    rays = np.column_stack([(xy - SIZE / 2) / focal_px(focal, *SIZE), np.ones(count)])
    points = rays * random.uniform(*depths, (count, 1)) @ rotation + CENTRE
    xy += random.normal(0, noise_px, xy.shape)
    xy[:wrong] = random.uniform((0, 0), SIZE, (wrong, 2))
    sightings = np.column_stack([np.arange(count)] * 2)
    return (View(*SIZE.tolist(), exif, xy, np.zeros((count, 3))), sightings, points), rotation


@settings(max_examples=20)
@given(st.integers(0, 1000), st.floats(18, 120), st.booleans(), st.integers(0, 70))
def test_a_camera_is_found_within_its_stated_error_despite_wrong_points(seed, focal, has_exif, wrong):
    arguments, rotation = photograph(seed, focal, focal if has_exif else None, wrong=wrong)
    pose = solve_pose(*arguments)
    assert np.linalg.norm(pose.centre - CENTRE) < 3 * pose.error < 2
    assert Rotation.from_matrix(pose.rotation @ rotation.T).magnitude() < np.radians(0.3)
    assert pose.focal_35mm == pytest.approx(focal, rel=0.02)
    assert pose.point_count == pytest.approx(150 - wrong, abs=3)


@pytest.mark.parametrize("exif", [26, 40, 100])
def test_a_wrong_lens_in_exif_is_overruled(exif):
    pose = solve_pose(*photograph(focal=50, exif=exif, count=600, depths=(35, 45))[0])
    assert np.linalg.norm(pose.centre - CENTRE) < 0.5


@pytest.mark.parametrize("exif", [None, 28])
def test_a_picture_cropped_off_centre_is_placed_and_aimed_at_its_own_middle(exif):
    (view, sightings, points), rotation = photograph(focal=28, count=900, depths=(35, 45))
    corner = replace(view, width=600, height=450, focal_35mm=exif)
    pose = solve_pose(corner, sightings[(view.xy < (600, 450)).all(axis=1)], points)
    assert np.linalg.norm(pose.centre - CENTRE) < 0.5
    middle = np.append((300, 225) - SIZE / 2, focal_px(28, *SIZE)) @ rotation
    assert pose.rotation[2] == pytest.approx(middle / np.linalg.norm(middle), abs=0.01)


def test_a_flat_wall_seen_head_on_gives_a_pose_only_with_a_known_lens():
    assert solve_pose(*photograph(focal=70, depths=(50, 50))[0]) is None
    pose = solve_pose(*photograph(focal=70, exif=70, depths=(50, 50))[0])
    assert np.linalg.norm(pose.centre - CENTRE) < pose.error < 3


@pytest.mark.parametrize(
    "flaw", [{"count": MIN_POINTS - 1}, {"wrong": 150}, {"wrong": 130}, {"focal": 900}, {"noise_px": 6}]
)
def test_a_camera_that_is_not_well_posed_is_no_answer(flaw):
    assert solve_pose(*photograph(**flaw)[0]) is None


def test_a_keypoint_counts_once_however_many_points_it_is_taken_for():
    (view, sightings, points), _ = photograph(count=20)
    twice = np.concatenate([sightings, sightings + np.array([0, 20])])
    assert solve_pose(view, twice, np.concatenate([points, points])) is None

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from belvedere.models.reconstruction import attempt, extend, reconstruct
from belvedere.models.scene import Scene
from belvedere.models.view_graph import connected
from benchmarks.pose_truth import aligned_errors
from tests.models.simulated_scene import crowd, view_graph


@pytest.fixture
def executor():
    with ThreadPoolExecutor(1) as threads:
        yield threads


@pytest.mark.parametrize("mapper", ["global", "incremental"])
def test_each_mapper_recovers_the_cameras(mapper):
    truth = crowd(12)
    scene = attempt(view_graph(truth), mapper)
    assert scene.pictures.tolist() == truth.pictures.tolist()
    assert np.median(aligned_errors(scene.centres, truth.centres)) < 0.5


def test_separate_subjects_become_separate_scenes_and_a_lone_pair_none(executor):
    graph = view_graph(crowd(8), crowd(5, seed=1, first_id=21), crowd(2, 30, seed=2, first_id=31))
    assert [scene.pictures[0] for scene in reconstruct(graph, executor)] == [1, 21]


def test_new_pictures_join_the_earlier_scene(executor):
    truth = crowd(12)
    [scene] = extend(view_graph(truth), executor, [truth.among(range(1, 11))], new={11, 12})
    assert aligned_errors(scene.centres, truth.centres).max() < 1.5


def test_a_picture_with_scrambled_matches_gets_no_pose(executor):
    graph = view_graph(crowd(8))
    graph.views[4] = replace(graph.views[4], xy=np.random.default_rng(0).permutation(graph.views[4].xy))
    [scene] = reconstruct(graph, executor)
    assert scene.pictures.tolist() == [1, 2, 3, 5, 6, 7, 8]


def test_well_posed_needs_points_a_small_error_and_a_real_lens():
    scene = crowd(4)
    scene.errors_px[1], scene.focals_px[2] = 3, 50_000
    scene = replace(scene, observations=scene.observations[:-280])
    assert scene.well_posed().tolist() == [True, False, False, False]


def test_a_scene_survives_storage_and_the_loss_of_cameras():
    scene = Scene.from_bytes(crowd(5).to_bytes()).among([2, 5])
    assert scene.point_counts.tolist() == [300, 300]
    assert np.array_equal(scene.project(1, scene.points), crowd(5).project(4, crowd(5).points))


def test_a_core_hangs_together_and_reaches_along_the_graph():
    graph = view_graph(crowd(30))
    street = replace(graph, matches={(a, b): m for (a, b), m in graph.matches.items() if b - a <= 3})
    [core] = connected(street.core(10).matches)
    assert len(core) == 10 and max(core) - min(core) > 15


def test_the_skeleton_of_a_graph_stays_in_one_piece():
    skeleton = view_graph(crowd(12)).strongest(1).thinned(50)
    assert len(skeleton.matches) == 11
    assert {len(match) for match in skeleton.matches.values()} == {50}
    assert connected(skeleton.matches) == [set(range(1, 13))]


@pytest.mark.parametrize("mapper", ["global", "incremental"])
def test_a_cropped_picture_without_exif_is_placed_where_it_was_taken(mapper):
    truth = crowd(12)
    truth.points[:, 1] *= 0.4  # A façade with some relief.
    truth.principal_points_px[6] += (90, 260)
    graph = view_graph(truth)
    graph.views[7] = replace(graph.views[7], focal_35mm=None)
    scene = attempt(graph, mapper)
    assert scene.pictures.tolist() == truth.pictures.tolist()
    assert aligned_errors(scene.centres, truth.centres)[6] < 2
    assert scene.principal_points_px[6] == pytest.approx(truth.principal_points_px[6], abs=50)


def test_a_cropped_picture_is_aimed_at_its_own_middle():
    scene = crowd(2)
    scene.principal_points_px[1] += (90, 260)
    aimed = scene.aimed(1)
    assert scene.project(1, scene.centres[1:] + aimed[2]) == pytest.approx(0.5)
    assert aimed @ aimed.T == pytest.approx(np.eye(3)) and np.linalg.det(aimed) > 0
    assert scene.aimed(0) == pytest.approx(scene.rotations[0])

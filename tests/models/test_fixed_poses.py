from dataclasses import replace

import numpy as np
import pytest

from belvedere.models.sfm.fixed_poses import triangulate
from tests.models.simulated_scene import crowd, scrambled, view_graph


def test_given_cameras_stay_exactly_and_the_others_join_them():
    truth = crowd(10)
    given = scrambled(truth).moved(np.eye(3), shift=6e6).among([1, 3, 5, 7, 9])
    scene = triangulate(view_graph(truth), given)
    kept = scene.among(given.pictures)
    assert len(scene) == 10 and scene.well_posed().all()
    assert np.allclose(kept.rotations, given.rotations, atol=1e-9)
    assert np.allclose(kept.centres - kept.centres[0], given.centres - given.centres[0], atol=1e-6)
    assert kept.focals_px.tolist() == given.focals_px.tolist()
    distances, true = (np.linalg.norm(s.centres[1:] - s.centres[0], axis=1) for s in (scene, truth))
    assert distances / distances[1] == pytest.approx(true / true[1], rel=0.03)


def test_a_given_camera_without_matches_keeps_its_pose():
    truth = crowd(4)
    graph = view_graph(truth)
    scene = triangulate(replace(graph, matches=graph.without([4]).matches), truth)
    assert (scene.point_counts > 0).tolist() == [True, True, True, False]


def test_without_matches_there_are_no_points():
    truth = crowd(3)
    assert not triangulate(replace(view_graph(truth), matches={}), truth).points.size

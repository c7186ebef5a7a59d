"""A simulated crowd round a cloud of points, with exact geometry."""

from itertools import combinations

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from belvedere.models.pairs import Match
from belvedere.models.scene import Scene, focal_px
from belvedere.models.view_graph import View, ViewGraph

SIZE = (1024, 768)


def rotation(yaw_deg, pitch_deg=0, roll_deg=0):
    """From an east-north-up world to a camera."""
    facing_north = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
    turn = Rotation.from_euler("ZXY", [-yaw_deg, pitch_deg, roll_deg], degrees=True)
    return facing_north @ turn.as_matrix().T


def crowd(count=20, arc_deg=120, seed=0, first_id=1):
    """Cameras 40 to 70 m south of a 20 m block at the origin, all of which see all its points."""
    random = np.random.default_rng(seed)
    yaws, distances = np.linspace(-arc_deg / 2, arc_deg / 2, count), random.uniform(40, 70, count)
    angles = np.radians(yaws)
    points = random.uniform((-10, -10, 0), (10, 10, 20), (300, 3))
    camera, point = np.divmod(np.arange(count * len(points)), len(points))
    return Scene(
        pictures=np.arange(count) + first_id,
        sizes=np.tile(SIZE, (count, 1)),
        focals_px=np.full(count, focal_px(35, *SIZE)),
        principal_points_px=np.tile(SIZE, (count, 1)) / 2,
        distortions=np.zeros(count),
        rotations=np.array([rotation(yaw, random.uniform(5, 15), random.normal(0, 1)) for yaw in yaws]),
        centres=np.column_stack([-distances * np.sin(angles), -distances * np.cos(angles), np.zeros(count)]),
        errors_px=np.full(count, 0.5),
        points=points,
        colours=np.zeros(points.shape, np.uint8),
        observations=np.column_stack([camera, point, point]),
    )


def scrambled(scene, seed=0):
    """The scene in an arbitrary frame, as structure from motion gives it."""
    random = np.random.default_rng(seed)
    return scene.moved(
        Rotation.random(rng=random).as_matrix(), random.uniform(0.01, 10), random.normal(0, 9, 3)
    )


def view_graph(*scenes):
    """What matching would find, with half a pixel of noise."""
    random, views, matches = np.random.default_rng(0), {}, {}
    for scene in scenes:
        same = np.repeat(np.arange(len(scene.points))[:, None], 2, axis=1)
        for camera, picture in enumerate(scene.pictures.tolist()):
            xy = scene.project(camera, scene.points) * SIZE + random.normal(0, 0.5, same.shape)
            views[picture] = View(*SIZE, 35.0, xy.astype(np.float32), scene.colours)
        for a, b in combinations(scene.pictures.tolist(), 2):
            matches[a, b] = Match(cv2.findFundamentalMat(views[a].xy, views[b].xy, cv2.FM_8POINT)[0], same)
    return ViewGraph(views, matches)

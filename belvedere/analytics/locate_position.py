"""From a query's matches to its camera's position."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from belvedere.analytics.locate_search import Hit
from belvedere.models.scene import Scene
from belvedere.models.sfm.absolute_pose import Pose, solve_pose
from belvedere.models.subject import Aim
from belvedere.models.view_graph import View
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
# Yang et al.'s median distance between a photo and its match, for photos whose neighbours do not tell.
USUAL_GAP_M = 31
MIN_NEIGHBOURS_TO_MEASURE = 3


@dataclass(frozen=True)
class Position:
    latitude: float
    longitude: float
    accuracy_m: float
    heading_deg: float | None
    is_withheld: bool


@dataclass(frozen=True)
class Posed:
    model_id: int
    scene: Scene
    pose: Pose


def find_pose(view: View, hits: list[Hit], read_scene: Callable[[int], Scene]) -> Posed | None:
    """The query's pose in the first of the hits' models that gives one."""
    for model_id in dict.fromkeys(hit.photo.model_id for hit in hits if hit.photo.model_id):
        scene = read_scene(model_id)
        sightings = [_sightings(scene, hit) for hit in hits if hit.photo.model_id == model_id]
        if pose := solve_pose(view, np.concatenate(sightings), scene.points):
            return Posed(model_id, scene, pose)
    return None


def _sightings(scene: Scene, hit: Hit) -> np.ndarray:
    """Rows of (the query's feature, the point that its twin in the matched photo shows)."""
    cameras = np.flatnonzero(scene.pictures == hit.photo.picture_id)
    _, features, points = scene.observations[np.isin(scene.observations[:, 0], cameras)].T
    in_query, in_photo = hit.match.indices.T
    _, matched, observed = np.intersect1d(in_photo, features, return_indices=True)
    return np.column_stack([in_query[matched], points[observed]])


def position_of_pose(db: Connection, posed: Posed) -> Position | None:
    """None unless the model is georeferenced."""
    cameras, spot = posed.scene.centres[:, :2], posed.pose.centre[:2]
    middle = cameras.mean(axis=0)
    arguments = {
        "model_id": posed.model_id,
        "east_m": spot[0],
        "north_m": spot[1],
        "error_m": posed.pose.error,
        # A model's errors of scale and bearing grow with the distance from the cameras that anchor it.
        "leverage": max(1, np.linalg.norm(spot - middle) / np.linalg.norm(cameras.std(axis=0))),
        "heading_deg": Aim.of(posed.pose.rotation).yaw_deg,
    }
    row = db.execute(SQL["of_pose"], arguments).fetchone()
    return Position(*row) if row else None


def position_of_photos(db: Connection, hits: list[Hit]) -> Position | None:
    """Where the most central of the matched photos was taken, if any has a place on the Earth."""
    arguments = {
        "photo_ids": [hit.photo.photo_id for hit in hits],
        "inliers": [len(hit.match) for hit in hits],
        "usual_gap_m": USUAL_GAP_M,
        "min_neighbours": MIN_NEIGHBOURS_TO_MEASURE,
    }
    row = db.execute(SQL["of_photos"], arguments).fetchone()
    return Position(*row) if row else None


def read_scene(db: Connection, model_id: int) -> Scene:
    [row] = db.execute(SQL["scene"], {"model_id": model_id}, binary=True)
    return Scene.from_bytes(row.scene)

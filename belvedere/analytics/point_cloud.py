"""A site's 3D points and cameras, thinned for drawing."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from belvedere.models.scene import Scene
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)

MAX_POINTS = 40_000  # A phone still turns so many smoothly.
# In radii of the subject. The outline is of the landmark alone; the cloud has its surroundings too.
OUTLINE_REACH, CLOUD_REACH = 1.5, 4
OUTLINE_STEPS = 50  # Squares to one radius of the subject.
MIN_WALL_SQUARES = 2  # The height of a wall. The points of a pavement lie level, and a stray one lies alone.
MIN_NEIGHBOURS = 3  # Within two squares. A wall goes on; a lamp post does not.


@dataclass(frozen=True)
class Cloud:
    points: np.ndarray
    colours: np.ndarray
    cameras: list[Any]  # photo_id, x, y, z, yaw_deg, pitch_deg, focal_35mm and score, best first.


def site_models(db: Connection, site_id: int) -> list[Any]:
    """Each model's model_id, photo_count and accuracy_m: the landmark's first, then by size."""
    return db.execute(SQL["models"], {"site_id": site_id}).fetchall()


def read_cloud(db: Connection, model_id: int) -> Cloud:
    """Cameras in withheld areas are left out."""
    model = {"model_id": model_id}
    points, colours, _ = _near_points(db, model_id, CLOUD_REACH)
    step = max(1, -(-len(points) // MAX_POINTS))
    return Cloud(points[::step], colours[::step], db.execute(SQL["cameras"], model).fetchall())


def landmark_outline(db: Connection, site_id: int) -> np.ndarray:
    """Rows of x and y in the frame of the site's shots, where its landmark's walls stand."""
    outlines = [np.empty((0, 2))]
    for model in site_models(db, site_id):
        if model.shot_count:
            points, _, radius = _near_points(db, model.model_id, OUTLINE_REACH)
            outlines.append(walls(points, radius / OUTLINE_STEPS))
    return np.concatenate(outlines)


def walls(points: np.ndarray, side: float) -> np.ndarray:
    """A point for each square of that side in which points stand above one another, but no lone ones."""
    squares, square_of = np.unique(np.round(points[:, :2] / side) @ [1, 1j], return_inverse=True)
    lowest, highest = np.full(len(squares), np.inf), np.full(len(squares), -np.inf)
    np.minimum.at(lowest, square_of, points[:, 2])
    np.maximum.at(highest, square_of, points[:, 2])
    is_tall = highest - lowest >= MIN_WALL_SQUARES * side
    around = [complex(i, j) for i in range(-2, 3) for j in range(-2, 3) if i or j]
    neighbours = np.isin(squares[:, None] + around, squares[is_tall]).sum(axis=1)
    sums = np.column_stack([np.bincount(square_of, points[:, axis]) for axis in (0, 1)])
    return np.asarray((sums / np.bincount(square_of)[:, None])[is_tall & (neighbours >= MIN_NEIGHBOURS)])


def _near_points(db: Connection, model_id: int, radii: float) -> tuple[np.ndarray, np.ndarray, float]:
    model = db.execute(SQL["scene"], {"model_id": model_id}, binary=True).fetchone()
    if model is None or not model.scene:
        return np.empty((0, 3)), np.empty((0, 3), np.uint8), 1.0
    scene = Scene.from_bytes(model.scene)
    away = np.linalg.norm(scene.points[:, :2] - [model.subject_x, model.subject_y], axis=1)
    near = away <= radii * model.subject_radius
    return scene.points[near], scene.colours[near], model.subject_radius

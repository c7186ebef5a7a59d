"""What an upright scene is of, and how each camera looks at it."""

from dataclasses import dataclass

import numpy as np

from belvedere.models.scene import Scene

SAMPLE = 2000
BULK = 0.8  # The share of the points, nearest the middle, that are the subject and not its surroundings.


@dataclass(frozen=True)
class Subject:
    centre: np.ndarray  # x and y.
    radius: float
    points: np.ndarray


@dataclass(frozen=True)
class Aim:
    yaw_deg: float  # Clockwise from +y.
    pitch_deg: float
    roll_deg: float

    @classmethod
    def of(cls, rotation: np.ndarray) -> "Aim":
        right, down, ahead = rotation
        angles = np.arctan2([ahead[0], ahead[2], -right[2]], [ahead[1], np.hypot(*ahead[:2]), -down[2]])
        yaw, pitch, roll = np.degrees(angles).tolist()
        return cls(yaw % 360, pitch, roll)


def find_subject(scene: Scene) -> Subject:
    """The bulk of the points, each weighing as much as it is photographed."""
    seen = scene.observations[:, 2]
    points = scene.points[seen[:: max(1, len(seen) // SAMPLE)]]
    centre = np.median(points[:, :2], axis=0)
    distances = np.hypot(*(points[:, :2] - centre).T)
    radius = float(np.quantile(distances, BULK))
    return Subject(centre, radius, points[distances <= radius])


def framing(scene: Scene, camera: int, subject: Subject) -> tuple[float, float]:
    """The share of the subject that is in the picture, and the share of the picture that it fills."""
    spots = scene.project(camera, subject.points)
    inside = spots[((spots >= 0) & (spots <= 1)).all(axis=1)]
    return len(inside) / len(spots), float(np.ptp(inside, axis=0).prod()) if len(inside) else 0.0

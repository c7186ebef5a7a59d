"""An exact pinhole camera. Pixel (0, 0) is the centre of the top left pixel."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

FILM_WIDTH_MM = 36


def direction(heading_deg: float, pitch_deg: float) -> np.ndarray:
    heading, pitch = np.radians([heading_deg, pitch_deg])
    return np.array(
        [math.sin(heading) * math.cos(pitch), math.cos(heading) * math.cos(pitch), math.sin(pitch)]
    )


@dataclass(frozen=True)
class Camera:
    """Heading runs clockwise from north, pitch upwards; a positive roll lowers the camera's right side."""

    position: tuple[float, float, float]
    heading_deg: float
    pitch_deg: float
    roll_deg: float
    focal_35mm: float
    width: int
    height: int

    @cached_property
    def rotation(self) -> np.ndarray:
        """From the site's frame to the camera's: its rows are right, down and forward."""
        forward = direction(self.heading_deg, self.pitch_deg)
        level, roll = direction(self.heading_deg + 90, 0), math.radians(self.roll_deg)
        right = level * math.cos(roll) + np.cross(forward, level) * math.sin(roll)
        return np.array([right, np.cross(forward, right), forward])

    @cached_property
    def matrix(self) -> np.ndarray:
        """From an offset to the camera, in the site's frame, to homogeneous pixels."""
        focal = self.focal_35mm / FILM_WIDTH_MM * max(self.width, self.height)
        intrinsics = [[focal, 0, (self.width - 1) / 2], [0, focal, (self.height - 1) / 2], [0, 0, 1]]
        return np.array(intrinsics) @ self.rotation

    def project(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The pixels and the depths of some points. Pixels mean nothing where the depth is negative."""
        seen = (points - self.position) @ self.matrix.T
        return seen[..., :2] / np.maximum(seen[..., 2:], 1e-6), seen[..., 2]

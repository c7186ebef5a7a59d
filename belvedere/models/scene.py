"""A reconstruction as plain arrays, and the one definition of a well-posed camera."""

import io
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

import numpy as np

FULL_FRAME_DIAGONAL_MM = 43.27

# A camera is well posed when it sees this many points,
MIN_POINTS = 30
# they reproject this closely on average (in a picture of at most 1024 px),
MAX_ERROR_PX = 2.0
# and its lens exists: adjustment hides a wrong distance in an absurd focal length.
FOCAL_RANGE_35MM = (10.0, 400.0)
# Two cameras fit any matches that passed the pair's own test; a third is the first check.
MIN_CAMERAS = 3


@dataclass(frozen=True)
class Scene:
    """Cameras have x to the right and y down, and look along z."""

    # One row for each camera.
    pictures: np.ndarray
    sizes: np.ndarray
    focals_px: np.ndarray
    distortions: np.ndarray
    rotations: np.ndarray  # From the world to the camera.
    centres: np.ndarray
    errors_px: np.ndarray
    # One row for each point.
    points: np.ndarray
    colours: np.ndarray
    # Rows of (camera, feature, point).
    observations: np.ndarray

    def __len__(self) -> int:
        return len(self.pictures)

    @property
    def focals_35mm(self) -> np.ndarray:
        return np.asarray(self.focals_px * FULL_FRAME_DIAGONAL_MM / np.hypot(*self.sizes.T))

    @property
    def point_counts(self) -> np.ndarray:
        return np.bincount(self.observations[:, 0], minlength=len(self))

    def well_posed(self, min_points: int = MIN_POINTS) -> np.ndarray:
        shortest, longest = FOCAL_RANGE_35MM
        real_lens = (shortest <= self.focals_35mm) & (self.focals_35mm <= longest)
        return np.asarray((self.point_counts >= min_points) & (self.errors_px <= MAX_ERROR_PX) & real_lens)

    def with_cameras(self, keep: np.ndarray) -> "Scene":
        """The scene with only the cameras of a mask, and the points that they see."""
        camera, feature, point = self.observations[keep[self.observations[:, 0]]].T
        seen, point = np.unique(point, return_inverse=True)
        per_camera = self.pictures, self.sizes, self.focals_px, self.distortions, self.rotations, self.centres
        pictures, sizes, focals, distortions, rotations, centres = (rows[keep] for rows in per_camera)
        observations = np.column_stack([np.cumsum(keep)[camera] - 1, feature, point]).astype(np.int32)
        return Scene(
            *(pictures, sizes, focals, distortions, rotations, centres, self.errors_px[keep]),
            *(self.points[seen], self.colours[seen], observations),
        )

    def among(self, pictures: Iterable[int]) -> "Scene":
        return self.with_cameras(np.isin(self.pictures, list(pictures)))

    def moved(self, rotation: np.ndarray, scale: float = 1.0, shift: np.ndarray | float = 0.0) -> "Scene":
        """The scene in a frame where each position p becomes scale × rotation × p + shift."""
        return replace(
            self,
            rotations=self.rotations @ rotation.T,
            centres=scale * self.centres @ rotation.T + shift,
            points=scale * self.points @ rotation.T + shift,
        )

    def project(self, camera: int, points: np.ndarray) -> np.ndarray:
        """Where a pinhole camera shows points, as shares of its width and height; NaN for those behind it."""
        local = (points - self.centres[camera]) @ self.rotations[camera].T
        depths = np.where(local[:, 2:] > 0, local[:, 2:], np.nan)
        return np.asarray(local[:, :2] / depths * self.focals_px[camera] / self.sizes[camera] + 0.5)

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, **asdict(self))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Scene":
        return cls(**np.load(io.BytesIO(data)))


def focal_px(focal_35mm: float, width: int, height: int) -> float:
    return float(focal_35mm / FULL_FRAME_DIAGONAL_MM * np.hypot(width, height))

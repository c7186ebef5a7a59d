"""A reconstruction as plain arrays, and the one definition of a well-posed camera."""

import io
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

import numpy as np

from belvedere.models.facts import FULL_FRAME_DIAGONAL_MM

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
    principal_points_px: np.ndarray  # Off the picture's centre if it was cropped or straightened.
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
        observations = np.column_stack([np.cumsum(keep)[camera] - 1, feature, point]).astype(np.int32)
        rest = {"points": self.points[seen], "colours": self.colours[seen], "observations": observations}
        return Scene(**{name: rows[keep] for name, rows in vars(self).items() if name not in rest}, **rest)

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
        pixels = local[:, :2] / depths * self.focals_px[camera] + self.principal_points_px[camera]
        return np.asarray(pixels / self.sizes[camera])

    def lens(self, camera: int) -> list[float]:
        """The parameters of COLMAP's SIMPLE_RADIAL camera."""
        return [self.focals_px[camera], *self.principal_points_px[camera], self.distortions[camera]]

    def aimed(self, camera: int) -> np.ndarray:
        """The camera's rotation if it were turned to the middle of its picture, as one would to retake it."""
        turn = turn_to_middle(self.sizes[camera], self.focals_px[camera], self.principal_points_px[camera])
        return np.asarray(turn @ self.rotations[camera])

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, **asdict(self))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Scene":
        return cls(**np.load(io.BytesIO(data)))


def focal_px(focal_35mm: float, width: int, height: int) -> float:
    return float(focal_35mm / FULL_FRAME_DIAGONAL_MM * np.hypot(width, height))


def turn_to_middle(size: np.ndarray, focal: float, principal_point: np.ndarray) -> np.ndarray:
    """The rotation of a camera from its optical axis to the middle of its picture."""
    middle = np.append(size / 2 - principal_point, focal)
    ahead = middle / np.linalg.norm(middle)
    down = np.cross(ahead, [1, 0, 0]) / np.hypot(*ahead[1:])
    return np.array([np.cross(down, ahead), down, ahead])

"""Any of COLMAP's cameras as one of Belvedere's: centred, with one focal length and one radial term."""

from dataclasses import dataclass

import numpy as np
import pycolmap
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from belvedere.models.scene import focal_px

GRID = 11
# One radial term cannot follow a fisheye further from its axis than this.
MAX_ANGLE_DEG = 55


@dataclass(frozen=True)
class Lens:
    turn: np.ndarray  # From COLMAP's camera frame to the working copy's.
    focal_35mm: float
    distortion: float
    misfit_px: float  # The mean distance between where the two cameras show a point.


def fit_lens(camera: pycolmap.Camera, quarter_turns: int, width: int, height: int) -> Lens | None:
    """The best fit for a working copy that is the camera's picture, scaled and then turned clockwise.

    A principal point off the centre becomes a slight turn. A panorama has no fit.
    """
    if not camera.is_perspective() or min(camera.params[camera.focal_length_idxs()]) <= 0:
        return None
    shares = (np.mgrid[:GRID, :GRID].reshape(2, -1).T + 0.5) / GRID
    directions = np.asarray(camera.cam_from_img(shares * (camera.width, camera.height)))
    usable = np.hypot(*directions.T) < np.tan(np.radians(MAX_ANGLE_DEG))
    if usable.sum() < GRID:
        return None
    upright = Rotation.from_euler("z", 90 * quarter_turns, degrees=True)
    rays = upright.apply(np.column_stack([directions, np.ones(len(shares))])[usable])
    pixels = (shares[usable] - 0.5) @ upright.as_matrix()[:2, :2].T * (width, height)

    def misses(guess: np.ndarray) -> np.ndarray:
        turned = Rotation.from_rotvec(guess[:3]).apply(rays)
        flat = turned[:, :2] / turned[:, 2:]
        return np.ravel(guess[3] * flat * (1 + guess[4] * (flat**2).sum(axis=1, keepdims=True)) - pixels)

    scale = max(width, height) / max(camera.width, camera.height)
    fit = least_squares(misses, [0, 0, 0, camera.mean_focal_length() * scale, 0], method="lm", x_scale="jac")
    turn, (focal, distortion) = Rotation.from_rotvec(fit.x[:3]) * upright, fit.x[3:].tolist()
    misfit_px = float(np.hypot(*fit.fun.reshape(-1, 2).T).mean())
    return Lens(turn.as_matrix(), focal / focal_px(1, width, height), distortion, misfit_px)

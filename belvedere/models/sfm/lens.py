"""Any of COLMAP's cameras as one of Belvedere's: with one focal length and one radial term."""

from dataclasses import dataclass

import numpy as np
import pycolmap
from scipy.spatial.transform import Rotation

from belvedere.models.scene import focal_px

GRID = 11
# One radial term cannot follow a fisheye further from its axis than this.
MAX_ANGLE_DEG = 55


@dataclass(frozen=True)
class Lens:
    turn: np.ndarray  # From COLMAP's camera frame to the working copy's.
    focal_35mm: float
    principal_px: list[float]
    distortion: float
    misfit_px: float  # The mean distance between where the two cameras show a point.


def fit_lens(camera: pycolmap.Camera, quarter_turns: int, width: int, height: int) -> Lens | None:
    """The best fit for a working copy that is the camera's picture, scaled and then turned clockwise.

    A panorama has no fit.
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
    flat = rays[:, :2] / rays[:, 2:]
    pixels = ((shares[usable] - 0.5) @ upright.as_matrix()[:2, :2].T + 0.5) * (width, height)
    terms = np.dstack(
        [flat, flat * (flat**2).sum(axis=1, keepdims=True), np.tile(np.eye(2), (len(flat), 1, 1))]
    )
    fit = np.linalg.lstsq(terms.reshape(-1, 4), pixels.ravel())[0]
    focal, radial, *principal = fit.tolist()
    misfit_px = float(np.linalg.norm(terms @ fit - pixels, axis=1).mean())
    return Lens(upright.as_matrix(), focal / focal_px(1, width, height), principal, radial / focal, misfit_px)

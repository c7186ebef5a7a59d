"""Where a camera stood, from the known points that its picture shows."""

from dataclasses import dataclass

import numpy as np
import pycolmap

from belvedere.models.scene import FOCAL_RANGE_35MM, MAX_ERROR_PX, MIN_POINTS, focal_px
from belvedere.models.sfm.convert import camera_of
from belvedere.models.view_graph import View

TOLERANCE_PX = 4.0
# Reprojection errors flatter a pose: the points are wrong too, and their errors do not average out.
# So a pose is judged as if from no more than `MIN_POINTS` points, each at least this far off.
MIN_NOISE_PX = 1.0
# EXIF rounds a lens to whole millimetres and knows nothing of focusing, so it is about this share off.
EXIF_FOCAL_ERROR = 0.03
# Seen from afar, a flat wall does not tell distance from zoom. Beyond this share of the distance to the
# points, a position is a guess.
MAX_ERROR_SHARE = 0.15


@dataclass(frozen=True)
class Pose:
    """In the frame and units of the points."""

    rotation: np.ndarray  # From the world to the camera.
    centre: np.ndarray
    focal_35mm: float
    point_count: int
    error: float  # The expected error of the centre.


def solve_pose(view: View, sightings: np.ndarray, points: np.ndarray) -> Pose | None:
    """A well-posed camera that explains `sightings`, rows of (feature, point), of which many may be wrong."""
    sightings = np.unique(sightings, axis=0)
    if len(sightings) < MIN_POINTS:
        return None
    xy, xyz = view.xy[sightings[:, 0]].astype(float), points[sightings[:, 1]]
    # A cropped picture keeps the EXIF of its lens, which is then wrong. So that is tried, not trusted.
    known, free = _solve(view, xy, xyz, False) if view.focal_35mm else None, _solve(view, xy, xyz, True)
    if known and free and abs(free.focal_35mm / known.focal_35mm - 1) > 3 * EXIF_FOCAL_ERROR:
        return free
    return known or free


def _solve(view: View, xy: np.ndarray, xyz: np.ndarray, free_focal: bool) -> Pose | None:
    camera = camera_of(view)
    estimation = pycolmap.AbsolutePoseEstimationOptions(estimate_focal_length=free_focal)
    estimation.ransac.mergedict(
        {"max_error": TOLERANCE_PX, "confidence": 0.999, "max_num_trials": 1000, "random_seed": 0}
    )
    refinement = pycolmap.AbsolutePoseRefinementOptions(
        refine_focal_length=free_focal, refine_extra_params=True
    )
    found = pycolmap.estimate_and_refine_absolute_pose(xy, xyz, camera, estimation, refinement)
    if found is None:
        return None
    rigid = found["cam_from_world"]
    local = rigid * xyz
    misses = np.linalg.norm(camera.img_from_cam(local) - xy, axis=1)
    close = np.flatnonzero(misses < TOLERANCE_PX)
    # One keypoint is one piece of evidence, however many points it was taken for.
    inliers = close[np.unique(xy[close], axis=0, return_index=True)[1]]
    focal_35mm = camera.focal_length / focal_px(1, view.width, view.height)
    shortest, longest = FOCAL_RANGE_35MM
    if len(inliers) < MIN_POINTS or misses[inliers].mean() > MAX_ERROR_PX:
        return None
    noise = max(MIN_NOISE_PX, misses[inliers].mean()) / camera.focal_length
    error = _centre_error(local[inliers], noise, np.inf if free_focal else EXIF_FOCAL_ERROR)
    distance = np.median(np.linalg.norm(local[inliers], axis=1))
    if not (shortest <= focal_35mm <= longest and error <= MAX_ERROR_SHARE * distance):
        return None
    return Pose(rigid.rotation.matrix(), rigid.inverse().translation, focal_35mm, len(inliers), error)


def _centre_error(local: np.ndarray, noise: float, focal_error: float) -> float:
    """The noise in the directions of points in the camera's frame, carried through to its centre."""
    directions, depths = local[:, :2] / local[:, 2:], local[:, 2:, None]
    by_shift = np.dstack([np.broadcast_to(np.eye(2), (len(local), 2, 2)), -directions]) / depths
    by_turn = np.cross(local[:, None], by_shift)
    jacobian = np.dstack([by_shift, by_turn, directions]).reshape(-1, 7) / noise
    information = jacobian.T @ jacobian * MIN_POINTS / len(local)
    information[6, 6] += focal_error**-2
    scales, axes = np.linalg.eigh(information)
    return float(np.sqrt(np.sum(axes[:3] ** 2 / scales.clip(min=1e-15 * scales.max()))))

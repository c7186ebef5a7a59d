"""Where a camera stood, from the known points that its picture shows."""

from dataclasses import dataclass, replace

import numpy as np
import pycolmap

from belvedere.models.scene import FOCAL_RANGE_35MM, MAX_ERROR_PX, MIN_POINTS, focal_px, turn_to_middle
from belvedere.models.sfm.adjustment import adjust_camera
from belvedere.models.sfm.convert import camera_of
from belvedere.models.view_graph import View

TOLERANCE_PX = 4.0
# Until its principal point is freed, a cropped picture's true points miss by more.
CROP_TOLERANCE_PX = 12.0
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

    rotation: np.ndarray  # From the world to the camera, aimed at the middle of its picture.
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
    refinement = pycolmap.AbsolutePoseRefinementOptions(  # Distortion would stand in for a crop.
        refine_focal_length=free_focal, refine_extra_params=not free_focal
    )
    found = pycolmap.estimate_and_refine_absolute_pose(xy, xyz, camera, estimation, refinement)
    if found is None:
        return None
    rigid = found["cam_from_world"]
    if free_focal:
        near = _misses(camera, rigid * xyz, xy) < CROP_TOLERANCE_PX
        camera, rigid = adjust_camera(replace(view, focal_35mm=None), camera, rigid, xy[near], xyz[near])
    local = rigid * xyz
    misses = _misses(camera, local, xy)
    close = np.flatnonzero(misses < TOLERANCE_PX)
    # One keypoint is one piece of evidence, however many points it was taken for.
    inliers = close[np.unique(xy[close], axis=0, return_index=True)[1]]
    focal_35mm = camera.focal_length / focal_px(1, view.width, view.height)
    shortest, longest = FOCAL_RANGE_35MM
    if len(inliers) < MIN_POINTS or misses[inliers].mean() > MAX_ERROR_PX:
        return None
    noise = max(MIN_NOISE_PX, misses[inliers].mean()) / camera.focal_length
    # A principal point that has left the centre could as well be that much further off.
    size, principal = np.array([view.width, view.height]), camera.params[1:3]
    shift = max(MIN_NOISE_PX, np.hypot(*principal - size / 2)) / camera.focal_length
    error = _centre_error(local[inliers], noise, np.inf if free_focal else EXIF_FOCAL_ERROR, shift)
    distance = np.median(np.linalg.norm(local[inliers], axis=1))
    if not (shortest <= focal_35mm <= longest and error <= MAX_ERROR_SHARE * distance):
        return None
    aimed = turn_to_middle(size, camera.focal_length, principal) @ rigid.rotation.matrix()
    return Pose(aimed, rigid.inverse().translation, focal_35mm, len(inliers), error)


def _misses(camera: pycolmap.Camera, local: np.ndarray, xy: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.norm(camera.img_from_cam(local) - xy, axis=1))


def _centre_error(local: np.ndarray, noise: float, focal_error: float, principal_error: float) -> float:
    """The noise in the directions of points in the camera's frame, carried through to its centre."""
    directions, depths = local[:, :2] / local[:, 2:], local[:, 2:, None]
    by_principal = np.broadcast_to(np.eye(2), (len(local), 2, 2))
    by_shift = np.dstack([by_principal, -directions]) / depths
    by_turn = np.cross(local[:, None], by_shift)
    jacobian = np.dstack([by_shift, by_turn, directions, by_principal]).reshape(-1, 9) / noise
    information = jacobian.T @ jacobian * MIN_POINTS / len(local)
    information[6:, 6:] += np.diag(np.array([focal_error, principal_error, principal_error]) ** -2)
    scales, axes = np.linalg.eigh(information)
    return float(np.sqrt(np.sum(axes[:3] ** 2 / scales.clip(min=1e-15 * scales.max()))))

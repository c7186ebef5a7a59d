"""Bundle adjustment that knows what lenses are like, and that people edit their photos.

Cropping a photo or straightening its uprights moves the principal point. Held at the centre, it would be
explained by a camera several times too far back, with a long and absurdly distorted lens. Left free, it
would wander, as the focal length does in front of a flat wall. So both are free, and tied to what is usual.
"""

from collections.abc import Iterator, Mapping

import numpy as np
import pyceres
import pycolmap

from belvedere.models.sfm.convert import camera_of
from belvedere.models.view_graph import View

# How far each may stray at the cost of a one-pixel miss. The focal length's are shares of it, and the
# principal point's is a share of the diagonal.
EXIF_FOCAL_SPREAD, USUAL_FOCAL_SPREAD, CENTRE_SPREAD, DISTORTION_SPREAD = 0.03, 0.4, 0.02, 0.1
# Beyond this many spreads a tie gives way, since crops and long lenses are no rarity.
GIVES_WAY = 1.5


def adjust_bundle(
    model: pycolmap.Reconstruction, views: Mapping[int, View], options: pycolmap.BundleAdjustmentOptions
) -> None:
    config = pycolmap.BundleAdjustmentConfig()
    for picture in model.reg_image_ids():
        config.add_image(picture)
    if options.refine_points3D:
        config.fix_gauge(pycolmap.BundleAdjustmentGauge.TWO_CAMS_FROM_WORLD)
    options.refine_principal_point = True
    adjuster = pycolmap.create_default_ceres_bundle_adjuster(options, config, model)
    # The ties live only as long as this handle on the problem does.
    problem, gives_way = adjuster.problem, pyceres.CauchyLoss(GIVES_WAY)
    for picture in model.reg_image_ids():
        lens = model.camera(picture).params
        if problem.has_parameter_block(lens):
            for tie in _ties(views[picture]):
                problem.add_residual_block(tie, gives_way, [lens])
    adjuster.solve()


def adjust_camera(
    view: View, camera: pycolmap.Camera, pose: pycolmap.Rigid3d, xy: np.ndarray, points: np.ndarray
) -> tuple[pycolmap.Camera, pycolmap.Rigid3d]:
    """The same for one camera, with the id 1, that sees fixed points."""
    model = pycolmap.Reconstruction()
    model.add_camera_with_trivial_rig(camera)
    model.add_image_with_trivial_frame(pycolmap.Image(keypoints=xy, camera_id=1, image_id=1), pose)
    # COLMAP wants each point seen twice. This image has no pose, and so takes no part.
    model.add_image_with_trivial_frame(pycolmap.Image(keypoints=xy, camera_id=1, image_id=2))
    for feature, point in enumerate(points):
        model.add_point3D(point, pycolmap.Track([pycolmap.TrackElement(image, feature) for image in (1, 2)]))
    options = pycolmap.BundleAdjustmentOptions(refine_points3D=False, print_summary=False)
    options.ceres.loss_function_type = pycolmap.LossFunctionType.CAUCHY
    options.ceres.solver_options.function_tolerance = 1e-5
    adjust_bundle(model, {1: view}, options)
    return model.camera(1), model.image(1).cam_from_world()


def _ties(view: View) -> Iterator[pyceres.CostFunction]:
    """One each for the focal length, the principal point and the distortion, so that each gives way alone."""
    usual, free = camera_of(view).params, 1e9
    focal = usual[0] * (EXIF_FOCAL_SPREAD if view.focal_35mm else USUAL_FOCAL_SPREAD)
    centre = CENTRE_SPREAD * np.hypot(view.width, view.height)
    for spreads in (
        (focal, free, free, free),
        (free, centre, centre, free),
        (free, free, free, DISTORTION_SPREAD),
    ):
        yield pyceres.factors.NormalPrior(usual, np.diag(np.square(spreads)))

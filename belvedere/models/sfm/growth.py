"""Completing a model: every picture that fits is added by its absolute pose, then all are adjusted."""

import pycolmap

from belvedere.models.scene import MIN_CAMERAS, Scene
from belvedere.models.sfm.convert import load_cache, to_scene, with_poses
from belvedere.models.view_graph import ViewGraph

NEIGHBOURS = 16
INLIERS = 300
# Adjusting each time the model has grown by this share keeps the total work linear.
GROWTH_BETWEEN_ADJUSTMENTS = 0.3
ITERATIONS = 8


def grow(graph: ViewGraph, seed: Scene) -> Scene | None:
    """The seed's cameras and all that can join them. Only well-posed cameras are returned."""
    if len(seed) < 2:
        return None
    cache = load_cache(graph.strongest(NEIGHBOURS).thinned(INLIERS))
    model = with_poses(cache, seed)
    settings = pycolmap.IncrementalPipelineOptions(
        num_threads=1,
        random_seed=0,
        ba_global_max_num_iterations=ITERATIONS,
        ba_global_function_tolerance=1e-3,
    )
    settings.triangulation.ignore_two_view_tracks = False
    options, triangulation = settings.get_mapper(), settings.get_triangulation()
    options.abs_pose_min_num_inliers = 20
    options.abs_pose_max_error = 6
    adjustment = settings.get_global_bundle_adjustment()
    adjustment.ceres.loss_function_type = pycolmap.LossFunctionType.SOFT_L1
    mapper = pycolmap.IncrementalMapper(cache)
    mapper.begin_reconstruction(model)
    for picture in model.reg_image_ids():
        mapper.triangulate_image(triangulation, picture)

    def adjust() -> None:
        if model.num_reg_images() < 2:
            return
        mapper.iterative_global_refinement(1, 0, options, adjustment, triangulation)
        mapper.filter_frames(options)

    adjust()
    while True:
        room, added = GROWTH_BETWEEN_ADJUSTMENTS * model.num_reg_images(), 0
        while added < room:
            for picture in mapper.find_next_images(options, False):
                if mapper.register_next_image(options, picture):
                    mapper.triangulate_image(triangulation, picture)
                    added += 1
                    break
            else:
                break
        if not added:
            break
        adjust()
    scene = to_scene(model, graph.views)
    scene = scene.with_cameras(scene.well_posed())
    return scene if len(scene) >= MIN_CAMERAS else None

"""A scene round cameras that are given and stay as they are."""

import numpy as np
import pycolmap

from belvedere.models.scene import Scene
from belvedere.models.sfm.convert import load_cache, to_scene, with_poses
from belvedere.models.sfm.settings import mapper_settings
from belvedere.models.view_graph import ViewGraph

# With the cameras fixed, the edges of each picture and the inliers of each edge only set the cloud's density.
NEIGHBOURS, INLIERS = 24, 300
ITERATIONS = 10  # Points alone settle in a few.


def triangulate(graph: ViewGraph, given: Scene) -> Scene:
    """All the given cameras, the points that the matches make, and the other pictures that fit them well."""
    # The solver is steadier near the origin than in, say, metres from the Earth's centre.
    given = given.moved(np.eye(3), shift=-np.median(given.centres, axis=0))
    settings = mapper_settings()
    settings.triangulation.ignore_two_view_tracks = False
    options, triangulation = settings.get_mapper(), settings.get_triangulation()
    options.fix_existing_frames, options.constant_cameras = True, set(given.pictures.tolist())
    adjustment = settings.get_global_bundle_adjustment()
    adjustment.ceres.loss_function_type = pycolmap.LossFunctionType.CAUCHY
    adjustment.ceres.solver_options.max_num_iterations = ITERATIONS

    cache = load_cache(graph.strongest(NEIGHBOURS).thinned(INLIERS))
    model, mapper = with_poses(cache, given), pycolmap.IncrementalMapper(cache)
    mapper.begin_reconstruction(model)
    added = given.pictures.tolist()
    while added:
        for picture in added:
            mapper.triangulate_image(triangulation, picture)
        if not model.num_points3D():
            break
        mapper.complete_tracks(triangulation)  # Merging them too takes time with the square of their length.
        mapper.adjust_global_bundle(options, adjustment)
        mapper.filter_points(options)
        candidates = mapper.find_next_images(options, structure_less=False)
        added = [picture for picture in candidates if mapper.register_next_image(options, picture)]
    scene = to_scene(model, graph.views)
    return scene.with_cameras(scene.well_posed() | np.isin(scene.pictures, given.pictures))

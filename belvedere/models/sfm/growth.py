"""Completing a model: every picture that fits is added by its absolute pose, then all are adjusted."""

import pycolmap

from belvedere.models.scene import MIN_CAMERAS, Scene
from belvedere.models.sfm.adjustment import adjust_bundle
from belvedere.models.sfm.convert import load_cache, to_scene, with_poses
from belvedere.models.sfm.settings import mapper_settings
from belvedere.models.view_graph import ViewGraph

# Beyond this many cameras the exact solver is slow, and a model is rigid enough to need less care.
LARGE = 150
# The edges to use of each picture, and the inliers of each edge. More cost time and move no camera.
DETAIL, DETAIL_IF_LARGE = (24, 300), (12, 120)
# Adjusting each time the model has grown by a share of its size keeps the total work linear.
GROWTH, GROWTH_IF_LARGE = 0.3, 1.0
# Once no more than this share can be added, the model is all but complete.
FEW = 0.05
# Iterations, the relative gain below which to stop, and the error in pixels beyond which a match is doubted.
ROUGH, FINE = (8, 1e-3, 1.0), (20, 1e-4, 0.5)


def grow(graph: ViewGraph, seed: Scene) -> Scene | None:
    """The seed's cameras and all that can join them. Only well-posed cameras are returned."""
    if len(seed) < 2:
        return None
    neighbours, inliers = DETAIL_IF_LARGE if len(graph.views) > LARGE else DETAIL
    model = _Model(graph.strongest(neighbours).thinned(inliers), seed)
    model.adjust(*ROUGH)
    while model.add_pictures() > FEW * len(model):
        model.adjust(*ROUGH)
    model.adjust(*FINE)
    if model.add_pictures():
        model.adjust(*ROUGH[:2], FINE[2])
    scene = to_scene(model.reconstruction, graph.views)
    scene = scene.with_cameras(scene.well_posed())
    return scene if len(scene) >= MIN_CAMERAS else None


class _Model:
    def __init__(self, graph: ViewGraph, seed: Scene) -> None:
        self.views, self.settings = graph.views, mapper_settings()
        self.settings.triangulation.ignore_two_view_tracks = False  # A walk down a street has few others.
        self.options, self.triangulation = self.settings.get_mapper(), self.settings.get_triangulation()
        cache = load_cache(graph)
        self.reconstruction = with_poses(cache, seed)
        self.mapper = pycolmap.IncrementalMapper(cache)
        self.mapper.begin_reconstruction(self.reconstruction)
        for picture in self.reconstruction.reg_image_ids():
            self.mapper.triangulate_image(self.triangulation, picture)

    def __len__(self) -> int:
        return self.reconstruction.num_reg_images()

    def add_pictures(self) -> int:
        """Pose the pictures that fit best, until it is time to adjust. Returns how many."""
        added, room = 0, len(self) * (GROWTH_IF_LARGE if len(self) > LARGE else GROWTH)
        while added < room:
            candidates = self.mapper.find_next_images(self.options, structure_less=False)
            picture = next((p for p in candidates if self.mapper.register_next_image(self.options, p)), None)
            if picture is None:
                break
            self.mapper.triangulate_image(self.triangulation, picture)
            added += 1
        return added

    def adjust(self, iterations: int, least_gain: float, doubt_px: float) -> None:
        if len(self) < 2:
            return
        adjustment = self.settings.get_global_bundle_adjustment()
        adjustment.ceres.mergedict(
            {
                "loss_function_type": pycolmap.LossFunctionType.CAUCHY,
                "loss_function_scale": doubt_px,
                "max_num_images_direct_dense_cpu_solver": LARGE,
                "max_num_images_direct_sparse_cpu_solver": LARGE + 1,
            }
        )
        solver = adjustment.ceres.solver_options
        solver.max_num_iterations, solver.function_tolerance = iterations, least_gain
        solver.max_linear_solver_iterations = 30
        self.mapper.complete_and_merge_tracks(self.triangulation)
        self.mapper.retriangulate(self.triangulation)
        self.mapper.observation_manager.filter_observations_with_negative_depth()
        adjust_bundle(self.reconstruction, self.views, adjustment)
        self.reconstruction.normalize()
        self.mapper.complete_and_merge_tracks(self.triangulation)
        self.mapper.filter_points(self.options)
        self.mapper.filter_frames(self.options)

"""Two quick ways to a first, rough model. Neither always wins, so a refresh tries both.

The incremental mapper cannot start on a forward walk; the global one needs good focal lengths.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import pycolmap

from belvedere.models.scene import Scene
from belvedere.models.sfm.convert import load_cache, to_scene, write_database
from belvedere.models.sfm.settings import mapper_settings
from belvedere.models.view_graph import ViewGraph

# A skeleton of the graph gives nearly the same cameras in a twentieth of the time.
SKELETON_NEIGHBOURS = 8
SKELETON_INLIERS = 120
TRACKS_PER_VIEW = 100


def seed_incrementally(graph: ViewGraph) -> Scene | None:
    options = mapper_settings()
    options.init_num_trials, options.max_num_models = 20, 3
    options.structure_less_registration_fallback = False
    options.ba_global_frames_ratio = options.ba_global_points_ratio = 1.4
    options.ba_local_max_num_iterations, options.ba_global_max_num_iterations = 3, 10
    options.ba_local_max_refinements = options.ba_global_max_refinements = 1
    models = pycolmap.ReconstructionManager()
    pycolmap.IncrementalPipeline(options, load_cache(_skeleton(graph)), models).run()
    return _largest(models)


def seed_globally(graph: ViewGraph) -> Scene | None:
    options = pycolmap.GlobalPipelineOptions(num_threads=1, random_seed=0, multiple_models=False)
    options.mapper.mergedict(
        {
            "skip_retriangulation": True,
            "ba_num_iterations": 1,
            "track_required_tracks_per_view": TRACKS_PER_VIEW,
        }
    )
    options.mapper.bundle_adjustment.ceres.solver_options.max_num_iterations = 15
    models = pycolmap.ReconstructionManager()
    with TemporaryDirectory() as folder:
        path = Path(folder, "graph.db")
        write_database(_skeleton(graph), path).close()
        pycolmap.calibrate_view_graph(path, pycolmap.ViewGraphCalibrationOptions(random_seed=0))
        with pycolmap.Database.open(path) as database:
            pycolmap.GlobalPipeline(options, database, models).run()
    return _largest(models)


MAPPERS = {"global": seed_globally, "incremental": seed_incrementally}


def _skeleton(graph: ViewGraph) -> ViewGraph:
    return graph.strongest(SKELETON_NEIGHBOURS).thinned(SKELETON_INLIERS)


def _largest(models: pycolmap.ReconstructionManager) -> Scene | None:
    scenes = [to_scene(models.get(index)) for index in range(models.size())]
    return max(scenes, key=len, default=None)

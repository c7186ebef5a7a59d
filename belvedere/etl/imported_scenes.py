"""The scenes of a site whose poses were imported."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

from belvedere.etl.site_pictures import SitePictures
from belvedere.etl.work import stderr
from belvedere.models.scene import MIN_CAMERAS, MIN_POINTS, Scene, focal_px
from belvedere.models.view_graph import ViewGraph, connected
from belvedere.schema.queries import Connection

QUERY = """
    SELECT imported_poses.*, width, height FROM imported_poses JOIN pictures USING (picture_id)
    WHERE site_id = %s AND picture_id = ANY(%s) ORDER BY model, picture_id
"""


def imported_scenes(
    db: Connection,
    site_id: int,
    site: SitePictures,
    graph_of: Callable[[set[int]], ViewGraph],
    executor: Executor,
) -> list[Scene]:
    """A scene for each imported model, with our own points and with the other pictures that fit it."""
    models = defaultdict(list)
    for row in db.execute(QUERY, [site_id, list(site.photo_ids.keys() - site.originals.keys())]):
        models[row.model].append(row)
    taken = {row.picture_id for rows in models.values() for row in rows}
    scenes, parts = [], connected(site.edges)
    for rows in models.values():
        own = {row.picture_id for row in rows}
        others = set[int]().union(*(part for part in parts if part & own)) - taken
        scene = executor.submit(_triangulate, graph_of(own | others), _cameras(rows)).result()
        if np.count_nonzero(scene.point_counts >= MIN_POINTS) >= MIN_CAMERAS:
            scenes.append(scene)
            taken.update(scene.pictures.tolist())
        else:  # Without points there is no subject, and nothing to level the cameras by.
            stderr.print(
                f"An imported model of {len(rows):,} photos does not fit their matches, so their poses are "
                "computed instead. Import another, or run: belvedere poses drop"
            )
    return scenes


def _cameras(rows: Sequence[Any]) -> Scene:
    return Scene(
        pictures=np.array([row.picture_id for row in rows]),
        sizes=np.array([(row.width, row.height) for row in rows]),
        focals_px=np.array([focal_px(row.focal_35mm, row.width, row.height) for row in rows]),
        principal_points_px=np.array([row.principal_px for row in rows]),
        distortions=np.array([row.distortion for row in rows]),
        rotations=np.reshape([row.rotation for row in rows], (-1, 3, 3)),
        centres=np.array([row.centre for row in rows]),
        errors_px=np.zeros(len(rows)),
        points=np.empty((0, 3)),
        colours=np.empty((0, 3), np.uint8),
        observations=np.empty((0, 3), np.int32),
    )


def _triangulate(graph: ViewGraph, given: Scene) -> Scene:
    from belvedere.models.sfm.fixed_poses import triangulate  # In the worker, where a crash is contained.

    return triangulate(graph, given)

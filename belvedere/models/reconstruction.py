"""From a match graph to scenes. The attempts run on an executor, where a crash in pycolmap is contained."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from typing import Literal

import numpy as np

from belvedere.models.scene import MIN_CAMERAS, Scene
from belvedere.models.view_graph import ViewGraph

Start = Scene | Literal["global", "incremental"]
# A seed has few points, so its cameras are held to a lower bar until they have been grown.
SEED_POINTS = 10
# The mappers' cost grows faster than their input, so a large part is seeded from a core of this size.
CORE_PICTURES = 100


def reconstruct(graph: ViewGraph, executor: Executor, earlier: Sequence[Scene] = ()) -> list[Scene]:
    """Every scene that the graph holds, built anew; but an earlier scene that is better is kept and grown.

    The best attempt on each connected part wins, and the pictures that it leaves out are tried again.
    """
    scenes: list[Scene] = []
    parts = graph.components(MIN_CAMERAS)
    while parts:
        attempts = [[executor.submit(attempt, part, s) for s in _starts(part, earlier)] for part in parts]
        left = []
        for part, futures in zip(parts, attempts, strict=True):
            if scene := _best_of(futures):
                scenes.append(scene)
                left += part.without(scene.pictures.tolist()).components(MIN_CAMERAS)
            else:
                left += part.without(part.core(CORE_PICTURES).views).components(MIN_CAMERAS)
        parts = left
    return scenes


def extend(graph: ViewGraph, executor: Executor, earlier: Sequence[Scene], new: set[int]) -> list[Scene]:
    """The earlier scenes with the new pictures that fit them, and the scenes that the others make."""
    scenes = []
    taken = {picture for scene in earlier for picture in scene.pictures.tolist()}
    for scene in sorted(earlier, key=_merit, reverse=True):
        own = set(scene.pictures.tolist())
        if graph.neighbours(own) & new - taken:
            grown = executor.submit(attempt, graph.without(taken - own), scene).result()
            scene = max(filter(None, (scene, grown)), key=_merit)
        taken.update(scene.pictures.tolist())
        scenes.append(scene)
    for part in graph.without(taken).components(MIN_CAMERAS):
        if new & part.views.keys():
            scenes += reconstruct(part, executor)
    return scenes


def attempt(graph: ViewGraph, start: Start) -> Scene | None:
    """One try at a scene of well-posed cameras."""
    from belvedere.models.sfm import growth, seeds

    seed = start if isinstance(start, Scene) else seeds.MAPPERS[start](graph.core(CORE_PICTURES))
    return seed and growth.grow(graph, seed.with_cameras(seed.well_posed(SEED_POINTS)))


def _best_of(attempts: Sequence[Future[Scene | None]]) -> Scene | None:
    """A mapper that raises on a degenerate graph has merely lost, unless all do."""
    finished = [future for future in attempts if not isinstance(future.exception(), ValueError)] or attempts
    return max(filter(None, (future.result() for future in finished)), key=_merit, default=None)


def _starts(graph: ViewGraph, earlier: Sequence[Scene]) -> list[Start]:
    best_earlier = sorted((scene.among(graph.views) for scene in earlier), key=_merit)[-1:]
    return [*best_earlier, "global", "incremental"]


def _merit(scene: Scene) -> float:
    """Cameras count, and those that explain more of their matches count somewhat more."""
    return float(np.log1p(scene.point_counts).sum())

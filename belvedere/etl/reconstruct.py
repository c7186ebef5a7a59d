"""The stage that gives a site's matched pictures their poses."""

from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass
from functools import partial

from belvedere.analytics.stored_features import read_features
from belvedere.errors import BelvedereError
from belvedere.etl.imported_scenes import imported_scenes
from belvedere.etl.recipe import Recipe
from belvedere.etl.site_pictures import SitePictures
from belvedere.etl.work import stderr
from belvedere.models.pairs import Match
from belvedere.models.reconstruction import extend, reconstruct
from belvedere.models.scene import MIN_CAMERAS, Scene
from belvedere.models.view_graph import View, ViewGraph, connected
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)
# A part of the graph is built anew once this share of it has arrived since it was last built.
REBUILD_SHARE = 1 / 3


@dataclass(frozen=True)
class Reconstructed:
    scenes: list[Scene]
    built: list[int]  # The pictures that were reconstructed from scratch.


def reconstruct_site(
    db: Connection, site_id: int, site: SitePictures, executor: Executor, rebuild: bool, recipe: Recipe
) -> Reconstructed:
    """The site's scenes as they should now be. Nothing is stored until they are published."""
    graph_of = partial(_graph, db, site_id, recipe)
    # Scenes that followed another recipe are no starting point.
    stored = () if recipe.is_new else db.execute(QUERIES["scenes"], {"site_id": site_id}, binary=True)
    try:
        with stderr.status("Reconstructing"):
            imported = imported_scenes(db, site_id, site, graph_of, executor)
            rest = set(site.distinct).difference(*(scene.pictures.tolist() for scene in imported))
            earlier = [Scene.from_bytes(row.scene).among(rest) for row in stored]
            earlier = [scene for scene in earlier if len(scene) >= MIN_CAMERAS]
            built, extended = _pending(site, rest, rebuild or recipe.is_new)
            new = {picture for picture in extended if site.states[picture] == "matched"}
            scenes = [scene for scene in earlier if not _overlaps(scene, built | extended)]
            scenes += reconstruct(graph_of(built), executor, [s for s in earlier if _overlaps(s, built)])
            growing = [s.among(extended) for s in earlier if _overlaps(s, extended)]
            scenes += extend(graph_of(extended), executor, growing, new)
    except BrokenExecutor:
        raise BelvedereError(
            "The reconstruction crashed or ran out of memory. Try again with: belvedere refresh"
        ) from None
    return Reconstructed(sorted(imported + scenes, key=len, reverse=True), sorted(built))


def record_progress(db: Connection, site_id: int, reconstructed: Reconstructed) -> None:
    db.execute(QUERIES["advance"], {"site_id": site_id, "built": reconstructed.built})


def _pending(site: SitePictures, pictures: set[int], rebuild: bool) -> tuple[set[int], set[int]]:
    """Of these pictures, the parts to build anew, and the parts that only have newcomers to join."""
    built, extended = set[int](), set[int]()
    for part in connected(filter(pictures.issuperset, site.edges)):
        states = [site.states[picture] for picture in part]
        if rebuild or states.count("built") < (1 - REBUILD_SHARE) * len(part):
            built |= part
        elif "matched" in states:
            extended |= part
    return built, extended


def _overlaps(scene: Scene, pictures: set[int]) -> bool:
    return not pictures.isdisjoint(scene.pictures.tolist())


def _graph(db: Connection, site_id: int, recipe: Recipe, pictures: set[int]) -> ViewGraph:
    wanted = {"picture_ids": sorted(pictures)}
    views = {}
    for picture, focal_35mm in db.execute(QUERIES["lenses"], wanted):
        features = read_features(db, picture)
        views[picture] = View(features.width, features.height, focal_35mm, features.xy, features.colours)
    rows = db.execute(QUERIES["matches"], wanted, binary=True)
    graph = ViewGraph(views, {(a, b): Match.from_bytes(geometry) for a, b, geometry in rows})
    if recipe.object_box:
        from belvedere.etl.boxes import boxed

        return boxed(db, site_id, graph)
    return graph

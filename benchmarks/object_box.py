"""Li's Tables I, III and V for the object box, and what it does to the poses.

python -m benchmarks.object_box [SET...]

The sets are folders of ../shared/data, and `demo`, which is simulated and gives Table V. Times are CPU
seconds on one thread.
"""

import io
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, replace
from functools import partial
from importlib import import_module

import numpy as np

from belvedere.analytics.sites import find_site
from belvedere.analytics.stored_features import read_features
from belvedere.demo.photos import develop, plan
from belvedere.etl.describe import describe_site
from belvedere.etl.load import load_site
from belvedere.etl.match import match_site
from belvedere.etl.register import add_site
from belvedere.etl.site_pictures import read_site_pictures
from belvedere.etl.workers import Workers, local_workers
from belvedere.models.features import Features
from belvedere.models.object_box import Box, FeatureMap, inside_boxes, top_channels
from belvedere.models.pairs import Pair
from belvedere.models.picture import decode_picture
from belvedere.models.reconstruction import reconstruct
from belvedere.models.view_graph import View, ViewGraph
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from benchmarks.measure import DATA, empty_home
from benchmarks.timing import timed

cpu_timed = partial(timed, clock=time.process_time)


def main() -> None:
    with empty_home(), connect() as db, local_workers() as workers:
        import_module("belvedere.models.sfm.growth")  # Or the first row would pay for loading pycolmap.
        for name in sys.argv[1:] or ["westminster", "porto-city-hall", "demo"]:
            if name == "demo":
                overlap_by_channels()
            else:
                compare(db, workers, name)


def compare(db: Connection, workers: Workers, name: str) -> None:
    site_id = find_site(db, add_site(db, name, [str(DATA / name)], None, None))
    load_site(db, site_id, workers.pictures, False)
    describe_site(db, site_id, workers.pictures)
    match_site(db, site_id, workers.pictures)
    site = read_site_pictures(db, site_id)
    rows = db.execute("SELECT * FROM pictures WHERE picture_id = ANY(%s) ORDER BY 1", [site.distinct])
    pictures = {row.picture_id: row for row in rows}
    lenses = {p: row.focal_35mm for p, row in pictures.items()}
    whole = {p: read_features(db, p) for p in pictures}

    def find_boxes() -> dict[int, Box]:
        maps = {p: FeatureMap.of(row.thumbnail) for p, row in pictures.items()}
        channels = top_channels(one.channel_sums for one in maps.values())
        return {p: one.box(channels, *whole[p].size.tolist()) for p, one in maps.items()}

    FeatureMap.of(pictures[site.distinct[0]].thumbnail)  # Loads the weights.
    boxes, vgg_s = cpu_timed(find_boxes)
    cropped = {p: _inside(features, boxes[p]) for p, features in whole.items()}
    kept = np.mean([len(cropped[p]) / len(whole[p]) for p in whole])
    print(f"\n{name}: {len(whole)} distinct pictures, {kept:.0%} of the keypoints inside the boxes\n")
    print("| Keypoints | VGG16 | Matching | SfM | Total | Well posed | In one model | Points |")
    print("|---|---|---|---|---|---|---|---|")
    graph, match_s = cpu_timed(partial(_matched, whole, lenses, list(site.inliers)))
    _print_row("All", graph, 0, match_s)
    _print_row("Boxed for SfM", inside_boxes(graph, boxes), vgg_s, match_s)
    graph, match_s = cpu_timed(partial(_matched, cropped, lenses, list(site.inliers)))
    _print_row("Boxed for matching too", graph, vgg_s, match_s)


def overlap_by_channels() -> None:
    photos, maps = plan(), []
    for photo in photos:
        develop(photo).save(file := io.BytesIO(), "JPEG", quality=92)
        maps.append(FeatureMap.of(decode_picture(file.getvalue()).thumbnail))
    known = [(photo, one) for photo, one in zip(photos, maps, strict=True) if photo.box]
    print(f"\ndemo: mean intersection over union with the true box, {len(known)} pictures\n")
    print("| Channels | Overlap |\n|---|---|")
    for count in range(1, 8):
        channels = top_channels((one.channel_sums for one in maps), count)
        found = [_overlap(astuple(one.box(channels, p.width, p.height)), p.box) for p, one in known]
        print(f"| {count} | {np.mean(found):.3f} |")
    print(
        f"| The whole frame | {np.mean([_overlap((0, 0, p.width, p.height), p.box) for p, _ in known]):.3f} |"
    )


def _inside(features: Features, box: Box) -> Features:
    keep = box.holds(features.xy)
    return replace(features, **{n: getattr(features, n)[keep] for n in ("xy", "colours", "descriptors")})


def _matched(features: dict[int, Features], lenses: dict[int, float], pairs: list[Pair]) -> ViewGraph:
    from belvedere.models.matching import match  # After the workers have set torch to one thread.

    found = {(a, b): match(features[a], features[b]) for a, b in pairs}
    views = {p: View(f.width, f.height, lenses[p], f.xy, f.colours) for p, f in features.items()}
    return ViewGraph(views, {pair: one for pair, one in found.items() if one and not one.is_copy})


def _print_row(label: str, graph: ViewGraph, vgg_s: float, match_s: float) -> None:
    with ThreadPoolExecutor(1) as thread:
        scenes, sfm_s = cpu_timed(partial(reconstruct, graph, thread))
    times = (f"{seconds:.1f} s" for seconds in (vgg_s, match_s, sfm_s, vgg_s + match_s + sfm_s))
    posed, points = [len(scene) for scene in scenes], sum(len(scene.points) for scene in scenes)
    print("", label, *times, sum(posed), max(posed, default=0), f"{points:,}", "", sep=" | ", flush=True)


def _overlap(one: tuple, other: tuple) -> float:
    boxes = np.reshape([one, other], (2, 2, 2))
    shared = (boxes[:, 1].min(axis=0) - boxes[:, 0].max(axis=0)).clip(min=0).prod()
    return shared / ((boxes[:, 1] - boxes[:, 0]).prod(axis=1).sum() - shared)


if __name__ == "__main__":
    main()

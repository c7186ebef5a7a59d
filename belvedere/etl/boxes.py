"""The stage that finds the object box of each of a site's pictures."""

from concurrent.futures import Executor
from dataclasses import astuple

import numpy as np

from belvedere.etl.work import run_jobs
from belvedere.models.object_box import Box, FeatureMap, inside_boxes, top_channels
from belvedere.models.view_graph import ViewGraph
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)
COLUMNS = ("site_id", "picture_id", "channels", "left_px", "top_px", "right_px", "bottom_px")


def box_site(db: Connection, site_id: int, executor: Executor) -> dict[str, int]:
    site = {"site_id": site_id}
    pending = [row.picture_id for row in db.execute(QUERIES["unseen"], site)]
    thumbnails = (_read(db, "thumbnail", picture) for picture in pending)
    found = run_jobs(executor, FeatureMap.of, thumbnails, len(pending), "Finding the object")
    for one, picture in zip(found, pending, strict=True):
        row = {"picture_id": picture, "sums": one.channel_sums.tobytes(), "map": one.to_bytes()}
        db.execute(QUERIES["store_map"], row)
    sums = [np.frombuffer(data, np.float32) for (data,) in db.execute(QUERIES["sums"], site, binary=True)]
    channels, boxes = top_channels(sums) if sums else [], []
    with db.transaction():
        db.execute(QUERIES["drop_outdated"], site | {"channels": channels})
        for picture, width, height in db.execute(QUERIES["unboxed"], site).fetchall():
            box = FeatureMap.from_bytes(_read(db, "map", picture)).box(channels, width, height)
            boxes.append((site_id, picture, channels, *astuple(box)))
        copy_rows(db, "object_boxes", COLUMNS, boxes)
    return {"through_vgg": len(pending), "boxed": len(boxes)}


def boxed(db: Connection, site_id: int, graph: ViewGraph) -> ViewGraph:
    rows = db.execute(QUERIES["boxes"], {"site_id": site_id})
    return inside_boxes(graph, {picture: Box(*edges) for picture, *edges in rows})


def _read(db: Connection, query: str, picture_id: int) -> bytes:
    [(data,)] = db.execute(QUERIES[query], {"picture_id": picture_id}, binary=True)
    return bytes(data)

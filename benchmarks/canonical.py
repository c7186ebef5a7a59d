"""Canonical views and viewpoints of one very large site. It is simulated, in a throwaway database.

python -m benchmarks.canonical [--photos 50000]
"""

import argparse
import sys

import networkx
import numpy as np
from scipy.sparse import triu

from belvedere.analytics.canonical import publish_canonical_views
from belvedere.analytics.match_graph import load_graph, symmetric
from belvedere.analytics.pagerank import pagerank
from belvedere.analytics.viewpoints import publish_viewpoints
from belvedere.schema.database import connect
from benchmarks.measure import empty_home
from benchmarks.timing import report

MAX_SECONDS = 5
MIN_SPEED_UP = 5

# Photos stand on a spiral round the landmark, and each matches 20 of the next 200. Ids start at 1.
FILL = """
SELECT setseed(0);
INSERT INTO sites (name, location) VALUES ('large', ST_Point(2, 48, 4326));
INSERT INTO sources (site_id, kind, address) VALUES (1, 'folder', 'simulated');
INSERT INTO photographers (source, account, name)
SELECT 'simulated', n, n FROM generate_series(0, {n} / 10) n;
INSERT INTO pictures (content_hash, width, height, working_copy, thumbnail)
SELECT sha256(int4send(n)), 1, 1, '', '' FROM generate_series(1, {n}) n;
INSERT INTO photos (site_id, source_id, source_ref, picture_id, photographer_id)
SELECT 1, 1, n, n, 1 + floor(random() ^ 2 * {n} / 10) FROM generate_series(1, {n}) n;
INSERT INTO outcomes (photo_id, site_id, status) SELECT photo_id, 1, 'posed' FROM photos;
INSERT INTO scores (photo_id, site_id, score, model_version)
SELECT photo_id, 1, 1 + 3 * random(), '' FROM photos;
INSERT INTO models (site_id, accuracy_m, subject_x, subject_y, subject_radius, scene)
VALUES (1, 2, 0, 0, 15, '');
INSERT INTO poses (photo_id, site_id, model_id, x, y, z, location, yaw_deg,
    pitch_deg, roll_deg, focal_35mm, point_count, subject_in_frame, frame_filled)
SELECT photo_id, 1, 1, x, y, 0, from_frame(ST_Point(2, 48, 4326), x, y), bearing + 160 + 40 * random(),
    10, 0, 28, 100, 1, 0.5
FROM (SELECT photo_id, 180.0 * photo_id / {n} AS bearing, 20 + 200 * random() ^ 2 AS r FROM photos) polar,
    LATERAL (SELECT r * sind(bearing) AS x, r * cosd(bearing) AS y) place;
SET session_replication_role = replica;  -- Checking a million references is not what is timed.
INSERT INTO matches (site_id, photo_a, photo_b, inliers)
SELECT 1, least(a, b), greatest(a, b), 16 + 300 * random() ^ 4
FROM (SELECT a, (a + 10 * step + floor(10 * random()))::int % {n} + 1 AS b
    FROM generate_series(1, {n}) a, generate_series(0, 19) step) pairs;
RESET session_replication_role;
"""


def networkx_pagerank(size: int, edges: list[tuple[int, int, int]]) -> dict[int, float]:
    graph = networkx.empty_graph(size)
    graph.add_weighted_edges_from(edges)
    return networkx.pagerank(graph, tol=1e-12 / size, max_iter=1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=50_000)
    size = parser.parse_args().photos
    with empty_home(), connect() as db:
        db.execute(FILL.format(n=size))
        db.execute("ANALYZE")
        edges = triu(load_graph(db, 1).inliers)
        print(f"{size:,} photos and {edges.nnz:,} edges")
        _, seconds = report("Canonical views", lambda: publish_canonical_views(db, 1))
        report("Subjects, shots and viewpoints", lambda: publish_viewpoints(db, 1))
        db.execute("ANALYZE")
        for rows in ("viewpoints", "grid_cells", "top_viewpoints('large')"):
            report(f"Reading {rows}", lambda rows=rows: db.execute(f"SELECT * FROM belvedere.{rows}"))
    triples = list(zip(edges.row.tolist(), edges.col.tolist(), edges.data.tolist(), strict=True))
    ranks, ours = report("PageRank", lambda: pagerank(symmetric(size, edges.row, edges.col, edges.data)))
    expected, theirs = report("NetworkX, to the same tolerance", lambda: networkx_pagerank(size, triples))
    difference = np.abs(ranks - [expected[photo] for photo in range(size)]).max()
    print(f"{theirs / ours:.0f} times as fast, graph building included; largest difference {difference:.0e}")
    if seconds > MAX_SECONDS * max(1, size / 50_000) or theirs / ours < MIN_SPEED_UP:
        sys.exit(f"Missed: canonical views in {MAX_SECONDS} s, and PageRank {MIN_SPEED_UP} times NetworkX's.")


if __name__ == "__main__":
    main()

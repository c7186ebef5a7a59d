"""Reading a site's viewpoints: the published ones, or those of Li's own grid or of mean shift."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from belvedere.models.mean_shift import mean_shift, usual_reach
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
# Li, section III-D: segments along each axis.
PAPER_SEGMENTS = 5
# Mean shift's bandwidth is the usual distance to this share of the other cameras. The paper gives none, and
# the usual 0.3 leaves two or three clusters where five are wanted.
BANDWIDTH_QUANTILE = 0.15


@dataclass(frozen=True)
class Pick:
    viewpoint: Any  # A row of belvedere.viewpoints.
    photo_ids: list[int]  # Best first.


def pick_viewpoints(db: Connection, site_id: int, method: str = "grid") -> list[Pick]:
    """Best first. Only `grid` is published, so the other methods' viewpoints have no id."""
    site = {"site_id": site_id}
    if method == "grid":
        members = dict(db.execute(SQL["published_members"], site).fetchall())
        return [Pick(row, members[row.viewpoint_id]) for row in db.execute(SQL["published"], site)]
    groups = {"paper": _paper_cells, "meanshift": _mean_shift_clusters}[method](db, site_id)
    rows = [db.execute(SQL["describe"], {"members": group}).fetchall()[0] for group in groups]
    ranked = sorted(zip(rows, groups, strict=True), key=lambda pair: (-pair[0].score, pair[0].rank))
    return [Pick(row._replace(rank=n, viewpoint_id=None), group) for n, (row, group) in enumerate(ranked, 1)]


def _paper_cells(db: Connection, site_id: int) -> list[list[int]]:
    return [
        cell.members for cell in db.execute(SQL["paper"], {"site_id": site_id, "segments": PAPER_SEGMENTS})
    ]


def _mean_shift_clusters(db: Connection, site_id: int) -> list[list[int]]:
    """Li, section IV-D4."""
    cameras = db.execute(SQL["cameras"], {"site_id": site_id}).fetchall()
    if not cameras:
        return []
    positions = np.array([(camera.x, camera.y, camera.z) for camera in cameras])
    # Too few cameras, or all on one spot, give a bandwidth of nothing.
    bandwidth = max(usual_reach(positions, BANDWIDTH_QUANTILE), cameras[0].cell_size / 2)
    clusters: dict[int, list[int]] = {}
    labels = mean_shift(positions, bandwidth)
    for camera, label in zip(cameras, labels, strict=True):
        clusters.setdefault(label, []).append(camera.photo_id)
    return list(clusters.values())

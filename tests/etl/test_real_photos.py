"""The main job on real photos."""

import csv
import json
from pathlib import Path

import numpy as np

from benchmarks.pose_truth import aligned_errors, castle_truth

POSES = """
    SELECT source_ref, x, y, z, heading_deg, ST_Y(location) AS latitude, ST_X(location) AS longitude
    FROM belvedere.poses JOIN belvedere.photos USING (site, photo_id)
"""


def castle_errors(db, shared_data):
    """The median error in metres, in degrees, and in metres after alignment."""
    poses, surveyed = db.execute(POSES).fetchall(), castle_truth(shared_data)
    assert len(poses) == 30
    pairs = [(pose, surveyed[Path(pose.source_ref).name]) for pose in poses]
    metres = [
        np.hypot((p.latitude - t["latitude"]) * 111_200, (p.longitude - t["longitude"]) * 73_260)
        for p, t in pairs
    ]
    degrees = [abs((p.heading_deg - t["heading_deg"] + 180) % 360 - 180) for p, t in pairs]
    true_centres = np.array([(t["east_m"], t["north_m"], t["up_m"]) for _, t in pairs])
    aligned = aligned_errors(np.array([(p.x, p.y, p.z) for p in poses]), true_centres)
    return np.median([metres, degrees, aligned], axis=1)


def test_castle_is_placed_where_it_was_surveyed_and_a_pin_does_no_harm(db, cli, shared_data, tmp_path):
    with (shared_data / "castle" / "photos.csv").open() as file:
        rows = [row | {"file": shared_data / "castle" / row["file"]} for row in csv.DictReader(file)]
    tagged = [row for row in rows if row["latitude"]]

    def errors_with(**tag):
        for row in tagged[::5] + tagged[2::5]:
            row.update(tag)
        with (tmp_path / "castle.csv").open("w") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        result = cli("run", tmp_path / "castle.csv", "--format", "json")
        assert json.loads(result.stdout)[0]["heading_deg"] is not None
        return castle_errors(db, shared_data)

    assert (errors_with() <= (3, 5, 0.3)).all()
    # Fewer true tags give a larger error in any case; the pin must add nothing to that.
    without_those_tags = errors_with(latitude="", longitude="")
    assert (errors_with(latitude=48.9407, longitude=8.405) <= without_those_tags + 0.2).all()


def test_a_walk_down_a_street_is_posed_and_anchored_by_a_phones_gps(db, cli, shared_data):
    assert cli("run", shared_data / "lund" / "photos").returncode == 0
    assert sum(pose.latitude is not None for pose in db.execute(POSES)) >= 27

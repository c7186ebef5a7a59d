"""Sights that share a site, and sites that share their photos, from real photos to the answer."""

import csv
import json
from pathlib import Path

import numpy as np

from belvedere.analytics.locate import Locator
from belvedere.analytics.sites import find_site
from belvedere.etl.refresh import refresh_site
from belvedere.etl.register import add_site
from belvedere.etl.workers import local_workers

NORTH_600_M = (0.0054, 0)


def tagged_photos(table, numbers):
    """Each file, and its latitude and longitude."""
    with table.open() as file:
        rows = [row for row in list(csv.DictReader(file))[numbers] if row["latitude"]]
    tags = np.array([(row["latitude"], row["longitude"]) for row in rows], float)
    return [table.parent / row["file"] for row in rows], tags


def write_table(table, files, tags):
    with table.open("w") as file:
        csv.writer(file).writerows([("file", "latitude", "longitude"), *zip(files, *tags.T, strict=True)])
    return table


def test_with_two_landmarks_in_one_radius_the_viewpoints_are_of_the_one_asked_for(
    db, cli, shared_data, tmp_path
):
    castle, castle_tags = tagged_photos(shared_data / "castle" / "photos.csv", slice(8, 19))
    street, street_tags = tagged_photos(shared_data / "lund" / "exiftool.csv", slice(1, 10))
    street_tags += castle_tags.mean(axis=0) - street_tags.mean(axis=0) + NORTH_600_M
    table = write_table(tmp_path / "both.csv", castle + street, np.vstack([castle_tags, street_tags]))

    for files, tags in [(street, street_tags), (castle, castle_tags)]:
        latitude, longitude = tags.mean(axis=0)
        result = cli("run", table, "--at", f"{latitude},{longitude}", "--radius", "1km", "--format", "json")
        assert result.returncode == 0, result.stderr
        viewpoints = json.loads(result.stdout)
        assert viewpoints
        assert all(abs(viewpoint["latitude"] - latitude) < NORTH_600_M[0] / 6 for viewpoint in viewpoints)
        shown = db.execute("SELECT source_ref FROM viewpoint_photos JOIN photos USING (photo_id)").fetchall()
        assert {Path(row.source_ref) for row in shown} <= set(files)
        assert len(shown) > len(files) / 2
        others = db.execute("SELECT photo_count FROM belvedere.subjects WHERE NOT is_landmark").fetchall()
        assert sum(row.photo_count for row in others) > len(files) / 2


def test_of_two_sites_with_the_same_pictures_locate_asks_the_georeferenced_one(db, shared_data, tmp_path):
    files, tags = tagged_photos(shared_data / "castle" / "photos.csv", slice(8, 19))
    with local_workers() as workers:
        for name, its_tags in [
            ("plain", np.full(tags.shape, "")),
            ("tagged", tags),
            ("bare", np.full(tags.shape, "")),
        ]:
            table = write_table(tmp_path / f"{name}.csv", files, its_tags)
            refresh_site(db, find_site(db, add_site(db, name, [str(table)], None, None)), workers)
    found = Locator().locate(db, (shared_data / "castle" / "photos" / "0016.jpg").read_bytes())
    assert (found.site, found.placed_by) == ("tagged", "pose")

import json
import os
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from belvedere.etl.sources import find_source
from belvedere.etl.sources.base import Area
from belvedere.etl.sources.sidecars import MAX_SIDECAR_BYTES
from tests.photo_files import write_photo, xmp

LONG = "a" * 44


def listings(folder):
    found = find_source(str(folder)).listings(Area(None, 1))
    return {str(Path(row.source_ref).relative_to(folder)): row for row in found}


def test_clutter_and_link_loops_are_passed_over(tmp_path):
    for name in (
        "a.JPG",
        "été 2020/b.jpeg",
        "._a.JPG",
        "@eaDir/a.JPG/SYNOPHOTO_THUMB_M.jpg",
        ".thumbnails/c.png",
        "@Recently-Snapshot/GMT+01/a.JPG",
        "Catalog Previews.lrdata/a.jpg",
        "Photos.photoslibrary/resources/derivatives/a.jpeg",
    ):
        write_photo(tmp_path / name)
    (tmp_path / "été 2020" / "up").symlink_to(tmp_path)
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    os.mkfifo(tmp_path / "pipe.jpg")
    assert listings(tmp_path).keys() == {"a.JPG", "été 2020/b.jpeg"}


def test_a_raw_file_is_listed_with_a_reason_unless_its_jpeg_is_there(tmp_path):
    for name in ("a.jpg", "a.CR2", "b.CR2"):
        write_photo(tmp_path / name)
    assert {name: row.problem for name, row in listings(tmp_path).items()} == {
        "a.jpg": None,
        "b.CR2": "CR2 files are not read. Export it as JPEG.",
    }


def test_a_name_in_an_old_encoding_can_be_fetched(tmp_path):
    photo = write_photo(tmp_path / os.fsdecode(b"caf\xe9.jpg"))
    row = listings(tmp_path)[r"caf\xe9.jpg"]
    assert find_source(str(tmp_path)).fetch(row.address) == photo.read_bytes()


@pytest.mark.parametrize("sidecar", ["a.xmp", "a.jpg.XMP"])
def test_an_xmp_sidecar_tags_its_picture(tmp_path, sidecar):
    write_photo(tmp_path / "a.jpg")
    (tmp_path / sidecar).write_bytes(xmp('exif:GPSLatitude="48,30S" exif:GPSLongitude="8,15E"'))
    row = listings(tmp_path)["a.jpg"]
    assert (row.latitude, row.longitude) == (-48.5, 8.25)


@pytest.mark.parametrize(
    ("picture", "sidecar"),
    [
        ("a.jpg", "a.jpg.json"),
        ("a.jpg", "a.json"),
        ("a(1).jpg", "a.jpg.supplemental-metadata(1).json"),
        ("a-modifié.jpg", "a.jpg.supplemental-metadata.json"),
        (f"{LONG}.jpg", f"{LONG}.j.json"),
    ],
)
def test_a_takeout_sidecar_is_found_under_its_many_names(tmp_path, picture, sidecar):
    write_photo(tmp_path / picture)
    record = {
        "photoTakenTime": {"timestamp": "1711379040"},
        "geoDataExif": {"latitude": 0.0, "longitude": 0.0},
        "geoData": {"latitude": 48.5, "longitude": 8.25},
    }
    (tmp_path / sidecar).write_text(json.dumps(record))
    row = listings(tmp_path)[picture]
    assert (row.latitude, row.taken_at, row.utc_offset) == (48.5, datetime(2024, 3, 25, 15, 4), timedelta(0))


@pytest.mark.parametrize(("size", "cause"), [(100, "unreadable"), (MAX_SIDECAR_BYTES + 1, "over 20 MB")])
def test_an_xmp_sidecar_that_cannot_be_used_is_noted_and_spoils_no_other(tmp_path, size, cause):
    write_photo(tmp_path / "a.jpg")
    (tmp_path / "a.json").write_text('{"geoData": {"latitude": 48.5, "longitude": 8.25}}')
    (tmp_path / "a.xmp").write_bytes(xmp())
    os.truncate(tmp_path / "a.xmp", size)
    row = listings(tmp_path)["a.jpg"]
    assert cause in row.note and row.latitude == 48.5


def test_a_binned_photo_is_left_out_and_a_broken_sidecar_is_noted(tmp_path):
    for name, sidecar in (("a.jpg", '{"trashed": true}'), ("b.jpg", "{")):
        write_photo(tmp_path / name)
        (tmp_path / f"{name}.json").write_text(sidecar)
    (row,) = listings(tmp_path).values()
    assert row.source_ref.endswith("b.jpg") and "sidecar" in row.note

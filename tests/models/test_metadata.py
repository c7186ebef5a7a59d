import csv
from datetime import datetime, timedelta

import pytest
from PIL.TiffImagePlugin import IFDRational

from belvedere.models.metadata import read_metadata
from belvedere.models.picture import decode_picture
from tests.photo_files import encoded, exif, scene, xmp

TAKEN = "2020:01:02 03:04:05"


def read(**tags):
    return read_metadata(encoded(scene(), exif=exif(**tags)))


def test_exif_gives_position_time_lens_and_author():
    found = read(
        at=(-33.85, -70.5),
        Artist="Zoë".encode(),
        DateTimeOriginal=TAKEN,
        OffsetTimeOriginal="-03:00",
        FocalLengthIn35mmFilm=28,
    )
    assert found.position == pytest.approx((-33.85, -70.5))
    assert found.taken_at.replace(tzinfo=None) == datetime(2020, 1, 2, 3, 4, 5)
    assert found.taken_at.utcoffset() == timedelta(hours=-3)
    assert (found.focal_35mm, found.photographer, found.note) == (28, "Zoë", None)


@pytest.mark.parametrize(("rights", "licence"), [("CC BY-SA  4.0", "CC BY-SA 4.0"), ("Copyright 2008", None)])
def test_a_rights_statement_is_a_licence_if_it_names_terms(rights, licence):
    packet = xmp(elements=f"<dc:rights><rdf:Alt><rdf:li>{rights}</rdf:li></rdf:Alt></dc:rights>")
    assert read_metadata(encoded(scene(), xmp=packet)).licence == licence


def test_xmp_fills_in_for_exif():
    packet = xmp(
        'exif:GPSLatitude="48,51.5N" exif:GPSLongitude="2,17,30W" exif:FocalLengthIn35mmFilm="50"',
        "<exif:DateTimeOriginal>2020-01-02T03:04:05</exif:DateTimeOriginal>"
        "<dc:creator><rdf:Seq><rdf:li>first</rdf:li><rdf:li>second</rdf:li></rdf:Seq></dc:creator>",
    )
    found = read_metadata(encoded(scene(), xmp=packet, exif=exif(Artist="unknown")))
    assert found.position == pytest.approx((48 + 51.5 / 60, -(2 + 17.5 / 60)))
    assert (found.taken_at, found.focal_35mm, found.photographer) == (
        datetime(2020, 1, 2, 3, 4, 5),
        50,
        "first",
    )


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        ({"at": (0, 0)}, "(0, 0)"),
        ({"at": (95, 8)}, "not on Earth"),
        ({"at": (48, 8), "gps": {9: "V"}}, "no GPS fix"),
        ({"at": (48, 8), "gps": {2: (IFDRational(0, 0),) * 3}}, "no GPS fix"),
        ({"DateTimeOriginal": "0000:00:00 00:00:00"}, "impossible"),
        ({"DateTimeOriginal": "2999:01:01 10:00:00"}, "impossible"),
    ],
)
def test_an_impossible_value_is_ignored_with_its_reason(tags, reason):
    found = read(**tags)
    assert found.position is found.taken_at is None
    assert reason in found.note


@pytest.mark.parametrize("name", ["", "   ", "Unknown", "---", "Picasa", "OLYMPUS DIGITAL CAMERA"])
def test_boilerplate_is_no_author(name):
    assert read(Artist=name).photographer is None


def test_the_sensor_gives_the_lens_only_while_its_pixel_counts_are_the_cameras():
    half_frame = {"FocalLength": 25.0, "FocalPlaneResolutionUnit": 4, "DateTimeOriginal": TAKEN}
    own_size = {"ExifImageWidth": 96, "ExifImageHeight": 64, "FocalPlaneXResolution": 96 / 18}
    larger = {"ExifImageWidth": 1800, "ExifImageHeight": 1200, "FocalPlaneXResolution": 100.0}
    assert read(**half_frame, **own_size, DateTime=TAKEN, MakerNote=b"x").focal_35mm == pytest.approx(50)
    assert read(**half_frame, **larger).focal_35mm == pytest.approx(50)
    assert read(**half_frame, **own_size, DateTime="2021:01:01 00:00:00").focal_35mm is None
    assert read(**half_frame, **larger | {"ExifImageHeight": 1350}).focal_35mm is None


def test_real_cameras_files_decode_and_agree_with_exiftool(shared_data):
    folder = shared_data / "cameras"
    for row in csv.DictReader((folder / "exiftool.csv").read_text(encoding="utf-8").splitlines()):
        data = (folder / row["file"]).read_bytes()
        found, picture = read_metadata(data), decode_picture(data)
        position = (
            pytest.approx((float(row["latitude"]), float(row["longitude"]))) if row["latitude"] else None
        )
        assert found.position == position, row
        assert (f"{found.taken_at:%Y:%m:%d %H:%M:%S}" if found.taken_at else "") == row[
            "date_time_original"
        ], row
        if "portrait_" in row["file"] or "landscape_" in row["file"]:
            assert (picture.height > picture.width) == ("portrait_" in row["file"]), row

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from belvedere.demo.basilica import basilica
from belvedere.demo.camera import Camera
from belvedere.demo.photos import develop, plan, render_photos
from belvedere.demo.raster import Raster


@pytest.fixture(scope="module")
def best():
    return max(plan(), key=lambda photo: photo.quality)


def test_files_carry_the_planned_metadata_and_come_out_the_same_twice(tmp_path):
    photos = render_photos(tmp_path / "a", count=6)
    assert photos == plan(6) == render_photos(tmp_path / "b", count=6)
    for photo in photos:
        file = tmp_path / "a" / photo.file_name
        assert file.read_bytes() == (tmp_path / "b" / photo.file_name).read_bytes()
        with Image.open(file) as image:
            assert image.size == (photo.width, photo.height)
            exif = image.getexif()
            details, gps = exif.get_ifd(IFD.Exif), exif.get_ifd(IFD.GPSInfo)
        assert exif[Base.Artist] == photo.photographer
        assert "simulated" in exif[Base.Copyright]
        assert details[Base.DateTimeOriginal] == photo.taken_at.strftime("%Y:%m:%d %H:%M:%S")
        assert details.get(Base.FocalLengthIn35mmFilm) == (photo.focal_35mm if photo.focal_in_exif else None)
        parts = [gps[key] for key in (GPS.GPSLatitude, GPS.GPSLongitude) if key in gps]
        tag = [float(degrees + minutes / 60 + seconds / 3600) for degrees, minutes, seconds in parts]
        assert tag == pytest.approx(list(photo.tag or ()), abs=1e-7)


def test_a_camera_facing_east_sees_south_to_its_right_and_height_above():
    pixel, depth = Camera((0, 0, 2), 90, 0, 0, 36, 1000, 500).project(np.array([10, -1, 4]))
    assert (*pixel, depth) == pytest.approx((599.5, 49.5, 10))


def test_the_box_is_where_the_basilica_is_drawn(best):
    raster = Raster(best.camera)
    raster.draw(basilica(), best.light)
    rows, columns = np.nonzero(raster.nearness)
    assert best.box == pytest.approx((columns.min(), rows.min(), columns.max() + 1, rows.max() + 1), abs=2)


def test_the_green_dome_is_where_the_camera_projects_it(best):
    column, row = best.camera.project(np.array([0, 1, 43]))[0].round().astype(int)
    red, green, blue = np.median(
        np.asarray(develop(best))[row - 4 : row + 5, column - 8 : column + 9], (0, 1)
    )
    assert green > max(red, blue)


def test_an_underexposed_photo_is_darker(best):
    assert np.mean(develop(replace(best, exposure=0.6))) < 0.7 * np.mean(develop(best))

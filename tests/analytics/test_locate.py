"""Queries are simulated photos that the demo's database does not hold."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image

from belvedere.analytics.locate import Locator
from belvedere.analytics.locate_query import read_query
from belvedere.demo.exif import exif_for
from belvedere.demo.photos import develop, plan
from belvedere.demo.site import NAME
from tests.factories import insert

NEW = plan(seed=1)
VIEWS = [p for p in NEW if p.shows_landmark and p.spot and not p.blur_px and p.focal_in_exif]
VIEWS = sorted(VIEWS, key=lambda photo: (-photo.spot.popularity, -photo.quality))[:3]


@cache
def jpeg(photo):
    buffer = io.BytesIO()
    develop(photo).save(buffer, "JPEG", quality=92, exif=exif_for(photo))
    return buffer.getvalue()


@cache
def query(photo):
    return read_query(jpeg(photo))


def metres_off(db, found, photo):
    distance = "SELECT ST_Distance(ST_Point(%s, %s, 4326)::geography, ST_Point(%s, %s, 4326)::geography)"
    return db.execute(
        distance, [found.longitude, found.latitude, photo.longitude, photo.latitude]
    ).fetchone()[0]


def test_new_photos_are_posed_within_their_stated_accuracy(demo_db):
    locator = Locator()
    for photo in VIEWS:
        found = locator.answer(demo_db, query(photo))
        assert (found.site, found.placed_by, found.note) == (NAME, "pose", None)
        assert metres_off(demo_db, found, photo) < 2 * found.accuracy_m < 16
        assert abs((found.heading_deg - photo.heading_deg + 180) % 360 - 180) < 5
        assert found.inliers >= 16
        assert 1 <= found.comparisons <= 15


def test_the_query_s_own_tag_and_a_missing_lens_change_nothing(demo_db):
    astray = replace(VIEWS[0], tag=(10.0, 20.0), focal_in_exif=False)
    found = Locator().locate(demo_db, jpeg(astray))
    assert found.placed_by == "pose"
    assert metres_off(demo_db, found, astray) < 2 * found.accuracy_m


def test_a_stored_photo_is_found_at_its_own_pose(demo_db):
    stored = demo_db.execute(
        "SELECT photo_id, working_copy, ST_Y(location) AS latitude, ST_X(location) AS longitude "
        "FROM poses JOIN photos USING (photo_id) JOIN pictures USING (picture_id) ORDER BY point_count DESC"
    ).fetchone()
    found = Locator().locate(demo_db, stored.working_copy)
    assert found.matched_photo_id == stored.photo_id
    assert metres_off(demo_db, found, stored) < 1


@pytest.mark.parametrize("method", ["index", "canonical"])
def test_a_picture_of_something_else_is_no_match(demo_db, method):
    noise, buffer = np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8), io.BytesIO()
    Image.fromarray(noise).resize((480, 360)).save(buffer, "PNG")
    found = Locator().locate(demo_db, buffer.getvalue(), method)
    assert (found.site, found.latitude, found.inliers, found.matched_photo) == (None, None, 0, None)
    assert found.comparisons > 0


def test_the_paper_s_method_stops_at_the_first_canonical_view_that_matches(demo_db):
    views = demo_db.execute(
        "SELECT photo_id, rank, working_copy, ST_Y(location) AS latitude, ST_X(location) AS longitude "
        "FROM canonical_views JOIN photos USING (photo_id) JOIN pictures USING (picture_id) "
        "JOIN poses USING (photo_id)"
    ).fetchall()
    assert views
    for view in views:  # No canonical view matches another.
        found = Locator().locate(demo_db, view.working_copy, "canonical")
        assert (found.matched_photo_id, found.comparisons) == (view.photo_id, view.rank)
        assert (found.placed_by, found.heading_deg) == ("matched_photo", None)
        assert metres_off(demo_db, found, view) < 0.1


def test_without_a_model_the_matched_photos_give_the_position(demo_db):
    posed = Locator().answer(demo_db, query(VIEWS[0]))
    demo_db.execute("DELETE FROM models")
    found = Locator().answer(demo_db, query(VIEWS[0]))
    assert (found.site, found.placed_by, found.heading_deg) == (NAME, "matched_photo", None)
    assert "matching photo" in found.note
    assert metres_off(demo_db, found, VIEWS[0]) < 2 * found.accuracy_m
    assert found.accuracy_m > posed.accuracy_m


@pytest.mark.parametrize("method", ["index", "canonical"])
def test_a_site_that_is_not_georeferenced_is_named_without_coordinates(demo_db, method):
    demo_db.execute(
        "UPDATE models SET accuracy_m = NULL; UPDATE poses SET location = NULL; DELETE FROM shots"
    )
    found = Locator().answer(demo_db, query(VIEWS[0]), method)
    assert (found.site, found.latitude, found.heading_deg, found.accuracy_m) == (NAME, None, None, None)
    assert "not georeferenced" in found.note


@pytest.mark.parametrize("method", ["index", "canonical"])
def test_a_spot_in_a_withheld_area_is_not_given_away(demo_db, method):
    spot = Locator().answer(demo_db, query(VIEWS[0]), method)
    circle = "SELECT ST_Multi(ST_Buffer(ST_Point(%s, %s, 4326)::geography, 5)::geometry)"
    [(area,)] = demo_db.execute(circle, [spot.longitude, spot.latitude])
    insert(demo_db, "withheld_areas", name="lawn", area=area)
    found = Locator().answer(demo_db, query(VIEWS[0]), method)
    assert (found.site, found.latitude, found.longitude) == (NAME, None, None)
    assert "withheld" in found.note


def test_withdrawn_photos_take_no_part_even_before_the_next_refresh(demo_db):
    locator, withdraw = (
        Locator(),
        "UPDATE photos SET excluded = 'withdrawn' WHERE photo_id = coalesce(%s, photo_id)",
    )
    first = locator.answer(demo_db, query(VIEWS[0])).matched_photo_id
    demo_db.execute(withdraw, [first])
    assert locator.answer(demo_db, query(VIEWS[0])).matched_photo_id not in (first, None)
    demo_db.execute(withdraw, [None])
    for method in ("index", "canonical"):
        assert locator.answer(demo_db, query(VIEWS[0]), method).comparisons == 0


def test_a_locator_follows_what_is_published_and_removed(demo_db):
    locator = Locator()
    demo_db.execute("UPDATE photos SET excluded = 'withdrawn' WHERE excluded IS NULL")
    assert locator.answer(demo_db, query(VIEWS[0])).site is None
    demo_db.execute("UPDATE photos SET excluded = NULL WHERE excluded = 'withdrawn'")
    demo_db.execute("UPDATE publications SET digest = digest")
    assert locator.answer(demo_db, query(VIEWS[0])).site == NAME
    demo_db.execute("DELETE FROM sites")
    assert locator.answer(demo_db, query(VIEWS[0])).site is None


@pytest.mark.parametrize(("data", "reason"), [(b"", "empty"), (b"text", "not a readable")])
def test_bytes_that_are_no_picture_get_their_reason(db, data, reason):
    found = Locator().locate(db, data)
    assert found.site is None
    assert reason in found.note

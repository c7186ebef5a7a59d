from collections import Counter
from dataclasses import replace
from statistics import mean, median

import numpy as np
import pytest

from belvedere.demo import site
from belvedere.demo.photos import plan


@pytest.fixture(scope="module")
def crowd():
    return plan(720)


def test_a_seed_fixes_the_plan():
    assert plan(20, seed=3) == plan(20, seed=3) != plan(20, seed=4)


def test_the_default_crowd_has_every_spot_every_kind_of_tag_and_one_prolific_photographer():
    photos = plan()
    assert {photo.spot for photo in photos} == {None, *site.SPOTS}
    assert {photo.tag_kind for photo in photos} == {"gps", "missing", "pin", "astray"}
    assert sum(not photo.shows_landmark for photo in photos) == 7
    counts = sorted(Counter(photo.photographer for photo in photos).values())
    assert len(counts) > 24
    assert counts[-1] >= 4 * counts[-2]


def test_tags_are_a_few_metres_off_in_the_site_frame_of_postgis(db):
    errors = []
    for photo in plan(30):
        east, north = db.execute(
            "SELECT ST_X(p), ST_Y(p) FROM to_frame(ST_Point(%s, %s, 4326), ST_Point(%s, %s, 4326)) p",
            (site.LONGITUDE, site.LATITUDE, photo.longitude, photo.latitude),
        ).fetchone()
        assert (east, north) == pytest.approx((photo.east_m, photo.north_m), abs=0.01)
        if photo.tag_kind == "gps":
            offset = np.subtract(photo.tag, (photo.latitude, photo.longitude))
            errors.append(np.hypot(*offset * (site.METRES_PER_DEGREE_NORTH, site.METRES_PER_DEGREE_EAST)))
    assert 1 < median(errors) < 5


@pytest.mark.parametrize("spot", site.SPOTS, ids=lambda spot: spot.name)
def test_each_spot_looks_best_at_its_own_end_of_the_day(crowd, spot):
    photos = [photo for photo in crowd if photo.spot == spot and not photo.light.lamps_on]
    golden = [photo for photo in photos if photo.light.elevation_deg < 16]
    best = [photo for photo in golden if (photo.taken_at.hour < 12) == (spot.best_time == "morning")]
    rest = [photo for photo in photos if photo not in best]
    assert mean(photo.quality for photo in best) > mean(photo.quality for photo in rest) + 0.3


@pytest.mark.parametrize(
    "flaw", [{"blur_px": 1.5}, {"roll_deg": 7}, {"exposure": 0.6}, {"overcast": True}, {"focal_35mm": 90}]
)
def test_every_flaw_lowers_the_quality(flaw):
    best = max(plan(), key=lambda photo: photo.quality)
    assert 1 <= replace(best, **flaw).quality < best.quality - 0.5 <= 3.5

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from astral import Observer
from astral.sun import zenith_and_azimuth
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Geod

from tests.analytics.plaza import Plaza

# At Paris on midsummer's day, the sun sets at 21:57.
GOLDEN, MIDDAY = "2023-06-21 21:30", "2023-06-21 13:50"


def plaza_in(db, zone="Europe/Paris", at=(48.86, 2.29)):
    plaza = Plaza(db, at=at)
    db.execute("UPDATE sites SET time_zone = %s", [zone])
    return plaza, plaza.model()


@given(st.floats(-89, 89), st.floats(-180, 180), st.datetimes(datetime(1950, 1, 1), datetime(2050, 1, 1)))
def test_the_sun_is_where_astral_puts_it(db, latitude, longitude, moment):
    moment = moment.replace(tzinfo=UTC, microsecond=0)
    [sun] = db.execute("SELECT * FROM sun_position(%s, %s, %s)", [latitude, longitude, moment])
    zenith, azimuth = zenith_and_azimuth(Observer(latitude, longitude), moment, with_refraction=False)
    apart_rad = Geod(a=1, b=1).inv(sun.azimuth_deg, sun.elevation_deg, azimuth, 90 - zenith)[2]
    assert apart_rad < 0.0005  # 0.03 degrees.


@pytest.mark.parametrize(
    ("zone", "at", "taken_at", "light", "lit_from"),
    [
        ("Europe/Paris", (48.86, 2.29), MIDDAY, "midday", "front"),
        ("Europe/Paris", (48.86, 2.29), GOLDEN, "golden evening", "side"),
        ("Europe/Paris", (48.86, 2.29), "2023-06-21 22:40", "blue hour", None),
        ("Europe/Paris", (48.86, 2.29), "2023-12-21 21:30", "night", None),
        ("America/Santiago", (-33.44, -70.65), "2023-06-21 12:45", "midday", "back"),
        ("Pacific/Fiji", (-16.8, 179.9999), "2023-03-21 06:15", "golden morning", "side"),
        ("Arctic/Longyearbyen", (78.22, 15.65), "2023-06-21 01:30", "morning", "back"),
        ("Arctic/Longyearbyen", (78.22, 15.65), "2023-12-21 12:00", "night", None),
    ],
)
def test_a_camera_facing_north_gets_the_light_of_its_local_clock(db, zone, at, taken_at, light, lit_from):
    plaza, model = plaza_in(db, zone, at)
    plaza.posed(model, 0, -50, taken_at=taken_at)
    [photo] = plaza.rows("photo_light")
    moment = datetime.fromisoformat(taken_at).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
    azimuth = zenith_and_azimuth(Observer(*at), moment)[1]
    assert (photo.light, photo.lit_from) == (light, lit_from)
    assert photo.sun_from_heading_deg == pytest.approx((azimuth + 180) % 360 - 180, abs=0.1)


def test_an_upload_or_a_bare_date_says_nothing_of_the_light(db):
    plaza, model = plaza_in(db)
    plaza.crowd(model, 0, -50, "abc", uploaded_at=GOLDEN)
    plaza.crowd(model, 0, -50, "def", taken_at="2023-06-21")
    plaza.publish()
    assert plaza.rows("photo_light") == plaza.rows("viewpoint_light") == []
    assert [(row.month, row.vote_count) for row in plaza.rows("viewpoint_months")] == [(6, 3)]


def test_a_model_that_is_not_on_earth_has_no_direction_of_light(db):
    plaza, _ = plaza_in(db)
    plaza.posed(plaza.model(accuracy_m=None), 0, -1, taken_at=MIDDAY)
    [photo] = plaza.rows("photo_light")
    assert (photo.light, photo.sun_from_heading_deg, photo.lit_from) == ("midday", None, None)


def test_the_best_light_and_month_beat_the_usual_ones(db):
    plaza, model = plaza_in(db)
    plaza.crowd(model, 0, -50, "abcde", 2.0, taken_at="2023-08-01 13:50")
    plaza.crowd(model, 0, -50, "fgh", 3.5, taken_at=GOLDEN)
    plaza.crowd(model, 0, -50, "zzzzzz", 4.0, taken_at="2023-12-21 23:00")  # Six photos, but one vote.
    plaza.publish()
    [best] = plaza.rows("best_times")
    assert (best.best_light, best.best_hour, best.best_months) == ("golden evening", 21, [6])
    assert (best.usual_light, best.note) == ("midday", None)


def test_one_light_alone_is_not_called_the_best(db):
    plaza, model = plaza_in(db)
    plaza.crowd(model, 0, -50, "abcd", taken_at=MIDDAY)
    plaza.publish()
    [best] = plaza.rows("best_times")
    assert (best.best_light, best.best_months, best.usual_light) == (None, None, "midday")
    assert "Too little evidence to compare lights" in best.note


def test_in_one_persons_library_a_day_has_one_vote(db):
    plaza, model = plaza_in(db)
    for days in (0, 1):
        plaza.crowd(model, 0, -50, "aaaa", taken_at=datetime.fromisoformat(GOLDEN) + timedelta(days))
    plaza.publish()
    assert [(row.vote_count, row.enough_evidence) for row in plaza.rows("viewpoint_light")] == [(2, False)]

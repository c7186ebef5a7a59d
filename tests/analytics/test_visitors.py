import csv
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
import shapely
from pyproj import Geod

from belvedere.analytics.visitors import publish_visits
from belvedere.analytics.withheld import circle, withhold
from tests.analytics.plaza import Plaza
from tests.factories import add_photo

EARTH = Geod(ellps="WGS84")
FAR_PLACES = [(-16.8, 179.9999), (-16.8, -179.9999), (78.22, 15.65), (-33.44, -70.65)]


def visit(plaza, by, taken_at=None, tag=None, **values):
    return add_photo(plaza.db, plaza.site_id, by, tag and plaza.on_earth(*tag), taken_at, False, **values)


def counted(plaza, view, order="2"):
    publish_visits(plaza.db, plaza.site_id)
    return plaza.rows(view, order)


def test_a_photographer_counts_once_a_day_and_unknown_authors_as_one(db):
    plaza = Plaza(db)
    for by, taken_at in [("a", "2020-05-01 09:00"), ("a", "2020-05-01 17:00"), ("a", "2020-05-02 09:00")]:
        visit(plaza, by, taken_at)
    for by, taken_at in [(None, "2020-05-01 10:00"), (None, "2020-05-01 11:00"), ("b", None)]:
        visit(plaza, by, taken_at)
    [site] = counted(plaza, "visitors")
    assert (site.photo_user_days, site.photographer_count, site.photo_count) == (3, 1, 5)
    assert (site.clock, site.undated_photo_count, site.anonymous_photo_count) == ("taken", 1, 2)
    days = {row.weekday_name: row.photo_user_days for row in plaza.rows("visitors_by_weekday")}
    assert len(days) == 7 and +Counter(days) == {"Friday": 2, "Saturday": 1}
    hours = {row.hour: row.photo_user_days for row in plaza.rows("visitors_by_hour")}
    assert len(hours) == 24 and +Counter(hours) == {9: 2, 10: 1, 11: 1, 17: 1}


def test_copies_and_withdrawn_and_distant_photos_do_not_count(db):
    plaza, day = Plaza(db), "2020-05-01 09:00"
    plaza.photo("a", taken_at=day)
    add_photo(db, plaza.site_id, "b", taken_at=day, excluded="unreadable")
    plaza.photo("c", status="copy", taken_at=day)
    for by, excluded in [("d", "withdrawn"), ("e", "too_far")]:
        add_photo(db, plaza.site_id, by, taken_at=day, excluded=excluded)
    assert counted(plaza, "visitors")[0].photo_user_days == 2


def test_uploads_give_local_dates_but_neither_hours_nor_weekdays(db):
    plaza = Plaza(db)
    db.execute("UPDATE sites SET time_zone = 'America/Denver'")
    visit(plaza, "a", uploaded_at="2020-06-01 03:00+00")
    [month] = counted(plaza, "visitors_by_month")
    assert (month.month, month.clock) == (5, "uploaded")
    assert plaza.rows("visitors_by_hour") == plaza.rows("visitors_by_weekday") == []

    visit(plaza, "b", "2020-05-01", uploaded_at="2021-01-01 12:00+00")  # A date without a time.
    assert [(row.clock, row.photo_user_days) for row in counted(plaza, "visitors_by_month")] == [("mixed", 2)]
    assert sum(row.photo_user_days for row in plaza.rows("visitors_by_weekday")) == 1
    assert plaza.rows("visitors_by_hour") == []


def test_a_running_year_is_compared_with_as_much_of_the_year_before(db):
    plaza = Plaza(db)
    for day, people in [
        ("2018-01-20", "a"),
        ("2019-03-01", "ab"),
        ("2019-09-01", "abcd"),
        ("2020-03-10", "abc"),
    ]:
        for by in people:
            visit(plaza, by, day)
    years = [(row.year, row.photo_user_days, row.change_pct) for row in counted(plaza, "visitors_by_year")]
    assert years == [(2018, 1, None), (2019, 6, 500), (2020, 3, 50)]
    months = plaza.rows("visitors_by_month", "starts_on")
    assert len(months) == 27 and (months[1].photo_user_days, months[-1].change_pct) == (0, 50)
    [site] = plaza.rows("visitors")
    assert (site.latest_year_days, site.year_before_days, site.change_pct) == (7, 2, 250)


def weekly(plaza, first, last):
    for day in np.arange(first, last, 7, "datetime64[D]").tolist():
        visit(plaza, "a", day, (0, 0))


def test_nothing_is_compared_with_a_period_in_which_the_record_begins(db):
    plaza = Plaza(db)
    weekly(plaza, "2018-09-20", "2020-06-01")
    years = [(row.year, row.year_before_days, row.change_pct) for row in counted(plaza, "visitors_by_year")]
    assert years == [(2018, None, None), (2019, None, None), (2020, 21, 4.8)]
    months = {str(row.starts_on): row.year_before_days for row in plaza.rows("visitors_by_month")}
    assert (months["2019-09-01"], months["2019-10-01"]) == (None, 4)
    for view in ("visitors", "visitors_by_weekday", "visitors_by_hexagon"):
        assert {(row.year_before_days, row.change_pct) for row in plaza.rows(view)} == {(None, None)}


@pytest.mark.parametrize(
    "strays", [["2024-07-01"], ["2020-04-01", "2020-04-02", "2023-01-01"], ["2000-01-01"]]
)
def test_a_wrong_clock_moves_no_trend(db, strays):
    plaza = Plaza(db)
    weekly(plaza, "2017-07-01", "2020-01-01")
    for day in strays:
        visit(plaza, "b", day, (0, 0))
    [site], [hexagon] = counted(plaza, "visitors"), plaza.rows("visitors_by_hexagon")
    assert (str(site.trend_start), str(site.trend_end)) == ("2017-07-01", "2019-12-28")
    for row in (site, hexagon):
        assert (row.photo_user_days, row.latest_year_days, row.year_before_days) == (
            131 + len(strays),
            53,
            52,
        )
    years = plaza.rows("visitors_by_year")
    assert [row.year for row in years if row.change_pct is not None] == [2019]
    assert sum(row.photo_user_days for row in years) == site.photo_user_days


def test_a_new_season_is_no_stray(db):
    plaza = Plaza(db)
    weekly(plaza, "2018-01-01", "2019-10-01")
    weekly(plaza, "2020-05-01", "2020-05-29")
    assert str(counted(plaza, "visitors")[0].trend_end) == "2020-05-22"


def test_counts_are_made_again_only_after_a_change(db):
    plaza = Plaza(db, at=None)
    assert publish_visits(db, plaza.site_id) and plaza.rows("visitors")[0].photo_user_days == 0
    plaza.photo("a", taken_at="2020-05-01")
    assert publish_visits(db, plaza.site_id) and not publish_visits(db, plaza.site_id)
    db.execute("UPDATE outcomes SET status = 'copy'")
    assert publish_visits(db, plaza.site_id) and plaza.rows("visitors")[0].photo_user_days == 0


@pytest.mark.parametrize("at", FAR_PLACES)
def test_hexagons_are_regular_and_hold_the_tags_that_they_count(db, at):
    plaza = Plaza(db, at=at)
    tags = np.random.default_rng(0).uniform(-60, 60, (60, 2)).tolist()
    for number, tag in enumerate(tags):
        visit(plaza, f"p{number}", "2020-05-01", tag)
    latitudes, longitudes = np.transpose([plaza.on_earth(*tag) for tag in tags])
    longitudes = at[1] + (longitudes - at[1] + 180) % 360 - 180
    hexagons = counted(plaza, "visitors_by_hexagon")
    assert sum(row.photo_user_days for row in hexagons) == len(tags)
    for row in hexagons:
        footprint = shapely.from_wkb(row.footprint)
        assert EARTH.line_lengths(*footprint.exterior.xy) == pytest.approx([row.side_m] * 6, abs=0.01)
        assert shapely.contains_xy(footprint, longitudes, latitudes).sum() == row.photo_count
        assert abs(row.longitude) <= 180


def test_hexagons_come_at_another_size_and_for_a_period(db):
    plaza = Plaza(db)
    for day, east in [("2019-05-01", -100), ("2020-05-01", -100), ("2020-05-01", 100), ("2021-05-01", 0)]:
        visit(plaza, "a", day, (east, 0))
    publish_visits(db, plaza.site_id)
    [hexagon] = db.execute("SELECT * FROM hexagons('tower', 500, '2020-05-01', '2020-12-31')")
    assert (hexagon.photo_user_days, hexagon.photo_count) == (1, 2)
    before = "SELECT year_before_days FROM hexagons('tower', 500, %s)"
    assert [db.execute(before, [since]).fetchone()[0] for since in (None, "2020-01-01")] == [1, None]


@pytest.mark.parametrize("at", FAR_PLACES[:3])
def test_rows_without_pictures_crowd_a_viewpoint_and_leave_a_gem(db, at):
    plaza = Plaza(db, at=at)
    model, day = plaza.model(), "2020-05-01 12:00"
    spots = [(0, -80, "abc", 3.0), (80, 0, "de", 3.8), (-80, 0, "fg", 1.5)]
    plaza.match(*(plaza.crowd(model, *spot, taken_at=day)[0] for spot in spots))
    for number in range(12):
        visit(plaza, f"p{number}", day, (-18 + 3 * number, -80))
    visit(plaza, "a", day, (0, -80))  # Counted already.
    visit(plaza, "far", day, (17, -63))
    plaza.publish()
    rows = plaza.rows("viewpoint_crowds", "mean_score")
    verdicts = [(row.photo_user_days, row.is_crowded, row.is_hidden_gem) for row in rows]
    assert verdicts == [(2, False, False), (15, True, False), (2, False, True)]


def test_the_middle_one_of_three_viewpoints_is_not_in_the_best_third(db):
    plaza = Plaza(db)
    model = plaza.model()
    spots = [(0, -80, "abcdefgh", 2.0), (80, 0, "y", 3.0), (-80, 0, "z", 4.0)]
    plaza.match(*(plaza.crowd(model, *spot, taken_at="2020-05-01 12:00")[0] for spot in spots))
    plaza.publish()
    assert [row.is_hidden_gem for row in plaza.rows("viewpoint_crowds", "mean_score")] == [False, False, True]


def test_a_withheld_gem_is_recommended_nowhere_but_its_visits_are_counted(db):
    plaza = Plaza(db)
    model, day = plaza.model(), "2020-05-01 12:00"
    db.execute("UPDATE sites SET time_zone = 'Europe/Paris'")
    crowd = plaza.crowd(model, 0, -80, "abcdefgh", taken_at=day, tag=(0, -80))
    plaza.match(crowd[0], plaza.posed(model, 80, 0, "z", 4.0, taken_at=day, tag=(80, 0)))
    plaza.publish()
    [gem] = [row.viewpoint_id for row in plaza.rows("viewpoint_crowds") if row.is_hidden_gem]
    withhold(db, "nest", circle(db, *plaza.on_earth(80, 0), 10))
    for view in ("viewpoint_crowds", "best_times", "viewpoint_light", "viewpoint_months"):
        assert [row.viewpoint_id != gem for row in plaza.rows(view)] == [True]
    hexagons = counted(plaza, "visitors_by_hexagon", "photo_user_days")
    assert [(row.photo_user_days, row.is_withheld) for row in hexagons] == [(1, True), (8, False)]


def test_a_parks_counts_equal_those_made_from_its_file(db, cli, shared_data):
    file = shared_data / "parks" / "mesa-verde.csv"
    assert cli("run", file, "--radius", "30km").returncode == 0
    [site] = db.execute("SELECT * FROM belvedere.sites")
    with file.open() as lines:
        rows = {row["id"]: row for row in reversed(list(csv.DictReader(lines)))}.values()
    visits = {
        (row["owner"], datetime.fromtimestamp(int(row["dateupload"]), ZoneInfo("America/Denver")).date())
        for row in rows
        if EARTH.inv(site.longitude, site.latitude, float(row["longitude"]), float(row["latitude"]))[2]
        <= 30_000
    }
    [total] = db.execute("SELECT clock, photo_user_days, photographer_count FROM visitors")
    assert total == ("uploaded", len(visits), len({owner for owner, _ in visits}))
    months = dict(db.execute("SELECT starts_on, photo_user_days FROM visitors_by_month").fetchall())
    assert +Counter(months) == Counter(day.replace(day=1) for _, day in visits)

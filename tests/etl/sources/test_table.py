from datetime import UTC, datetime, timedelta

import duckdb
import pytest

from belvedere.errors import BelvedereError
from belvedere.etl.sources import find_source
from belvedere.etl.sources.base import Area
from tests.photo_files import write_photo


@pytest.fixture
def listings(tmp_path):
    def read(*lines):
        (tmp_path / "photos.csv").write_text("\n".join(lines), encoding="utf-8")
        return list(find_source(str(tmp_path / "photos.csv")).listings(Area(None, 1)))

    return read


@pytest.mark.parametrize(
    "date",
    ["2024-03-25 15:04:00", "2024-03-25T15:04", "2024:03:25 15:04:00", "2024/3/25 15:04", "25.03.2024 15:04",
     "25/03/2024 15:04", "3/25/24 3:04 PM", "25 March 2024, 15:04", "Mar 25, 2024 3:04 pm", "20240325150400",
     "45376,627777778", "2024-03-25 15:04:00.0", "Mon Mar 25 15:04:00 CET 2024"],
)  # fmt: skip
def test_dates_are_read_in_any_spelling(listings, date):
    (row,) = listings("id;Date Taken", f"1;{date}")
    assert (row.taken_at, row.utc_offset) == (datetime(2024, 3, 25, 15, 4), None)


@pytest.mark.parametrize(
    ("heading", "date", "hours"),
    [("taken", "2024-03-25T15:04Z", 0), ("taken", "1711379040", 0), ("taken", "1711379040000", 0),
     ("taken", "25 Mar 2024 15:04 GMT+2", 2), ("Taken (UTC)", "2024-03-25 15:04", 0)],
)  # fmt: skip
def test_a_stated_zone_is_kept(listings, heading, date, hours):
    (row,) = listings(f"id,{heading}", f"1,{date}")
    assert (row.taken_at, row.utc_offset) == (datetime(2024, 3, 25, 15, 4), timedelta(hours=hours))


def test_parquet_times_keep_their_zone(tmp_path):
    path = tmp_path / "t.parquet"
    duckdb.execute(f"COPY (SELECT TIMESTAMPTZ '2024-03-25 17:04:00+02' AS taken_at) TO '{path}'")
    (row,) = find_source(str(path)).listings(Area(None, 1))
    assert row.taken_at - row.utc_offset == datetime(2024, 3, 25, 15, 4)


def test_date_and_time_may_have_a_column_each(listings):
    assert listings("date,time", "2024-03-25,15:04")[0].taken_at == datetime(2024, 3, 25, 15, 4)


def test_one_clear_date_settles_day_and_month_for_the_column(listings):
    assert listings("date", "01/02/2024", "13/02/2024")[0].taken_at.month == 2
    assert listings("date", "01/02/2024", "02/13/2024")[0].taken_at.month == 1


@pytest.mark.parametrize("heading", ["dateupload", "Date (posted)"])
def test_an_upload_time_is_never_the_time_of_taking(listings, heading):
    (row,) = listings(f"id,{heading}", "1,1711379040")
    assert (row.taken_at, row.uploaded_at) == (None, datetime(2024, 3, 25, 15, 4, tzinfo=UTC))


@pytest.mark.parametrize(
    ("cells", "reason"),
    [("0,0,", "(0, 0)"), ("48,,", "not a latitude"), ("north,8,", "'north, 8'"),
     (",,2024-02-30", "impossible"), (",,2024-13-01", "impossible"), (",,May 2024", "incomplete"),
     (",,0", "impossible")],
)  # fmt: skip
def test_a_bad_value_is_dropped_with_a_note_and_the_row_stays(listings, cells, reason):
    (row,) = listings("id,lat,lng,date", f"1,{cells}")
    assert row.latitude is row.taken_at is None
    assert reason in row.note


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["date", "01/02/2024"], "day or the month"),
        (["date", "13/02/2024", "02/13/2024"], "day first but"),
        (["lat,lon", "-108.5,37.2"], "swapped"),
        (["id,lat,x", "1,2,3"], "no column named longitude"),
        (["id,lat,lon", "5.01E+10,2,3"], "rounded"),
        (["id,owner", "1,a"], "no files, positions or times"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(listings, lines, cause):
    with pytest.raises(BelvedereError, match=cause):
        listings(*lines)


@pytest.mark.parametrize(
    "written", ["day/é.JPG", r".\day\é.JPG", r"C:\Users\me\day\é.JPG", "/Users/me/DAY/e\u0301.jpg"]
)
def test_paths_from_other_machines_find_the_file(listings, tmp_path, written):
    photo = write_photo(tmp_path / "day" / "é.JPG")
    (row,) = listings("file", written)
    assert row.source_ref == str(photo) and row.version


def test_rows_without_ids_stay_apart_and_keep_their_names_when_sorted(listings):
    before = [row.source_ref for row in listings("lat,lon", "1,2", "3,4", "1,2")]
    after = [row.source_ref for row in listings("lat,lon", "3,4", "1,2", "1,2")]
    assert len(set(before)) == 3 and set(before) == set(after)

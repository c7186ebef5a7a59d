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
     "45376,627777778", "2024-03-25 15:04:00.0", "Mon Mar 25 15:04:00 CET 2024", "25.3.2024 15.04",
     "03.25.2024 15:04", "2024年3月25日 15:04", "2024. 3. 25. 15:04", "2024\uff0d03\uff0d25 15\uff1a04",
     "March 25, 2024 at 3:04\u202fPM"],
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


@pytest.mark.parametrize(
    "lines",
    [("date;time", "2024-03-25;15:04"), ("date;time", "25.03.2024 00:00;15.04.00"),
     ("date;time", "45376;0,627777778"), ("Capture Date;Capture Time", "25 Mar 2024;3:04 PM"),
     ("id;time", "1;2024-03-25 15:04")],
)  # fmt: skip
def test_date_and_time_may_have_a_column_each(listings, lines):
    assert listings(*lines)[0].taken_at == datetime(2024, 3, 25, 15, 4)


@pytest.mark.parametrize("group", ["", "EXIF:"])
def test_exiftool_gives_the_hemispheres_and_the_zone_in_columns_of_their_own(listings, group):
    tags = "GPSLatitude GPSLatitudeRef GPSLongitude GPSLongitudeRef DateTimeOriginal OffsetTimeOriginal"
    header = ",".join(group + tag for tag in tags.split())
    south, north = listings(header, "41.5,South,8.25,W,2024:03:25 15:04:00,-03:00", "41.5,N,8.25,East,,")
    assert (south.latitude, south.longitude, south.utc_offset) == (-41.5, -8.25, timedelta(hours=-3))
    assert (north.latitude, north.longitude) == (41.5, 8.25)


def test_a_file_name_is_looked_for_in_the_folder_that_its_row_names(listings, tmp_path):
    photos = [write_photo(tmp_path / name) for name in ("may/1.jpg", "june/1.jpg", "1.jpg")]
    rows = listings("File Name,Folder", "1.jpg,may", r"1.jpg,C:\Photos\june", "1.jpg,Holiday")
    assert [row.source_ref for row in rows] == list(map(str, photos))


def test_columns_that_are_not_read_are_named_where_positions_are_lacking(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("X,Y,date\n8.2,41.5,2024-03-25\n")
    find_source(str(tmp_path / "t.csv")).check()
    said = capsys.readouterr().err
    assert "latitude and longitude" in said and "'X', 'Y'" in said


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
        (["id,owner", "1,a"], "no header that names files"),
        (["a.jpg,41.5,8.2"], "no header"),
        ([], "no header"),
        (["coordinates", '"[-8.6, 41.1]"'], "or the longitude first"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(listings, lines, cause):
    with pytest.raises(BelvedereError, match=cause):
        listings(*lines)


@pytest.mark.parametrize(
    "written",
    ["day/é.JPG", r".\day\é.JPG", r"C:\Users\me\day\é.JPG", "/Users/me/DAY/e\u0301.jpg",
     r'"""C:\day\é.JPG"""', "file:///C:/day/%C3%A9.JPG"],
)  # fmt: skip
def test_paths_from_other_machines_find_the_file(listings, tmp_path, written):
    photo = write_photo(tmp_path / "day" / "é.JPG")
    (row,) = listings("file", written)
    assert row.source_ref == str(photo) and row.version


def test_a_table_of_too_many_rows_is_refused_before_they_are_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr("belvedere.etl.sources.table.MAX_ROWS", 2)
    (tmp_path / "t.csv").write_text("lat,lon\n" + "1,2\n" * 3)
    with pytest.raises(BelvedereError, match="3 rows; the limit is 2"):
        find_source(str(tmp_path / "t.csv")).check()


def test_rows_without_ids_stay_apart_and_keep_their_names_when_sorted(listings):
    before = [row.source_ref for row in listings("lat,lon", "1,2", "3,4", "1,2")]
    after = [row.source_ref for row in listings("lat,lon", "3,4", "1,2", "1,2")]
    assert len(set(before)) == 3 and set(before) == set(after)

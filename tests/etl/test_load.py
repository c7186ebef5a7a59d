import csv
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import pytest

from belvedere.analytics.sites import find_site
from belvedere.errors import BelvedereError
from belvedere.etl import load_files
from belvedere.etl.load import load_site
from belvedere.etl.register import add_site
from belvedere.etl.sources.base import Source
from tests.photo_files import write_photo


@pytest.fixture
def load(db):
    def run(*sources, at=None, radius_m=None, accept_losses=False):
        name = add_site(db, "site", [str(source) for source in sources], at, radius_m)
        with ThreadPoolExecutor(2) as executor:
            return load_site(db, find_site(db, name), executor, accept_losses)

    return run


@pytest.fixture
def album(tmp_path):
    for number in range(8):
        write_photo(tmp_path / "album" / f"{number}.jpg", number, at=(48 + number / 1e4, 8), Artist="exif")
    return tmp_path / "album"


def table(path, *lines):
    path.write_text("\n".join(lines))
    return path


def photos(db):
    query = """SELECT p.*, p.xmin::text AS written_by, ST_Y(tagged_location) AS latitude, name AS author
               FROM photos AS p LEFT JOIN photographers USING (photographer_id)"""
    return {Path(row.source_ref).name: row for row in db.execute(query)}


def centre(db):
    return db.execute("SELECT ST_Y(location), ST_X(location), time_zone FROM sites").fetchone()


def test_bad_files_and_values_are_recorded_and_the_run_goes_on(db, load, album):
    (album / "cut.jpg").write_bytes((album / "0.jpg").read_bytes()[:-300])
    (album / "empty.png").touch()
    with (album / "huge.tif").open("wb") as file:
        file.truncate(500_000_000)
    write_photo(album / "zero.jpg", 20, at=(0, 0))
    write_photo(album / "far.jpg", 21, at=(49, 8))
    load(album)
    found = photos(db)
    for name, excluded, reason in [
        ("cut.jpg", "unreadable", "cut short"),
        ("empty.png", "unreadable", "empty"),
        ("huge.tif", "unreadable", "500 MB"),
        ("zero.jpg", None, "(0, 0)"),
        ("far.jpg", "too_far", "111.2 km"),
    ]:
        assert found[name].excluded == excluded and reason in found[name].reason
    assert sum(row.excluded is None for row in found.values()) == 9


def test_with_nothing_new_nothing_is_read_or_written(db, load, album):
    tags = table(album / "tags.csv", "file,title", "0.jpg,gate")
    for source in (album, tags):
        load(source)
        before, counts = photos(db), load()
        assert (counts["listed"], counts["read"], counts["written"]) == (8, 0, 0)
        assert photos(db) == before


def test_a_picture_that_memory_was_too_short_for_is_tried_again(db, load, album):
    with patch("PIL.Image.Image.resize", side_effect=MemoryError):
        load(album)
    assert "too little memory" in photos(db)["0.jpg"].reason
    load()
    assert photos(db)["0.jpg"].excluded is None


def test_only_a_changed_file_is_read_again(db, load, album):
    load(album)
    write_photo(album / "3.jpg", 30, at=(48.001, 8))
    counts = load()
    assert (counts["read"], counts["written"]) == (1, 1)
    assert photos(db)["3.jpg"].latitude == pytest.approx(48.001)


def test_identical_files_share_a_picture(db, load, album):
    shutil.copy(album / "0.jpg", album / "twin.jpg")
    load(album)
    assert photos(db)["twin.jpg"].picture_id == photos(db)["0.jpg"].picture_id


@pytest.mark.parametrize("cell", ["album/1.jpg", "1.JPG"])
def test_a_table_of_tags_tags_a_folders_photos_without_doubling_them(db, load, album, cell):
    load(album)
    load(table(album.parent / "tags.csv", "file;lat;lon", f"{cell};48,002;8"))
    found = photos(db)
    assert len(found) == 8
    assert (found["1.jpg"].latitude, found["1.jpg"].author, found["1.jpg"].excluded) == (48.002, "exif", None)
    table(album.parent / "tags.csv", "file;lat;lon", "album/2.jpg;48,002;8")
    load()
    assert photos(db)["1.jpg"].latitude == pytest.approx(48.0001)


def test_another_machines_paths_mean_a_folders_photos_if_they_hold_its_name(db, load, album):
    (album.parent / "lists").mkdir()
    lines = "file,title", r"D:\2024\Album\1.jpg,gate", r"D:\2024\Rome\2.jpg,forum"
    load(album, table(album.parent / "lists" / "tags.csv", *lines))
    titled = db.execute("SELECT title, excluded FROM photos WHERE title IS NOT NULL").fetchall()
    assert sorted(titled) == [("forum", "no_picture"), ("gate", None)]


def test_a_repeated_id_counts_once_but_two_tables_may_both_count_from_one(db, load, tmp_path):
    first = table(tmp_path / "a.csv", "id,owner,lat,lon", "1,a,48,8", "1,a,48,8", "2,b,48,8")
    second = table(tmp_path / "b.csv", "id,owner,lat,lon", "1,c,48,8", "2,b,48,8")
    assert load(first, second)["repeated"] == 2
    assert sorted(row.author for row in photos(db).values()) == ["a", "b", "c"]
    assert "Listed 2 times" in photos(db)["1"].reason


def test_times_with_a_zone_become_the_sites_clock(db, load, tmp_path):
    rows = ["summer,2024-07-01T10:00Z", "winter,2024-01-01T10:00-05:00", "local,2024-07-01 10:00"]
    load(table(tmp_path / "t.csv", "id,taken", *rows), at=(48.9, 8.4))
    assert {name: row.taken_at for name, row in photos(db).items()} == {
        "summer": datetime(2024, 7, 1, 12),
        "winter": datetime(2024, 1, 1, 16),
        "local": datetime(2024, 7, 1, 10),
    }


def test_a_new_radius_takes_effect_across_the_antimeridian(db, load, tmp_path):
    load(table(tmp_path / "t.csv", "id,lat,lon", "1,-16.8,179.999", "2,-16.8,-179.99"), at=(-16.8, 179.999))
    assert photos(db)["2"].excluded == "no_picture"
    load(radius_m=1000)
    assert photos(db)["2"].excluded == "too_far"


def test_neither_a_pin_nor_one_photographer_decides_the_centre_and_it_stays_put(db, load, tmp_path):
    pin = [f"pin{n},48.01,8" for n in range(50)]
    loner = [f"loner,{48.02 + n / 1e6},8" for n in range(500)]
    crowd = [f"visitor{n},{48 + n / 1e4},8" for n in range(5)]
    load(table(tmp_path / "t.csv", "owner,lat,lon", *pin, *loner, *crowd))
    assert centre(db) == (pytest.approx(48.0002), 8, "Europe/Berlin")
    newcomers = [f"new{n},{48.02 + n / 1e5},8" for n in range(50)]
    load(table(tmp_path / "t.csv", "owner,lat,lon", *pin, *loner, *crowd, *newcomers))
    assert centre(db)[0] == pytest.approx(48.0002)


def test_swapped_columns_are_noticed_against_the_asked_centre(load, tmp_path):
    with pytest.raises(BelvedereError, match="swapped"):
        load(table(tmp_path / "t.csv", "lat,lon", "8.4,48.9"), at=(48.9, 8.4))


def test_a_deleted_file_is_withdrawn_until_it_returns(db, load, album):
    load(album)
    (album / "0.jpg").rename(album.parent / "0.jpg")
    assert load()["withdrawn"] == 1
    assert photos(db)["0.jpg"].excluded == "withdrawn"
    (album.parent / "0.jpg").rename(album / "0.jpg")
    load()
    assert photos(db)["0.jpg"].excluded is None


def test_moved_files_are_no_loss_and_keep_their_ids(db, load, album):
    load(album)
    before = photos(db)
    for path in list(album.iterdir()):
        path.rename(album / f"new-{path.name}")
    assert load()["moved"] == 8
    assert {name: row.photo_id for name, row in photos(db).items()} == {
        f"new-{name}": row.photo_id for name, row in before.items()
    }


@pytest.mark.parametrize("loss", ["folder", "half", "files of a table"])
def test_a_sudden_loss_withdraws_nothing_until_it_is_accepted(db, load, album, loss):
    names = [f"album/{number}.jpg" for number in range(8)]
    load(table(album.parent / "t.csv", "file", *names) if loss == "files of a table" else album)
    before = photos(db)
    for name in names[:4]:
        (album.parent / name).unlink()
    if loss == "folder":
        shutil.rmtree(album)
    with pytest.raises(BelvedereError, match="--accept-losses"):
        load()
    assert photos(db) == before
    load(accept_losses=True)
    load()
    assert sum(row.excluded is None for row in photos(db).values()) == (0 if loss == "folder" else 4)


def test_a_file_that_was_out_of_reach_is_tried_again(db, load, album, monkeypatch):
    def fail(source, address):
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(Source, "fetch", fail)
        load(album)
    assert "Input/output error" in photos(db)["0.jpg"].reason
    assert load()["read"] == 8
    assert photos(db)["0.jpg"].excluded is None


def test_an_interrupted_load_resumes_after_its_last_batch(db, load, album, monkeypatch):
    def interrupted(file, examine=load_files.examine):
        if file.address.endswith("5.jpg"):
            raise KeyboardInterrupt
        return examine(file)

    monkeypatch.setattr(load_files, "FILES_PER_COMMIT", 2)
    monkeypatch.setattr(load_files, "BYTES_IN_FLIGHT", 3000)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(load_files, "examine", interrupted)
        load(album)
    assert not photos(db)
    assert load()["read"] == 4
    assert len(photos(db)) == 8


def test_a_real_flickr_export_loads_as_it_stands(db, load, shared_data):
    path = shared_data / "parks" / "mesa-verde.csv"
    load(path, radius_m=30_000)
    owners = {row["id"]: row["owner"] for row in csv.DictReader(path.read_text().splitlines())}
    assert {name: row.author for name, row in photos(db).items()} == owners
    assert centre(db)[2] == "America/Denver"


@pytest.mark.parametrize("lose", [shutil.rmtree, lambda folder: (folder / "1.jpg").unlink()])
def test_the_remedy_for_a_loss_accepts_it_for_that_site_alone(db, tmp_path, lose):
    folder = write_photo(tmp_path / "a" / "1.jpg").parent
    name = add_site(db, "Big Ben", [str(folder)], None, None)
    with ThreadPoolExecutor(1) as executor:
        load_site(db, find_site(db, name), executor)
        lose(folder)
        with pytest.raises(BelvedereError, match=r"belvedere refresh 'Big Ben' --accept-losses$"):
            load_site(db, find_site(db, name), executor)

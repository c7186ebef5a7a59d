import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from belvedere.errors import BelvedereError
from belvedere.etl import load_files
from belvedere.etl.remove import collect_orphans, holdings, keep_orphans, release_pictures, remove_site
from belvedere.schema.database import connect
from tests.factories import add_photo, add_picture, add_site, insert
from tests.fake_services import downloaded, load, photos
from tests.photo_files import write_photo


def rated_picture(db, content_hash, site_id):
    insert(db, "ratings", content_hash=content_hash, rater="board", rating=3, site_id=site_id)
    return add_picture(db, content_hash=content_hash)


def column(db, name, table):
    return [value for (value,) in db.execute(f"SELECT {name} FROM {table}")]


def test_a_site_takes_with_it_only_what_no_other_site_has(db):
    tower, bridge = add_site(db, "tower"), add_site(db, "bridge")
    shared = rated_picture(db, b"shared", tower)
    add_photo(db, tower, "Only here", picture_id=rated_picture(db, b"own", tower))
    add_photo(db, tower, "Everywhere", picture_id=shared)
    add_photo(db, bridge, "Everywhere", picture_id=shared)
    assert holdings(db, tower) == ("tower", 2, 1)
    remove_site(db, tower)
    assert column(db, "name", "sites") == ["bridge"]
    assert column(db, "name", "photographers") == ["Everywhere"]
    assert column(db, "content_hash", "pictures") == column(db, "content_hash", "ratings") == [b"shared"]


def test_collecting_orphans_spares_ratings_and_what_a_load_has_just_read(db):
    site = add_site(db)
    rated_picture(db, b"orphan", site)
    insert(db, "files", site_id=site, address="new.jpg", picture_id=add_picture(db, content_hash=b"read"))
    collect_orphans(db)
    assert column(db, "content_hash", "pictures") == [b"read"]
    assert column(db, "content_hash", "ratings") == [b"orphan"]


def test_old_pictures_go_with_the_new_results_and_their_ratings_stay(db, tmp_path):
    for number in range(1, 6):
        write_photo(tmp_path / f"{number}.jpg", number)
    shutil.copy(tmp_path / "3.jpg", tmp_path / "6.jpg")
    load(db, tmp_path)
    old = {number: photo.picture_id for number, photo in photos(db).items()}
    db.execute("""
        INSERT INTO descriptions SELECT picture_id, '', '', '', 0, '' FROM pictures;
        INSERT INTO progress SELECT 1, picture_id, 'built' FROM pictures;
        INSERT INTO outcomes SELECT photo_id, site_id, 'posed' FROM photos;
        INSERT INTO ratings SELECT content_hash, 'board', 3 FROM pictures""")
    for name in ("1.jpg", "3.jpg"):
        (tmp_path / name).unlink()
    write_photo(tmp_path / "2.jpg", 20)
    load(db)
    collect_orphans(db)  # As after the refresh of another site.
    assert set(column(db, "picture_id", "pictures")) > set(old.values())
    db.execute(
        "DELETE FROM outcomes USING photos AS p WHERE p.photo_id = outcomes.photo_id AND excluded > ''"
    )
    release_pictures(db, 1)
    assert set(old.values()) - set(column(db, "picture_id", "pictures")) == {old[1], old[2]}
    assert downloaded(db) == {2, 4, 5, 6} and len(column(db, "rating", "ratings")) == 5


def test_collecting_waits_for_a_load_that_is_about_to_use_an_orphan(db):
    site, picture = add_site(db), add_picture(db)
    with connect() as other, ThreadPoolExecutor(1) as thread:
        with db.transaction():
            keep_orphans(db)
            collecting = thread.submit(collect_orphans, other)
            while not (collecting.done() or db.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount):
                pass
            add_photo(db, site, picture_id=picture)
        collecting.result()
    assert column(db, "picture_id", "pictures") == [picture]


def test_a_file_whose_picture_is_collected_while_it_is_read_is_read_again(db, tmp_path, monkeypatch):
    def examine(file, examine=load_files.examine):
        with connect() as other:
            other.execute("DELETE FROM sites WHERE name = 'first'")
            collect_orphans(other)
        return examine(file)

    load(db, write_photo(tmp_path / "1.jpg").parent, name="first")
    monkeypatch.setattr(load_files, "examine", examine)
    load(db, tmp_path)
    assert downloaded(db) == {1}


def test_a_site_is_not_removed_from_under_its_refresh(db):
    site = add_site(db)
    with connect() as refresh:
        refresh.execute("SELECT pg_advisory_lock(site_lock(%s))", [site])
        with pytest.raises(BelvedereError, match="being refreshed"):
            remove_site(db, site)

import hashlib
import shutil

import pytest

from tests.fake_services import CENTRE, load, photos
from tests.photo_files import write_photo


@pytest.fixture
def rated(db, tmp_path):
    for number in (1, 2, 3):
        write_photo(tmp_path / "a" / f"{number}.jpg", number)
    load(db, tmp_path / "a")
    db.execute("""
        INSERT INTO ratings (content_hash, rater, rating)
        SELECT content_hash, 'board', substring(source_ref FROM '(\\d)\\.jpg')::int
        FROM photos JOIN pictures USING (picture_id);
        INSERT INTO imported_poses SELECT site_id, picture_id, 0, '{}', '{}', 28, '{}', 0 FROM photos""")
    return tmp_path / "a"


def counting(db):
    query = """SELECT substring(source_ref FROM '[^/]+/[^/]+$'), rating
               FROM belvedere.ratings LEFT JOIN photos USING (photo_id) WHERE in_play"""
    return sorted(db.execute(query))


def test_ratings_and_poses_follow_edited_metadata_but_not_new_pixels(db, rated):
    write_photo(rated / "1.jpg", 1, at=CENTRE)
    write_photo(rated / "2.jpg", 20)
    (rated / "3.jpg").unlink()
    write_photo(rated / "4.jpg", 3, Artist="Renamed too")
    load(db)
    assert counting(db) == [("a/1.jpg", 1), ("a/4.jpg", 3)]
    assert db.execute("SELECT count(*) FROM ratings").fetchone() == (3,)
    posed = {picture_id for (picture_id,) in db.execute("SELECT picture_id FROM imported_poses")}
    assert [photos(db)[number].picture_id in posed for number in (1, 2, 4)] == [True, False, True]


def test_a_geotagged_file_keeps_the_picture_that_its_features_hang_on(db, rated):
    before = photos(db)
    tagged = write_photo(rated / "1.jpg", 1, at=CENTRE)
    write_photo(rated / "2.jpg", 2, FocalLengthIn35mmFilm=50)  # Another lens may give another pose.
    load(db)
    after = photos(db)
    assert [after[n].picture_id == before[n].picture_id for n in (1, 2, 3)] == [True, False, True]
    assert after[1].tagged_location
    hashes = dict(db.execute("SELECT picture_id, content_hash FROM pictures").fetchall())
    assert len(hashes) == 3 and hashes[after[1].picture_id] == hashlib.sha256(tagged.read_bytes()).digest()


def test_an_unedited_copy_in_another_site_keeps_the_rating_too(db, rated):
    load(db, shutil.copytree(rated, rated.with_name("b")), name="other")
    write_photo(rated / "1.jpg", 1, at=CENTRE)
    load(db)
    assert [name for name, rating in counting(db) if rating == 1] == ["a/1.jpg", "b/1.jpg"]

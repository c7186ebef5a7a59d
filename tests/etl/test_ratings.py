import hashlib

import pytest

from belvedere.errors import BelvedereError
from belvedere.etl.ratings import photos_to_rate, store_rating
from belvedere.etl.ratings_file import import_ratings
from tests.etl.scored_site import add_crowd, add_described
from tests.factories import add_photo, add_site


def ratings(db):
    return db.execute("SELECT photo_id, rater, rating FROM belvedere.ratings ORDER BY 1, 2").fetchall()


@pytest.fixture
def crowd(db):
    return add_crowd(db, count=4, photographers=2)


@pytest.fixture
def load(db, crowd, tmp_path):
    def load(text, name="ratings.csv", rater="ann"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return import_ratings(db, crowd.site_id, tmp_path / name, rater)

    return load


def test_a_second_rating_replaces_only_the_same_raters(db, crowd):
    for rater, rating in [("ann", 1), ("bob", 2.5), ("ann ", 4)]:
        store_rating(db, 1, rater, rating)
    assert ratings(db) == [(1, "ann", 4), (1, "bob", 2.5)]


@pytest.mark.parametrize(
    "photo_id, rater, rating", [(1, "ann", 5), (1, "ann", float("nan")), (1, " ", 2), (99, "ann", 2)]
)
def test_an_invalid_rating_is_refused(db, crowd, photo_id, rater, rating):
    with pytest.raises(BelvedereError):
        store_rating(db, photo_id, rater, rating)
    assert ratings(db) == []


def test_a_rating_outlives_its_photo_and_finds_the_picture_again(db, crowd):
    store_rating(db, 1, "ann", 3)
    [(content_hash,)] = db.execute("SELECT content_hash FROM ratings")
    db.execute("DELETE FROM sites")
    db.execute("DELETE FROM pictures")
    assert db.execute("SELECT rating, in_play FROM belvedere.ratings").fetchall() == [(3, False)]
    moved = add_described(db, add_site(db, "again"), picture={"content_hash": content_hash})
    assert ratings(db) == [(moved, "ann", 3)]


def test_a_rater_is_shown_each_photo_once_and_one_photographer_after_another(db, crowd):
    add_described(db, crowd.site_id, status="copy", original_id=1)
    unrelated = add_described(db, crowd.site_id, status="unmatched")
    shown = []
    while upcoming := photos_to_rate(db, crowd.site_id, "ann"):
        shown += upcoming
        store_rating(db, upcoming[0], "ann", 2)
    assert sorted(shown[:4]) == crowd.photo_ids
    assert shown[0] % 2 != shown[1] % 2
    assert shown[4:] == [unrelated]


def test_photos_that_nobody_has_rated_come_first(db, crowd):
    crowd.rate(db, [1, 2, 3], "bob")
    assert photos_to_rate(db, crowd.site_id, "ann") == [4]


@pytest.mark.parametrize(
    "text",
    [
        "file,rating\n/photos/tower/0.jpg,3.5\n1.jpg,1\n",
        "photo_id,rating\n1,3.5\n2.0,1\n",
        "Our ratings\n\nFile name;Rating (1-4)\nTOWER\\0.JPG;3,5\n;\n1.jpg;1\n",
    ],
)
def test_a_table_may_name_photos_by_path_by_name_or_by_id(db, load, text):
    load(text)
    assert ratings(db) == [(1, "ann", 3.5), (2, "ann", 1)]


def test_a_file_beside_the_table_is_known_by_its_content_and_not_its_name(db, crowd, load, tmp_path):
    (tmp_path / "renamed.jpg").write_bytes(b"picture")
    (tmp_path / "0.jpg").write_bytes(b"another picture")
    photo_id = add_described(db, crowd.site_id, picture={"content_hash": hashlib.sha256(b"picture").digest()})
    assert load("file,rating\nrenamed.jpg,4\n0.jpg,1\n").unknown == ["0.jpg"]
    assert ratings(db) == [(photo_id, "ann", 4)]


def test_tables_without_raters_do_not_overwrite_each_other_and_a_table_corrects_itself(db, load):
    load("file,rating\n0.jpg,1\n", "a.csv", rater=None)
    load("file,rating\n0.jpg,2\n", "b.csv", rater=None)
    assert load("file,rating\n0.jpg,4\n", "a.csv", rater=None).stored.changed == 1
    assert [row.rating for row in ratings(db)] == [4, 2]


def test_repeated_rows_are_averaged_for_each_rater(db, load):
    load("file,rating,rater\n0.jpg,1,\n0.jpg,2,\n0.jpg,4,bob\n1.jpg,,bob\n")
    assert ratings(db) == [(1, "ann", 1.5), (1, "bob", 4)]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("file,rating\n0.jpg,3\n1.jpg,5\n", "'5' for '1.jpg'"),
        ("file,rating\n0.jpg,good\n", "'good'"),
        ("file,beauty\n0.jpg,3\n", "one named rating"),
        ("file,rating\nother.jpg,3\n", "Check --site"),
        ("file,rating\n", "no ratings"),
        ("file,rating\n0.jpg,3\n3.jpg,3\n", "any of 2 photos"),
    ],
)
def test_a_bad_table_imports_nothing_and_says_why(db, crowd, load, text, cause):
    add_photo(db, crowd.site_id, source_ref="/elsewhere/3.jpg")
    with pytest.raises(BelvedereError, match=cause):
        load(text)
    assert ratings(db) == []


def test_accents_match_however_they_were_composed(db, crowd, load):
    photo_id = add_photo(db, crowd.site_id, source_ref="/mac/cafe\u0301.jpg")
    load("file,rating\ncaf\u00e9.jpg,2\n")
    assert ratings(db) == [(photo_id, "ann", 2)]

import pytest

from belvedere.errors import BelvedereError
from belvedere.etl.remove import collect_orphans, holdings, remove_site
from belvedere.schema.database import connect
from tests.factories import add_photo, add_picture, add_site, insert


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


def test_a_site_is_not_removed_from_under_its_refresh(db):
    site = add_site(db)
    with connect() as refresh:
        refresh.execute("SELECT pg_advisory_lock(hashtext('belvedere.site'), %s::integer)", [site])
        with pytest.raises(BelvedereError, match="being refreshed"):
            remove_site(db, site)

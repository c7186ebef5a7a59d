from tests.factories import add_photo, add_site


def test_unqualified_names_are_the_private_tables(db):
    site_id = add_site(db)
    add_photo(db, site_id, "Ada", tag=(48, 2))
    assert db.execute("SELECT site_id FROM photos").fetchone().site_id == site_id

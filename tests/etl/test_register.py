import pytest

from belvedere.errors import BelvedereError
from belvedere.etl.register import add_site
from tests.photo_files import write_photo


def folder(path):
    return str(write_photo(path / "a.jpg").parent)


def test_a_site_is_named_after_its_source_unless_that_is_generic(db, tmp_path):
    tables = [tmp_path / "castle" / "photos.csv", tmp_path / "castle" / "mesa-verde.csv"]
    sources = [folder(tmp_path / "tower"), folder(tmp_path / "castle" / "keep" / "Photos"), *map(str, tables)]
    for table in tables:
        table.write_text("lat,lon\n1,2")
    names = [add_site(db, None, [source], None, None) for source in sources]
    assert names == ["tower", "keep", "castle", "mesa-verde"]


def test_namesake_sources_get_a_site_each_and_keep_it(db, tmp_path):
    sources = [folder(tmp_path / "a" / "tower"), folder(tmp_path / "b" / "Tower")] * 2
    assert [add_site(db, None, [source], None, None) for source in sources] == ["tower", "Tower-2"] * 2


def test_repeating_adds_sources_and_changes_only_what_is_given(db, tmp_path):
    first, second = folder(tmp_path / "a"), folder(tmp_path / "b")
    add_site(db, "Tower", [first], (48, 8), 500)
    assert add_site(db, "tower", [first, second], None, None) == "Tower"
    add_site(db, "Tower", [], None, 700)
    assert db.execute("SELECT ST_AsText(asked_location), radius_m FROM sites").fetchall() == [
        ("POINT(8 48)", 700)
    ]
    assert db.execute("SELECT address FROM sources ORDER BY 1").fetchall() == [(first,), (second,)]


@pytest.mark.parametrize(
    ("name", "cause"), [("gone", "no folder or file"), ("empty", "holds no"), ("a/a.jpg", "not a source")]
)
def test_a_useless_source_is_refused_before_anything_is_stored(db, tmp_path, name, cause):
    (tmp_path / "empty").mkdir()
    with pytest.raises(BelvedereError, match=cause):
        add_site(db, "tower", [folder(tmp_path / "a"), str(tmp_path / name)], None, None)
    assert not db.execute("SELECT name FROM sites").fetchall()

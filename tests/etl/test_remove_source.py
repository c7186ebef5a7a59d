import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from belvedere.errors import BelvedereError
from belvedere.etl.remove_source import remove_source, source_named
from tests.fake_services import load, photos
from tests.photo_files import write_photo


def test_a_source_takes_its_photos_and_tags_with_it_even_when_it_is_gone_from_the_disk(db, cli, tmp_path):
    right, wrong = (write_photo(tmp_path / f"s{n}" / f"{n}.jpg", n).parent for n in (1, 2))
    table = tmp_path / "tags.csv"
    table.write_text("file,title\ns1/1.jpg,Mistaken")
    load(db, right, wrong, table)
    db.execute("INSERT INTO ratings SELECT content_hash, 'board', 3 FROM pictures")
    shutil.rmtree(wrong)

    assert cli("remove", "site", "--source", f"{wrong}/", input="n\n").returncode == 1
    assert set(photos(db)) == {1, 2}
    assert cli("remove", "site", "--source", f"{wrong}/", "--yes").returncode == 0
    assert {number: photo.title for number, photo in photos(db).items()} == {1: "Mistaken"}

    with ThreadPoolExecutor(1) as executor:
        remove_source(db, source_named(db, 1, str(table)), executor)
    load(db)
    assert {number: photo.title for number, photo in photos(db).items()} == {1: None}
    counts = "SELECT (SELECT count(*) FROM pictures) AS pictures, (SELECT count(*) FROM ratings) AS ratings"
    assert db.execute(counts).fetchone() == (1, 2)


@pytest.mark.parametrize(("name", "cause"), [("a", "only source"), ("b", r"one of these:\n.*/a$")])
def test_the_only_source_and_an_unknown_one_are_refused(db, tmp_path, name, cause):
    load(db, write_photo(tmp_path / "a" / "1.jpg").parent)
    with pytest.raises(BelvedereError, match=cause):
        source_named(db, 1, str(tmp_path / name))

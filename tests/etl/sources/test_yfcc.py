import bz2
from datetime import datetime

import pytest

from belvedere.errors import BelvedereError
from tests.etl.sources.fake_flickr import FakeFlickr
from tests.fake_services import downloaded, load, photos


def row(server, number, latitude=48.858, taken="2012-02-16 09:56:37.0", video=0, columns=23):
    cells = [
        number, f"{number}@N03", "Caf%C3%A9+%22noir", taken, 1329400000, "Camera", "The+tower%2C+lit", "",
        "a,b", "", latitude and 2.294, latitude, 16, "http://page",
        f"{server.url}/pictures/{number}.jpg",
        "Attribution License", "licence page", 1, 2, "aa", "bb", "jpg", video,
    ]  # fmt: skip
    return "\t".join(map(str, cells if columns == 23 else [7, number, "hash", *cells[1:]])) + "\n"


@pytest.mark.parametrize(("columns", "name"), [(23, "yfcc100m_dataset-0.bz2"), (25, "yfcc100m_dataset")])
def test_only_the_photos_within_the_radius_are_taken(db, server, tmp_path, columns, name):
    kinds = [{}, {"taken": "null"}, {"latitude": 48.9}, {"latitude": ""}, {"video": 1}, {"latitude": "x"}]
    text = "".join(row(server, n, columns=columns, **kind) for n, kind in enumerate(kinds, 1)).encode()
    (tmp_path / name).write_bytes(bz2.compress(text) if name.endswith("bz2") else text)
    load(db, tmp_path / name)
    found = photos(db)
    assert found.keys() == downloaded(db) == {1, 2}
    assert (found[1].photographer, found[1].title) == ('Café "noir', "The tower, lit")
    assert (found[1].taken_at, found[2].taken_at) == (datetime(2012, 2, 16, 9, 56, 37), None)
    assert (found[1].licence, found[1].tagged_longitude) == ("Attribution License", 2.294)


def test_a_photo_in_both_the_dump_and_flickr_counts_once(db, server, tmp_path):
    FakeFlickr(server).add(1)
    (tmp_path / "dump.tsv").write_text(row(server, 1) + row(server, 2))
    load(db, tmp_path / "dump.tsv", "flickr")
    assert [photo.licence for _, photo in sorted(photos(db).items())] == ["CC BY 2.0", "Attribution License"]
    assert server.delivered == {1: 1, 2: 1}


def test_a_dump_that_a_spreadsheet_saved_is_refused_with_the_cause(db, server, tmp_path):
    (tmp_path / "dump.csv").write_text(row(server, 1).replace("\t", ";"))
    with pytest.raises(BelvedereError, match="separated by tabs"):
        load(db, tmp_path / "dump.csv")


def test_a_dump_that_is_cut_short_withdraws_nothing(db, server, tmp_path):
    packed = bz2.compress((row(server, 1) + row(server, 2)).encode())
    (tmp_path / "dump.bz2").write_bytes(packed)
    load(db, tmp_path / "dump.bz2")
    (tmp_path / "dump.bz2").write_bytes(packed[:-20])
    with pytest.raises(BelvedereError, match="Download it again"):
        load(db)
    assert downloaded(db) == {1, 2}

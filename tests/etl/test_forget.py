import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from belvedere.errors import BelvedereError
from belvedere.etl.forget import find_targets, forget
from belvedere.models.scene import Scene
from belvedere.schema.database import connect
from tests.etl.sources.fake_flickr import FakeFlickr
from tests.factories import insert
from tests.fake_services import load, photos, server
from tests.photo_files import write_photo

__all__ = ["server"]


def forget_now(db, *photos, who=(), site_id=None):
    with ThreadPoolExecutor(1) as executor:
        return forget(db, find_targets(db, list(map(str, photos)), who, site_id), executor)


def count(db, table):
    return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def album(folder, numbers=range(1, 5)):
    for number in numbers:
        write_photo(folder / f"{number}.jpg", number, Artist=f"p{number % 2}")
    return folder


def test_a_photographer_goes_with_all_that_was_derived_and_the_rest_is_republished(demo_db, demo_site, cli):
    db = demo_db
    best = db.execute(
        """SELECT photo_id, photographer_id, name, content_hash
           FROM viewpoints JOIN photos ON photo_id = best_photo_id JOIN poses USING (photo_id)
           JOIN photographers USING (photographer_id) JOIN pictures USING (picture_id) ORDER BY rank"""
    ).fetchone()
    own = db.execute("SELECT * FROM photos WHERE photographer_id = %s", [best.photographer_id]).fetchall()
    insert(db, "ratings", content_hash=best.content_hash, rater="board", rating=4)
    insert(db, "ratings", content_hash=b"another", rater="board", rating=4)
    before, posed = count(db, "photos"), count(db, "poses")

    refused = cli("forget", "--photographer", best.name, input="n\n")
    assert refused.returncode == 1 and "ratings: 1" in refused.stderr and count(db, "photos") == before
    assert cli("forget", "--photographer", best.name.upper(), input="y\n").returncode == 0

    pictures, left = {photo.picture_id for photo in own}, count(db, "photos")
    scenes = [Scene.from_bytes(row.scene) for row in db.execute("SELECT scene FROM models")]
    assert left <= before - len(own) and count(db, "ratings") == 1
    assert pictures.isdisjoint(picture for (picture,) in db.execute("SELECT picture_id FROM pictures"))
    assert all(pictures.isdisjoint(scene.pictures.tolist()) for scene in scenes)
    assert posed - (before - left) <= sum(map(len, scenes)) == count(db, "poses") < posed
    for table in ("viewpoints", "canonical_views"):
        ranks = [rank for (rank,) in db.execute(f"SELECT rank FROM {table} ORDER BY rank")]
        assert ranks == list(range(1, len(ranks) + 1)) != []
    load(db, name=demo_site.name, at=None)
    assert count(db, "photos") == left
    assert not db.execute("SELECT FROM photographers WHERE name = %s", [best.name]).rowcount


def test_a_photo_stays_out_of_every_site_under_any_name_and_is_read_only_once(db, tmp_path):
    first, second = album(tmp_path / "a"), album(tmp_path / "b", [1, 7])
    load(db, first)
    load(db, second, name="other")
    assert list(forget_now(db, first / "1.jpg").sites.values()) == ["site", "other"]
    shutil.move(first / "1.jpg", first / "8.jpg")
    write_photo(first / "9.jpg", 1, Artist="tagged anew")
    assert load(db)["forgotten"] == 2
    write_photo(first / "10.jpg", 10)
    assert load(db)["read"] == 1
    load(db, name="other")
    assert photos(db).keys() == {2, 3, 4, 7, 10}
    assert count(db, "pictures") == count(db, "files") == 5


def test_a_copy_in_another_encoding_goes_too(db, tmp_path):
    load(db, album(tmp_path))
    a, b = sorted(photos(db)[number].picture_id for number in (1, 2))
    for picture in (a, b):
        blobs = dict.fromkeys(("embedding", "craft", "features"), b"")
        insert(db, "descriptions", picture_id=picture, settings="", feature_count=0, **blobs)
    insert(db, "pairs", picture_a=a, picture_b=b, inliers=99, is_copy=True)
    forget_now(db, "2.jpg")
    assert photos(db).keys() == {3, 4} and count(db, "descriptions") == count(db, "pairs") == 0


def test_a_resized_copy_goes_from_another_site_and_stays_out_when_it_comes_later(db, tmp_path):
    first, second = album(tmp_path / "a"), album(tmp_path / "b", [7])
    blotches = np.random.default_rng(0).integers(0, 256, (30, 41, 3), np.uint8)
    view = Image.fromarray(blotches).resize((1230, 900), Image.Resampling.BICUBIC)
    picture, a_step_aside = view.crop((0, 0, 1200, 900)), view.crop((30, 0, 1230, 900))
    picture.save(first / "5.jpg")
    picture.resize((500, 375)).save(second / "8.jpg", quality=60)
    load(db, first)
    load(db, second, name="other")
    forget_now(db, "5.jpg")
    picture.resize((320, 240)).save(first / "9.webp")
    a_step_aside.save(first / "10.jpg")
    assert load(db)["forgotten"] == 2
    assert photos(db).keys() == {1, 2, 3, 4, 7, 10} and count(db, "pictures") == 6


def test_one_blank_picture_is_not_taken_for_another(db, tmp_path):
    for number, colour in enumerate(["black", "white"]):
        Image.new("RGB", (96, 64), colour).save(album(tmp_path, [7]) / f"{number}.jpg")
    load(db, tmp_path)
    forget_now(db, "0.jpg")
    assert photos(db).keys() == {1, 7}


def test_a_photographers_later_files_stay_out(db, tmp_path):
    load(db, album(tmp_path))
    forget_now(db, who=["P1"])
    load(db, album(tmp_path, [5, 6]))
    assert photos(db).keys() == {2, 4, 6} and (count(db, "pictures"), count(db, "photographers")) == (3, 1)


def test_a_forgotten_account_is_not_downloaded_again_under_a_new_name(db, server):
    flickr = FakeFlickr(server)
    for number in (1, 2, 3):
        flickr.add(number, ownername="namesake")
    load(db, "flickr")
    with pytest.raises(BelvedereError, match=r"(?s)any of 3.*2@N03"):
        forget_now(db, who=["namesake"])
    forget_now(db, "https://www.flickr.com/photos/3@N03/3", who=["1@N03"])
    flickr.add(4, owner="1@N03", ownername="renamed")
    server.requests.clear()
    load(db)
    assert photos(db).keys() == {2} and not server.downloads()


def test_an_id_is_forgotten_only_in_its_own_table(db, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("id,lat,lon\nx1,48.858,2.294\nx2,48.858,2.294")
        load(db, tmp_path / f"{name}.csv", name=name)
    with pytest.raises(BelvedereError, match="any of 2"):
        forget_now(db, "x1")
    with pytest.raises(BelvedereError, match="No photo"):
        forget_now(db, "x%")
    forget_now(db, "x1", site_id=1)
    assert [load(db, name=name)["listed"] for name in "ab"] == [1, 2]


def test_nothing_is_forgotten_from_under_a_refresh(db, tmp_path):
    load(db, album(tmp_path))
    with connect() as refresh:
        refresh.execute("SELECT pg_advisory_lock(site_lock(1))")
        with pytest.raises(BelvedereError, match="being refreshed"):
            forget_now(db, "1.jpg")
    assert (count(db, "photos"), count(db, "forgotten")) == (4, 0)

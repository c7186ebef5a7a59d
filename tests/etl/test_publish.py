"""A picture has the best facts among its copies."""

from datetime import datetime

import pytest

from belvedere.analytics.gallery import one_photo
from belvedere.analytics.visitors import publish_visits
from belvedere.analytics.withheld import circle, withhold
from belvedere.etl import publish
from belvedere.etl.site_pictures import SitePictures
from tests.factories import add_photo, add_site

NOON = datetime(2020, 5, 1, 12)


@pytest.fixture
def published(db, monkeypatch):
    """Publishes groups of photos that all match. In each, the first is the largest copy of the rest."""
    site_id = add_site(db, time_zone="Europe/Paris")
    score = "INSERT INTO scores SELECT photo_id, site_id, 3, '0' FROM photos"
    monkeypatch.setattr(publish, "_score", lambda *_: db.execute(score).rowcount)

    def run(*groups):
        ids = [[add_photo(db, site_id, **photo) for photo in group] for group in groups]
        pictures = {row.picture_id: [row.photo_id] for row in db.execute("SELECT * FROM photos")}
        originals = {copy: first for first, *copies in ids for copy in copies}
        inliers = {(a, b): 50 for a, *_ in ids for b, *_ in ids if a < b}
        publish.publish_site(db, site_id, SitePictures(pictures, {}, set(), originals, inliers), [], None)
        publish_visits(db, site_id)
        return [first for first, *_ in ids]

    return run


def test_what_only_smaller_copies_say_counts_everywhere(db, published):
    credit = {"licence": "CC0", "page_url": "https://example.org/1"}
    largest = published(
        *(
            [{}, {"photographer": by, **credit}, {"taken_at": NOON}, {"tag": (48.0005, 2 + n / 1e5)}]
            for n, by in enumerate("abc")
        )
    )
    [viewpoint] = db.execute("SELECT * FROM belvedere.viewpoints")
    assert (viewpoint.photographer_count, viewpoint.placed_by) == (3, "tag")
    assert db.execute("SELECT photo_user_days, photographer_count FROM visitors").fetchall() == [(3, 3)]
    assert db.execute("SELECT light, vote_count FROM viewpoint_light").fetchall() == [("midday", 3)]
    assert db.execute("SELECT photo_user_days FROM viewpoint_crowds").fetchall() == [(3,)]
    photo = one_photo(db, largest[0])
    assert (photo.photographer, photo.licence, photo.page_url) == ("a", *credit.values())
    assert withhold(db, "lawn", circle(db, 48.0005, 2, 10)) == {"tower": 3}
    assert one_photo(db, largest[0]) is None and not db.execute("SELECT FROM belvedere.viewpoints").rowcount


def test_a_photo_keeps_its_own_facts_and_takes_no_licence_from_another_author(db, published):
    own = {"photographer": "a", "tag": (48, 2), "taken_at": NOON.date(), "uploaded_at": "2022-01-01 12:00Z"}
    other = {"photographer": "b", "tag": (48.01, 2), "taken_at": NOON, "uploaded_at": "2021-01-01 12:00Z"}
    published([own, other | {"licence": "CC0"}])
    kept, copy = db.execute("SELECT * FROM belvedere.photos ORDER BY photo_id")
    assert (kept.photographer, kept.licence, kept.tagged_latitude) == ("a", None, 48)
    assert (kept.taken_at, kept.uploaded_at.year) == (NOON, 2021)
    assert (copy.photographer, copy.licence, copy.tagged_latitude) == ("b", "CC0", 48.01)

import random
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Area
from belvedere.etl.sources.commons import taken_at
from belvedere.etl.sources.commons_search import boxes_around
from belvedere.etl.sources.markup import plain_text
from belvedere.etl.sources.wikidata import Landmark
from tests.etl.sources.fake_commons import FakeCommons
from tests.fake_services import CENTRE, downloaded, load, photos

TOWER = Landmark("Q1", "Tower", None, CENTRE, "Tower", 50, True)


@pytest.fixture
def commons(server):
    return FakeCommons(server)


def test_three_thousand_photos_arrive_once_each_through_every_fault(db, server, commons):
    lot = random.Random(0)
    for number in range(1, 2001):
        commons.add(number, lot.gauss(0, 300), lot.gauss(0, 300))
    for number in range(2001, 2701):  # More on one pin than a search by place shows.
        commons.add(number, 40, 40, type="object")
    for number in range(2701, 3001):
        commons.add(number, type=None)
    commons.add(4000, 2900, 2900)
    commons.add(4001, mime="image/svg+xml")
    commons.categories["Category:Tower"] = [*range(1900, 2800), "Category:At night"]
    commons.categories["Category:At night"] = [*range(2750, 3001), "Category:Tower"]
    server.misbehave({"error": {"code": "maxlag", "info": "Waiting for a database"}})
    load(db, "commons", landmark=TOWER, max_downloads=90)
    assert sorted(photos(db)) == list(range(1, 3001))
    assert server.delivered == dict.fromkeys(downloaded(db), 1) and len(server.delivered) == 90
    assert downloaded(db) <= set(range(1900, 2800))
    assert sum(photo.tagged_location is not None for photo in photos(db).values()) == 2000


def test_a_photo_is_credited_to_its_artist_and_tagged_only_by_its_camera(db, commons):
    commons.add(1, 50, DateTimeOriginal='<time datetime="2019-05-06 07:08">6 May 2019, 07:08</time>')
    commons.add(2, type="object", Artist='Unknown author<span style="display: none;">Unknown author</span>')
    commons.add(3, Artist='<a href="/w/index.php?title=User:U1&amp;redlink=1">U. One</a>')
    load(db, "commons", radius_m=20_000)
    first, second, third = (photos(db)[number] for number in (1, 2, 3))
    assert (first.licence, first.title) == ("CC BY-SA 4.0", "Tower & co 1.jpg")
    assert first.page_url == "https://commons.wikimedia.org/wiki/File:Tower_%26_co_1.jpg"
    assert (first.taken_at, round(first.distance_m)) == (datetime(2019, 5, 6, 7, 8), 50)
    assert (second.tagged_location, second.photographer, second.status) == (None, None, "pending")
    assert first.photographer_id == third.photographer_id is not None


def test_a_category_needs_no_place_and_is_followed_two_levels_down(db, commons):
    for level, title in enumerate(["Old bridge", "b", "c", "d"], 1):
        commons.add(level, level)
        commons.categories[f"Category:{title}"] = [level, f"Category:{'bcde'[level - 1]}"]
    load(db, "commons:Category:old_bridge", at=None)
    assert downloaded(db) == {1, 2, 3}
    with pytest.raises(BelvedereError, match="nothing in a category 'Typo'"):
        load(db, "commons:Typo")


def test_a_night_downloads_only_what_has_changed_and_withdraws_only_what_is_missing(db, server, commons):
    for number in range(1, 11):
        commons.add(number, number)
    load(db, "commons")
    commons.add(5, 5)  # The same file behind another URL.
    commons.add(1, 1, picture=77)
    commons.unindexed = {2}
    del commons.files[3]
    server.requests.clear()
    load(db)
    assert server.downloads() == ["/pictures/77.jpg"]
    assert [number for number, photo in photos(db).items() if photo.status != "pending"] == [3]
    assert db.execute("SELECT count(*) FROM pictures").fetchone() == (9,)


def test_a_refresh_deletes_the_pictures_that_the_published_results_no_longer_use(db, cli, commons):
    for number in range(1, 5):
        commons.add(number, number)
    result = cli("run", "commons", "--site", "tower", "--at", "48.858,2.294")
    assert result.returncode == 0 and "4 photos" in result.stderr and "BELVEDERE_CONTACT" in result.stderr
    del commons.files[1]
    commons.add(2, 2, picture=20)
    assert cli("refresh").returncode == 0
    assert downloaded(db) == {2, 3, 4}
    assert db.execute("SELECT count(*) FROM pictures JOIN descriptions USING (picture_id)").fetchone() == (3,)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>A&nbsp;&amp; <b>B</b></p><p>C<br>D</p>", "A & B C D"),
        ("<style>p {}</style><div style='display:none'><div>x</div>y</div>z", "z"),
        ("&lt;b&gt;", "<b>"),
    ],
)
def test_html_becomes_the_text_that_it_shows(html, text):
    assert plain_text(html) == text


@given(st.lists(st.sampled_from(["<", ">", "![", "!--", "/", "a", "&#", "0", ";", "\0", "\ud800", " "])))
def test_any_markup_gives_text_that_a_database_holds(parts):
    assert b"\0" not in (plain_text("".join(parts)) or "").encode()


@pytest.mark.parametrize(
    "html", ["2019", "2019-05", "circa 1900", 'before <time datetime="2019-05-06">then</time>', "2019-13-01"]
)
def test_a_vague_date_is_no_date(html):
    assert taken_at(html) is None


@given(st.floats(-85, 85), st.floats(179, 181), st.floats(1, 50_000), st.floats(-1, 1), st.floats(-1, 1))
def test_the_boxes_hold_the_whole_circle_across_the_antimeridian(latitude, longitude, radius_m, up, right):
    centre = (latitude, (longitude + 180) % 360 - 180)
    north, east = latitude + up * radius_m / 111e3, (longitude + right * radius_m / 111e3 + 180) % 360 - 180
    boxes = boxes_around(centre, radius_m)
    assert all(-180 <= box.west < box.east <= 180 and min(box.sides_m) > 10 for box in boxes)
    if Area(centre, radius_m).holds(north, east):
        assert any(box.south <= north <= box.north and box.west <= east <= box.east for box in boxes)

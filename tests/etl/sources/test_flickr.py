import logging
from datetime import UTC, datetime

import pytest

from belvedere.errors import BelvedereError
from tests.etl.sources.fake_flickr import FakeFlickr
from tests.fake_services import KEY, downloaded, load, photos


@pytest.fixture
def flickr(server):
    fake = FakeFlickr(server)
    for number in range(1, 21):
        fake.add(number, north_m=number)
    return fake


def test_ten_thousand_photos_arrive_once_each_through_every_fault(db, server, flickr):
    for number in range(1, 10_001):
        flickr.add(number, north_m=number % 2500)
    for number in range(1, 4501):  # One second that no window can split.
        flickr.photos[number] |= {"dateupload": "1400000000", "license": "45"[number % 2]}
    server.misbehave(*({"stat": "fail", "code": code, "message": "Busy"} for code in (0, 105, 201)))
    load(db, "flickr", max_downloads=90)
    assert photos(db).keys() == flickr.photos.keys()
    assert server.delivered == dict.fromkeys(downloaded(db), 1) and len(server.delivered) == 90
    assert len(server.downloads()) > 110


def test_a_total_that_is_far_too_low_hides_nothing(db, flickr):
    for number in range(1, 4301):
        flickr.add(number)
    flickr.stated_share = 0.5
    assert load(db, "flickr", max_downloads=0)["listed"] == 4300


def test_each_photo_keeps_its_credit_and_only_true_values(db, flickr):
    flickr.add(2, datetakenunknown="1")
    flickr.add(3, datetakengranularity="6", title="a\0b")
    flickr.add(4, datetaken="0000-00-00 00:00:00", accuracy=0, url_l=None)
    load(db, "flickr")
    found = photos(db)
    assert (found[1].photographer, found[1].licence) == ("name 1", "CC BY 2.0")
    assert found[1].page_url == "https://www.flickr.com/photos/1@N03/1"
    assert found[1].taken_at == datetime(2011, 3, 4, 5, 6, 7)
    assert found[1].uploaded_at == datetime.fromtimestamp(1_300_003_600, UTC)
    assert [found[number].taken_at for number in (2, 3, 4)] == [None] * 3
    assert (found[4].tagged_location, found[4].status) == (None, "no_picture")


@pytest.mark.parametrize(
    ("source", "extra"), [("flickr", set()), ("flickr:cc", {30}), ("Flickr:all", {30, 31})]
)
def test_only_open_licences_are_taken_unless_asked(db, flickr, source, extra):
    flickr.add(30, license="2")
    flickr.add(31, license="0")
    load(db, source, max_downloads=0)
    assert photos(db).keys() - range(21) == extra


def test_only_a_photo_that_is_confirmed_gone_is_withdrawn_and_loses_its_picture(db, server, flickr):
    load(db, "flickr")
    before = photos(db)
    flickr.unindexed = set(range(3, 21))
    del flickr.photos[1]
    flickr.photos[2]["license"] = "0"
    server.requests.clear()
    counts, after = load(db), photos(db)
    assert (counts["withdrawn"], counts["written"], server.downloads()) == (2, 0, [])
    assert [n for n in sorted(after) if after[n] != before[n]] == [1, 2]
    assert (after[1].status, after[1].tagged_location, after[1].title) == ("withdrawn", None, None)
    assert db.execute("SELECT count(*) FROM pictures").fetchone() == (18,)


def test_an_outage_fails_loudly_and_withdraws_nothing(db, server, flickr):
    server.interfere = lambda request: request.send(status=502)
    with pytest.raises(BelvedereError, match=r"Flickr cannot be read.*502"):
        load(db, "flickr")
    down, server.interfere = server.interfere, lambda request: False
    load(db)
    before, server.interfere = photos(db), down
    with pytest.raises(BelvedereError, match="--accept-losses"):
        load(db)
    assert photos(db) == before


def test_no_statement_or_transaction_is_open_while_the_service_answers(db, server, flickr):
    states = set()
    server.interfere = lambda request: (
        request.route == "/flickr" and states.add(db.info.transaction_status.name)
    )
    load(db, "flickr")
    del flickr.photos[1]
    load(db)
    assert states == {"IDLE"}


@pytest.mark.parametrize(
    "answer",
    [{"body": {"stat": "fail", "code": code, "message": f"Bad {KEY}"}} for code in (100, 105, 112)]
    + [{"status": 302, "Location": f"ftp://127.0.0.1/?api_key={KEY}"}],
)
def test_the_key_is_in_no_error_and_no_log(db, server, flickr, caplog, answer):
    server.interfere = lambda request: request.send(**answer)
    with caplog.at_level(logging.INFO), pytest.raises(BelvedereError, match="Flickr") as failure:
        load(db, "flickr")
    assert KEY not in f"{failure.value!r} {failure.value.__cause__} {caplog.text}"


def test_a_refresh_with_a_wrong_key_says_so_without_storing_it(db, cli, flickr):
    assert (
        "FLICKR_API_KEY"
        in cli("add", "t", "--at", "48,2", "--from", "flickr", env={"FLICKR_API_KEY": ""}).stderr
    )
    load(db, "flickr", max_downloads=0)
    result = cli("refresh", env={"FLICKR_API_KEY": "wr0ngkey"})
    (error,) = db.execute("SELECT error FROM runs").fetchone()
    assert result.returncode == 1 and "FLICKR_API_KEY" in error and "wr0ngkey" not in error + result.stderr


def test_a_radius_that_flickr_cannot_search_is_refused_at_once(db, server, flickr):
    with pytest.raises(BelvedereError, match="31 km"):
        load(db, "flickr", radius_m=40_000)
    assert not server.requests and not db.execute("SELECT name FROM sites").fetchall()

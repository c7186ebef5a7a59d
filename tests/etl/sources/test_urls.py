"""Tables with a `url` column, and the choice of what to download."""

import pytest

from tests.fake_services import CENTRE, downloaded, jpeg, load, photos


@pytest.fixture
def table(server, tmp_path, monkeypatch):
    """Writes rows of (number, photographer, metres from the centre)."""
    monkeypatch.setenv("BELVEDERE_ALLOW_PRIVATE_URLS", "1")

    def write(rows):
        lines = [
            f"{server.url}/pictures/{n}.jpg,{who},{CENTRE[0] + m / 111e3},{CENTRE[1]}" for n, who, m in rows
        ]
        (tmp_path / "photos.csv").write_text("\n".join(["URL,author,lat,lon", *lines]))
        return tmp_path / "photos.csv"

    return write


def test_the_nearest_are_downloaded_but_no_photographer_takes_every_place(db, table):
    flood = [(n, "keen", n / 10) for n in range(100, 200)]
    others = [(n, f"visitor {n}", 40 * n) for n in range(1, 20)]
    load(db, table(flood + others), max_downloads=6)
    assert downloaded(db) == {100, 101, 1, 2, 3, 4}
    assert (photos(db)[5].status, photos(db)[5].reason) == (
        "no_picture",
        "Not among the photos chosen for download.",
    )


def test_the_choice_stays_until_a_place_is_free_or_the_limit_changes(db, server, table):
    rows = [(n, f"visitor {n}", 100 * n) for n in range(1, 11)]
    load(db, table(rows), max_downloads=8)
    assert load(db, table([(50, "newcomer", 1), *reversed(rows)]))["downloaded"] == 0
    load(db, table([(50, "newcomer", 1), *rows[1:]]))
    assert downloaded(db) == {50, *range(2, 9)}
    load(db, max_downloads=2)
    assert downloaded(db) == {50, 2} and db.execute("SELECT count(*) FROM pictures").fetchone() == (2,)
    assert set(server.delivered.values()) == {1}


def test_nothing_beyond_the_radius_is_downloaded_even_before_the_centre_is_known(db, table):
    load(db, table([(1, "a", 0), (2, "b", 10), (3, "c", 20), (4, "d", 9000)]), at=None)
    assert downloaded(db) == {1, 2, 3} and photos(db)[4].status == "too_far"


def test_a_dead_link_gives_up_its_place_and_only_a_passing_fault_is_tried_again(db, server, table):
    faults = {"/pictures/1.jpg": {"status": 404}, "/pictures/2.jpg": {"body": b"<html>"}}
    faults["/pictures/3.jpg"] = {"status": 500}
    server.interfere = lambda request: request.route in faults and request.send(**faults[request.route])
    load(db, table([(n, n, n) for n in range(1, 9)]), max_downloads=3)
    found = photos(db)
    assert downloaded(db) == {4, 5} and "404" in found[1].reason and "tried again" in found[3].reason
    faults.clear()
    server.requests.clear()
    load(db)
    assert server.downloads() == ["/pictures/3.jpg"] and photos(db)[1] == found[1]


def test_a_table_of_dead_links_is_not_tried_to_its_end(db, server, table):
    server.interfere = lambda request: request.send(status=410)
    rows = [(n, n, n) for n in range(1, 50)]
    load(db, table(rows), max_downloads=2)
    load(db, table(reversed(rows)))
    assert len(server.requests) == 8


def test_a_url_reads_no_local_file_and_no_private_address(db, server, tmp_path):
    (own := tmp_path / "own.jpg").write_bytes(jpeg(1))
    urls = [own.as_uri(), own, f"http://me:secret@127.0.0.1:{server.server_port}/pictures/3.jpg", "http://[4"]
    (tmp_path / "t.csv").write_text("\n".join(["url", *map(str, urls)]))
    load(db, tmp_path / "t.csv")
    rows = db.execute("SELECT * FROM photos").fetchall()
    assert [row.excluded for row in rows] == ["unreadable"] * 4
    assert not server.requests and "secret" not in str(rows + db.execute("SELECT * FROM files").fetchall())


def test_a_file_that_is_there_is_not_downloaded(db, server, table, tmp_path):
    (tmp_path / "1.jpg").write_bytes(jpeg(1))
    rows = [f"{n}.jpg,{server.url}/pictures/{n}.jpg" for n in (1, 2)]
    (tmp_path / "t.csv").write_text("\n".join(["file,image url", *rows]))
    load(db, tmp_path / "t.csv")
    assert downloaded(db) == {1, 2} and server.downloads() == ["/pictures/2.jpg"]

"""The client and its guard, against this test's own server."""

import time
from email.utils import formatdate

import pytest

from belvedere.etl.sources import transfer
from belvedere.etl.sources.addresses import Refused, is_public
from belvedere.etl.sources.services import ANY_HOST, COMMONS
from belvedere.etl.sources.web import Web, retry_after_s
from belvedere.models.picture import UnreadablePicture
from tests.fake_services import jpeg


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.1.2.3", "192.168.0.1", "169.254.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "::",
     "fe80::1", "fd00::1", "fec0::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"],
)  # fmt: skip
def test_these_addresses_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["185.15.59.240", "2a02:ec80::1", "64:ff9b::b90f:3bf0"])
def test_these_addresses_are_public(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_private_address_is_refused_until_it_is_allowed(server, monkeypatch, host):
    url = f"http://{host}:{server.server_port}/pictures/1.jpg"
    with pytest.raises(Refused, match="BELVEDERE_ALLOW_PRIVATE_URLS"):
        Web(ANY_HOST).download(url)
    assert not server.requests
    monkeypatch.setenv("BELVEDERE_ALLOW_PRIVATE_URLS", "1")
    assert Web(ANY_HOST).download(url) == jpeg(1)


def test_a_name_that_turns_private_after_its_check_gets_no_request(server, monkeypatch):
    monkeypatch.setattr(transfer, "check_host", lambda host: None)
    with pytest.raises(Refused):
        Web(ANY_HOST).download(f"{server.url}/pictures/1.jpg")
    assert not server.requests


def test_redirects_are_followed_only_to_where_a_url_may_lead(server, tmp_path):
    server.routes["to"] = lambda request: request.send(status=302, Location=request.asked.get("url", "/to"))
    (tmp_path / "own.jpg").write_bytes(jpeg(2))
    web = Web(COMMONS)
    for target in (
        (tmp_path / "own.jpg").as_uri(),
        f"http://localhost:{server.server_port}/pictures/1.jpg",
        "",
    ):
        with pytest.raises(Refused):
            web.download(f"{server.url}/to?url={target}")
    assert not server.downloads()
    assert web.download(f"{server.url}/to?url=/pictures/1.jpg") == jpeg(1)


@pytest.mark.parametrize("length", [None, False])
def test_a_download_is_bounded_in_size(server, monkeypatch, length):
    monkeypatch.setattr(transfer, "MAX_BYTES", 1000)
    server.interfere = lambda request: request.send(b"x" * 2000, length=length)
    with pytest.raises(UnreadablePicture, match="over"):
        Web(COMMONS).download(server.url)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_download_that_trickles_for_ever_is_cut(server, monkeypatch, start):
    def trickle(request):
        request.wfile.write(start)
        while request.wfile.write(b"x"):
            time.sleep(0.01)

    monkeypatch.setattr(transfer, "MAX_SECONDS", 0.05)
    server.interfere = trickle
    with pytest.raises(TimeoutError):
        Web(COMMONS).download(server.url)


def test_retry_after_is_honoured(server):
    times = []

    def throttle(request):
        times.append(time.monotonic())
        return len(times) == 1 and request.send(status=429, Retry_After="1")

    server.interfere = throttle
    assert Web(COMMONS).download(f"{server.url}/pictures/1.jpg") == jpeg(1)
    assert times[1] - times[0] >= 1
    assert retry_after_s(formatdate(time.time() + 3600, usegmt=True)) == pytest.approx(3600, abs=100)
    assert retry_after_s("soon") == retry_after_s("-5") == 0


def test_calls_keep_the_services_pace_and_say_who_is_calling(server, monkeypatch):
    monkeypatch.setenv("BELVEDERE_WAIT_FACTOR", "0.2")
    monkeypatch.setenv("BELVEDERE_CONTACT", "board@example.org\r\n")
    server.routes["commons"] = lambda request: request.send({})
    web, start = Web(COMMONS), time.monotonic()
    for _ in range(4):
        web.call({}, lambda answer: None)
    assert time.monotonic() - start >= 3 * 0.2 * COMMONS.call_gap_s
    assert server.requests[0].headers["User-Agent"].endswith(" (board@example.org)")


@pytest.mark.parametrize(
    ("answer", "requests"), [({"status": 429, "Retry_After": "3600"}, 1), ({"status": 500}, 40)]
)
def test_a_host_that_is_down_or_wants_a_long_pause_is_left_alone(server, answer, requests):
    server.interfere = lambda request: request.send(**answer)
    web = Web(COMMONS)
    for number in range(30):
        with pytest.raises(OSError, match="the server"):
            web.download(f"{server.url}/pictures/{number}.jpg")
    assert len(server.requests) == requests

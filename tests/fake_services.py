"""Simulated Flickr, Commons and Wikidata on loopback, with their caps, quirks and bad moments."""

import json
import os
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from belvedere.analytics.sites import find_site
from belvedere.etl.load import load_site
from belvedere.etl.register import add_site
from tests.photo_files import encoded, scene

KEY = "5ec2e7c0ffee"
CENTRE = (48.858, 2.294)


@cache
def jpeg(seed):
    return encoded(scene(seed, (24, 16)))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.route, self.asked = url.path, dict(parse_qsl(url.query))
        self.server.requests.append(self)
        if not self.server.interfere(self):
            self.server.routes[url.path.split("/")[1]](self)

    def send(self, body=b"", status=200, length=None, **headers):
        """Returns True, for an `interfere` that has answered. `length=False` states none."""
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        if length is not False:
            self.send_header("Content-Length", length or len(body))
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)
        return True

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`/pictures/N.jpg` is a picture of its own for each N. Tests add `routes`, and may `interfere`."""

    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.delivered, self.errors = [], Counter(), []
        self.routes = {"pictures": self.picture}
        self.interfere = lambda request: False

    def picture(self, request):
        number = int(request.route.split("/")[2].removesuffix(".jpg"))
        self.delivered[number] += 1
        request.send(jpeg(number))

    def downloads(self):
        return [request.route for request in self.requests if request.route.startswith("/pictures")]

    def misbehave(self, *api_errors):
        """Every fifth call fails, and the first try of every third picture, in each way in turn."""
        calls, tried = [], set()
        busy = [{"status": 429, "Retry_After": "0"}, {"status": 503}, {"body": b"<html>Sorry</html>"}]
        call_faults = busy + [{"body": error} for error in api_errors]
        half = jpeg(0)[:-20]
        picture_faults = [*busy, {"body": half, "length": 9999}, {"body": half, "length": False}]

        def interfere(request):
            if not request.route.startswith("/pictures"):
                calls.append(request)
                return len(calls) % 5 == 0 and request.send(**call_faults[len(calls) // 5 % len(call_faults)])
            is_first, _ = request.route not in tried, tried.add(request.route)
            return is_first and len(tried) % 3 == 0 and request.send(**picture_faults[len(tried) // 3 % 5])

        self.interfere = interfere

    def handle_error(self, *_):
        if not isinstance(error := sys.exception(), ConnectionError):  # Clients may hang up.
            self.errors.append(error)


@pytest.fixture
def server(monkeypatch):
    """Every service's address leads here, and nobody waits unless a Retry-After says so."""
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        for service in ("flickr", "commons", "wikidata"):
            monkeypatch.setenv(f"BELVEDERE_{service.upper()}_API", f"{running.url}/{service}")
        monkeypatch.setenv("BELVEDERE_WAIT_FACTOR", "0")
        monkeypatch.setenv("FLICKR_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", f"127.0.0.1,localhost,{os.environ.get('no_proxy', '')}")
        monkeypatch.delenv("BELVEDERE_CONTACT", raising=False)
        monkeypatch.delenv("BELVEDERE_ALLOW_PRIVATE_URLS", raising=False)
        yield running
        running.shutdown()
    assert not running.errors


def load(db, *sources, name="site", at=CENTRE, accept_losses=False, **options):
    name = add_site(db, name, list(map(str, sources)), at, options.pop("radius_m", None), **options)
    with ThreadPoolExecutor(2) as executor:
        return load_site(db, find_site(db, name), executor, accept_losses)


def photos(db):
    """By the number that ends each photo's reference."""
    query = """SELECT v.*, picture_id, substring(v.source_ref FROM '(\\d+)\\D*$')::bigint AS number
               FROM belvedere.photos AS v JOIN photos USING (photo_id)"""
    rows = db.execute(query).fetchall()
    assert len(rows) == len({row.number for row in rows})
    return {row.number: row for row in rows}


def downloaded(db):
    return {number for number, photo in photos(db).items() if photo.picture_id}

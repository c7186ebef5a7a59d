"""Times the dashboard on the simulated million-row database.

python -m benchmarks.dashboard HOME

HOME is the folder of `benchmarks.million`. Every timing is of a site that nobody has looked at before.
"""

import argparse
import atexit
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Page
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect as open_websocket

from belvedere.schema.database import connect
from benchmarks.browser import chromium, dashboard
from benchmarks.million import SIZES, build

PAGE_S, FILTER_S, CROWD_S = 1.5, 0.5, 3.0
VISITORS, REPEATS = 20, 3
# What shows that each page is drawn.
PAGES = {
    "Sites": ".site-card",
    "Viewpoints": ".spot-card",
    "Signature views": ".signature-card",
    "Visitors": ".charts",
    "3D scene": ".scene",
    "Locate a photo": "[data-testid=stFileUploader]",
    "Rate photos": ".to-rate",
    "SQL": "table[aria-label=Result]",
    "Data health": ".headline + .freshness",
}
FILTERS = ("Summer", "Morning")


def timed(page: Page, action: Callable[[], object], drawn: str) -> float:
    """Seconds from the action's click, or else its page load, until the pictures are in."""
    page.evaluate("addEventListener('click', () => window.clickedAt = performance.now(), {capture: true})")
    action()
    ready = "drawn => document.querySelector(drawn) && [...document.images].every(image => image.complete)"
    waited = page.wait_for_function(
        f"drawn => ({ready})(drawn) && performance.now() - (window.clickedAt ?? 0)", arg=drawn
    )
    return float(waited.json_value()) / 1000


def browse(page: Page, url: str, site: str) -> Iterator[tuple[str, float]]:
    """One visitor's way through every page."""
    yield "Opening a link", timed(page, lambda: page.goto(f"{url}/viewpoints?site={site}"), ".spot-card")
    for name in FILTERS:
        yield "A filter", timed(page, page.get_by_role("radio", name=name).click, f".pin[href*={name}]")
    for name, drawn in PAGES.items():
        with connect() as db:
            db.execute(
                "SELECT pg_current_xact_id()"
            )  # A commit, after which the dashboard remembers nothing.
        yield name, timed(page, page.get_by_role("link", name=name, exact=True).click, drawn)


def visit(url: str, site: str) -> float:
    """Seconds until the server has sent a new visitor the whole viewpoints page."""
    start, request = time.perf_counter(), BackMsg()
    request.rerun_script.page_name, request.rerun_script.query_string = "viewpoints", f"site={site}"
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    with open_websocket(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
        socket.send(request.SerializeToString())
        messages = [socket.recv()]
        while ForwardMsg.FromString(messages[-1]).WhichOneof("type") != "script_finished":
            messages.append(socket.recv())
    if not any(b"spot-card\\" in message for message in messages):
        raise SystemExit(f"The page of {site} has no viewpoints.")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    home = parser.parse_args().home
    atexit.register(build(home).stop)
    sites = (f"simulated-{number:03}" for number in range(1, SIZES["sites"] + 1))
    env, times = {"BELVEDERE_HOME": str(home), "BELVEDERE_DATABASE_URL": ""}, dict[str, list[float]]()
    with (
        TemporaryDirectory() as scratch,
        patch.dict(os.environ, env),
        dashboard(Path(scratch, "log"), env) as served,
    ):
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            for _ in range(REPEATS):
                for name, seconds in browse(page, served.url, next(sites)):
                    times.setdefault(name, []).append(seconds)
        with ThreadPoolExecutor(VISITORS) as crowd:
            for _ in range(REPEATS):
                waits = crowd.map(partial(visit, served.url), list(islice(sites, VISITORS)))
                times.setdefault("The last of 20 visitors", []).append(max(waits))
    for name, seconds in times.items():
        target = {"A filter": FILTER_S, "The last of 20 visitors": CROWD_S}.get(name, PAGE_S)
        verdict = "met" if median(seconds) <= target else "MISSED"
        print(f"{name:24} {median(seconds):5.2f} s, at worst {max(seconds):5.2f} s; {target} s {verdict}")


if __name__ == "__main__":
    main()

"""A browser, and dashboards over a copy of the demo with a few awkward sites added."""

from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import Page, expect

from belvedere.analytics.visitors import publish_visits
from belvedere.schema.database import connect
from benchmarks.browser import Dashboard, chromium, chromium_path, dashboard
from tests.factories import add_photo, add_site

PATIENCE_MS = 120_000  # Only a failing test waits so long.
expect.set_options(timeout=PATIENCE_MS)


@dataclass(frozen=True)
class Visitor:
    page: Page
    served: Dashboard

    def open(self, path="", **query):
        self.page.goto(f"{self.served.url}/{path}?{urlencode(query)}")
        self.page.locator(".belvedere .card, .notice").first.wait_for()
        return self.page

    def go(self, title):
        """By the menu, to a page that is then drawn whole."""
        self.page.get_by_role("link", name=title, exact=True).click()
        expect(self.page.locator(".heading .above")).to_have_text(title)
        self.settle()
        return self.page

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).click()

    def settle(self):
        self.page.locator("[data-test-script-state=notRunning]").wait_for()
        self.page.locator(".belvedere .card, .notice").first.wait_for()

    def download(self, button):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=button).click()
        return started.value.path().read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip("no Chromium is on the PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def serve(browser, new_database, tmp_path_factory):
    """`with serve(url) as visitor:`. Whatever the visitor does, nothing may crash or leave loopback."""

    @contextmanager
    def start(url, host=None):
        log, faults = tmp_path_factory.mktemp("dashboard") / "log", []

        def keep_on_loopback(route):
            faults.append(route.request.url)
            route.abort()

        with (
            dashboard(log, new_database.environment(url), host, "tests.dashboard.watched") as served,
            browser.new_context(viewport={"width": 1440, "height": 1000}) as context,
        ):
            context.set_default_timeout(PATIENCE_MS)
            context.route(lambda address: not urlsplit(address).netloc.startswith("127."), keep_on_loopback)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            yield Visitor(page, served)
        assert faults == []
        assert "OUTSIDE" not in log.read_text()
        assert "Traceback" not in log.read_text(), log.read_text()

    return start


@pytest.fixture(scope="module")
def sites_url(demo_site, new_database):
    """The demo, a park with dates and tags but no pictures, and a site with nothing at all."""
    url = new_database(like=demo_site.url)
    with connect(url) as db:
        park = add_site(db, "pine-park", at=(37.2, -108.5))
        for n in range(9):
            tag, day = (37.2 + n % 3 / 500, -108.5), datetime(2022, 7, 1 + n, 10)
            add_photo(db, park, f"walker {n}", tag, day, picture=False)
        publish_visits(db, park)
        add_site(db, "unread", at=None)
    yield url
    new_database.drop(url)


@pytest.fixture(scope="module")
def sites_db(sites_url):
    with connect(sites_url) as db:
        yield db

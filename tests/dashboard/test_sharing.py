"""The dashboard as it is served to other people, and when the database has nothing to give."""

import json

import httpx
import pytest
from playwright.sync_api import expect
from psycopg.conninfo import conninfo_to_dict

from belvedere.analytics.sites import find_site
from belvedere.analytics.viewpoints import publish_viewpoints
from belvedere.demo.site import NAME
from belvedere.schema.database import connect
from tests.factories import add_site

MARKUP = "<img src=x onerror='window.broken=1'> **bold** [link](x) \"quoted\" $x$ :red[y]"
TITLES = ["Sites", "Viewpoints", "Signature views", "Visitors", "3D scene", "Locate a photo", "Data health"]


@pytest.fixture(scope="module")
def visitor(serve, sites_url):
    with serve(sites_url, host="127.0.0.2") as visitor:
        yield visitor


def test_rating_and_sql_do_not_exist(visitor):
    for path in ("sql", "rate"):
        page = visitor.open(path)
        expect(page.locator(".heading .above")).to_have_text("Sites")
    expect(page.get_by_test_id("stTopNavLink")).to_have_text(TITLES)


def test_no_page_or_download_holds_a_local_path(visitor, sites_db, demo_site):
    folder = str(demo_site.folder)
    sites_db.execute("UPDATE runs SET status = 'failed', error = %s", [f"{folder} is gone."])
    sites_db.execute("UPDATE photos SET reason = source_ref || ' has an odd date', page_url = source_ref")
    page = visitor.open("viewpoints", site=NAME)
    for button in ("GPX", "GeoJSON", "Printable guide"):
        assert folder not in visitor.download(button)
    for title in TITLES:
        assert folder not in visitor.go(title).content()
    expect(page.locator(".freshness.failed")).to_be_visible()


def test_names_and_titles_stay_text_and_links_are_web_links(visitor, sites_db):
    page = visitor.open("viewpoints", site=NAME)
    expect(page.locator(".flickr-notice")).to_be_hidden()
    sites_db.execute("UPDATE photographers SET name = name || %s", [MARKUP])
    sites_db.execute("UPDATE sites SET name = %s WHERE name = 'unread'", [MARKUP])
    sites_db.execute(
        """UPDATE photos SET title = %(markup)s, licence = %(markup)s, page_url = CASE WHEN photo_id %% 2 = 0
        THEN 'javascript:window.broken=1' ELSE 'https://www.flickr.com/photos/x/1' END""",
        {"markup": MARKUP},
    )
    page.reload()  # The same server, so this also shows that a change needs no restart.
    expect(page.locator("figcaption").first).to_contain_text(MARKUP)
    expect(page.locator(".flickr-notice")).to_be_visible()
    links = page.locator("figcaption a").evaluate_all("links => links.map(link => link.href)")
    assert set(links) == {"https://www.flickr.com/photos/x/1"}
    assert "<img src=x" not in visitor.download("Printable guide")
    visitor.go("Sites").get_by_role("link", name=MARKUP, exact=True).last.click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0
    assert page.evaluate("window.broken") is None


def test_a_withheld_area_leaves_the_pages_and_the_downloads(visitor, sites_db):
    [best] = sites_db.execute(
        """SELECT viewpoint_id, location, encode(content_hash, 'hex') AS picture
        FROM belvedere.viewpoints JOIN photos ON photo_id = best_photo_id JOIN pictures USING (picture_id)
        WHERE rank = 1"""
    )
    page = visitor.open("viewpoints", site=NAME)
    assert best.picture in page.content()
    address = f"{visitor.served.url}/pictures/large/{best.picture}.jpg"
    assert httpx.get(address, trust_env=False).status_code == 200
    area = "ST_Multi(ST_Buffer(%s::geometry::geography, 5)::geometry)"
    sites_db.execute(f"INSERT INTO withheld_areas (name, area) VALUES ('nest', {area})", [best.location])

    visitor.open("viewpoints", site=NAME, viewpoint=best.viewpoint_id)
    expect(page.get_by_text("no longer recommended")).to_be_visible()
    features = json.loads(visitor.download("GeoJSON"))["features"]
    assert best.viewpoint_id not in [feature["properties"]["viewpoint_id"] for feature in features]
    for title in TITLES:
        assert best.picture not in visitor.go(title).content()
    sites_db.execute("DELETE FROM withheld_areas")


def test_a_site_without_a_model_has_viewpoints_by_its_tags(visitor, sites_db):
    sites_db.execute("DELETE FROM models")
    publish_viewpoints(sites_db, find_site(sites_db, NAME))
    page = visitor.open("viewpoints", site=NAME)
    expect(page.locator(".where").first).to_contain_text("by the photo's GPS tag")
    expect(page.locator(".pin.spot").first).to_be_visible()
    assert "GPS tag" in visitor.download("Printable guide")
    expect(visitor.go("3D scene").locator(".gallery img")).to_have_count(12)


def test_an_empty_database_says_what_to_type_and_a_lost_one_gives_a_message(serve, new_database):
    url = new_database()
    name = conninfo_to_dict(url)["dbname"]
    with serve(url) as visitor:
        expect(visitor.open().locator(".notice")).to_contain_text("belvedere demo")
        new_database.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        new_database.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            f"WHERE datname = '{name}' AND application_name = 'belvedere'"
        )
        expect(visitor.open("visitors").locator(".notice")).to_contain_text("cannot be reached")
        new_database.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        with connect(url) as db:
            add_site(db, "old-mill")
        expect(visitor.open().locator(".site-card")).to_contain_text("Old Mill")

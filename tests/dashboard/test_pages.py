"""The dashboard as its owner uses it, in a real browser."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect as open_websocket

from belvedere.dashboard.app import PAGES
from belvedere.demo.site import NAME

TITLES = [title for title, _ in PAGES.values()]


@pytest.fixture(scope="module")
def visitor(serve, sites_url):
    with serve(sites_url) as visitor:
        yield visitor


def viewpoints(db):
    query = "SELECT *, ST_Y(location) AS latitude FROM belvedere.viewpoints WHERE site = %s ORDER BY rank"
    return db.execute(query, [NAME]).fetchall()


@pytest.mark.parametrize("site", [NAME, "pine-park", "unread"])
def test_every_page_opens_without_torch_and_credits_its_photos(visitor, site, new_database, sites_url):
    has_reader = new_database.environment(sites_url)["BELVEDERE_READER_URL"]  # Or there is no SQL page.
    torch_was_loaded = "TORCH" in visitor.served.log.read_text()
    visitor.open("health", site=site)
    for title in (title for title in TITLES if has_reader or title != "SQL"):
        page = visitor.go(title)
        page.wait_for_function("[...document.images].every(image => image.complete && image.naturalWidth)")
        assert page.get_by_test_id("stException").count() == 0, title
        credits = page.locator(".photo figcaption").all_inner_texts()
        assert len(credits) == page.locator(".belvedere img").count() <= 30
        assert all("Simulated photographer" in credit for credit in credits)
        if site == NAME and title in ("Sites", "Viewpoints", "Signature views", "3D scene", "Rate photos"):
            assert credits, title
    assert ("TORCH" in visitor.served.log.read_text()) == torch_was_loaded


def test_a_card_leads_to_its_site_and_the_choice_of_site_carries_over(visitor):
    page = visitor.open()
    page.locator(".site-card").get_by_role("link", name=NAME).click()
    expect(page.locator(".spot-card").first).to_be_visible()
    visitor.choose("Site", "Pine Park")
    expect(page.locator(".place-row")).to_have_count(3)
    visitor.go("Visitors")
    expect(page.locator(".headline")).to_contain_text(re.compile(r"9\s*visits since 2022"))
    expect(page.get_by_title("Jul: 9 visits")).to_be_visible()


def test_a_picked_viewpoint_comes_back_from_its_link(visitor, sites_db):
    second, last = viewpoints(sites_db)[1], viewpoints(sites_db)[-1]
    page = visitor.open("viewpoints", site=NAME)
    page.locator(".map").get_by_role("link", name="Viewpoint 2").click()
    expect(page).to_have_url(re.compile(f"viewpoint={second.viewpoint_id}"))
    page.reload()
    expect(page.locator(".card.picked")).to_contain_text(f"Stand at {second.latitude:.5f}")
    visitor.open("viewpoints", site=NAME, viewpoint=last.viewpoint_id)
    expect(page.locator(".card.picked .rank")).to_have_text(str(last.rank))


def test_cards_and_downloads_hold_what_sql_picks_for_the_filters(visitor, sites_db):
    query = """SELECT ST_Y(location) FROM belvedere.top_viewpoints(
        %(site)s, months => '{6,7,8}', hours => '{14,15,16,17}')"""
    latitudes = [latitude for (latitude,) in sites_db.execute(query, {"site": NAME})]
    expected = [re.compile(f"{latitude:.5f}") for latitude in latitudes[:7]]
    assert expected
    page = visitor.open("viewpoints", site=NAME)
    page.get_by_role("radio", name="Summer").click()
    expect(page).to_have_url(re.compile("season=Summer"))
    page.get_by_role("radio", name="Afternoon").click()
    expect(page.locator(".where")).to_have_text(expected)
    page.reload()
    expect(page.locator(".where")).to_have_text(expected)
    waypoints = ElementTree.fromstring(visitor.download("GPX"))
    features = json.loads(visitor.download("GeoJSON"))["features"]
    assert [float(waypoint.get("lat")) for waypoint in waypoints] == pytest.approx(latitudes, abs=1e-7)
    assert [f["geometry"]["coordinates"][1] for f in features] == pytest.approx(latitudes, abs=1e-7)


def test_a_site_that_was_never_refreshed_says_so_on_every_page_and_blames_no_photo(visitor):
    visitor.open("health", site="unread")
    for title in ("Viewpoints", "Signature views", "Visitors", "3D scene", "Rate photos"):
        expect(visitor.go(title).locator(".notice pre")).to_have_text("belvedere refresh unread")


def test_the_visitors_page_shows_the_landmark_and_each_years_number(visitor, sites_db):
    years = "SELECT photo_user_days::text FROM belvedere.visitors_by_year WHERE site = %s ORDER BY year"
    page = visitor.open("visitors", site=NAME)
    expect(page.locator(".map").get_by_text("The landmark")).to_be_visible()
    numbers = page.locator(".card", has_text="Year by year").locator("b:visible")
    expect(numbers).to_have_text([visits for (visits,) in sites_db.execute(years, [NAME])])


def test_the_scale_bar_measures_the_distance_between_pins_at_any_zoom(visitor, sites_db):
    first, second = viewpoints(sites_db)[:2]
    distance = "SELECT ST_Distance(%s::geometry::geography, %s::geometry::geography)"
    [(metres,)] = sites_db.execute(distance, [first.location, second.location])
    page = visitor.open("viewpoints", site=NAME)
    for _ in range(2):
        a, b = (page.locator(f".pin[title='Viewpoint {rank}']").bounding_box() for rank in (1, 2))
        bar = page.locator(".scale")
        per_pixel = float(bar.inner_text().removesuffix(" m")) / bar.bounding_box()["width"]
        assert abs(complex(a["x"] - b["x"], a["y"] - b["y"])) * per_pixel == pytest.approx(metres, rel=0.02)
        page.get_by_role("button", name="Zoom in").click()


def test_downloads_hold_the_viewpoints_and_the_guide_stands_alone(visitor, sites_db):
    count, page = len(viewpoints(sites_db)), visitor.open("viewpoints", site=NAME)
    assert len(ElementTree.fromstring(visitor.download("GPX"))) == count
    assert len(json.loads(visitor.download("GeoJSON"))["features"]) == count
    with page.context.browser.new_context(offline=True, java_script_enabled=False) as context:
        guide = context.new_page()
        guide.set_content(visitor.download("Printable guide"))
        assert guide.locator(".pin.spot").count() == count
        assert guide.locator("img[src^='data:image/jpeg;base64,/9j/']").count() == count
        assert guide.get_by_text("Simulated photographer").count() == count


def test_dragging_turns_the_scene_and_a_camera_shows_its_photo(visitor):
    page = visitor.open("scene", site=NAME)
    canvas = page.locator("canvas")
    page.wait_for_function("document.querySelector('canvas').width > 300")
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    canvas.drag_to(canvas, source_position={"x": 300, "y": 100}, target_position={"x": 360, "y": 120})
    page.wait_for_function("before => document.querySelector('canvas').toDataURL() !== before", arg=before)
    lowest_drawn = """canvas => {
        const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height - 60);
        const at = data.findLastIndex((value, i) => i % 4 === 3 && value === 0x66) >> 2;
        return {x: at % canvas.width, y: Math.floor(at / canvas.width)};
    }"""
    canvas.click(position=canvas.evaluate(lowest_drawn))  # Only the cameras are translucent.
    expect(page).to_have_url(re.compile(r"photo=\d+"))


def test_an_upload_is_located_and_not_kept(visitor, sites_db, demo_site):
    best = viewpoints(sites_db)[0]
    [(path,)] = sites_db.execute("SELECT source_ref FROM photos WHERE photo_id = %s", [best.best_photo_id])
    stored, bare = sites_db.execute("SELECT count(*) FROM pictures").fetchone(), io.BytesIO()
    with Image.open(path) as picture:
        picture.reduce(1).save(bare, "PNG")
    page = visitor.open("locate")
    upload = page.locator("input[type=file]")
    upload.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"})
    expect(page.get_by_text("That file cannot be read")).to_be_visible()
    upload.set_input_files({"name": "bare.png", "mimeType": "image/png", "buffer": bare.getvalue()})
    expect(page.get_by_text(f"This is {NAME}")).to_be_visible()
    latitude = re.search(r"Taken at ([\d.]+)", page.locator(".where").inner_text())[1]
    heading = re.search(r"Facing (\d+)", page.locator(".how").inner_text())[1]
    assert float(latitude) == pytest.approx(best.latitude, abs=5e-5)
    assert abs((int(heading) - best.heading_deg + 180) % 360 - 180) < 3
    expect(page.locator(".photo figcaption")).to_contain_text("Simulated photographer")
    assert "TORCH" in visitor.served.log.read_text()
    assert sites_db.execute("SELECT count(*) FROM pictures").fetchone() == stored


def test_ratings_go_to_the_photo_on_show_and_can_be_changed(visitor, sites_db):
    def shown():
        return re.search("[0-9a-f]{64}", page.locator(".to-rate img").get_attribute("src"))[0]

    def press(button, then):
        page.get_by_role("button", name=button).click()
        page.locator(then).wait_for()
        visitor.settle()

    page = visitor.open("rate", site=NAME)
    first = shown()
    press("Good", f".to-rate img:not([src*='{first}'])")
    second = shown()
    press("Change the last one", f".to-rate img[src*='{first}']")
    press("Perfect", f".to-rate img[src*='{second}']")
    press("Skip", f".to-rate img:not([src*='{second}'])")
    assert sites_db.execute("SELECT content_sha256, rating FROM belvedere.ratings").fetchall() == [(first, 4)]


def test_a_query_gives_a_table_a_map_and_a_file_and_a_write_fails(visitor, sites_db):
    def run(query):
        page.get_by_test_id("stTextArea").get_by_role("textbox").fill(query)
        page.get_by_role("button", name="Run").click()

    page = visitor.open("sql", site=NAME)
    if not page.get_by_role("link", name="SQL").count():
        pytest.skip("this server has no read-only login")
    visitor.choose("Question", "Where is it good on a winter evening?")
    expect(page.locator("th", has_text="cell_x")).to_be_visible()
    run("SELECT '=1+1' AS sum, location FROM sites WHERE site = 'pine-park'")
    expect(page.locator("td")).to_have_text(["=1+1", "POINT(-108.5 37.2)"])
    expect(page.locator(".map .points")).to_be_attached()
    assert list(csv.reader(io.StringIO(visitor.download("CSV"))))[1] == ["'=1+1", "POINT(-108.5 37.2)"]
    run("DELETE FROM belvedere_private.sites RETURNING name")
    expect(page.locator(".notice")).to_contain_text("permission denied")
    assert sites_db.execute("SELECT count(*) FROM sites").fetchone() == (3,)


def test_other_web_pages_get_no_answer_and_cause_no_look_up(visitor):
    url = visitor.served.url
    assert httpx.get(url, headers={"Host": "elsewhere.invalid"}, trust_env=False).status_code == 400
    with pytest.raises(InvalidStatus):
        open_websocket(f"ws{url[4:]}/_stcore/stream", origin="http://elsewhere.invalid", proxy=None)
    assert "OUTSIDE" not in visitor.served.log.read_text()


def test_a_port_in_use_is_one_line(visitor, cli):
    result = cli(
        "dashboard", "--port", visitor.served.url.rpartition(":")[2], "--basemap", "off", timeout=120
    )
    assert result.returncode == 1
    assert result.stderr.strip().endswith("Choose another --port or --host.")

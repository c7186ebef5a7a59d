from datetime import UTC, datetime, timedelta

import pytest

from belvedere.analytics.status import site_statuses
from belvedere.etl.runs import recorded_run
from tests.factories import add_photo, add_site, insert


def test_each_site_is_diagnosed(db):
    now = datetime.now(UTC)
    add_site(db, "new")
    add_site(db, "stale", refreshed_at=now - timedelta(days=3))
    add_photo(db, add_site(db, "behind", refreshed_at=now))
    insert(db, "runs", site_id=add_site(db, "interrupted"))
    insert(db, "runs", site_id=add_site(db, "failed", refreshed_at=now), status="failed", error="No disk.")
    mended = add_site(db, "fresh", refreshed_at=now)
    insert(db, "runs", site_id=mended, status="failed", error="No disk.")
    insert(db, "runs", site_id=mended, status="ok")
    busy = insert(db, "runs", site_id=add_site(db, "refreshing")).site_id
    db.execute("SELECT pg_advisory_lock(site_lock(%s))", [busy])
    sites = site_statuses(db)
    assert len(sites) == 7
    assert [site.state for site in sites] == [site.site for site in sites]
    assert {site.site for site in sites if site.last_error} == {"failed"}
    assert {site.site for site in sites if not site.remedy} == {"fresh", "refreshing"}


@pytest.mark.parametrize(
    "change",
    [
        "INSERT INTO sources (site_id, kind, address) VALUES (1, 'folder', '/more')",
        "UPDATE sites SET radius_m = 50",
        "UPDATE sites SET asked_location = ST_Point(2, 48, 4326)",
        "UPDATE sites SET max_downloads = 5",
        "INSERT INTO recipes (site_id, object_box) VALUES (1, true)",
        "INSERT INTO recipes (site_id, import_id) VALUES (1, 'new')",
    ],
)
def test_a_site_is_behind_from_a_change_of_its_settings_until_the_next_refresh(db, change):
    site_id = add_site(db)
    with recorded_run(db, site_id):
        db.execute(change)  # Even one that comes during a refresh.
    assert site_statuses(db)[0].state == "behind"
    with recorded_run(db, site_id):
        assert site_statuses(db)[0].state == "refreshing"
    assert site_statuses(db)[0].state == "fresh"


def test_photos_are_counted_by_what_became_of_them(db):
    site_id = add_site(db)
    insert(db, "outcomes", photo_id=add_photo(db, site_id), site_id=site_id, status="posed")
    add_photo(db, site_id)
    moved_away = add_photo(db, site_id, excluded="too_far")
    insert(db, "outcomes", photo_id=moved_away, site_id=site_id, status="posed")
    add_photo(db, site_id, picture=False)
    (site,) = site_statuses(db)
    assert (site.photos, site.posed, site.pending, site.left_out) == (4, 1, 1, 1)

from datetime import UTC, datetime, timedelta

from belvedere.analytics.status import site_statuses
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
    db.execute("SELECT pg_advisory_lock(hashtext('belvedere.site'), %s::integer)", [busy])
    sites = site_statuses(db)
    assert len(sites) == 7
    assert [site.state for site in sites] == [site.site for site in sites]
    assert {site.site for site in sites if site.last_error} == {"failed"}
    assert {site.site for site in sites if not site.remedy} == {"fresh", "refreshing"}


def test_photos_are_counted_by_what_became_of_them(db):
    site_id = add_site(db)
    insert(db, "outcomes", photo_id=add_photo(db, site_id), site_id=site_id, status="posed")
    add_photo(db, site_id)
    moved_away = add_photo(db, site_id, excluded="too_far")
    insert(db, "outcomes", photo_id=moved_away, site_id=site_id, status="posed")
    add_photo(db, site_id, picture=False)
    (site,) = site_statuses(db)
    assert (site.photos, site.posed, site.pending, site.left_out) == (4, 1, 1, 1)

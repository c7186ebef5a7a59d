"""Bringing a site's photos up to date with its sources.

Sources are listed into the temporary table `listed`, and new or changed files are read or downloaded into
`files` and `pictures`. Then one transaction makes `photos` agree with both.
"""

import hashlib
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from belvedere.errors import BelvedereError
from belvedere.etl.forgotten import drop_forgotten
from belvedere.etl.load_centre import settle_centre
from belvedere.etl.load_downloads import download_pictures
from belvedere.etl.load_edits import follow_edits
from belvedere.etl.load_files import read_files
from belvedere.etl.load_listing import accepting_command, list_sources
from belvedere.etl.remove import keep_orphans, release_unused
from belvedere.etl.sources import KINDS
from belvedere.etl.sources.base import Area, Source, SourceGone
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)

# An unmounted disk or a failed sync looks like deletion. People weed out a few photos at a time.
SUDDEN_LOSS_SHARE = 0.25
ORDINARY_LOSS = 3  # So many may always go, unless they are all there was.

Counts = dict[str, int]


def load_site(db: Connection, site_id: int, executor: Executor, accept_losses: bool = False) -> Counts:
    """Load what is new, changed or gone, and count it."""
    key = {"site_id": site_id}
    site = db.execute(QUERIES["site"], key).fetchall()[0]
    sources = {row.source_id: KINDS[row.kind](row.address) for row in db.execute(QUERIES["sources"], key)}
    counts = dict.fromkeys(
        ("listed", "repeated", "forgotten", "read", "downloaded", "moved", "written", "withdrawn"), 0
    )
    digest = _digest(site, sources)
    if digest and digest == site.loaded_digest:
        return counts | {"listed": db.execute(QUERIES["count_photos"], key).fetchall()[0][0]}

    db.execute(QUERIES["start"])
    try:
        centre = None if site.latitude is None else (site.latitude, site.longitude)
        area = Area(centre, site.radius_m, site.category)
        rows = list_sources(db, site_id, sources, area, accept_losses)
        counts["repeated"] = _merge_repeats(db, site_id, len(sources))
        counts["forgotten"] = drop_forgotten(db, site_id)
        counts["read"] = read_files(db, site_id, sources, executor)
        counts["downloaded"] = download_pictures(db, site_id, sources, site.max_downloads, executor)
        with db.transaction():
            keep_orphans(db)
            db.execute(QUERIES["fill_from_files"], key)
            counts["forgotten"] += drop_forgotten(db, site_id)  # Some are known only by their files.
            follow_edits(db, site_id)
            counts["moved"] = db.execute(QUERIES["follow_moves"], key).rowcount
            if not accept_losses:
                _refuse_sudden_losses(db, site_id, sources)
            settle_centre(db, site_id)
            db.execute(QUERIES["add_photographers"])
            counts["withdrawn"] = db.execute(QUERIES["withdraw"], key).rowcount
            counts["written"] = db.execute(QUERIES["upsert_photos"], key).rowcount
            dropped = db.execute(QUERIES["drop_files"], key).rowcount
            db.execute(QUERIES["set_digest"], key | {"digest": digest})
    finally:
        if not db.broken:
            db.execute(QUERIES["finish"])
    if dropped or counts["read"] or counts["downloaded"] or counts["withdrawn"]:
        release_unused(db, site_id)  # What no result rests on need not wait for new results.
    return counts | {"listed": rows - counts["repeated"] - counts["forgotten"]}


def _digest(site: Any, sources: dict[int, Source]) -> bytes | None:
    """Of everything that a load depends on; None where a source cannot tell whether it has changed."""
    with suppress(SourceGone):
        versions = {source_id: source.version() for source_id, source in sources.items()}
        if all(versions.values()):
            settings = (site.asked_location, site.radius_m, site.max_downloads)
            return hashlib.sha256(repr((versions, settings)).encode()).digest()
    return None


def _merge_repeats(db: Connection, site_id: int, source_count: int) -> int:
    """Leave one row for each photo, and give the number of rows that this removes."""
    if source_count > 1:
        db.execute(QUERIES["adopt_files"], {"site_id": site_id})
        db.execute(QUERIES["tell_namesakes_apart"])
    if not db.execute(QUERIES["any_repeat"]).fetchone():
        return 0
    return db.execute(QUERIES["merge_repeats"]).fetchall()[0].removed


def _refuse_sudden_losses(db: Connection, site_id: int, sources: dict[int, Source]) -> None:
    for source_id, held, lost in db.execute(QUERIES["losses"], {"site_id": site_id}):
        if lost == held or lost > max(ORDINARY_LOSS, SUDDEN_LOSS_SHARE * held):
            raise BelvedereError(
                f"{sources[source_id].address} has suddenly lost {lost:,} of its {held:,} photos, so nothing "
                "was withdrawn. Bring them back, or confirm that they are gone with: "
                f"{accepting_command(db, site_id)}"
            )

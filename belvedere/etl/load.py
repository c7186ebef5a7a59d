"""Bringing a site's photos up to date with its sources.

Sources are listed into the temporary table `listed`, and new or changed files are read into `files` and
`pictures`. Then one transaction makes `photos` agree with both.
"""

import hashlib
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from itertools import count
from typing import Any

from belvedere.errors import BelvedereError
from belvedere.etl.load_centre import settle_centre
from belvedere.etl.load_files import read_files
from belvedere.etl.sources import KINDS
from belvedere.etl.sources.base import Area, Listing, Source, SourceGone
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)

# An unmounted disk or a failed sync looks like deletion. People weed out a few photos at a time.
SUDDEN_LOSS_SHARE = 0.25
ORDINARY_LOSS = 3  # So many may always go, unless they are all there was.

MAX_ROWS = 5_000_000  # For one site.

LISTED_COLUMNS = ("place", "source_id", "precedence", "realm", *Listing._fields)

Counts = dict[str, int]


def load_site(db: Connection, site_id: int, executor: Executor, accept_losses: bool = False) -> Counts:
    """Load what is new, changed or gone, and count it."""
    key = {"site_id": site_id}
    site = db.execute(QUERIES["site"], key).fetchall()[0]
    sources = {row.source_id: KINDS[row.kind](row.address) for row in db.execute(QUERIES["sources"], key)}
    counts = dict.fromkeys(("listed", "repeated", "read", "moved", "written", "withdrawn"), 0)
    digest = _digest(site, sources)
    if digest and digest == site.loaded_digest:
        return counts | {"listed": db.execute(QUERIES["count_photos"], key).fetchall()[0][0]}

    db.execute(QUERIES["start"])
    try:
        area = Area(None if site.latitude is None else (site.latitude, site.longitude), site.radius_m)
        rows = _list(db, site_id, sources, area, accept_losses)
        counts["repeated"] = _merge_repeats(db, site_id, len(sources))
        counts["listed"] = rows - counts["repeated"]
        counts["read"] = read_files(db, site_id, sources, executor)
        with db.transaction():
            db.execute(QUERIES["fill_from_files"], key)
            counts["moved"] = db.execute(QUERIES["follow_moves"], key).rowcount
            if not accept_losses:
                _refuse_sudden_losses(db, site_id, sources)
            settle_centre(db, site_id)
            db.execute(QUERIES["add_photographers"])
            counts["withdrawn"] = db.execute(QUERIES["withdraw"], key).rowcount
            counts["written"] = db.execute(QUERIES["upsert_photos"], key).rowcount
            db.execute(QUERIES["forget_files"], key)
            db.execute(QUERIES["set_digest"], key | {"digest": digest})
    finally:
        if not db.broken:
            db.execute(QUERIES["finish"])
    return counts


def _digest(site: Any, sources: dict[int, Source]) -> bytes | None:
    """Of everything that a load depends on; None where a source cannot tell whether it has changed."""
    with suppress(SourceGone):
        versions = {source_id: source.version() for source_id, source in sources.items()}
        if all(versions.values()):
            return hashlib.sha256(repr((versions, site.asked_location, site.radius_m)).encode()).digest()
    return None


def _list(db: Connection, site_id: int, sources: dict[int, Source], area: Area, accept_losses: bool) -> int:
    """Fill `listed`, and give the number of its rows."""
    places = count(1)
    for source_id, source in sources.items():
        try:
            copy_rows(db, "listed", LISTED_COLUMNS, _rows(source_id, source, area, places))
        except SourceGone as error:
            where = {"site_id": site_id, "source_id": source_id}
            if not accept_losses and db.execute(QUERIES["any_photo_from"], where).fetchone():
                raise BelvedereError(
                    f"{error} Nothing was withdrawn. Bring it back, or confirm that its photos are gone "
                    "with: belvedere refresh --accept-losses"
                ) from None
    db.execute(QUERIES["analyse_listed"])
    return next(places) - 1


def _rows(source_id: int, source: Source, area: Area, places: Iterator[int]) -> Iterator[tuple[object, ...]]:
    for listing, place in zip(source.listings(area), places, strict=False):
        if place > MAX_ROWS:
            raise BelvedereError(
                f"{source.address} takes the site past {MAX_ROWS:,} photos. Split it by place."
            )
        yield (place, source_id, source.precedence, source.realm, *listing)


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
                "belvedere refresh --accept-losses"
            )

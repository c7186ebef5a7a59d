"""Removing photos or photographers for good, with all that was made from them."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from belvedere.analytics.visitors import publish_visits
from belvedere.errors import BelvedereError
from belvedere.etl.publish import publish_site
from belvedere.etl.reconstruct import QUERIES as RECONSTRUCTION
from belvedere.etl.remove import collect_orphans, keep_loads_out, lock_site, release_pictures
from belvedere.etl.site_pictures import read_site_pictures
from belvedere.etl.sources.base import file_address
from belvedere.models.scene import MIN_CAMERAS, Scene
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)
SHOWN = 10  # Of the candidates for an ambiguous name.


@dataclass(frozen=True)
class Targets:
    photo_ids: list[int]
    photographer_ids: list[int]
    names: list[str]


@dataclass(frozen=True)
class Extent:
    """All that goes with the targets: a photographer's photos, and each photo's copies in any site."""

    photo_ids: list[int]
    sites: dict[int, str]
    ratings: list[bytes]  # The content hash of each.


def find_targets(
    db: Connection, photos: Sequence[str], photographers: Sequence[str], site_id: int | None
) -> Targets:
    found = [_find(db, "photo", text, site_id) for text in photos]
    people = [_find(db, "photographer", text, site_id) for text in photographers]
    return Targets(
        [row.id for rows in found for row in rows],
        [row.id for rows in people for row in rows],
        [rows[0].label for rows in (*found, *people)],
    )


def _find(db: Connection, kind: str, text: str, site_id: int | None) -> list[Any]:
    """The rows of the one photo or photographer that the text means."""
    file = os.path.expanduser(text)  # noqa: PTH111 (pathlib's raises for a name such as ~old)
    asked = {"text": file_address(text.strip()), "path": file_address(os.path.realpath(file))}
    rows = db.execute(QUERIES[f"{kind}s_named"], asked | {"site_id": site_id}).fetchall()
    rows = [row for row in rows if row.is_exact] or rows
    if not rows:
        raise BelvedereError(f"No {kind} is known as '{text}'. Look for its id in the view {kind}s.")
    if len({row.identity for row in rows}) > 1:
        raise BelvedereError(
            f"'{text}' may be any of {len(rows):,} {kind}s. Name one as id:{rows[0].id}, or give --site."
            + "".join(f"\n  id:{row.id}  {row.label}" for row in rows[:SHOWN])
        )
    return rows


def extent_of(db: Connection, targets: Targets) -> Extent:
    photos = db.execute(QUERIES["photos_with_copies"], vars(targets)).fetchall()
    photo_ids = [photo.photo_id for photo in photos]
    ratings = [row.content_hash for row in db.execute(QUERIES["ratings"], {"photo_ids": photo_ids})]
    return Extent(photo_ids, {photo.site_id: photo.site for photo in photos}, ratings)


def forget(db: Connection, targets: Targets, executor: Executor) -> Extent:
    """Readers see everything as it was until the remaining results are there."""
    with db.transaction():
        keep_loads_out(db)
        extent = extent_of(db, targets)
        gone = vars(targets) | {"photo_ids": extent.photo_ids, "hashes": extent.ratings}
        with republishing(db, extent.sites, executor):
            for step in ("remember", "delete_ratings", "delete_photos", "delete_pictures"):
                db.execute(QUERIES[step], gone)
    return extent


@contextmanager
def republishing(db: Connection, sites: dict[int, str], executor: Executor) -> Iterator[None]:
    """Within a transaction, publish what remains of these sites after the block has deleted photos."""
    for site_id, name in sites.items():
        if not lock_site(db, site_id):
            raise BelvedereError(f"{name} is being refreshed. Try again when that has finished.")
    published = db.execute(QUERIES["published_sites"], {"site_ids": list(sites)}).fetchall()
    yield
    collect_orphans(db)
    for (site_id,) in published:
        _republish(db, site_id, executor)
    for site_id in sites:
        release_pictures(db, site_id)
        publish_visits(db, site_id)
        db.execute(QUERIES["mark_pending"], {"site_id": site_id})


def _republish(db: Connection, site_id: int, executor: Executor) -> None:
    site = read_site_pictures(db, site_id)
    stored = db.execute(RECONSTRUCTION["scenes"], {"site_id": site_id}, binary=True)
    scenes = [
        Scene.from_bytes(row.scene).among(site.photo_ids.keys() - site.originals.keys()) for row in stored
    ]
    publish_site(db, site_id, site, [scene for scene in scenes if len(scene) >= MIN_CAMERAS], executor)

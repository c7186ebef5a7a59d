"""Removing photos or photographers for good, with all that was made from them."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from belvedere.errors import BelvedereError
from belvedere.etl.forgotten import copies_among, fingerprints
from belvedere.etl.remove import keep_loads_out
from belvedere.etl.republish import republishing
from belvedere.etl.sources.base import file_address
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
    picture_ids: list[int]
    sites: dict[int, str]
    ratings: list[bytes]  # The content hash of each.


def find_targets(
    db: Connection, photos: Sequence[str], photographers: Sequence[str], site_id: int | None
) -> Targets:
    found = [_find(db, "photo", text, site_id) for text in photos]
    people = [_find(db, "photographer", text, site_id) for text in photographers]
    named = Targets(
        [row.id for rows in found for row in rows],
        [row.id for rows in people for row in rows],
        [rows[0].label for rows in (*found, *people)],
    )
    return replace(named, photo_ids=named.photo_ids + _unmatched_copies(db, named))


def _unmatched_copies(db: Connection, targets: Targets) -> list[int]:
    """Matching knows only the copies within a site, and only after a refresh."""
    pictures = extent_of(db, targets).picture_ids
    rows = db.execute(QUERIES["pictures_of_same_shape"], {"picture_ids": pictures})
    copies = copies_among(db, [row.picture_id for row in rows], [*fingerprints(db, pictures).values()])
    return [row.photo_id for row in db.execute(QUERIES["holders"], {"picture_ids": copies})]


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
    picture_ids = [photo.picture_id for photo in photos if photo.picture_id]
    return Extent(photo_ids, picture_ids, {photo.site_id: photo.site for photo in photos}, ratings)


def forget(db: Connection, targets: Targets, executor: Executor) -> Extent:
    """Readers see everything as it was until the remaining results are there."""
    with db.transaction():
        keep_loads_out(db)
        extent = extent_of(db, targets)
        gone = vars(targets) | {"photo_ids": extent.photo_ids, "hashes": extent.ratings}
        gone["fingerprints"] = [*fingerprints(db, extent.picture_ids).values()]
        with republishing(db, extent.sites, executor):
            for step in (
                "remember",
                "remember_fingerprints",
                "delete_ratings",
                "delete_photos",
                "delete_pictures",
            ):
                db.execute(QUERIES[step], gone)
    return extent

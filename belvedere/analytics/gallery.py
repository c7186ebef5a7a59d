"""Photos to show, each with its credit. Nothing here tells where a file lies on this machine."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


@dataclass(frozen=True)
class Photo:
    photo_id: int
    content_hash: str
    title: str | None
    photographer: str | None
    licence: str | None
    page_url: str | None  # Always http or https.
    is_from_flickr: bool


@dataclass(frozen=True)
class SignatureView:
    view: Any  # A row of belvedere.canonical_views.
    photo: Photo
    alike: list[Photo]  # The closest of those that it stands for.


def web_address(url: str | None) -> str | None:
    return url if url and WEB_ADDRESS.match(url) else None


def photos_by_id(db: Connection, photo_ids: Iterable[int], withheld_too: bool = False) -> dict[int, Photo]:
    """Those that may be shown, in the order given."""
    rows = db.execute(SQL["photos"], {"photo_ids": list(photo_ids), "withheld_too": withheld_too})
    return {row.photo_id: Photo(**row._asdict() | {"page_url": web_address(row.page_url)}) for row in rows}


def one_photo(db: Connection, photo_id: int, withheld_too: bool = False) -> Photo | None:
    return photos_by_id(db, [photo_id], withheld_too).get(photo_id)


def picture_jpeg(db: Connection, content_hash: str, large: bool) -> bytes | None:
    """The working copy or the thumbnail, for as long as a photo in play holds the picture."""
    row = db.execute(SQL["jpeg"], {"content_hash": content_hash, "large": large}, binary=True).fetchone()
    return row and row.jpeg


def highest_scored(db: Connection, site_id: int, count: int) -> list[Photo]:
    rows = db.execute(SQL["highest_scored"], {"site_id": site_id, "count": count})
    return list(photos_by_id(db, [row.photo_id for row in rows]).values())


def signature_views(db: Connection, site: str, alike: int) -> list[SignatureView]:
    views = db.execute(SQL["signature_views"], {"site": site, "alike": alike}).fetchall()
    photos = photos_by_id(db, {i for view in views for i in [view.photo_id, *view.alike_ids]})
    return [
        SignatureView(view, photos[view.photo_id], [photos[i] for i in view.alike_ids if i in photos])
        for view in views
        if view.photo_id in photos
    ]

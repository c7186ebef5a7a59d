"""The sites at a glance, and the record of their refreshes."""

from dataclasses import dataclass
from typing import Any

from belvedere.analytics.gallery import Photo, highest_scored, photos_by_id
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)


@dataclass(frozen=True)
class Site:
    site_id: int
    name: str
    latitude: float | None
    longitude: float | None


def list_sites(db: Connection) -> list[Site]:
    """Those with viewpoints come first."""
    return [Site(*row) for row in db.execute(SQL["sites"])]


def defining_photos(db: Connection, site_ids: tuple[int, ...]) -> dict[int, Photo]:
    """By site: its first canonical view of the landmark, or its best viewpoint's photo, or its best photo."""
    chosen = db.execute(SQL["defining_photos"], {"site_ids": list(site_ids)}).fetchall()
    photos = photos_by_id(db, [row.photo_id for row in chosen])
    found = {}
    for site_id, photo_id in chosen:
        for photo in [photos[photo_id]] if photo_id in photos else highest_scored(db, site_id, 1):
            found[site_id] = photo
    return found


def recent_runs(db: Connection, site: str, count: int) -> list[Any]:
    """Rows of belvedere.runs, latest first."""
    return db.execute(SQL["runs"], {"site": site, "count": count}).fetchall()


def rating_count(db: Connection) -> int:
    """How many photos training could learn from."""
    return int(db.execute(SQL["rating_count"]).fetchall()[0].count)


def moment(db: Connection) -> str:
    """Changes with every commit, so an answer holds for as long as this does."""
    return str(db.execute(SQL["moment"]).fetchall()[0].snapshot)

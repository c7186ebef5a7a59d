"""A site's viewpoints and grid for one season and time of day, placed in the frame of its shots."""

from dataclasses import dataclass
from typing import Any

from belvedere.analytics.gallery import Photo, photos_by_id
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)

SEASONS = ("Spring", "Summer", "Autumn", "Winter")
# By the local clock. None holds midnight, which is also the time of a photo that has only a date.
TIMES_OF_DAY = {
    "Morning": range(4, 11),
    "Midday": range(11, 14),
    "Afternoon": range(14, 18),
    "Evening": range(18, 24),
}
PHOTOS_EACH = 4


@dataclass(frozen=True)
class Spot:
    # The columns of belvedere.viewpoints, with latitude, longitude, and x, y and yaw_deg in the frame.
    viewpoint: dict[str, Any]
    photos: list[Photo]  # Best first.


def landmark_of(db: Connection, site_id: int) -> Any:
    """The site's row of `landmarks`, and `has_dates`. None until the site is published."""
    return db.execute(SQL["landmark"], {"site_id": site_id}).fetchone()


def find_spots(db: Connection, site: str, season: str | None, time_of_day: str | None) -> list[Spot]:
    """Best first. Unfiltered, they are the published ones, numbered as in every export."""
    query = SQL["filtered" if season or time_of_day else "published"]
    rows = db.execute(query, _filter(site, season, time_of_day) | {"photos": PHOTOS_EACH}).fetchall()
    photos = photos_by_id(db, [i for row in rows for i in row.photo_ids])
    return [Spot(row._asdict(), [photos[i] for i in row.photo_ids if i in photos]) for row in rows]


def scored_cells(db: Connection, site: str, season: str | None, time_of_day: str | None) -> list[Any]:
    """The grid from above: each square's cell_x, cell_y and photo_count, and its best heading's score."""
    return db.execute(SQL["cells"], _filter(site, season, time_of_day)).fetchall()


def advice(db: Connection, site: str) -> dict[int, Any]:
    """By viewpoint_id: the best light and months, and whether it is crowded or a hidden gem."""
    return {row.viewpoint_id: row for row in db.execute(SQL["advice"], {"site": site})}


def _filter(site: str, season: str | None, time_of_day: str | None) -> dict[str, Any]:
    return {"site": site, "season": season, "hours": time_of_day and list(TIMES_OF_DAY[time_of_day])}

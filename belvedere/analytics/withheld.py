"""Areas where nothing is recommended: fragile, private or unsafe ground."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psycopg

from belvedere.analytics.canonical import publish_canonical_views
from belvedere.analytics.viewpoints import publish_viewpoints
from belvedere.errors import BelvedereError
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
MAX_GEOJSON_MB = 20
# Anything wider is a slip of the unit, and would silence a whole region.
MAX_RADIUS_M = 100_000


def circle(db: Connection, latitude: float, longitude: float, radius_m: float) -> str:
    """An area for `withhold`."""
    if radius_m > MAX_RADIUS_M:
        raise BelvedereError(
            f"The radius is over {MAX_RADIUS_M // 1000} km. Give so large an area as GeoJSON."
        )
    arguments = {"latitude": latitude, "longitude": longitude, "radius_m": radius_m}
    return db.execute(SQL["circle"], arguments).fetchall()[0].area


def read_geojson(db: Connection, file: Path) -> str:
    """An area for `withhold`: all the polygons of a file."""
    try:
        if file.stat().st_size > MAX_GEOJSON_MB * 2**20:
            raise BelvedereError(f"{file} is over {MAX_GEOJSON_MB} MB. Simplify its polygons.")
        document = json.loads(file.read_bytes())
        polygons = [json.dumps(polygon, allow_nan=False) for polygon in _polygons(document)]
        found = db.execute(SQL["union"], {"polygons": polygons}).fetchall()[0]
    except OSError as error:
        raise BelvedereError(f"{file} cannot be read: {error.strerror}. Check the path.") from None
    except (ValueError, TypeError, RecursionError, psycopg.DataError, psycopg.InternalError) as error:
        cause = str(error).partition("\n")[0]
        raise BelvedereError(f"{file} is not GeoJSON polygons: {cause}. Export the area again.") from None
    if not found.has_surface:
        raise BelvedereError(f"{file} has no polygon, or one without any surface. Export the area again.")
    if not found.in_degrees:
        raise BelvedereError(f"{file} is not in longitude and latitude. Export it as WGS 84 (EPSG:4326).")
    return found.area


def _polygons(node: Any) -> Iterator[dict[str, Any]]:
    """Anything else is refused, not skipped: whoever drew it believes that it protects something."""
    match node:
        case {"type": "Polygon" | "MultiPolygon" as kind, "coordinates": list(coordinates)}:
            yield {"type": kind, "coordinates": coordinates}
        case {"features": list(parts)} | {"geometries": list(parts)}:
            for part in parts:
                yield from _polygons(part)
        case {"geometry": geometry}:
            yield from _polygons(geometry)
        case {"type": str(kind)}:
            raise ValueError(f"it holds a {kind} that encloses no area")
        case _:
            raise ValueError("something in it has no geometry")


def withhold(db: Connection, name: str, area: str, reason: str | None = None) -> dict[str, int]:
    """Add an area, and return how many photos of each site were taken there."""
    if not name.strip():
        raise BelvedereError("The area's name is empty. Give it one to lift it by.")
    with db.transaction():
        if not db.execute(SQL["add"], {"name": name, "area": area, "reason": reason}).rowcount:
            raise BelvedereError(
                f"An area named '{name}' is already withheld. Lift it, or choose another name."
            )
        return _republish(db, db.execute(SQL["sites_with_photos_in"], {"name": name}).fetchall())


def lift(db: Connection, name: str) -> dict[str, int]:
    """Remove an area, and return how many photos of each site were taken there."""
    with db.transaction():
        sites = db.execute(SQL["sites_with_photos_in"], {"name": name}).fetchall()
        if not db.execute(SQL["lift"], {"name": name}).rowcount:
            raise BelvedereError(
                f"No withheld area is named '{name}'. See them with: belvedere withheld list"
            )
        return _republish(db, sites)


def _republish(db: Connection, sites: list[Any]) -> dict[str, int]:
    for site in sites:
        publish_viewpoints(db, site.site_id)
        publish_canonical_views(db, site.site_id)
        db.execute(SQL["mark_pending"], {"site_id": site.site_id})
    return {site.name: site.photo_count for site in sites}

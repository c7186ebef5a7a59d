"""CSV, GeoJSON and GPX."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from belvedere.analytics.csv_text import write_csv
from belvedere.analytics.directions import how_to_shoot, who_agrees
from belvedere.analytics.export.selection import POINT, Request, Written, select
from belvedere.analytics.gpx import Waypoint, write_waypoints
from belvedere.analytics.plain_values import as_plain, as_text
from belvedere.errors import BelvedereError

# Seven decimals of a degree are a centimetre.
AS_TEXT, AS_GEOJSON = "ST_AsText({}, 7)", "ST_AsGeoJSON({}, 7)"


def write_table(request: Request, file: Path) -> Written:
    selection, count = select(request), 0

    def rows() -> Iterator[list[object]]:
        nonlocal count
        for record in selection.records(AS_TEXT):
            count += 1
            yield list(record.values())

    with file.open("w", encoding="utf-8", newline="") as output:
        write_csv(output, [column.name for column in selection.view.columns], rows())
    return Written(count)


def write_geojson(request: Request, file: Path) -> Written:
    selection, count, unplaced = select(request), 0, 0
    shape = selection.geometry
    with file.open("w", encoding="utf-8") as output:
        output.write('{"type": "FeatureCollection", "features": [')
        for record in selection.records(AS_GEOJSON):
            geometry = record.pop(shape.name) if shape else None
            properties = json.dumps(as_plain(record), ensure_ascii=False)
            output.write(",\n" if count else "\n")
            output.write(
                f'{{"type": "Feature", "geometry": {geometry or "null"}, "properties": {properties}}}'
            )
            count, unplaced = count + 1, unplaced + (geometry is None)
        output.write("\n]}\n")
    return Written(count, unplaced)


def write_gpx(request: Request, file: Path) -> Written:
    selection, count, unplaced = select(request), 0, 0
    view, shape = selection.view.name, selection.geometry
    if shape is None or shape.type != POINT:
        raise BelvedereError(
            f"GPX holds points, and the view {view} has none. Export it as .geojson or .csv."
        )

    def waypoints() -> Iterator[Waypoint]:
        nonlocal count, unplaced
        for record in selection.records(f"{AS_GEOJSON}::json"):
            point = record.pop(shape.name)
            count, unplaced = count + 1, unplaced + (point is None)
            if point:
                yield _waypoint(view, record, *point["coordinates"])

    with file.open("w", encoding="utf-8") as output:
        write_waypoints(output, waypoints())
    if count and unplaced == count:
        raise BelvedereError(
            f"GPX needs coordinates, and no row of {view} has any at {request.site}. Export it as .csv."
        )
    return Written(count - unplaced, unplaced)


def _waypoint(view: str, record: Mapping[str, Any], longitude: float, latitude: float) -> Waypoint:
    credit = ", ".join(filter(None, map(record.get, ("photographer", "licence"))))
    if view == "viewpoints":
        about = f"{how_to_shoot(record)}. {who_agrees(record)}." + (credit and f" Photo: {credit}.")
    else:
        about = "; ".join(f"{name}: {as_text(value)}" for name, value in record.items() if value is not None)
    name = f"{record.get('site', view)} {record.get('rank') or record.get('photo_id') or ''}".strip()
    return Waypoint(longitude, latitude, name, about, credit, record.get("page_url"))

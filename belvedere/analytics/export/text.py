"""CSV, GeoJSON and GPX."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from belvedere.analytics.csv_text import write_csv
from belvedere.analytics.directions import how_to_shoot, who_agrees
from belvedere.analytics.export.selection import POINT, Request, Written, select
from belvedere.analytics.plain_values import as_plain, as_text
from belvedere.errors import BelvedereError

# Seven decimals of a degree are a centimetre.
AS_TEXT, AS_GEOJSON = "ST_AsText({}, 7)", "ST_AsGeoJSON({}, 7)"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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
    with file.open("w", encoding="utf-8") as output:
        output.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        output.write('<gpx version="1.1" creator="Belvedere" xmlns="http://www.topografix.com/GPX/1/1">\n')
        for record in selection.records(f"{AS_GEOJSON}::json"):
            count += 1
            if point := record.pop(shape.name):
                output.write(
                    NOT_XML.sub("", tostring(_waypoint(view, record, *point["coordinates"]), "unicode"))
                )
                output.write("\n")
            else:
                unplaced += 1
        output.write("</gpx>\n")
    if count and unplaced == count:
        raise BelvedereError(
            f"GPX needs coordinates, and no row of {view} has any at {request.site}. Export it as .csv."
        )
    return Written(count - unplaced, unplaced)


def _waypoint(view: str, record: Mapping[str, Any], longitude: float, latitude: float) -> Element:
    if view == "viewpoints":
        about = f"{how_to_shoot(record)}. {who_agrees(record)}."
    else:
        about = "; ".join(f"{name}: {as_text(value)}" for name, value in record.items() if value is not None)
    credit = ", ".join(filter(None, map(record.get, ("photographer", "licence"))))
    number = record.get("rank") or record.get("photo_id") or ""
    # GPX has no longitude 180, and fixes the order of the children.
    waypoint = Element("wpt", lat=f"{latitude:.7f}", lon=f"{-180 if longitude == 180 else longitude:.7f}")
    SubElement(waypoint, "name").text = f"{record.get('site', view)} {number}".strip()
    SubElement(waypoint, "desc").text = (
        f"{about} Photo: {credit}." if credit and view == "viewpoints" else about
    )
    if credit:
        SubElement(waypoint, "src").text = credit
    if (page := record.get("page_url") or "").startswith(("https://", "http://")):
        SubElement(waypoint, "link", href=page)
    return waypoint

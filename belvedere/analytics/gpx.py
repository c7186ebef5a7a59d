"""GPX 1.1 waypoints."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, tostring

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Waypoint:
    longitude: float
    latitude: float
    name: str
    description: str
    credit: str | None = None
    page_url: str | None = None


def write_waypoints(output: TextIO, waypoints: Iterable[Waypoint]) -> None:
    output.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    output.write('<gpx version="1.1" creator="Belvedere" xmlns="http://www.topografix.com/GPX/1/1">\n')
    output.writelines(NOT_XML.sub("", tostring(_element(point), "unicode")) + "\n" for point in waypoints)
    output.write("</gpx>\n")


def _element(point: Waypoint) -> Element:
    # GPX has no longitude 180, and fixes the order of the children.
    longitude = -180 if round(point.longitude, 7) == 180 else point.longitude
    element = Element("wpt", lat=f"{point.latitude:.7f}", lon=f"{longitude:.7f}")
    SubElement(element, "name").text = point.name
    SubElement(element, "desc").text = point.description
    if point.credit:
        SubElement(element, "src").text = point.credit
    if point.page_url and point.page_url.startswith(("https://", "http://")):
        SubElement(element, "link", href=point.page_url)
    return element

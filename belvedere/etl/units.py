"""Numbers, coordinates and distances as people type them."""

import math
import re
import unicodedata

from belvedere.errors import BelvedereError

METRES = {"m": 1.0, "km": 1000.0, "mi": 1609.344, "ft": 0.3048}
MAX_DISTANCE_M = 20_100_000  # Half way round the Earth.

_GROUPED = re.compile(r"[-+]?\d{1,3}([,. '’])\d{3}(\1\d{3})+")
_ACCOUNTANTS_MINUS = re.compile(r"^\((\d[^()]*)\)$|^(\d.*)-$")
_PART = r"(\d+(?:[.,]\d+)?)"
_ANGLE = re.compile(
    rf"([NSEW+-]?)\s*{_PART}\s*(?:°|º|DEG)?(?:\s*(?<![\d.,]){_PART}\s*['\u2032’](?:\s*{_PART}\s*(?:\"|″|”|''))?)?\s*([NSEW]?)"
)
_WKT_POINT = re.compile(r"(?:SRID=4326;)?POINT ?Z? ?\((\S+) (\S+)( \S+)?\)", re.IGNORECASE)


def parse_number(text: str) -> float:
    """A finite number with a decimal point or a decimal comma. Raises ValueError.

    A single comma is a decimal comma, so this does not suit quantities that run into the thousands.
    """
    try:
        number = float(text)
    except ValueError:
        text = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split()).lstrip("'")
        text = _ACCOUNTANTS_MINUS.sub(r"-\1\2", text)
        grouped = _GROUPED.fullmatch(text)
        number = float(text.replace(grouped[1], "") if grouped else text.replace(",", "."))
    if not math.isfinite(number):
        raise ValueError(f"{text!r} is not a number")
    return number


def parse_degrees(text: str, sides: str) -> float:
    """A latitude (`sides` is "NS") or longitude ("EW"): -48.5, 48,5 S or 48°30'00"S. Raises ValueError."""
    try:
        return parse_number(text)
    except ValueError:
        angle = _ANGLE.fullmatch(text.strip().upper().replace("−", "-"))
        if not angle or (angle[1] and angle[5]) or (angle[1] or angle[5]) not in f"+-{sides}":
            raise
    degrees = sum(parse_number(part or "0") / 60**place for place, part in enumerate(angle.group(2, 3, 4)))
    return -degrees if (angle[1] or angle[5]) in ("-", "S", "W") else degrees


def parse_pair(text: str) -> tuple[float, float]:
    """A latitude and a longitude in one text, whatever their range. Raises ValueError."""
    if point := _WKT_POINT.fullmatch(text):
        return parse_number(point[2]), parse_number(point[1])
    text = text.strip().strip("()[]")
    for separator in (r";", r",\s+", r"(?<=[NSns])[\s,]+(?=\d)", r"\s+", r","):
        if len(parts := re.split(separator, text)) == 2:
            return parse_degrees(parts[0].strip(" ,"), "NS"), parse_degrees(parts[1].strip(" ,"), "EW")
    raise ValueError(f"{text!r} is not two numbers")


def parse_location(text: str) -> tuple[float, float]:
    """The latitude and longitude in a text such as `48.1,8.4`."""
    try:
        latitude, longitude = parse_pair(text)
    except ValueError:
        raise BelvedereError(
            f"{text!r} is not a location. Give latitude and longitude in degrees, such as 48.8584,2.2945."
        ) from None
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise BelvedereError(
            f"{text!r} is not on Earth. Give the latitude (up to ±90) first, then the longitude (±180)."
        )
    return latitude, longitude


def parse_distance(text: str) -> float:
    """The metres in a text such as `3km` or `500 m`. The unit is required: a bare 3 could mean either."""
    match = re.fullmatch(r"\s*(\d*[.,]?\d+)\s*(km|mi|m|ft)\s*", text.lower())
    if not match or re.fullmatch(r"[1-9]\d{0,2},\d{3}", match[1]):  # 1,500 m: one and a half, or 1500?
        raise BelvedereError(
            f"{text!r} is not a clear distance. Give a number and m, km, mi or ft, such as 1500m or 1.5km."
        )
    metres = parse_number(match[1]) * METRES[match[2]]
    if not 0 < metres <= MAX_DISTANCE_M:
        raise BelvedereError(f"The distance {text!r} is out of range. Give one above 0 and up to 20000km.")
    return metres

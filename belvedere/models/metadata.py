"""What a picture's EXIF and XMP say: position, time, lens, author and licence."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from defusedxml import ElementTree
from PIL import ExifTags, Image

from belvedere.models.facts import (
    FULL_FRAME_DIAGONAL_MM,
    Implausible,
    author,
    checked_position,
    checked_time,
    impossible_date,
    with_offset,
)
from belvedere.models.picture import UnreadablePicture, open_image

SENSOR_DIAGONAL_MM = (4, 70)  # From a phone to medium format.
FOCAL_35MM = (6, 3000)  # From a fisheye to a superzoom.
FOCAL_PLANE_UNIT_MM = {2: 25.4, 3: 10.0, 4: 1.0}

# EXIF's tags, under the names that XMP gives the same facts.
XMP_NAMES = {"Artist": "creator", "DateTimeDigitized": "CreateDate", "DateTime": "ModifyDate"}
PNG_METADATA_MARKS = (b"eXIf", b"Raw profile", b"adobe.xmp")

LICENCE_TAGS = ("UsageTerms", "rights", "Copyright")
# Cameras fill these with "Copyright 2008" or their maker's name, which says nothing of the terms.
NAMES_TERMS = re.compile(r"\bCC[ -]?(0|BY)|creative ?commons|public domain|rights reserved", re.IGNORECASE)
MAX_LICENCE_LENGTH = 200

Tags = Mapping[str, Any]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Metadata:
    position: tuple[float, float] | None = None  # Latitude, longitude.
    taken_at: datetime | None = None  # With its zone, where the file states one.
    focal_35mm: float | None = None
    photographer: str | None = None
    licence: str | None = None
    note: str | None = None  # Which values were ignored, and why.


def read_metadata(data: bytes) -> Metadata:
    """What can be read of a picture file's metadata; EXIF goes before XMP. It never fails."""
    with suppress(UnreadablePicture), open_image(data) as image:
        # Looking for a PNG's EXIF decodes all its pixels, since the tags may follow them.
        has_exif = image.format != "PNG" or any(mark in data for mark in PNG_METADATA_MARKS)
        exif = _exif_tags(image) if has_exif else {}
        return _interpreted([exif, _xmp_tags(image.info.get("xmp"))], image.size)
    return Metadata()


def read_xmp(packet: bytes) -> Metadata:
    """The metadata in an XMP sidecar. Raises ValueError."""
    if not (tags := _xmp_tags(packet)):
        raise ValueError("not XMP")
    return _interpreted([tags], (1, 1))


def _exif_tags(image: Image.Image) -> Tags:
    tags: dict[str, Any] = {}
    with suppress(Exception):  # Broken EXIF raises errors of every kind; what was read by then is kept.
        exif = image.getexif()
        for directory in (None, ExifTags.IFD.Exif, ExifTags.IFD.GPSInfo):
            names = ExifTags.GPSTAGS if directory == ExifTags.IFD.GPSInfo else ExifTags.TAGS
            for number, value in (exif.get_ifd(directory) if directory else exif).items():
                name = names.get(number, "")
                tags[XMP_NAMES.get(name, name)] = value
    with suppress(AttributeError, KeyError, UnicodeError):  # Pillow takes for Latin-1 what is mostly UTF-8.
        tags["creator"] = tags["creator"].encode("latin-1").decode()
    return tags


def _xmp_tags(packet: bytes | None) -> Tags:
    """Attributes and elements alike, by their names without the namespace."""
    tags: dict[str, str] = {}
    if packet:
        with suppress(Exception):
            for element in ElementTree.fromstring(packet.strip(b"\0 \r\n")).iter():
                first_text = next((text for text in element.itertext() if text.strip()), "")
                for name, value in [*element.attrib.items(), (element.tag, first_text)]:
                    tags.setdefault(name.rpartition("}")[2], value)
    return tags


def _interpreted(blocks: list[Tags], size: tuple[int, int]) -> Metadata:
    notes: list[str] = []

    def first(read: Callable[[Tags], Value | None]) -> Value | None:
        complaint = []
        for tags in blocks:
            try:
                if (value := read(tags)) is not None:
                    return value
            except Implausible as error:
                complaint = [str(error)]
        notes.extend(complaint)
        return None

    return Metadata(
        position=first(_position),
        taken_at=first(_taken_at),
        focal_35mm=first(lambda tags: _focal_35mm(tags, size)),
        photographer=first(lambda tags: author(_text(tags, "creator"))),
        licence=first(_licence),
        note=" ".join(notes) or None,
    )


def _text(tags: Tags, name: str) -> str:
    value = tags.get(name, "")
    return (value.decode(errors="replace") if isinstance(value, bytes) else str(value)).strip("\0 \n")


def _licence(tags: Tags) -> str | None:
    statements = (" ".join(_text(tags, name).replace("\0", " ").split()) for name in LICENCE_TAGS)
    return next((text[:MAX_LICENCE_LENGTH] for text in statements if NAMES_TERMS.search(text)), None)


def _number(value: Any) -> float:
    """A rational as EXIF or XMP (`35/1`) writes it; NaN where there is none."""
    try:
        above, _, below = value.partition("/") if isinstance(value, str) else (value, "", "")
        return float(above) / float(below or 1)
    except (TypeError, ValueError, ZeroDivisionError):
        return math.nan


def _position(tags: Tags) -> tuple[float, float] | None:
    if not (_text(tags, "GPSLatitude") and _text(tags, "GPSLongitude")):
        return None
    latitude, longitude = _degrees(tags, "GPSLatitude"), _degrees(tags, "GPSLongitude")
    if _text(tags, "GPSStatus") == "V" or math.isnan(latitude + longitude):
        raise Implausible("The camera had no GPS fix, so its tag was ignored.")
    return checked_position(latitude, longitude)


def _degrees(tags: Tags, name: str) -> float:
    parts, side = tags[name], _text(tags, name + "Ref")
    if isinstance(parts, str):  # XMP: 48,51.5N
        side += parts.strip()[-1]
        parts = parts.strip().rstrip("NSEW").split(",")
    parts = parts if isinstance(parts, tuple | list) else [parts]
    degrees = sum(_number(part) / 60**place for place, part in enumerate(parts[:3]))
    return -abs(degrees) if {"S", "W"} & set(side.upper()) else degrees


def _taken_at(tags: Tags) -> datetime | None:
    """XMP's CreateDate and EXIF's other dates are left alone: editors and scanners set them."""
    text = _text(tags, "DateTimeOriginal")
    if not text and "T" in _text(tags, "DateCreated"):  # Where Lightroom keeps the time of taking.
        text = _text(tags, "DateCreated")
    if not text.strip(": "):
        return None
    try:
        moment = datetime.fromisoformat(re.sub(r"^(\d{4})[:/.](\d\d)[:/.]", r"\1-\2-", text))
    except ValueError:
        raise impossible_date(text) from None
    return checked_time(with_offset(moment, _text(tags, "OffsetTimeOriginal")))


def _focal_35mm(tags: Tags, size: tuple[int, int]) -> float | None:
    stated = _number(tags.get("FocalLengthIn35mmFilm"))
    derived = _number(tags.get("FocalLength")) * FULL_FRAME_DIAGONAL_MM / _sensor_diagonal_mm(tags, size)
    return next((focal for focal in (stated, derived) if FOCAL_35MM[0] <= focal <= FOCAL_35MM[1]), None)


def _sensor_diagonal_mm(tags: Tags, size: tuple[int, int]) -> float:
    """NaN unless the pixel counts in the tags are still the camera's own.

    An editor that resizes a picture rewrites them but not the focal-plane resolution, which would make the
    sensor too small. So they are trusted in a file that was never saved again, and in one whose pixels were
    scaled while the tags stayed behind.
    """
    short, long = sorted(_number(tags.get(name)) for name in ("ExifImageWidth", "ExifImageHeight"))
    resolution = _number(tags.get("FocalPlaneXResolution"))
    if not (short > 0 and resolution > 0 and math.isclose(long / short, max(size) / min(size), rel_tol=0.02)):
        return math.nan
    untouched = _text(tags, "ModifyDate") == _text(tags, "DateTimeOriginal") and "MakerNote" in tags
    unit_mm = FOCAL_PLANE_UNIT_MM.get(tags.get("FocalPlaneResolutionUnit", 2), math.nan)
    diagonal = math.hypot(short, long) / resolution * unit_mm
    trusted = (untouched or long > max(size)) and SENSOR_DIAGONAL_MM[0] <= diagonal <= SENSOR_DIAGONAL_MM[1]
    return diagonal if trusted else math.nan

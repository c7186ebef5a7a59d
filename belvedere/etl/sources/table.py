"""A table with one row a photo. Rows that name no picture file are visits."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from datetime import UTC
from functools import cached_property
from pathlib import Path
from typing import Any

from belvedere.errors import BelvedereError
from belvedere.etl.dates import DateColumn
from belvedere.etl.sources.base import Area, Listing, Source, SourceGone, clock_and_offset, file_version
from belvedere.etl.sources.paths import FileFinder
from belvedere.etl.sources.urls import is_url, url_name, with_url
from belvedere.etl.tables import Table, read_table
from belvedere.etl.units import parse_degrees, parse_pair
from belvedere.models.facts import Implausible, author, checked_position

# fmt: off
COLUMNS = {
    "file": ("file path", "path", "source file", "image path", "photo path", "file name", "image file",
             "photo file", "image", "photo", "picture", "image name", "photo name"),
    "image_url": ("photo url", "picture url", "download url", "file url", "url l", "url c", "url z", "url o",
                  "url"),
    "id": ("photo id", "image id", "picture id", "source ref", "identifier"),
    "account": ("owner", "owner id", "user id", "photographer id", "author id", "nsid", "user nsid"),
    "photographer": ("photographer name", "author", "author name", "artist", "creator", "owner name",
                     "user name", "user", "user nickname", "taken by", "credit"),
    "latitude": ("lat", "gps latitude", "gps lat", "decimal latitude", "latitude deg", "lat deg", "lat dd"),
    "longitude": ("lon", "lng", "long", "gps longitude", "gps lon", "gps lng", "gps long",
                  "decimal longitude", "longitude deg", "lon deg", "lon dd"),
    "coordinates": ("lat lon", "lat lng", "lat long", "gps position", "gps"),
    "taken_at": ("date taken", "taken", "taken on", "taken date", "date time original", "captured at",
                 "capture date", "capture time", "date time", "timestamp", "date"),
    "time": ("time taken", "time of day"),
    "date_taken_unknown": (),  # Flickr's mark on a time of taking that is merely the upload time.
    "uploaded_at": ("date upload", "date uploaded", "upload date", "uploaded", "upload time", "posted at",
                    "date posted", "posted"),
    "title": ("caption",),
    "licence": ("license", "licence name", "license name", "rights"),
    "page_url": ("page", "photo page", "permalink", "link"),
}
# fmt: on
MAX_REF_LENGTH = 600  # An index entry holds 2,700 bytes.

_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class TableSource(Source):
    kind = "table"
    precedence = 1

    def check(self) -> None:
        if self._table.is_empty():
            raise BelvedereError(f"{self.address} has no rows below its header. Give a table of photos.")

    def version(self) -> str | None:
        # The pictures that a table names can change while the table does not.
        return None if "file" in self._table.found else file_version(Path(self.address).stat())

    def listings(self, area: Area) -> Iterator[Listing]:
        finder, positions = FileFinder(Path(self.address).parent), _Positions(self.address)
        taken, uploaded = DateColumn(self._table, "taken_at"), DateColumn(self._table, "uploaded_at")
        twins: dict[bytes, int] = {}
        for row in self._table.rows():
            file, url, ref, account, name, lat, lon, pair, date, time, undated, upload = row[:-3]
            title, licence, page = row[-3:]
            if file and is_url(file):
                file, url = None, file
            notes: list[str] = []
            if time and ":" not in (date or ""):
                date = f"{date or ''} {time}".strip()
            place = _or_note(notes, positions.parse, lat, lon, pair) if lat or lon or pair else None
            taken_at = _or_note(notes, taken.parse, date) if date and undated != "1" else None
            uploaded_at = _or_note(notes, uploaded.parse, upload) if upload else None
            if uploaded_at and uploaded_at.tzinfo is not UTC:
                uploaded_at = uploaded_at.replace(tzinfo=uploaded_at.tzinfo or UTC).astimezone(UTC)
            ref, address, version = (
                finder.find(file) if file else (ref and ref.removesuffix(".0"), None, None)
            )
            if url and not ref:
                ref = url_name(url)
            if not ref:  # Named by its values, a row survives sorting and insertions.
                values = repr((account, name, place, taken_at or date, uploaded_at, title, page))
                digest = hashlib.blake2b(values.encode(), digest_size=8).digest()
                twins[digest] = twins.get(digest, 0) + 1
                ref = f"row {digest.hex()}-{twins[digest]}"
            if len(ref) > MAX_REF_LENGTH:
                raise BelvedereError(
                    f"In {self.address}, {ref[:40]!r}… is over {MAX_REF_LENGTH} characters long. "
                    "Check that the columns hold what their names say."
                )
            if not address and "+" in ref and _ROUNDED_ID.fullmatch(ref):
                raise BelvedereError(
                    f"In {self.address}, a spreadsheet has rounded the id {ref}, so different photos would "
                    "share it. Export the ids as text, or delete their column."
                )
            latitude, longitude = place or (None, None)
            listing = Listing(
                ref, address, version, author(account), author(name), latitude, longitude,
                *clock_and_offset(taken_at), uploaded_at, title, licence, page, " ".join(notes) or None,
            )  # fmt: skip
            yield with_url(listing, url) if url and not version else listing
        positions.refuse_if_swapped()

    @cached_property
    def _table(self) -> Table:
        if not os.access(self.address, os.R_OK):
            raise SourceGone(f"The table {self.address} is missing or may not be read.")
        table = read_table(Path(self.address), COLUMNS)
        if len(half := {"latitude", "longitude"} - table.found.keys()) == 1:
            raise BelvedereError(f"{self.address} has no column named {half.pop()}. Add or rename one.")
        if not table.found.keys() & {
            "file",
            "image_url",
            "latitude",
            "coordinates",
            "taken_at",
            "uploaded_at",
        }:
            raise BelvedereError(
                f"{self.address} names no files, positions or times. "
                "Give it a column named file or url, or two named latitude and longitude."
            )
        return table


def _or_note(notes: list[str], parse: Callable[..., Any], *cells: str | None) -> Any:
    try:
        return parse(*cells)
    except Implausible as error:
        notes.append(str(error))
        return None


class _Positions:
    """Parses a table's tags, and notices when they make sense only the other way round."""

    def __init__(self, table: str) -> None:
        self.table, self.sound, self.swapped, self.example = table, 0, 0, 0.0

    def parse(self, latitude: str | None, longitude: str | None, pair: str | None) -> tuple[float, float]:
        try:
            if latitude or longitude:
                north, east = parse_degrees(latitude or "", "NS"), parse_degrees(longitude or "", "EW")
            else:
                north, east = parse_pair(pair or "")
        except ValueError:
            tag = ", ".join(filter(None, (latitude, longitude, pair)))
            raise Implausible(
                f"The tag {tag[:60]!r} is not a latitude and longitude and was ignored."
            ) from None
        if 90 < abs(north) <= 180 and abs(east) <= 90:
            self.swapped, self.example = self.swapped + 1, north
        position = checked_position(north, east)
        self.sound += 1
        return position

    def refuse_if_swapped(self) -> None:
        if self.swapped > self.sound:
            raise BelvedereError(
                f"In {self.table}, latitude and longitude look swapped: {self.example:g} is no latitude. "
                "Swap the two columns' names."
            )

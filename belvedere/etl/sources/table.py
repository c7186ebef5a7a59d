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
from belvedere.etl.sources.base import (
    MAX_ROWS,
    Area,
    Listing,
    Source,
    SourceGone,
    clock_and_offset,
    file_version,
)
from belvedere.etl.sources.markup import MAX_LENGTH
from belvedere.etl.sources.paths import FileFinder
from belvedere.etl.sources.table_columns import COLUMNS
from belvedere.etl.sources.table_tags import TagColumns
from belvedere.etl.sources.urls import is_url, url_name, with_url
from belvedere.etl.tables import Table, read_table
from belvedere.etl.work import stderr
from belvedere.models.facts import Implausible, author

MAX_REF_LENGTH = 600  # An index entry holds 2,700 bytes.
# What a table usually gives, and the columns that can give it.
EXPECTED = {
    "file": {"file", "image_url"},
    "latitude and longitude": {"latitude", "coordinates"},
    "taken_at": {"taken_at", "uploaded_at"},
}

_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class TableSource(Source):
    kind = "table"
    precedence = 1

    def check(self) -> None:
        if self._table.is_empty():
            raise BelvedereError(f"{self.address} has no rows below its header. Give a table of photos.")
        if (count := self._table.raw_row_count()) > MAX_ROWS:
            raise BelvedereError(
                f"{self.address} has {count:,} rows; the limit is {MAX_ROWS:,}. Split it by place."
            )
        # Many tables of visits name no files, whatever else they hold.
        lacking = [name for name in _lacking(self._table) if name != "file"]
        if lacking and (unread := self._table.unread):
            stderr.print(
                f"{self.address} has no column for: {', '.join(lacking)}. If it goes by another name, rename "
                f"it. Not read: {', '.join(map(repr, unread[:8]))}{', …' if unread[8:] else '.'}",
                soft_wrap=True,
            )

    def version(self) -> str | None:
        # The pictures that a table names can change while the table does not.
        return None if "file" in self._table.found else file_version(Path(self.address).stat())

    def listings(self, area: Area) -> Iterator[Listing]:
        finder = FileFinder(Path(self.address).parent)
        tags = TagColumns(self.address, self._table.found.get("coordinates", ""))
        taken, uploaded = DateColumn(self._table, "taken_at"), DateColumn(self._table, "uploaded_at")
        twins: dict[bytes, int] = {}
        for row in self._table.rows():
            file, folder, url, ref, account, name, *tag = row[:11]
            date, time, offset, undated, upload, title, licence, page = row[11:]
            if file and is_url(file):
                file, url = None, file
            notes: list[str] = []
            place = _or_note(notes, tags.parse, *tag) if any(tag[:3]) else None
            taken_at = _or_note(notes, taken.parse, date, time, offset) if date and undated != "1" else None
            uploaded_at = _or_note(notes, uploaded.parse, upload) if upload else None
            if uploaded_at and uploaded_at.tzinfo is not UTC:
                uploaded_at = uploaded_at.replace(tzinfo=uploaded_at.tzinfo or UTC).astimezone(UTC)
            ref, address, version = (
                finder.find(file, folder) if file else (ref and ref.removesuffix(".0"), None, None)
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
                *clock_and_offset(taken_at), uploaded_at,
                title and title[:MAX_LENGTH], licence and licence[:MAX_LENGTH], page, " ".join(notes) or None,
            )  # fmt: skip
            yield with_url(listing, url) if url and not version else listing
        tags.refuse_if_swapped()

    @cached_property
    def _table(self) -> Table:
        if not os.access(self.address, os.R_OK):
            raise SourceGone(f"The table {self.address} is missing or may not be read.")
        table = read_table(Path(self.address), COLUMNS)
        if len(half := {"latitude", "longitude"} - table.found.keys()) == 1:
            raise BelvedereError(f"{self.address} has no column named {half.pop()}. Add or rename one.")
        if len(_lacking(table)) == len(EXPECTED):
            raise BelvedereError(
                f"{self.address} has no header that names files, positions or times. "
                "Name its columns: file or url, photographer, latitude, longitude, taken_at."
            )
        return table


def _lacking(table: Table) -> list[str]:
    return [name for name, columns in EXPECTED.items() if columns.isdisjoint(table.found)]


def _or_note(notes: list[str], parse: Callable[..., Any], *cells: str | None) -> Any:
    try:
        return parse(*cells)
    except Implausible as error:
        notes.append(str(error))
        return None

"""A YFCC100M dump, of which a site takes the photos within its radius."""

import bz2
import gzip
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote_plus

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Area, Listing, Source, SourceGone, file_version
from belvedere.etl.sources.flickr_photo import flickr_listing
from belvedere.etl.sources.services import FLICKR
from belvedere.etl.work import stderr

OPENERS: dict[str, Any] = {".bz2": bz2.open, ".gz": gzip.open}
# The columns of the first release. The later one puts a line number before the id, and a hash after it.
ID, OWNER, NAME, TAKEN, UPLOADED, TITLE = 0, 1, 2, 3, 4, 6
LONGITUDE, LATITUDE, ACCURACY, PAGE, URL, LICENCE, IS_VIDEO = 10, 11, 12, 13, 14, 15, 22
COLUMNS = 23
MAX_LINE_LENGTH = 1_000_000
DAMAGE = (OSError, EOFError, zlib.error)

_SAVED_AGAIN = re.compile(r"\W?\d.{0,80}@N\d\d.*https?://")  # A first row that is no header.


class YfccSource(Source):
    kind = "yfcc"
    realm = "flickr"
    precedence = -1  # Its values date from 2014.
    service = FLICKR

    @property
    def searches_by_place(self) -> bool:
        return True

    def check(self) -> None:
        if not any(_is_photo(_cells(line)) for line in self._first_lines()):
            raise BelvedereError(
                f"{self.address} looks like a YFCC100M dump that was saved again. "
                "Give it as it was published: 23 or 25 columns, separated by tabs, without quotes."
            )

    def is_dump(self) -> bool:
        """It has no header, so its rows must tell."""
        lines = self._first_lines()
        return any(_is_photo(_cells(line)) for line in lines) or any(map(_SAVED_AGAIN.match, lines[:1]))

    def _first_lines(self) -> list[str]:
        with suppress(*DAMAGE), self._open() as file:
            return list(islice(_lines(file), 10))
        return []

    def version(self) -> str:
        self._refuse_if_gone()
        return file_version(Path(self.address).stat())

    def listings(self, area: Area) -> Iterator[Listing]:
        self._refuse_if_gone()
        skipped = []
        try:
            with self._open() as file:
                for number, line in enumerate(_lines(file), 1):
                    cells = _cells(line)
                    try:
                        if not cells[LATITUDE] or cells[IS_VIDEO] == "1":
                            continue
                        if area.holds(float(cells[LATITUDE]), float(cells[LONGITUDE])):
                            yield _listing(cells, area)
                    except (IndexError, ValueError):
                        if "@N" in line:  # Or it is a title, a header or empty.
                            skipped.append(number)
        except DAMAGE as error:
            raise BelvedereError(f"{self.address} cannot be read: {error}. Download it again.") from None
        if skipped:
            stderr.print(
                f"Skipped {len(skipped):,} malformed rows of {self.address}, from line {skipped[0]}."
            )

    def _refuse_if_gone(self) -> None:
        if not os.access(self.address, os.R_OK):
            raise SourceGone(f"The dump {self.address} is missing or may not be read.")

    def _open(self) -> IO[str]:
        opener = OPENERS.get(Path(self.address).suffix.lower(), open)
        return opener(self.address, "rt", encoding="utf-8-sig", errors="replace")


def _lines(file: IO[str]) -> Iterator[str]:
    return iter(partial(file.readline, MAX_LINE_LENGTH), "")


def _cells(line: str) -> list[str]:
    """The row in the first release's columns, or nothing."""
    cells = line.rstrip().split("\t")
    if len(cells) == COLUMNS + 2:
        del cells[2], cells[0]
    return cells if len(cells) == COLUMNS else []


def _is_photo(cells: list[str]) -> bool:
    if not (cells and cells[ID].strip().isdecimal() and "@N" in cells[OWNER]):
        return False
    return cells[IS_VIDEO].strip() in ("0", "1") and "://" in cells[PAGE]


def _listing(cells: list[str], area: Area) -> Listing:
    cells = [cell.strip().replace("\0", "") for cell in cells]
    return flickr_listing(
        area,
        photo_id=cells[ID],
        owner=cells[OWNER],
        name=unquote_plus(cells[NAME]),
        place=(cells[LATITUDE], cells[LONGITUDE]),
        accuracy=cells[ACCURACY],
        taken=cells[TAKEN],
        uploaded=cells[UPLOADED],
        title=unquote_plus(cells[TITLE]),
        licence=unquote_plus(cells[LICENCE]),
        url=cells[URL] if "://" in cells[URL] else None,
    )

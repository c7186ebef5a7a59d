"""The interface between the loader and a source."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import ClassVar, NamedTuple

from belvedere.errors import BelvedereError
from belvedere.models.picture import check_file_size


class Listing(NamedTuple):
    """What a source says of one photo; its values win over those in the picture file.

    A tuple, because a million of them go straight into COPY.
    """

    source_ref: str  # Sources that list the same file agree on this.
    address: str | None = None  # Of the picture: whatever the source's `fetch` understands.
    version: str | None = None  # Changes when the picture does. Null: the picture is not to be had.
    account: str | None = None  # Tells photographers apart, where names do not.
    photographer: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    taken_at: datetime | None = None  # The clock as written.
    utc_offset: timedelta | None = None  # Of that clock, if it is known.
    uploaded_at: datetime | None = None
    title: str | None = None
    licence: str | None = None
    page_url: str | None = None
    note: str | None = None  # Which values were ignored, and why.
    problem: str | None = None  # Why its picture is not even worth fetching.


@dataclass(frozen=True)
class Area:
    """What a source that searches by place needs to know of the site."""

    centre: tuple[float, float] | None  # Latitude, longitude.
    radius_m: float


class SourceGone(BelvedereError):
    """The source is no longer at its address, as when a disk is not mounted."""


@dataclass(frozen=True)
class Source(ABC):
    address: str

    kind: ClassVar[str]
    precedence: ClassVar[int]  # Where sources list the same photo, the highest one's values win.
    realm: ClassVar[str] = "files"  # Within a realm, one account is one photographer.

    @abstractmethod
    def check(self) -> None:
        """Raise `BelvedereError` if the source is of no use as it stands."""

    @abstractmethod
    def listings(self, area: Area) -> Iterator[Listing]:
        """Every photo that the source holds now. One that it held before and leaves out is withdrawn."""

    def version(self) -> str | None:
        """A text that changes whenever the listings do; None where only listing them would tell."""
        return None

    def fetch(self, address: str) -> bytes:
        """A listed picture's file. Raises OSError for what may pass, else `UnreadablePicture`."""
        path = Path(address)
        if not path.exists():
            path = Path(re.sub(r"\\x([89a-f][0-9a-f])", lambda x: os.fsdecode(bytes.fromhex(x[1])), address))
        check_file_size(path.stat().st_size)
        return path.read_bytes()


def file_address(path: str) -> str:
    """The path as text that a database can hold: bytes that are not UTF-8 are spelled out."""
    return os.fsencode(path).decode(errors="backslashreplace")


def file_version(status: os.stat_result) -> str:
    """The change time is part of it because tagging tools can preserve both size and modification time."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def clock_and_offset(moment: datetime | None) -> tuple[datetime | None, timedelta | None]:
    if moment is None or moment.tzinfo is None:
        return moment, None
    return moment.replace(tzinfo=None), moment.utcoffset()

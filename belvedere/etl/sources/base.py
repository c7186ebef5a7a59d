"""The interface between the loader and a source."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import asin, cos, degrees, inf, radians, sin, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from belvedere.errors import BelvedereError
from belvedere.etl.sources.services import ANY_HOST, Service
from belvedere.models.picture import check_file_size

if TYPE_CHECKING:
    from belvedere.etl.sources.web import Web

METRES_PER_DEGREE = 111_195
MAX_ROWS = 5_000_000  # For one site.


class Listing(NamedTuple):
    """What a source says of one photo; its values win over those in the picture file.

    A tuple, because a million of them go straight into COPY.
    """

    source_ref: str  # Sources that list the same file agree on this.
    address: str | None = None  # Of the picture: its path, or a lasting name for its `url`.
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
    url: str | None = None  # Where to download the picture, if it is among those chosen.
    category_depth: int | None = None  # How far below the landmark's own category it is filed.
    away_m: float | None = None  # Without a tag: roughly how far from the centre it is.


@dataclass(frozen=True)
class Area:
    """What a source that searches by place needs to know of the site."""

    centre: tuple[float, float] | None  # Latitude, longitude.
    radius_m: float
    category: str | None = None  # The landmark's own, on Wikimedia Commons.

    def distance_m(self, latitude: float, longitude: float) -> float:
        """From the centre. An area without one is everywhere."""
        north, east = self.centre or (latitude, longitude)
        across = cos(radians(north)) * cos(radians(latitude)) * sin(radians(longitude - east) / 2) ** 2
        chord = sqrt(abs(sin(radians(latitude - north) / 2) ** 2 + across))
        return 2 * degrees(asin(min(1.0, chord))) * METRES_PER_DEGREE

    def holds(self, latitude: float, longitude: float) -> bool:
        if self.centre and abs(latitude - self.centre[0]) * METRES_PER_DEGREE > self.radius_m:
            return False  # Settles most of a worldwide dump at once.
        return self.distance_m(latitude, longitude) <= self.radius_m


class SourceGone(BelvedereError):
    """The source is no longer at its address, as when a disk is not mounted."""


class ServiceDown(SourceGone):
    """A web service gives no usable answer, however often it is asked."""


class Busy(OSError):
    """An answer that is worth asking for again."""

    def __init__(self, cause: str, is_throttled: bool = False) -> None:
        super().__init__(cause)
        self.is_throttled = is_throttled


@dataclass(frozen=True)
class Source(ABC):
    address: str

    kind: ClassVar[str]
    precedence: ClassVar[int]  # Where sources list the same photo, the highest one's values win.
    realm: ClassVar[str] = "files"  # Within a realm, one account is one photographer.
    service: ClassVar[Service] = ANY_HOST
    is_search: ClassVar[bool] = False  # Its listings can miss a photo, which stays until it is `gone`.
    max_radius_m: ClassVar[float] = inf

    @property
    def searches_by_place(self) -> bool:
        return False

    @cached_property
    def web(self) -> "Web":
        from belvedere.etl.sources.web import Web  # httpx is slow to import, and a folder needs none of it.

        return Web(self.service)

    @abstractmethod
    def check(self) -> None:
        """Raise `BelvedereError` if the source is of no use as it stands."""

    @abstractmethod
    def listings(self, area: Area) -> Iterator[Listing]:
        """Every photo that the source holds now. One that it held before and leaves out is withdrawn."""

    def gone(self, refs: Sequence[str]) -> set[str]:
        """Those of the photos that the listings left out which are known to be gone."""
        return set(refs)

    def centre_of(self, area: Area) -> tuple[float, float]:
        """Raises `BelvedereError` unless the source can search this area."""
        if area.centre is None:
            raise BelvedereError(f"The source {self.address} is searched around a point. Give --at LAT,LON.")
        if area.radius_m > self.max_radius_m:
            raise BelvedereError(
                f"{self.service.name} is searched within {self.max_radius_m / 1000:g} km at most. "
                "Give a smaller radius."
            )
        return area.centre

    def version(self) -> str | None:
        """A text that changes whenever the listings do; None where only listing them would tell."""
        return None

    def fetch(self, address: str) -> bytes:
        """A listed picture's file on disk. Raises OSError for what may pass, else `UnreadablePicture`."""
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

"""Who took a photo, where, when and with what: the checks that such values pass, whoever states them."""

import math
import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

EARLIEST_YEAR = 1826  # Of the oldest surviving photograph.
FULL_FRAME_DIAGONAL_MM = math.hypot(36, 24)  # What a 35 mm equivalent lens is measured against.

# What cameras, editors and exports write where nobody gave a name.
_NOBODY = re.compile(
    r"\W*|unknown( (author|artist|photographer))?|anonymous|none|null|nan|n/?a|not (set|specified)|picasa|"
    r"credit|user|owner|admin(istrator)?|author|artist|photographer|(your )?name|(\w+ )?digital camera|"
    r"camera owner\b.*",
    re.IGNORECASE,
)


class Implausible(ValueError):
    """A value that cannot be true. The message says so in a sentence, for the photo's `reason`."""


@lru_cache(maxsize=65536)
def author(text: str | None) -> str | None:
    """The name with its spacing tidied, or None where it names nobody."""
    name = " ".join((text or "").partition("\0")[0].split())[:200]
    return None if _NOBODY.fullmatch(name) else name


def checked_position(latitude: float, longitude: float) -> tuple[float, float]:
    if not (-90 <= latitude <= 90 and -180 <= longitude <= 180):
        raise Implausible(f"The tag ({latitude:g}, {longitude:g}) is not on Earth and was ignored.")
    if latitude == longitude == 0:
        raise Implausible("The tag (0, 0) means no position and was ignored.")
    return latitude, longitude


def checked_time(moment: datetime) -> datetime:
    # The start of Unix time is what a clock that was never set shows.
    unset = moment.year == 1970 and moment.month == moment.day == 1
    if unset or moment.year < EARLIEST_YEAR or moment.toordinal() > datetime.now().toordinal() + 1:
        raise impossible_date(moment.isoformat(" "))
    return moment


def with_offset(moment: datetime, offset: str) -> datetime:
    """In the zone that a text such as +02:00 gives, if it gives one."""
    with suppress(ValueError):
        return moment.replace(tzinfo=datetime.strptime(offset, "%z").tzinfo)
    return moment


def impossible_date(text: str) -> Implausible:
    return Implausible(f"The date {text[:40]!r} is impossible or unreadable and was ignored.")

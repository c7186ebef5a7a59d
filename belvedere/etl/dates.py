"""A table's column of dates, in whichever spelling."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from functools import cached_property

from dateutil import parser

from belvedere.errors import BelvedereError
from belvedere.etl.tables import Table
from belvedere.etl.units import parse_number
from belvedere.models.facts import Implausible, checked_time, impossible_date, with_offset

SPREADSHEET_EPOCH = datetime(1899, 12, 30)
SPREADSHEET_DAYS = (10_000, 80_000)  # 1927 to 2119. Smaller numbers are years, and larger ones Unix time.
UNIX_SECONDS = (1e8, 1e11)  # From 1973. Larger numbers count thousandths of a second, or less.

_YEAR_FIRST = re.compile(r"(\d{4})[:/.年-] ?(\d\d?)[:/.月-] ?(\d\d?)[.日]?")
_YEAR_LAST = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_DOTTED_CLOCK = re.compile(r"(?:^|(?<=\s))(\d\d?)\.(\d\d)(?:\.(\d\d))?$")
_ZONE_NAME = re.compile(r"\b(?!GMT|OCT|SEPT|SAT)[A-Z]{2,3}T\b")


class DateColumn:
    """Whether 01/02/2024 is in January or February is settled by the column's other dates, or not at all."""

    def __init__(self, table: Table, name: str) -> None:
        self.table, self.name = table, name
        self.is_utc = re.search("utc|gmt", table.found.get(name, ""), re.IGNORECASE)

    def parse(self, text: str, clock: str | None = None, offset: str | None = None) -> datetime:
        """The moment, with its zone if one is stated. Raises `Implausible`.

        The time of day and the offset from UTC may have cells of their own.
        """
        try:
            moment = _iso(text) if text[4:5] == "-" else self._respelled(unicodedata.normalize("NFKC", text))
            if clock and clock != text and moment.time() == time():
                text = f"{text} {clock}"
                moment = _at_clock(moment, clock)
        except Implausible:
            raise
        except (ValueError, OverflowError, OSError):
            raise impossible_date(text) from None
        if offset and not moment.tzinfo:
            moment = with_offset(moment, offset)
        return checked_time(moment.replace(tzinfo=UTC) if self.is_utc and not moment.tzinfo else moment)

    def _respelled(self, text: str) -> datetime:
        if text.isdigit() and len(text) in (8, 14):
            return datetime.strptime(text.ljust(14, "0"), "%Y%m%d%H%M%S")
        if date := _YEAR_LAST.match(text):
            day, month = (date[1], date[3]) if self._day_first else (date[3], date[1])
            year = int(date[4])
            if year < 100:
                year += 2000 if 2000 + year <= datetime.now().year else 1900
            return _iso(f"{year}-{month:0>2}-{day:0>2}{text[date.end() :]}")
        if date := _YEAR_FIRST.match(text):
            return _iso(f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}{text[date.end() :]}")
        with suppress(ValueError):
            return _from_number(parse_number(text))
        return _spelled_out(text)

    @cached_property
    def _day_first(self) -> bool:
        examples: dict[str, str] = {}
        for (text,) in self.table.rows(self.name):
            if text and (date := _YEAR_LAST.match(text)):
                first, second = int(date[1]), int(date[3])
                if first != second and min(first, second) <= 12 and max(first, second) <= 31:
                    examples.setdefault("day" if first > 12 else "month" if second > 12 else "either", text)
        if {"day", "month"} <= examples.keys():
            cause = f"{examples['day']!r} has the day first but {examples['month']!r} the month"
        elif examples.keys() == {"either"} and "." not in examples["either"][:3]:
            cause = f"{examples['either']!r} could have the day or the month first"
        else:
            return "month" not in examples  # With dots, the day comes first unless a date shows otherwise.
        raise BelvedereError(f"In {self.table.path}, the date {cause}. Write dates as 2024-12-31.")


def _iso(text: str) -> datetime:
    if "." in text[10:]:  # ISO 8601 would take 15.04 for a fraction.
        text = text[:10] + _with_colons(text[10:])
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _spelled_out(text)


def _with_colons(clock: str) -> str:
    return _DOTTED_CLOCK.sub(lambda parts: ":".join(parts.groups("00")), clock)


def _at_clock(day: datetime, clock: str) -> datetime:
    if re.fullmatch(r"0[.,]\d{3,}|0[.,]\d|0", clock):  # A spreadsheet's share of the day.
        return day + timedelta(seconds=round(parse_number(clock) * 86400))
    return _iso(f"{day.date()} {clock}")


def _from_number(number: float) -> datetime:
    if SPREADSHEET_DAYS[0] <= number < SPREADSHEET_DAYS[1]:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86400))
    if number < UNIX_SECONDS[0]:
        raise ValueError(f"{number} is no date")
    while number >= UNIX_SECONDS[1]:
        number /= 1000
    return datetime.fromtimestamp(number, UTC)


def _spelled_out(text: str) -> datetime:
    """A date with month names or a 12-hour clock. An abbreviation such as CEST marks a local clock."""
    if re.match(r"\d{4}-(1[3-9]|[2-9]\d)", text):  # dateutil would swap the day and the month.
        raise ValueError(f"{text} has no such month")
    # dateutil reads GMT+2 as POSIX does, two hours behind.
    plain = re.sub(r"(?:UTC|GMT)(?=[+-])", "", _ZONE_NAME.sub("", text))
    moment, other = (parser.parse(plain, default=datetime(n, n, n)) for n in (1, 3))
    if moment != other:
        raise Implausible(f"The date {text[:40]!r} is incomplete and was ignored.")
    return moment

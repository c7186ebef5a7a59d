"""A site's photo-user-days, as series to chart."""

from dataclasses import dataclass
from typing import Any

from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)


@dataclass(frozen=True)
class Series:
    """Visits by the period's number. Hours and weekdays are empty without times of taking."""

    months: dict[int, int]
    years: dict[int, int]
    weekdays: dict[int, int]
    hours: dict[int, int]


def visit_totals(db: Connection) -> dict[str, Any]:
    """Each site's row of belvedere.visitors, the most visited first."""
    return {row.site: row for row in db.execute(SQL["totals"])}


def visit_series(db: Connection, site: str) -> Series:
    periods = ("months", "years", "weekdays", "hours")
    return Series(*(dict(db.execute(SQL[period], {"site": site}).fetchall()) for period in periods))


def visited_hexagons(db: Connection, site: str, withheld_too: bool) -> list[Any]:
    """Rows of belvedere.visitors_by_hexagon, the most visited first."""
    return db.execute(SQL["hexagons"], {"site": site, "withheld_too": withheld_too}).fetchall()

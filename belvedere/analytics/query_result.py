"""A typed query's result, held for a table, a map and a download."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from belvedere.analytics.csv_text import write_csv
from belvedere.schema.database import connect_reader
from belvedere.schema.user_sql import run_query

MAX_ROWS = 100_000  # They stay in memory. `belvedere sql` has no limit.
WELL_KNOWN_TEXT = re.compile(r"(SRID=4326;)?(MULTI)?(POINT|LINESTRING|POLYGON) ?Z? ?\([-\d\s.,()e]+\)")

Place = tuple[float, float]


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: list[Sequence[Any]]
    is_cut: bool

    def as_csv(self) -> str:
        text = io.StringIO()
        write_csv(text, self.columns, self.rows)
        return text.getvalue()

    def figures(self, rows: int) -> list[list[Place]]:
        """The first rows' points, lines and rings, as latitudes and longitudes."""
        found = (figure for row in self.rows[:rows] for figure in self._figures_of(row))
        return [f for f in found if f and all(abs(north) <= 90 and abs(east) <= 360 for north, east in f)]

    def _figures_of(self, row: Sequence[Any]) -> list[list[Place]]:
        try:
            for value in row:
                if isinstance(value, str) and (shape := WELL_KNOWN_TEXT.fullmatch(value)):
                    lists = [part.split(",") for part in re.findall(r"\(([^()]+)\)", value)]
                    figures = [[(float(p.split()[1]), float(p.split()[0])) for p in part] for part in lists]
                    return [[place] for f in figures for place in f] if shape[3] == "POINT" else figures
            named = {name.rpartition("_")[2]: value for name, value in zip(self.columns, row, strict=True)}
            return [[(float(named["latitude"]), float(named["longitude"]))]]
        except (LookupError, TypeError, ValueError):
            return []


def read_result(query: str) -> Result:
    """Through the read-only login, on a connection of its own."""
    with connect_reader() as db:
        columns, rows = run_query(db, query)
        first = list(islice(rows, MAX_ROWS + 1))
    return Result(columns, first[:MAX_ROWS], len(first) > MAX_ROWS)

"""Photo-user-days, counted ahead for each site, since distinct counts over a million photos take seconds."""

from typing import Any

from geoalchemy2 import Geometry
from sqlalchemy import Column, Date, Double, Integer, Table, Text

from belvedere.schema.tables.columns import metadata, part_of, required


def _counts() -> list[Column[Any]]:
    return [
        required("clock", Text),
        required("photo_user_days", Integer),
        required("photographer_count", Integer),
        required("photo_count", Integer),
        required("latest_year_days", Integer),  # In the year that ends on `trend_end`.
        Column("year_before_days", Integer),
    ]


visit_spans = Table(
    "visit_spans",
    metadata,
    part_of("sites.site_id", primary_key=True),
    required("digest", Text),  # Of all that the counts were made from.
    Column("first_day", Date),
    Column("last_day", Date),
    Column("trend_start", Date),  # The same two days, but for stray dates.
    Column("trend_end", Date),
    required("undated_photo_count", Integer),
    required("anonymous_photo_count", Integer),
    required("hexagon_side_m", Double),
)

visit_periods = Table(
    "visit_periods",
    metadata,
    part_of("visit_spans.site_id", primary_key=True),
    required("period", Text, primary_key=True),  # all, year, month, weekday or hour.
    required("number", Integer, primary_key=True),  # For a month, 100 * year + month.
    *_counts(),
    # At least a year before `trend_end`: what a period that is still running is compared with.
    required("comparable_days", Integer),
)

visit_hexagons = Table(
    "visit_hexagons",
    metadata,
    part_of("visit_spans.site_id", primary_key=True),
    required("hexagon_x", Integer, primary_key=True),
    required("hexagon_y", Integer, primary_key=True),
    required("footprint", Geometry("POLYGON", srid=4326, spatial_index=False)),
    *_counts(),
)

"""What an export holds: one site's rows of a public view, with a place and a credit where they have one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from psycopg.rows import dict_row
from psycopg.sql import SQL, Composed, Identifier, Literal

from belvedere.analytics.answers import CREDIT_COLUMNS
from belvedere.analytics.reference import Column, View, public_views
from belvedere.errors import BelvedereError
from belvedere.schema.queries import Connection, queries_beside

FRAGMENTS = queries_beside(__file__)
POINT = "geometry(Point,4326)"
PHOTO_COLUMNS = ("photo_id", "best_photo_id")
ROWS_AT_A_TIME = 5000
# From each group, the first column that a view has picks a condition. Files get passed on, so none tells
# of a withheld spot.
FILTERS = (
    {"site": "of_site", "photographer_id": "of_photographers"},
    {"is_withheld": "not_withheld", "photo_id": "photo_not_withheld"},
    {"tagged_location": "tag_not_withheld"},
)


@dataclass(frozen=True)
class Request:
    db: Connection  # In a read-only transaction.
    site: str
    view: str | None  # None: whatever the format usually holds.


@dataclass(frozen=True)
class Written:
    rows: int
    unplaced: int = 0  # Rows without coordinates, in a format for maps.
    noun: str = "row"  # What the rows are.


@dataclass(frozen=True)
class Selection:
    db: Connection
    view: View  # With the added columns.
    source: Composed

    @property
    def geometry(self) -> Column | None:
        return next((column for column in self.view.columns if column.is_geometry), None)

    def query(self, encode: str) -> Composed:
        """`encode` is the SQL that turns the geometry `{}` into what the format stores."""
        values = []
        for column in self.view.columns:
            name = Identifier(column.name)
            shape = name if column.type == POINT else SQL(FRAGMENTS["outline"]).format(shape=name)
            values.append(SQL(encode).format(shape) + SQL(" AS ") + name if column.is_geometry else name)
        return SQL("SELECT {} FROM ({}) AS selected").format(SQL(", ").join(values), self.source)

    def records(self, encode: str) -> Iterator[dict[str, Any]]:
        with self.db.cursor("export", row_factory=dict_row) as cursor:
            cursor.itersize = ROWS_AT_A_TIME
            yield from cursor.execute(self.query(encode))


def select(request: Request, with_places: bool = True) -> Selection:
    views = public_views(request.db)
    view = views.get((request.view or "viewpoints").lower().removeprefix("belvedere."))
    if view is None:
        raise BelvedereError(f"There is no view named '{request.view}'. The views are: {', '.join(views)}.")
    own = [column.name for column in view.columns]
    photo = next((name for name in PHOTO_COLUMNS if name in own), None)
    added = {}
    if photo:
        credits = (column for column in views["photos"].columns if column.name in CREDIT_COLUMNS)
        added = {column: f"credit.{column.name}" for column in credits if column.name not in own}
    joins = ["credit"] if added else []
    if with_places:
        place = next((f"v.{c.name}" for c in view.columns if c.type == POINT), None)
        if not any(column.is_geometry for column in view.columns) and (photo or "viewpoint_id" in own):
            joins.append("viewpoint_place" if "viewpoint_id" in own else "photo_place")
            place = "place.location"
            added |= {Column("location", POINT): place, Column("placed_by", "text"): "place.placed_by"}
        if place and not any(name.endswith("latitude") for name in own):
            added[Column("latitude", "double precision")] = f"ST_Y({place})"
            added[Column("longitude", "double precision")] = f"ST_X({place})"

    filters = [
        clause for rivals in FILTERS for clause in [rivals[name] for name in rivals if name in own][:1]
    ]
    values = "".join(f", {value} AS {column.name}" for column, value in added.items())
    # A view's leading columns are its keys.
    order = ["rank", *own[:3]] if "rank" in own else own[:3]
    source = SQL(
        f"SELECT v.*{values} FROM belvedere.{{view}} AS v\n"
        + "".join(FRAGMENTS[clause] for clause in joins)
        + "WHERE true\n"
        + "".join(FRAGMENTS[clause] for clause in filters)
        + "ORDER BY {order}"
    ).format(
        view=Identifier(view.name),
        site=Literal(request.site),
        photo=Identifier(photo or "photo_id"),
        order=SQL(", ").join(Identifier("v", name) for name in order),
    )
    return Selection(request.db, View(view.name, view.comment, [*view.columns, *added]), source)

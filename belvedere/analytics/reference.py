"""The public views and functions, as the database's own catalog describes them."""

from dataclasses import dataclass
from typing import Any

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    comment: str | None = None

    @property
    def is_geometry(self) -> bool:
        return self.type.startswith("geometry")


@dataclass(frozen=True)
class View:
    name: str
    comment: str | None
    columns: list[Column]


def public_views(db: Connection) -> dict[str, View]:
    views: dict[str, View] = {}
    for view, about, *column in db.execute(QUERIES["columns"]):
        views.setdefault(view, View(view, about, [])).columns.append(Column(*column))
    return views


def public_functions(db: Connection) -> list[Any]:
    """Each function's name, arguments, result and comment."""
    return db.execute(QUERIES["functions"]).fetchall()

"""Named queries kept in `.sql` files, and bulk rows sent by COPY."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import psycopg
from psycopg import sql

Connection: TypeAlias = psycopg.Connection[Any]
PARAMETER = re.compile(r"(?<![:\w']):([a-z_]\w*)")


def queries_beside(module_file: str) -> dict[str, str]:
    """The queries in a module's `.sql` twin, each under the name on its `-- name:` line.

    Parameters are written as psql variables (`:site_id`), so that a query runs in psql as it stands.
    """
    text = Path(module_file).with_suffix(".sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], map(_for_psycopg, parts[1::2]), strict=True))


def _for_psycopg(query: str) -> str:
    """It reads percent signs only in a query that is given parameters."""
    return PARAMETER.sub(r"%(\1)s", query.replace("%", "%%")) if PARAMETER.search(query) else query


def copy_rows(db: Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Append rows to a table. The connection is busy until `rows` is exhausted."""
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table), names)
    with db.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)

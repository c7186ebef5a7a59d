"""Named queries kept in `.sql` files, and bulk rows sent by COPY."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import psycopg
from psycopg import sql

Connection: TypeAlias = psycopg.Connection[Any]


def queries_beside(module_file: str) -> dict[str, str]:
    """The queries in a module's `.sql` twin, each under the name on its `-- name:` line.

    Parameters are written as psql variables (`:site_id`), so that a query runs in psql as it stands.
    """
    text = Path(module_file).with_suffix(".sql").read_text(encoding="utf-8").replace("%", "%%")
    text = re.sub(r"(?<![:\w']):([a-z_]\w*)", r"%(\1)s", text)
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def copy_rows(db: Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Append rows to a table. The connection is busy until `rows` is exhausted."""
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table), names)
    with db.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)

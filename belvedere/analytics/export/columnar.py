"""GeoParquet and DuckDB files. Rows reach DuckDB as CSV, so no row passes through Python objects."""

import glob
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from psycopg.sql import SQL

from belvedere.analytics.export.selection import POINT, Request, Selection, Written, select
from belvedere.analytics.reference import public_views

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# The types that both databases spell alike. Any other arrives as text.
# fmt: off
SHARED_TYPES = {
    "boolean", "smallint", "integer", "bigint", "real", "double precision", "date",
    "timestamp without time zone", "timestamp with time zone",
}
# fmt: on


def write_parquet(request: Request, file: Path) -> Written:
    selection, options = select(request), "FORMAT parquet, COMPRESSION zstd"
    if shape := selection.geometry:
        # DuckDB would write this itself, but not for a column that is empty or all null.
        kinds = ["Point"] if shape.type == POINT else []
        columns = {shape.name: {"encoding": "WKB", "geometry_types": kinds}}
        geo = json.dumps({"version": "1.1.0", "primary_column": shape.name, "columns": columns})
        options += f", KV_METADATA {{geo: {_text(geo)}}}"
    with _duckdb(":memory:", file.parent) as duck:
        rows = _staged(selection, file.parent, "unhex({})")
        [(count,)] = duck.execute(f"COPY ({rows}) TO {_text(str(file))} ({options})").fetchall()
    return Written(count)


def write_database(request: Request, file: Path) -> Written:
    """One table for each public view, with its comments. The withheld areas are left out unless named."""
    names = [request.view] if request.view else sorted(public_views(request.db).keys() - {"withheld_areas"})
    total = 0
    with _duckdb(str(file), file.parent) as duck:
        for name in names:
            selection = select(replace(request, view=name), with_places=False)
            rows, table = (
                _staged(selection, file.parent, "ST_GeomFromWKB(unhex({}))"),
                _name(selection.view.name),
            )
            total += duck.execute(f"CREATE TABLE {table} AS {rows}").fetchall()[0][0]
            duck.execute(f"COMMENT ON TABLE {table} IS {_text(selection.view.comment or '')}")
            for column in selection.view.columns:
                duck.execute(
                    f"COMMENT ON COLUMN {table}.{_name(column.name)} IS {_text(column.comment or '')}"
                )
        duck.execute("CHECKPOINT")  # Closing would do it too, but keep quiet about a full disk.
    return Written(total)


@contextmanager
def _duckdb(database: str, scratch: Path) -> Iterator["DuckDBPyConnection"]:
    import duckdb

    config = {"autoinstall_known_extensions": False, "temp_directory": str(scratch / "spill")}
    try:
        with duckdb.connect(database, config=config) as duck:  # type: ignore[arg-type]
            duck.execute("SET enable_progress_bar = false")
            yield duck
    except duckdb.IOException as error:
        raise OSError(str(error).partition("\n")[0]) from error


def _staged(selection: Selection, scratch: Path, decode: str) -> str:
    """DuckDB's query for the rows. `decode` is its SQL for a geometry, from the hexadecimal WKB `{}`."""
    staged = scratch / "rows.csv"
    selection.db.execute("SET LOCAL DateStyle = ISO")
    statement = SQL("COPY ({}) TO STDOUT (FORMAT csv)").format(
        selection.query("encode(ST_AsBinary({}), 'hex')")
    )
    with staged.open("wb") as output, selection.db.cursor() as cursor, cursor.copy(statement) as copy:
        output.writelines(copy)
    values = []
    for column in selection.view.columns:
        value = name = _name(column.name)
        if column.is_geometry:
            value = decode.format(name)
        elif column.type in SHARED_TYPES:
            value = f"{name}::{column.type}"
        elif column.type == "integer[]":
            value = f"translate({name}, '{{}}', '[]')::integer[]"
        values.append(f"{value} AS {name}")
    texts = ", ".join(f"{_text(column.name)}: 'text'" for column in selection.view.columns)
    dialect = "auto_detect = false, header = false, allow_quoted_nulls = false, hive_partitioning = false"
    path = _text(glob.escape(str(staged)))
    return f"SELECT {', '.join(values)} FROM read_csv({path}, columns = {{{texts}}}, {dialect})"


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"

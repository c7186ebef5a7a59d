"""Running a query that a user typed, on a connection from `connect_reader()`."""

from collections.abc import Iterator, Sequence
from typing import Any

import psycopg
from psycopg import errors, pq
from psycopg.rows import tuple_row

from belvedere.errors import BelvedereError
from belvedere.schema.failures import first_line
from belvedere.schema.logins import STATEMENT_TIMEOUT_S
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
ROWS_AT_A_TIME = 10_000


def run_query(db: Connection, query: str) -> tuple[list[str], Iterator[Sequence[Any]]]:
    """The columns and rows of one query, with geometry as well-known text. Nothing that it does is kept."""
    cursor = db.cursor(row_factory=tuple_row)
    try:
        with db.transaction(force_rollback=True):
            _require_one_query(db, query)
            cursor.execute(query, prepare=False)
    except psycopg.Error as error:
        raise BelvedereError(_explain(db, error, query)) from error
    columns = cursor.description or []
    spatial_types = {oid for (oid,) in db.execute(SQL["spatial_types"])}
    spatial = [i for i, column in enumerate(columns) if column.type_code in spatial_types]

    def rows() -> Iterator[Sequence[Any]]:
        try:
            while batch := cursor.fetchmany(ROWS_AT_A_TIME):
                if spatial:
                    values = list(zip(*batch, strict=True))
                    for i in spatial:
                        values[i] = db.execute(SQL["as_text"], {"shapes": list(values[i])}).fetchall()[0][0]
                    batch = list(zip(*values, strict=True))
                yield from batch
        except psycopg.DataError as error:
            raise BelvedereError(f"A value cannot be shown: {first_line(error)}. Cast it to text.") from error

    return [column.name for column in columns], rows()


def _require_one_query(db: Connection, query: str) -> None:
    """The server parses without running. It refuses a second statement, such as one after a COMMIT."""
    parsed = db.pgconn.prepare(b"", query.encode(errors="replace"))
    if parsed.status != pq.ExecStatus.COMMAND_OK:
        raise errors.error_from_result(parsed)
    if not db.pgconn.describe_prepared(b"").nfields:
        raise BelvedereError("Access is read-only: give one query that returns rows, such as a SELECT.")


def _explain(db: Connection, error: psycopg.Error, query: str) -> str:
    message = f"The query failed: {first_line(error)}"
    if position := error.diag.statement_position:
        before = query[: int(position) - 1].split("\n")
        message += f" (line {len(before)}, column {len(before[-1]) + 1})"
    hint = error.diag.message_hint or ""
    if isinstance(error, errors.QueryCanceled):
        hint = f"A query may take {STATEMENT_TIMEOUT_S} s. Narrow it, for instance to one site."
    elif isinstance(error, errors.UndefinedTable | errors.InsufficientPrivilege) and not hint:
        hint = f"The views are: {', '.join(name for (name,) in db.execute(SQL['views']))}."
    elif "multiple commands" in message:
        return "Give one query at a time."
    return f"{message}. {hint}".strip()

"""Bringing a database up to date: tables by Alembic's migrations, then views and functions from `sql/`."""

import hashlib
from pathlib import Path

import psycopg

from belvedere.errors import BelvedereError
from belvedere.schema.failures import first_line
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
MIGRATIONS = Path(__file__).with_name("migrations")
OLDEST_SERVER = 15  # For SQL-standard function bodies and NULLS NOT DISTINCT.


def sql_files() -> list[Path]:
    return sorted(Path(__file__).with_name("sql").glob("*.sql"))


def revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision, so Alembic need not be imported."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def sql_digest() -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sql_files())).digest()


def prepare(db: Connection) -> None:
    """Set the connection's search path, and upgrade the database if it is behind."""
    db.execute(SQL["set_search_path"])
    if _is_current(db):
        return
    from belvedere.schema.migrations import migrate

    migrate(db)
    db.execute(SQL["set_search_path"])  # PostGIS may be new.


def _is_current(db: Connection) -> bool:
    try:
        return db.execute(SQL["installed"]).fetchone() == (revisions()[-1], sql_digest())
    except (psycopg.errors.UndefinedTable, psycopg.errors.InsufficientPrivilege):
        return False


def begin_upgrade(db: Connection) -> None:
    """Within a transaction: wait for other upgrades, refuse what we cannot serve, and lay the ground."""
    if db.info.server_version < OLDEST_SERVER * 10_000:
        raise BelvedereError(
            f"The database runs PostgreSQL {db.info.server_version // 10_000}. "
            f"Belvedere needs {OLDEST_SERVER} or later."
        )
    db.execute(SQL["lock"])
    _require_postgis(db)
    db.execute(SQL["create_schemas"])
    db.execute(SQL["set_search_path"])


def finish_upgrade(db: Connection) -> None:
    for path in sql_files():
        db.execute(path.read_bytes())
    db.execute("DELETE FROM installation")
    db.execute(SQL["record"], {"release": "0", "sql_digest": sql_digest()})


def _require_postgis(db: Connection) -> None:
    try:
        db.execute("CREATE EXTENSION IF NOT EXISTS postgis SCHEMA public")
    except psycopg.DatabaseError as error:
        raise BelvedereError(
            f"The database '{db.info.dbname}' has no PostGIS ({first_line(error)}). "
            "Ask its administrator to install it and to run: CREATE EXTENSION postgis;"
        ) from error

"""Bringing a database up to date: tables by Alembic's migrations, then views and functions from `sql/`."""

import re
from pathlib import Path

import psycopg

from belvedere.errors import BelvedereError
from belvedere.schema import interface
from belvedere.schema.failures import first_line
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
MIGRATIONS = Path(__file__).with_name("migrations")
# The tables that describe the schema, and hold nothing of the user's.
BOOKKEEPING = ("alembic_version", "installation")
OLDEST_SERVER = 15


def revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision, so Alembic need not be imported."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def release() -> str:
    from importlib.metadata import version

    return version("belvedere")


def search_in(db: Connection, *schemas: str) -> None:
    """Resolve unqualified names in these schemas, and then in PostGIS's."""
    db.execute(SQL["set_search_path"], {"schemas": ", ".join(schemas) or None})


def prepare(db: Connection) -> None:
    """Upgrade the database if it is behind, and put the private tables first on the search path."""
    if not _is_current(db):
        from belvedere.schema.migrations import migrate

        migrate(db)
    search_in(db, "belvedere_private", "belvedere")


def _is_current(db: Connection) -> bool:
    try:
        found = db.execute(SQL["installed"]).fetchone()
    except psycopg.errors.UndefinedTable:
        return False
    except psycopg.errors.InsufficientPrivilege as error:
        raise BelvedereError(
            f"The role '{db.info.user}' does not own Belvedere's tables. Put the owner's URL in "
            "BELVEDERE_DATABASE_URL; a read-only login belongs in BELVEDERE_READER_URL."
        ) from error
    return found is not None and (found.revision, found.sql_digest) == (revisions()[-1], interface.digest())


def begin_upgrade(db: Connection) -> None:
    """Within a transaction: wait for other upgrades, refuse what we cannot serve, and lay the ground."""
    if (major := db.info.server_version // 10_000) < OLDEST_SERVER:
        raise BelvedereError(f"The server runs PostgreSQL {major}. Belvedere needs {OLDEST_SERVER} or later.")
    db.execute(SQL["lock"])
    _refuse_newer(db)
    _require_postgis(db)
    try:
        db.execute(SQL["lay_ground"])
    except psycopg.errors.InsufficientPrivilege as error:
        raise BelvedereError(
            f"Belvedere cannot create its schemas: {first_line(error)}. Ask the database's administrator "
            f'to run: GRANT CREATE ON DATABASE "{db.info.dbname}" TO "{db.info.user}";'
        ) from error
    search_in(db)  # Alembic takes the first schema on the path for the nameless one.


def finish_upgrade(db: Connection) -> None:
    """Load the views and functions, unless these very ones are loaded."""
    search_in(db, "belvedere_private", "belvedere")
    sql_digest, objects = db.execute(SQL["loaded"]).fetchone() or (None, [])
    if sql_digest != interface.digest():
        objects = interface.reload(db, objects)
        db.execute("DELETE FROM installation")
        db.execute(SQL["record"], {"release": release(), "digest": interface.digest(), "objects": objects})


def _refuse_newer(db: Connection) -> None:
    if not db.execute(SQL["was_installed"]).fetchall():
        return
    for revision, theirs, _ in db.execute(SQL["installed"]):
        if revision not in revisions() or _release_order(theirs) > _release_order(release()):
            raise BelvedereError(
                f"The database was written by a newer Belvedere ({theirs}, schema {revision}) than this one "
                f"({release()}), and is left untouched. Upgrade Belvedere to use it."
            )


def _release_order(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _require_postgis(db: Connection) -> None:
    try:
        db.execute("CREATE EXTENSION IF NOT EXISTS postgis SCHEMA public")
    except (psycopg.ProgrammingError, psycopg.NotSupportedError, psycopg.errors.UndefinedFile) as error:
        raise BelvedereError(
            f"The database '{db.info.dbname}' has no PostGIS ({first_line(error)}). "
            "Ask its administrator to install it, and to run: CREATE EXTENSION postgis;"
        ) from error

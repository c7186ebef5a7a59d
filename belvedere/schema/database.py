"""Connecting to the database: the user's own if BELVEDERE_DATABASE_URL is set, or else the embedded one."""

import os
import re

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import namedtuple_row

from belvedere.errors import BelvedereError
from belvedere.schema import upgrade
from belvedere.schema.failures import first_line
from belvedere.schema.logins import READER, STATEMENT_TIMEOUT_S
from belvedere.schema.queries import Connection
from belvedere.schema.server import Server

# A firewall that drops packets must not hang the nightly job.
CONNECT_TIMEOUT_S = 10

MAY_SEE_TABLES = """
    SELECT oid FROM pg_namespace WHERE nspname = 'belvedere_private' AND has_schema_privilege(oid, 'USAGE')
"""


def url_setting(variable: str = "BELVEDERE_DATABASE_URL") -> str | None:
    """The URL in an environment variable, less the driver's name that SQLAlchemy users add."""
    url = re.sub(r"^postgres(ql)?\+\w+://", "postgresql://", os.environ.get(variable, "").strip())
    if not _is_well_formed(url):  # libpq's own complaint would quote the password.
        raise BelvedereError(
            f"{variable} is not a PostgreSQL URL. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with signs such as @, / and % in the password percent-encoded."
        )
    return url or None


def _is_well_formed(url: str) -> bool:
    try:
        parts = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        return False
    # A bare @ or / in a password spills the rest of it into the host or the database's name.
    host, name = str(parts.get("host", "")), str(parts.get("dbname", ""))
    return "@" not in name and (host.startswith("/") or "@" not in host)


def database_url() -> str:
    """The owner's URL, which may hold a password. Starts the embedded server if that is the one in use."""
    if url := url_setting():
        return url
    server = Server()
    server.start()
    return server.url()


def open_connection(url: str) -> Connection:
    """A connection that leaves the database as it finds it."""
    defaults = {"connect_timeout": CONNECT_TIMEOUT_S, "application_name": "belvedere"}
    options = {**defaults, **conninfo_to_dict(url), "client_encoding": "UTF8"}
    try:
        return psycopg.connect(autocommit=True, row_factory=namedtuple_row, **options)  # type: ignore[arg-type]
    except psycopg.OperationalError as error:
        raise BelvedereError(
            f"The database cannot be reached: {first_line(error)}. "
            "Check that its server is running and that its URL is right."
        ) from None


def connect(url: str | None = None) -> Connection:
    """The owner's connection to an up-to-date database: autocommit, named tuples, private tables first."""
    db = open_connection(url or database_url())
    try:
        upgrade.prepare(db)
    except BaseException:
        db.close()
        raise
    return db


def reader_url() -> str | None:
    """The read-only login's URL. The user's own server has one only if BELVEDERE_READER_URL is set."""
    return url_setting("BELVEDERE_READER_URL") or (None if url_setting() else Server().url(READER))


def has_reader_login() -> bool:
    return reader_url() is not None


def connect_reader() -> Connection:
    """A read-only connection under a timeout, on which unqualified names are the public views.

    Unless `has_reader_login()`, it is the owner's: proof against mistakes, but not fit for strangers' SQL.
    """
    if url_setting() or not url_setting("BELVEDERE_READER_URL"):  # An analyst may have only the reader's URL.
        connect().close()
    url = reader_url()
    db = open_connection(url or database_url())
    if url and db.execute(MAY_SEE_TABLES).fetchall():
        db.close()
        raise BelvedereError(
            "BELVEDERE_READER_URL names a role that can reach the private tables. "
            "Unset it, and `belvedere db url` prints the statements that make a read-only login."
        )
    upgrade.search_in(db, "belvedere")
    db.execute(f"SET statement_timeout = '{STATEMENT_TIMEOUT_S}s'; SET default_transaction_read_only = on")
    db.read_only = True
    return db

"""Connecting to the database: the user's own if BELVEDERE_DATABASE_URL is set, or else the embedded one."""

import os
import re

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import namedtuple_row

from belvedere.errors import BelvedereError
from belvedere.schema import upgrade
from belvedere.schema.failures import first_line
from belvedere.schema.queries import Connection
from belvedere.schema.server import Server

# A firewall that drops packets must not hang the nightly job.
CONNECT_TIMEOUT_S = 10


def url_setting(variable: str = "BELVEDERE_DATABASE_URL") -> str | None:
    """The URL in an environment variable, less the driver's name that SQLAlchemy users add."""
    url = re.sub(r"^postgres(ql)?\+\w+://", "postgresql://", os.environ.get(variable, "").strip())
    try:
        is_valid = "@" not in str(conninfo_to_dict(url).get("host", ""))[1:] or "host=" in url
    except psycopg.ProgrammingError:
        is_valid = False
    if not is_valid:  # libpq's own complaint would quote the password.
        raise BelvedereError(
            f"{variable} is not a PostgreSQL URL. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with signs such as @, / and % in the password percent-encoded."
        )
    return url or None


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

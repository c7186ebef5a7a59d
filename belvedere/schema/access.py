"""What other programs need to reach the database: a URL, a loopback port, a read-only login."""

import secrets
from urllib.parse import quote, urlencode

from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from belvedere.errors import BelvedereError
from belvedere.schema.cluster import is_free
from belvedere.schema.database import connect, open_connection
from belvedere.schema.logins import DATABASE, READER, reader_statements
from belvedere.schema.queries import Connection, queries_beside
from belvedere.schema.server import Server

SQL = queries_beside(__file__)


def without_password(url: str) -> str:
    parts = {key: str(value) for key, value in conninfo_to_dict(url).items() if "password" not in key}
    user = f"{quote(parts.pop('user'), safe='')}@" if "user" in parts else ""
    address = ""
    if parts.get("host", "").replace(".", "").replace("-", "").isalnum():  # One host, and no socket.
        address = ":".join(parts.pop(key) for key in ("host", "port") if key in parts)
    name = quote(parts.pop("dbname", ""), safe="")
    return f"postgresql://{user}{address}/{name}?{urlencode(parts, safe='/', quote_via=quote)}".rstrip("?")


def administrator_statements(db: Connection) -> list[str]:
    """What makes a read-only login on the user's own server."""
    names = db.execute(SQL["quoted_names"]).fetchall()[0]
    return [
        *reader_statements(names.database, names.postgis_schema),
        f"GRANT USAGE ON SCHEMA belvedere TO {READER};",
        f"GRANT SELECT ON ALL TABLES IN SCHEMA belvedere TO {READER};",
        f"\\password {READER}",
    ]


def open_port(server: Server, port: int) -> str:
    """Let the reader in through a loopback port, from now on. Returns its URL, with the password."""
    server.start()
    with connect(server.url()) as db:
        is_open = db.execute(SQL["listening_port"]).fetchone() == (port,)
    if not is_open:
        if not is_free(port):
            raise BelvedereError(f"Port {port} is taken, or not yours to open. Choose another with --port.")
        _stop_if_idle(server)
        server.port_file.write_text(str(port))
        server.start()
    password_file = server.folder / "reader-password"
    password = (password_file.exists() and password_file.read_text()) or secrets.token_urlsafe(24)
    password_file.touch(mode=0o600)
    password_file.write_text(password)
    with open_connection(server.url()) as db:
        db.execute(sql.SQL("ALTER ROLE {} PASSWORD {}").format(sql.Identifier(READER), password))
    return f"postgresql://{READER}:{password}@127.0.0.1:{port}/{DATABASE}"


def close_port(server: Server) -> None:
    """Close the loopback port. The next one gets a new password."""
    if server.port():
        server.start()
        _stop_if_idle(server)
        server.port_file.unlink()
    (server.folder / "reader-password").unlink(missing_ok=True)


def _stop_if_idle(server: Server) -> None:
    with open_connection(server.url()) as db:
        if db.execute(SQL["other_work"]).fetchall():
            raise BelvedereError(
                "The database must restart to change its port, but a refresh or a query is running. "
                "Try again when it has finished."
            )
    server.stop()

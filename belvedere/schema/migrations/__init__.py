"""Alembic's migrations of the private tables."""

import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from psycopg.conninfo import make_conninfo

from belvedere.schema.queries import Connection

# Alembic keeps its state in module globals, and the dashboard connects from many threads.
_one_at_a_time = threading.Lock()


def migrate(db: Connection) -> None:
    """Do what `alembic upgrade head` does, to the database of this connection."""
    config = Config(attributes={"url": make_conninfo(db.info.dsn, password=db.info.password or None)})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(config, "head")

"""Alembic's migrations of the private tables."""

from alembic import command
from alembic.config import Config

from belvedere.schema.queries import Connection
from belvedere.schema.upgrade import MIGRATIONS


def migrate(db: Connection) -> None:
    """Do what `alembic upgrade head` does, to the database of this connection."""
    config = Config(attributes={"db": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")

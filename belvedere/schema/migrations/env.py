"""Run by Alembic, for `connect()` and for the `alembic` command alike."""

import psycopg
from alembic import context
from geoalchemy2 import alembic_helpers
from sqlalchemy import NullPool, create_engine

from belvedere.schema import upgrade
from belvedere.schema.database import database_url
from belvedere.schema.tables import metadata

given = context.config.attributes.get("db")
def creator():
    if given is None:
        return psycopg.connect(database_url())
    return psycopg.connect(given.info.dsn, password=given.info.password)

with create_engine("postgresql+psycopg://", creator=creator, poolclass=NullPool).begin() as connection:
    db = connection.connection.driver_connection
    upgrade.begin_upgrade(db)
    context.configure(connection, target_metadata=metadata, version_table_schema=metadata.schema)
    context.run_migrations()
    upgrade.finish_upgrade(db)

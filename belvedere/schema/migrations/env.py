"""Run by Alembic, for `connect()` and for the `alembic` command alike. All of it is one transaction."""

from typing import Any, Literal

from alembic import context
from alembic.util import CommandError
from geoalchemy2 import Geography, Geometry, alembic_helpers
from psycopg.rows import tuple_row
from sqlalchemy import NullPool, create_engine

from belvedere.errors import BelvedereError
from belvedere.schema import upgrade
from belvedere.schema.database import database_url, open_connection
from belvedere.schema.tables import metadata


def is_declared(name: str | None, kind: str, parents: Any) -> bool:
    return name == metadata.schema if kind == "schema" else name not in upgrade.BOOKKEEPING


def render_type(kind: str, item: Any, autogenerating: Any) -> str | Literal[False]:
    """Spatial types on one line, where GeoAlchemy2 would spell out every default."""
    if not isinstance(item, Geometry | Geography):
        return False
    autogenerating.imports.add(f"from geoalchemy2 import {type(item).__name__}")
    return f"{type(item).__name__}({item.geometry_type!r}, srid={item.srid}, spatial_index=False)"


def run(url: str) -> None:
    with open_connection(url) as db:
        db.autocommit, db.row_factory = False, tuple_row
        with create_engine("postgresql+psycopg://", creator=lambda: db, poolclass=NullPool).begin() as bind:
            upgrade.begin_upgrade(db)
            context.configure(
                bind,
                target_metadata=metadata,
                version_table_schema=metadata.schema,
                include_schemas=True,
                include_name=is_declared,
                compare_server_default=True,
                process_revision_directives=alembic_helpers.writer,
                render_item=render_type,
            )
            context.run_migrations()
            migration = context.get_context()
            is_upgrade = "destination_rev" in migration.opts  # Other commands only look.
            if is_upgrade and migration.get_current_revision() == upgrade.revisions()[-1]:
                upgrade.finish_upgrade(db)


if "url" in context.config.attributes:
    run(context.config.attributes["url"])
else:
    try:
        run(database_url())
    except BelvedereError as error:
        raise CommandError(str(error)) from error

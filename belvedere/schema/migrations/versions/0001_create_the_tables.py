"""Create the tables."""

from alembic import op

from belvedere.schema.tables import metadata

revision = "0001"
down_revision = None


def upgrade() -> None:
    metadata.create_all(op.get_bind())

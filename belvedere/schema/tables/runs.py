"""The record of each refresh."""

from sqlalchemy import CheckConstraint, Column, DateTime, Double, LargeBinary, Table, Text, func
from sqlalchemy.dialects.postgresql import JSONB

from belvedere.schema.tables.columns import identity, metadata, part_of, required

runs = Table(
    "runs",
    metadata,
    identity("run_id"),
    part_of("sites.site_id", index=True),
    required("started_at", DateTime(timezone=True), server_default=func.clock_timestamp()),
    Column("finished_at", DateTime(timezone=True)),
    required("status", Text, server_default="running"),
    Column("error", Text),
    Column("settings", Text),  # The site's `settings_digest` when the run began.
    CheckConstraint("status IN ('running', 'ok', 'failed', 'interrupted')", name="known_run_status"),
)

run_stages = Table(
    "run_stages",
    metadata,
    part_of("runs.run_id", primary_key=True),
    required("stage", Text, primary_key=True),
    required("seconds", Double),
    required("counts", JSONB),
)

# A digest of what a site's published results were made from. While it holds, no work is pending.
publications = Table(
    "publications",
    metadata,
    part_of("sites.site_id", primary_key=True),
    required("digest", LargeBinary),
)

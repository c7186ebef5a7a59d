"""What was loaded: sites, their sources, photographers, photos and pictures."""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from belvedere.schema.tables.columns import identity, metadata, part_of, point, required

sites = Table(
    "sites",
    metadata,
    identity("site_id"),
    required("name", Text, unique=True),
    point("asked_location"),  # --at
    point("location"),  # The centre, and the origin of the site's east-north-up frame.
    required("radius_m", Double, server_default="3000"),
    Column("time_zone", Text),
    Column("refreshed_at", DateTime(timezone=True)),
    CheckConstraint("radius_m > 0", name="radius_is_positive"),
)

sources = Table(
    "sources",
    metadata,
    identity("source_id"),
    part_of("sites.site_id"),
    required("kind", Text),
    required("address", Text),
    UniqueConstraint("site_id", "kind", "address"),
)

photographers = Table(
    "photographers",
    metadata,
    identity("photographer_id"),
    required("source", Text),
    required("account", Text),
    required("name", Text),
    UniqueConstraint("source", "account"),
)

# One row for each distinct file content, whichever sites and photos hold it.
pictures = Table(
    "pictures",
    metadata,
    identity("picture_id"),
    required("content_hash", LargeBinary, unique=True),
    required("width", Integer),  # Of the working copy.
    required("height", Integer),
    Column("focal_35mm", Double),
    required("working_copy", LargeBinary),  # An upright JPEG of at most 1024 px, without metadata.
    required("thumbnail", LargeBinary),
)

photos = Table(
    "photos",
    metadata,
    identity("photo_id"),
    part_of("sites.site_id"),
    part_of("sources.source_id"),
    required("source_ref", Text),
    Column("picture_id", BigInteger, ForeignKey("pictures.picture_id"), index=True),
    Column("photographer_id", BigInteger, ForeignKey("photographers.photographer_id")),
    Column("taken_at", DateTime),  # The local clock.
    Column("uploaded_at", DateTime(timezone=True)),
    point("tagged_location", indexed=True),
    Column("title", Text),
    Column("licence", Text),
    Column("page_url", Text),
    # Null for the photos in play: those with a readable picture that are not tagged beyond the radius.
    Column("excluded", Text),
    Column("reason", Text),  # Why it is excluded, and which of its values were ignored.
    UniqueConstraint("site_id", "source_ref"),
    CheckConstraint(
        "excluded IN ('withdrawn', 'too_far', 'unreadable', 'no_picture')", name="known_exclusion"
    ),
    CheckConstraint("excluded IS NOT NULL OR picture_id IS NOT NULL", name="in_play_has_picture"),
)

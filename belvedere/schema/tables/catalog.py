"""What was loaded: sites, their sources, photographers, photos and pictures."""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Interval,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    text,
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
    Column("category", Text),  # The landmark's own, on Wikimedia Commons.
    required("max_downloads", Integer, server_default="1000"),
    Column("time_zone", Text),
    Column("refreshed_at", DateTime(timezone=True)),
    Column("loaded_digest", LargeBinary),  # Of all that the last load depended on. Null: load again.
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
    UniqueConstraint("site_id", "source_id"),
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

# What each file of a site held when it was last read, so that it is read again only when it changes.
files = Table(
    "files",
    metadata,
    part_of("sites.site_id", primary_key=True),
    required("address", Text, primary_key=True),
    Column("version", Text),  # Null: the file was out of reach, and is tried again.
    part_of("pictures.picture_id", nullable=True, index=True),
    Column("problem", Text),  # Why it has no picture.
    Column("photographer", Text),
    Column("licence", Text),
    Column("latitude", Double),
    Column("longitude", Double),
    Column("taken_at", DateTime),  # The clock as written.
    Column("utc_offset", Interval),
    Column("note", Text),  # Which of its values were ignored.
)

photos = Table(
    "photos",
    metadata,
    identity("photo_id"),
    required("site_id", BigInteger),
    required("source_id", BigInteger),
    required("source_ref", Text),
    Column("picture_id", BigInteger, ForeignKey("pictures.picture_id")),
    Column("photographer_id", BigInteger, ForeignKey("photographers.photographer_id"), index=True),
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
    Index("photos_by_picture", "picture_id", postgresql_where=text("picture_id IS NOT NULL")),
    # One key for both columns, since each key costs a look-up for each row that is loaded.
    ForeignKeyConstraint(
        ["site_id", "source_id"], ["sources.site_id", "sources.source_id"], ondelete="CASCADE"
    ),
    CheckConstraint(
        "excluded IN ('withdrawn', 'too_far', 'unreadable', 'no_picture')", name="known_exclusion"
    ),
    CheckConstraint("excluded IS NOT NULL OR picture_id IS NOT NULL", name="in_play_has_picture"),
)

# What must stay out of every site, as the digests that 10_forgotten.sql makes.
forgotten = Table("forgotten", metadata, Column("digest", LargeBinary, primary_key=True))

# Of the forgotten pictures, by which a resized or re-encoded copy is known.
forgotten_fingerprints = Table(
    "forgotten_fingerprints", metadata, Column("fingerprint", LargeBinary, primary_key=True)
)

"""How good the photos are: ViewNet's scores, and what it learns from."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
    text,
)

from belvedere.schema.tables.columns import identity, metadata, part_of, required

scores = Table(
    "scores",
    metadata,
    part_of("photos.photo_id", primary_key=True),
    part_of("sites.site_id", index=True),
    required("score", Double),
    required("model_version", Text),
    CheckConstraint("score BETWEEN 1 AND 4", name="score_in_range"),
)

# People's ratings cannot be computed again, so no deletion cascades here. A rating belongs to a file's
# content, and finds it again under any name. The site and photo only record where it was given.
ratings = Table(
    "ratings",
    metadata,
    Column("content_hash", LargeBinary, primary_key=True),
    Column("rater", Text, primary_key=True),
    required("rating", Double),
    required("rated_at", DateTime(timezone=True), server_default=func.now()),
    Column("site_id", BigInteger, ForeignKey("sites.site_id", ondelete="SET NULL")),
    Column("photo_id", BigInteger, ForeignKey("photos.photo_id", ondelete="SET NULL"), index=True),
    CheckConstraint("rating BETWEEN 1 AND 4", name="rating_in_range"),
)

# Every trained ViewNet. While none is live, scores come from the prompts, which users know as version 0.
viewnets = Table(
    "viewnets",
    metadata,
    identity("version"),
    required("trained_at", DateTime(timezone=True), server_default=func.now()),
    required("is_live", Boolean, server_default="false"),
    required("backbone", Text),
    required("uses_pose", Boolean),
    required("rated_photos", Integer),
    required("spearman", Double),
    required("rmse", Double),
    required("accuracy", Double),
    required("last_photo_id", BigInteger),  # Later photos do not move the frame that the pose branch learned.
    required("weights", LargeBinary),  # Safetensors.
    Column("backbone_weights", LargeBinary),  # Null for the stored embedding.
    Index("one_live_viewnet", "is_live", unique=True, postgresql_where=text("is_live")),
)

# What a version made of each picture that it was given while that picture was held out, or null if it never
# was. Its own score for those would flatter it in a comparison with its successor.
held_out_scores = Table(
    "held_out_scores",
    metadata,
    part_of("viewnets.version", primary_key=True),
    Column("content_hash", LargeBinary, primary_key=True),
    Column("score", Double),
)

# What the live version's own backbone, if it has one, made of each picture.
backbone_vectors = Table(
    "backbone_vectors",
    metadata,
    part_of("viewnets.version", primary_key=True),
    part_of("pictures.picture_id", primary_key=True, index=True),
    required("vector", LargeBinary),
)

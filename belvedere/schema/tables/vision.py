"""What was seen in the pictures: features, the match graph, reconstructions and poses."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from belvedere.schema.tables.columns import identity, metadata, part_of, point, required

descriptions = Table(
    "descriptions",
    metadata,
    part_of("pictures.picture_id", primary_key=True),
    required("settings", Text),
    required("embedding", LargeBinary),  # 512 float32 of unit length.
    required("craft", LargeBinary),  # float32 measures of sharpness, exposure and the like.
    required("feature_count", Integer),
    required("features", LargeBinary),
)

# Every pair that was tried, so that none is tried twice. Failures have no inliers.
pairs = Table(
    "pairs",
    metadata,
    part_of("descriptions.picture_id", "picture_a", primary_key=True),
    part_of("descriptions.picture_id", "picture_b", primary_key=True, index=True),
    required("inliers", Integer),
    required("is_copy", Boolean, server_default="false"),
    Column("geometry", LargeBinary),
    CheckConstraint("picture_a < picture_b", name="pair_is_ordered"),
)

# How far each picture has come within a site. 'matched': its neighbours were searched. 'joined': it was
# offered to the existing models. 'built': it took part in a reconstruction from scratch.
progress = Table(
    "progress",
    metadata,
    part_of("sites.site_id", primary_key=True),
    part_of("descriptions.picture_id", primary_key=True, index=True),
    required("state", Text),
    CheckConstraint("state IN ('matched', 'joined', 'built')", name="known_state"),
)

# The remaining tables hold published results, which change in one transaction for each site.

# What became of each photo in play.
outcomes = Table(
    "outcomes",
    metadata,
    part_of("photos.photo_id", primary_key=True),
    part_of("sites.site_id", index=True),
    required("status", Text),
    Column("reason", Text),
    part_of("photos.photo_id", "original_id", nullable=True, index=True),  # What a copy is a copy of.
    # For a photo that has copies, the best that any of them says. Read them through `known_photos`.
    Column("best_photographer_id", BigInteger),
    Column("best_taken_at", DateTime),
    Column("best_uploaded_at", DateTime(timezone=True)),
    point("best_tag"),
    Column("best_licence", Text),
    Column("best_page_url", Text),
    CheckConstraint(
        "status IN ('posed', 'matched', 'unmatched', 'featureless', 'copy')", name="known_status"
    ),
)

# The match graph. Copies are left out, and have no pose either.
matches = Table(
    "matches",
    metadata,
    part_of("sites.site_id", index=True),
    part_of("photos.photo_id", "photo_a", primary_key=True),
    part_of("photos.photo_id", "photo_b", primary_key=True, index=True),
    required("inliers", Integer),
    CheckConstraint("photo_a < photo_b", name="match_is_ordered"),
)

# A georeferenced model is in metres east, north and up of the site's centre. Any other has a level frame
# of its own: the subject is at x = y = 0, the crowd faces +y, and its median distance from the subject is 1.
# In both, z = 0 is the median height of the cameras.
models = Table(
    "models",
    metadata,
    identity("model_id"),
    part_of("sites.site_id", index=True),
    Column("accuracy_m", Double),  # Null unless georeferenced.
    Column("reason", Text),  # Why it is not georeferenced.
    required("subject_x", Double),
    required("subject_y", Double),
    required("subject_radius", Double),
    required("scene", LargeBinary),
)

poses = Table(
    "poses",
    metadata,
    part_of("photos.photo_id", primary_key=True),
    part_of("sites.site_id", index=True),
    part_of("models.model_id", index=True),
    required("x", Double),
    required("y", Double),
    required("z", Double),
    point("location"),  # Null unless georeferenced.
    required("yaw_deg", Double),  # Clockwise from +y: the compass heading, if georeferenced.
    required("pitch_deg", Double),
    required("roll_deg", Double),
    required("focal_35mm", Double),
    required("point_count", Integer),
    required("subject_in_frame", Double),  # The share of the subject's points that fall inside the picture.
    required("frame_filled", Double),  # The share of the picture that the box around those points covers.
)

"""The answers: subjects, shots, viewpoints and canonical views, and the areas that they keep out of."""

from geoalchemy2 import Geography
from sqlalchemy import BigInteger, Boolean, CheckConstraint, Column, DateTime, Double, Integer, Table, Text

from belvedere.schema.tables.columns import identity, metadata, part_of, point, required

# An area holds for every site, since sites may overlap.
withheld_areas = Table(
    "withheld_areas",
    metadata,
    identity("area_id"),
    required("name", Text, unique=True),
    Column("reason", Text),
    required("area", Geography("MULTIPOLYGON", srid=4326)),
)

subjects = Table(
    "subjects",
    metadata,
    part_of("sites.site_id", primary_key=True),
    required("rank", Integer, primary_key=True),
    required("is_landmark", Boolean),
    point("location"),
    Column("placed_by", Text),
    required("photo_count", Integer),
    Column("photographer_count", Integer),
)

subject_photos = Table(
    "subject_photos",
    metadata,
    part_of("photos.photo_id", primary_key=True),
    part_of("sites.site_id", index=True),
    required("subject_rank", Integer),
)

# One row for each published site, even if no landmark was found. Lengths are in the frame of its shots:
# the site's, in metres, if `on_earth`, and otherwise that of one model.
landmarks = Table(
    "landmarks",
    metadata,
    part_of("sites.site_id", primary_key=True),
    required("counts_photographers", Boolean),
    required("on_earth", Boolean),
    Column("x", Double),  # Null where nothing tells where the landmark stands.
    Column("y", Double),
    Column("crowd_bearing_deg", Double),  # From the landmark to where most people stand, clockwise from +y.
    Column("crowd_distance", Double),
    Column("cell_size", Double),
    Column("note", Text),  # What limits the answer, and the remedy.
)

# The photos of the landmark that have a place, all in one frame. Read them through `open_shots`.
shots = Table(
    "shots",
    metadata,
    part_of("photos.photo_id", primary_key=True),
    part_of("sites.site_id", index=True),
    required("voter", BigInteger),  # Shots with one voter share one vote.
    Column("photographer_id", BigInteger),  # Null, too, where photos are counted.
    required("score", Double),
    required("standing", Integer),  # 1 for the site's best: posed before tagged, then by score.
    Column("taken_at", DateTime),
    required("placed_by", Text),
    required("x", Double),
    required("y", Double),
    required("z", Double),
    point("location"),
    Column("accuracy_m", Double),
    Column("yaw_deg", Double),  # For a tag, the bearing of the landmark.
    Column("pitch_deg", Double),
    Column("focal_35mm", Double),
    CheckConstraint("placed_by IN ('pose', 'tag')", name="known_placement"),
)

viewpoints = Table(
    "viewpoints",
    metadata,
    identity("viewpoint_id"),
    part_of("sites.site_id", index=True),
    required("rank", Integer),
    required("score", Double),
    required("mean_score", Double),
    part_of("photos.photo_id", "best_photo_id", index=True),
    required("photo_count", Integer),
    Column("photographer_count", Integer),
)

viewpoint_photos = Table(
    "viewpoint_photos",
    metadata,
    part_of("viewpoints.viewpoint_id", index=True),
    part_of("photos.photo_id", primary_key=True),
    required("rank", Integer),
)

canonical_views = Table(
    "canonical_views",
    metadata,
    part_of("photos.photo_id", primary_key=True),
    part_of("sites.site_id", index=True),
    required("rank", Integer),
    required("pagerank", Double),
    required("photo_count", Integer),
    Column("photographer_count", Integer),
)

# The photos within each view's suppression radius.
canonical_photos = Table(
    "canonical_photos",
    metadata,
    part_of("canonical_views.photo_id", "view_id", primary_key=True),
    part_of("photos.photo_id", primary_key=True, index=True),
    required("inliers", Integer),
)

# Yang's Table 1: the photos, and how many are left after the second and third modifications.
canonical_counts = Table(
    "canonical_counts",
    metadata,
    part_of("sites.site_id", primary_key=True),
    required("photo_count", Integer),
    required("distinct_count", Integer),
    required("canonical_count", Integer),
)

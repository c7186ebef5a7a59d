# mypy: disable-error-code="attr-defined"
# GeoAlchemy2 adds its operations to `op` at run time.
"""Create the tables."""

import sqlalchemy as sa
from alembic import op
from geoalchemy2 import Geography, Geometry
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "forgotten",
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
        schema="belvedere_private",
    )
    op.create_table(
        "forgotten_fingerprints",
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("fingerprint"),
        schema="belvedere_private",
    )
    op.create_table(
        "photographers",
        sa.Column("photographer_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("photographer_id"),
        sa.UniqueConstraint("source", "account"),
        schema="belvedere_private",
    )
    op.create_table(
        "pictures",
        sa.Column("picture_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("content_hash", sa.LargeBinary(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("focal_35mm", sa.Double(), nullable=True),
        sa.Column("working_copy", sa.LargeBinary(), nullable=False),
        sa.Column("thumbnail", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("picture_id"),
        sa.UniqueConstraint("content_hash"),
        schema="belvedere_private",
    )
    op.create_geospatial_table(
        "sites",
        sa.Column("site_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("asked_location", Geometry("POINT", srid=4326, spatial_index=False), nullable=True),
        sa.Column("location", Geometry("POINT", srid=4326, spatial_index=False), nullable=True),
        sa.Column("radius_m", sa.Double(), server_default="3000", nullable=False),
        sa.Column("category", sa.Text(), nullable=True),
        sa.Column("max_downloads", sa.Integer(), server_default="1000", nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=True),
        sa.Column("refreshed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("loaded_digest", sa.LargeBinary(), nullable=True),
        sa.CheckConstraint("radius_m > 0", name="radius_is_positive"),
        sa.PrimaryKeyConstraint("site_id"),
        sa.UniqueConstraint("name"),
        schema="belvedere_private",
    )
    op.create_table(
        "viewnets",
        sa.Column("version", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("trained_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("is_live", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("backbone", sa.Text(), nullable=False),
        sa.Column("uses_pose", sa.Boolean(), nullable=False),
        sa.Column("rated_photos", sa.Integer(), nullable=False),
        sa.Column("spearman", sa.Double(), nullable=False),
        sa.Column("rmse", sa.Double(), nullable=False),
        sa.Column("accuracy", sa.Double(), nullable=False),
        sa.Column("last_photo_id", sa.BigInteger(), nullable=False),
        sa.Column("weights", sa.LargeBinary(), nullable=False),
        sa.Column("backbone_weights", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("version"),
        schema="belvedere_private",
    )
    op.create_index(
        "one_live_viewnet",
        "viewnets",
        ["is_live"],
        unique=True,
        schema="belvedere_private",
        postgresql_where=sa.text("is_live"),
    )
    op.create_geospatial_table(
        "withheld_areas",
        sa.Column("area_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("area", Geography("MULTIPOLYGON", srid=4326, spatial_index=False), nullable=False),
        sa.PrimaryKeyConstraint("area_id"),
        sa.UniqueConstraint("name"),
        schema="belvedere_private",
    )
    op.create_geospatial_index(
        "idx_withheld_areas_area",
        "withheld_areas",
        ["area"],
        unique=False,
        schema="belvedere_private",
        postgresql_using="gist",
        postgresql_ops={},
    )
    op.create_table(
        "backbone_vectors",
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("picture_id", sa.BigInteger(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["belvedere_private.pictures.picture_id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["version"], ["belvedere_private.viewnets.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "picture_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_backbone_vectors_picture_id"),
        "backbone_vectors",
        ["picture_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "canonical_counts",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("photo_count", sa.Integer(), nullable=False),
        sa.Column("distinct_count", sa.Integer(), nullable=False),
        sa.Column("canonical_count", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id"),
        schema="belvedere_private",
    )
    op.create_table(
        "descriptions",
        sa.Column("picture_id", sa.BigInteger(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("embedding", sa.LargeBinary(), nullable=False),
        sa.Column("craft", sa.LargeBinary(), nullable=False),
        sa.Column("feature_count", sa.Integer(), nullable=False),
        sa.Column("features", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["belvedere_private.pictures.picture_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("picture_id"),
        schema="belvedere_private",
    )
    op.create_table(
        "feature_maps",
        sa.Column("picture_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_sums", sa.LargeBinary(), nullable=False),
        sa.Column("feature_map", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["belvedere_private.pictures.picture_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("picture_id"),
        schema="belvedere_private",
    )
    op.create_table(
        "files",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=True),
        sa.Column("picture_id", sa.BigInteger(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.Column("photographer", sa.Text(), nullable=True),
        sa.Column("licence", sa.Text(), nullable=True),
        sa.Column("latitude", sa.Double(), nullable=True),
        sa.Column("longitude", sa.Double(), nullable=True),
        sa.Column("taken_at", sa.DateTime(), nullable=True),
        sa.Column("utc_offset", sa.Interval(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["belvedere_private.pictures.picture_id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id", "address"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_files_picture_id"),
        "files",
        ["picture_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "held_out_scores",
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("content_hash", sa.LargeBinary(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["version"], ["belvedere_private.viewnets.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "content_hash"),
        schema="belvedere_private",
    )
    op.create_table(
        "imported_poses",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("picture_id", sa.BigInteger(), nullable=False),
        sa.Column("model", sa.Integer(), nullable=False),
        sa.Column("rotation", sa.ARRAY(sa.Double()), nullable=False),
        sa.Column("centre", sa.ARRAY(sa.Double()), nullable=False),
        sa.Column("focal_35mm", sa.Double(), nullable=False),
        sa.Column("principal_px", sa.ARRAY(sa.Double()), nullable=False),
        sa.Column("distortion", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["belvedere_private.pictures.picture_id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id", "picture_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_imported_poses_picture_id"),
        "imported_poses",
        ["picture_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "landmarks",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("counts_photographers", sa.Boolean(), nullable=False),
        sa.Column("on_earth", sa.Boolean(), nullable=False),
        sa.Column("x", sa.Double(), nullable=True),
        sa.Column("y", sa.Double(), nullable=True),
        sa.Column("crowd_bearing_deg", sa.Double(), nullable=True),
        sa.Column("crowd_distance", sa.Double(), nullable=True),
        sa.Column("cell_size", sa.Double(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id"),
        schema="belvedere_private",
    )
    op.create_table(
        "models",
        sa.Column("model_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("accuracy_m", sa.Double(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("subject_x", sa.Double(), nullable=False),
        sa.Column("subject_y", sa.Double(), nullable=False),
        sa.Column("subject_radius", sa.Double(), nullable=False),
        sa.Column("scene", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("model_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_models_site_id"),
        "models",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "object_boxes",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("picture_id", sa.BigInteger(), nullable=False),
        sa.Column("channels", sa.ARRAY(sa.Integer()), nullable=False),
        sa.Column("left_px", sa.Integer(), nullable=False),
        sa.Column("top_px", sa.Integer(), nullable=False),
        sa.Column("right_px", sa.Integer(), nullable=False),
        sa.Column("bottom_px", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["belvedere_private.pictures.picture_id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id", "picture_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_object_boxes_picture_id"),
        "object_boxes",
        ["picture_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "publications",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id"),
        schema="belvedere_private",
    )
    op.create_table(
        "recipes",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("object_box", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("import_id", sa.Text(), nullable=True),
        sa.Column("published", sa.Text(), server_default="", nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id"),
        schema="belvedere_private",
    )
    op.create_table(
        "runs",
        sa.Column("run_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column(
            "started_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("clock_timestamp()"),
            nullable=False,
        ),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("status", sa.Text(), server_default="running", nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("settings", sa.Text(), nullable=True),
        sa.CheckConstraint("status IN ('running', 'ok', 'failed', 'interrupted')", name="known_run_status"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_runs_site_id"),
        "runs",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "sources",
        sa.Column("source_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("source_id"),
        sa.UniqueConstraint("site_id", "kind", "address"),
        sa.UniqueConstraint("site_id", "source_id"),
        schema="belvedere_private",
    )
    op.create_geospatial_table(
        "subjects",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("is_landmark", sa.Boolean(), nullable=False),
        sa.Column("location", Geometry("POINT", srid=4326, spatial_index=False), nullable=True),
        sa.Column("placed_by", sa.Text(), nullable=True),
        sa.Column("photo_count", sa.Integer(), nullable=False),
        sa.Column("photographer_count", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id", "rank"),
        schema="belvedere_private",
    )
    op.create_table(
        "visit_spans",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=True),
        sa.Column("last_day", sa.Date(), nullable=True),
        sa.Column("trend_start", sa.Date(), nullable=True),
        sa.Column("trend_end", sa.Date(), nullable=True),
        sa.Column("undated_photo_count", sa.Integer(), nullable=False),
        sa.Column("anonymous_photo_count", sa.Integer(), nullable=False),
        sa.Column("hexagon_side_m", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id"),
        schema="belvedere_private",
    )
    op.create_table(
        "pairs",
        sa.Column("picture_a", sa.BigInteger(), nullable=False),
        sa.Column("picture_b", sa.BigInteger(), nullable=False),
        sa.Column("inliers", sa.Integer(), nullable=False),
        sa.Column("is_copy", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("geometry", sa.LargeBinary(), nullable=True),
        sa.CheckConstraint("picture_a < picture_b", name="pair_is_ordered"),
        sa.ForeignKeyConstraint(
            ["picture_a"], ["belvedere_private.descriptions.picture_id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["picture_b"], ["belvedere_private.descriptions.picture_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("picture_a", "picture_b"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_pairs_picture_b"),
        "pairs",
        ["picture_b"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_geospatial_table(
        "photos",
        sa.Column("photo_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("source_id", sa.BigInteger(), nullable=False),
        sa.Column("source_ref", sa.Text(), nullable=False),
        sa.Column("picture_id", sa.BigInteger(), nullable=True),
        sa.Column("photographer_id", sa.BigInteger(), nullable=True),
        sa.Column("taken_at", sa.DateTime(), nullable=True),
        sa.Column("uploaded_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("tagged_location", Geometry("POINT", srid=4326, spatial_index=False), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("licence", sa.Text(), nullable=True),
        sa.Column("page_url", sa.Text(), nullable=True),
        sa.Column("excluded", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "excluded IN ('withdrawn', 'too_far', 'unreadable', 'no_picture')", name="known_exclusion"
        ),
        sa.CheckConstraint("excluded IS NOT NULL OR picture_id IS NOT NULL", name="in_play_has_picture"),
        sa.ForeignKeyConstraint(
            ["photographer_id"],
            ["belvedere_private.photographers.photographer_id"],
        ),
        sa.ForeignKeyConstraint(
            ["picture_id"],
            ["belvedere_private.pictures.picture_id"],
        ),
        sa.ForeignKeyConstraint(
            ["site_id", "source_id"],
            ["belvedere_private.sources.site_id", "belvedere_private.sources.source_id"],
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("photo_id"),
        sa.UniqueConstraint("site_id", "source_ref"),
        schema="belvedere_private",
    )
    op.create_geospatial_index(
        "idx_photos_tagged_location",
        "photos",
        ["tagged_location"],
        unique=False,
        schema="belvedere_private",
        postgresql_using="gist",
        postgresql_ops={},
    )
    op.create_index(
        op.f("ix_belvedere_private_photos_photographer_id"),
        "photos",
        ["photographer_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_index(
        "photos_by_picture",
        "photos",
        ["picture_id"],
        unique=False,
        schema="belvedere_private",
        postgresql_where=sa.text("picture_id IS NOT NULL"),
    )
    op.create_table(
        "progress",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("picture_id", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.CheckConstraint("state IN ('matched', 'joined', 'built')", name="known_state"),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["belvedere_private.descriptions.picture_id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id", "picture_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_progress_picture_id"),
        "progress",
        ["picture_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "run_stages",
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("counts", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["belvedere_private.runs.run_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "stage"),
        schema="belvedere_private",
    )
    op.create_geospatial_table(
        "visit_hexagons",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("hexagon_x", sa.Integer(), nullable=False),
        sa.Column("hexagon_y", sa.Integer(), nullable=False),
        sa.Column("footprint", Geometry("POLYGON", srid=4326, spatial_index=False), nullable=False),
        sa.Column("clock", sa.Text(), nullable=False),
        sa.Column("photo_user_days", sa.Integer(), nullable=False),
        sa.Column("photographer_count", sa.Integer(), nullable=False),
        sa.Column("photo_count", sa.Integer(), nullable=False),
        sa.Column("latest_year_days", sa.Integer(), nullable=False),
        sa.Column("year_before_days", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.visit_spans.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id", "hexagon_x", "hexagon_y"),
        schema="belvedere_private",
    )
    op.create_table(
        "visit_periods",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("clock", sa.Text(), nullable=False),
        sa.Column("photo_user_days", sa.Integer(), nullable=False),
        sa.Column("photographer_count", sa.Integer(), nullable=False),
        sa.Column("photo_count", sa.Integer(), nullable=False),
        sa.Column("latest_year_days", sa.Integer(), nullable=False),
        sa.Column("year_before_days", sa.Integer(), nullable=True),
        sa.Column("comparable_days", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.visit_spans.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("site_id", "period", "number"),
        schema="belvedere_private",
    )
    op.create_table(
        "canonical_views",
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("pagerank", sa.Double(), nullable=False),
        sa.Column("photo_count", sa.Integer(), nullable=False),
        sa.Column("photographer_count", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_canonical_views_site_id"),
        "canonical_views",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "matches",
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("photo_a", sa.BigInteger(), nullable=False),
        sa.Column("photo_b", sa.BigInteger(), nullable=False),
        sa.Column("inliers", sa.Integer(), nullable=False),
        sa.CheckConstraint("photo_a < photo_b", name="match_is_ordered"),
        sa.ForeignKeyConstraint(["photo_a"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["photo_b"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("photo_a", "photo_b"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_matches_photo_b"),
        "matches",
        ["photo_b"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_matches_site_id"),
        "matches",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_geospatial_table(
        "outcomes",
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("original_id", sa.BigInteger(), nullable=True),
        sa.Column("best_photographer_id", sa.BigInteger(), nullable=True),
        sa.Column("best_taken_at", sa.DateTime(), nullable=True),
        sa.Column("best_uploaded_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("best_tag", Geometry("POINT", srid=4326, spatial_index=False), nullable=True),
        sa.Column("best_licence", sa.Text(), nullable=True),
        sa.Column("best_page_url", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "status IN ('posed', 'matched', 'unmatched', 'featureless', 'copy')", name="known_status"
        ),
        sa.ForeignKeyConstraint(["original_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_outcomes_original_id"),
        "outcomes",
        ["original_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_outcomes_site_id"),
        "outcomes",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_geospatial_table(
        "poses",
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("model_id", sa.BigInteger(), nullable=False),
        sa.Column("x", sa.Double(), nullable=False),
        sa.Column("y", sa.Double(), nullable=False),
        sa.Column("z", sa.Double(), nullable=False),
        sa.Column("location", Geometry("POINT", srid=4326, spatial_index=False), nullable=True),
        sa.Column("yaw_deg", sa.Double(), nullable=False),
        sa.Column("pitch_deg", sa.Double(), nullable=False),
        sa.Column("roll_deg", sa.Double(), nullable=False),
        sa.Column("focal_35mm", sa.Double(), nullable=False),
        sa.Column("point_count", sa.Integer(), nullable=False),
        sa.Column("subject_in_frame", sa.Double(), nullable=False),
        sa.Column("frame_filled", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["model_id"], ["belvedere_private.models.model_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_poses_model_id"),
        "poses",
        ["model_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_poses_site_id"),
        "poses",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "ratings",
        sa.Column("content_hash", sa.LargeBinary(), nullable=False),
        sa.Column("rater", sa.Text(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("rated_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=True),
        sa.Column("photo_id", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("rating BETWEEN 1 AND 4", name="rating_in_range"),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("content_hash", "rater"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_ratings_photo_id"),
        "ratings",
        ["photo_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "scores",
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("model_version", sa.Text(), nullable=False),
        sa.CheckConstraint("score BETWEEN 1 AND 4", name="score_in_range"),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_scores_site_id"),
        "scores",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_geospatial_table(
        "shots",
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("voter", sa.BigInteger(), nullable=False),
        sa.Column("photographer_id", sa.BigInteger(), nullable=True),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("standing", sa.Integer(), nullable=False),
        sa.Column("taken_at", sa.DateTime(), nullable=True),
        sa.Column("placed_by", sa.Text(), nullable=False),
        sa.Column("x", sa.Double(), nullable=False),
        sa.Column("y", sa.Double(), nullable=False),
        sa.Column("z", sa.Double(), nullable=False),
        sa.Column("location", Geometry("POINT", srid=4326, spatial_index=False), nullable=True),
        sa.Column("accuracy_m", sa.Double(), nullable=True),
        sa.Column("yaw_deg", sa.Double(), nullable=True),
        sa.Column("pitch_deg", sa.Double(), nullable=True),
        sa.Column("focal_35mm", sa.Double(), nullable=True),
        sa.CheckConstraint("placed_by IN ('pose', 'tag')", name="known_placement"),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_shots_site_id"),
        "shots",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "subject_photos",
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("subject_rank", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_subject_photos_site_id"),
        "subject_photos",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "viewpoints",
        sa.Column("viewpoint_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("site_id", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("mean_score", sa.Double(), nullable=False),
        sa.Column("best_photo_id", sa.BigInteger(), nullable=False),
        sa.Column("photo_count", sa.Integer(), nullable=False),
        sa.Column("photographer_count", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["best_photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["site_id"], ["belvedere_private.sites.site_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("viewpoint_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_viewpoints_best_photo_id"),
        "viewpoints",
        ["best_photo_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_viewpoints_site_id"),
        "viewpoints",
        ["site_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "canonical_photos",
        sa.Column("view_id", sa.BigInteger(), nullable=False),
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("inliers", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["view_id"], ["belvedere_private.canonical_views.photo_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("view_id", "photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_canonical_photos_photo_id"),
        "canonical_photos",
        ["photo_id"],
        unique=False,
        schema="belvedere_private",
    )
    op.create_table(
        "viewpoint_photos",
        sa.Column("viewpoint_id", sa.BigInteger(), nullable=False),
        sa.Column("photo_id", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["photo_id"], ["belvedere_private.photos.photo_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["viewpoint_id"], ["belvedere_private.viewpoints.viewpoint_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("photo_id"),
        schema="belvedere_private",
    )
    op.create_index(
        op.f("ix_belvedere_private_viewpoint_photos_viewpoint_id"),
        "viewpoint_photos",
        ["viewpoint_id"],
        unique=False,
        schema="belvedere_private",
    )

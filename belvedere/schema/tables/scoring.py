"""How good the photos are: ViewNet's scores, and what it learns from."""

from sqlalchemy import CheckConstraint, Double, Table, Text

from belvedere.schema.tables.columns import metadata, part_of, required

scores = Table(
    "scores",
    metadata,
    part_of("photos.photo_id", primary_key=True),
    part_of("sites.site_id", index=True),
    required("score", Double),
    required("model_version", Text),
    CheckConstraint("score BETWEEN 1 AND 4", name="score_in_range"),
)

"""Reading pictures' features, one picture at a time."""

from belvedere.models.features import RECORD_BYTES, Features
from belvedere.schema.queries import Connection

QUERY = """
    SELECT width, height, substring(features FOR coalesce(%s::int, length(features)))
    FROM pictures JOIN descriptions USING (picture_id) WHERE picture_id = %s
"""


def read_features(db: Connection, picture_id: int, coarsest: int | None = None) -> Features:
    """All of a described picture's features, or only so many of the coarsest."""
    [row] = db.execute(QUERY, [coarsest and coarsest * RECORD_BYTES, picture_id], binary=True)
    return Features.from_bytes(*row)

"""Recognising a picture again after its file's metadata was edited."""

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


def follow_edits(db: Connection, site_id: int) -> None:
    """Hand on ratings and imported poses. Call it before `photos` is made to agree with `listed`."""
    db.execute(QUERIES["follow_edits"], {"site_id": site_id})

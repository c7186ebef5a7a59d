"""Keeping what was forgotten out of a load."""

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


def drop_forgotten(db: Connection, site_id: int) -> int:
    """Take forgotten photos out of `listed`, and give their number."""
    if not db.execute(QUERIES["any"]).fetchone():
        return 0
    return db.execute(QUERIES["drop"], {"site_id": site_id}).fetchall()[0].count

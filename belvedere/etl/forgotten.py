"""Recognising what was forgotten, and keeping it out of a load."""

from belvedere.models.fingerprint import fingerprint, is_among
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


def drop_forgotten(db: Connection, site_id: int) -> int:
    """Take forgotten photos out of `listed`, and give their number."""
    if not db.execute(QUERIES["any"]).fetchone():
        return 0
    known = [row.fingerprint for row in db.execute("SELECT fingerprint FROM forgotten_fingerprints")]
    arrivals = [row.picture_id for row in db.execute(QUERIES["arrivals"])]
    pictures = {"arrivals": arrivals, "copies": copies_among(db, arrivals, known)}
    return db.execute(QUERIES["drop"], {"site_id": site_id} | pictures).fetchall()[0].count


def copies_among(db: Connection, picture_ids: list[int], known: list[bytes]) -> list[int]:
    """The pictures that have one of these fingerprints, or all but."""
    found = fingerprints(db, picture_ids if known else [])
    return [picture_id for picture_id, its in found.items() if is_among(its, known)]


def fingerprints(db: Connection, picture_ids: list[int]) -> dict[int, bytes]:
    """Blank pictures have none."""
    rows = db.cursor().stream(QUERIES["thumbnails"], {"picture_ids": picture_ids}, binary=True)
    return {row.picture_id: found for row in rows if (found := fingerprint(row.thumbnail))}

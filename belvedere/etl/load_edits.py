"""Recognising a picture again after its file's metadata was edited."""

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


def follow_edits(db: Connection, site_id: int) -> None:
    """Keep what was given to or made from such pictures. Call it before `photos` agrees with `listed`."""
    key = {"site_id": site_id}
    if edits := db.execute(QUERIES["hand_on"], key).fetchall():
        columns = dict(
            zip(("old_ids", "new_ids", "hashes"), map(list, zip(*edits, strict=True)), strict=True)
        )
        db.execute(QUERIES["free_hashes"], columns)
        db.execute(QUERIES["keep_rows"], columns | key)

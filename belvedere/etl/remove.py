"""Deleting a site, and what nothing refers to any more."""

from belvedere.errors import BelvedereError
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)


def holdings(db: Connection, site_id: int) -> tuple[str, int, int]:
    """The site's name, and how many photos and ratings would go with it."""
    site = {"site_id": site_id}
    name, photos = db.execute(SQL["name_and_photo_count"], site).fetchall()[0]
    return name, photos, len(db.execute(SQL["ratings_of_site_alone"], site).fetchall())


def remove_site(db: Connection, site_id: int) -> None:
    site = {"site_id": site_id}
    with db.transaction():
        if db.execute(SQL["try_to_lock_site"], site).fetchone() != (True,):
            raise BelvedereError("The site is being refreshed. Remove it when that has finished.")
        hashes = [content_hash for (content_hash,) in db.execute(SQL["ratings_of_site_alone"], site)]
        db.execute("DELETE FROM ratings WHERE content_hash = ANY(%s)", [hashes])
        db.execute("DELETE FROM sites WHERE site_id = %s", [site_id])
        collect_orphans(db)


def collect_orphans(db: Connection) -> None:
    """Delete the pictures and photographers that no site has. Ratings stay: a picture may come back."""
    db.execute(SQL["delete_orphan_pictures"])
    db.execute(SQL["delete_orphan_photographers"])

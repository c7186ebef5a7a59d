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
        keep_loads_out(db)
        if not lock_site(db, site_id):
            raise BelvedereError("The site is being refreshed. Remove it when that has finished.")
        hashes = [content_hash for (content_hash,) in db.execute(SQL["ratings_of_site_alone"], site)]
        db.execute("DELETE FROM ratings WHERE content_hash = ANY(%s)", [hashes])
        db.execute("DELETE FROM sites WHERE site_id = %s", [site_id])
        collect_orphans(db)


def release_pictures(db: Connection, site_id: int) -> None:
    """With a site's new results, delete the pictures of its withdrawn photos and of its files' old states."""
    db.execute(SQL["end_progress"], {"site_id": site_id})
    release_unused(db, site_id)


def release_unused(db: Connection, site_id: int) -> None:
    """Delete the pictures that only withdrawn photos have, unless published results may rest on them."""
    with db.transaction():
        keep_loads_out(db)
        db.execute(SQL["strip_withdrawn"], {"site_id": site_id})
        db.execute(SQL["delete_orphan_pictures"])


def collect_orphans(db: Connection) -> None:
    """Delete the pictures and photographers that no site has. Ratings stay: a picture may come back."""
    with db.transaction():
        keep_loads_out(db)
        db.execute(SQL["delete_orphan_pictures"])
        db.execute(SQL["delete_orphan_photographers"])


def lock_site(db: Connection, site_id: int) -> bool:
    """Until the transaction ends. False while the site is being refreshed."""
    return db.execute(SQL["try_to_lock_site"], {"site_id": site_id}).fetchone() == (True,)


def keep_orphans(db: Connection) -> None:
    """Until the transaction ends, nobody deletes a picture or a photographer that it may yet refer to."""
    db.execute(SQL["share_catalog"])


def keep_loads_out(db: Connection) -> None:
    """Waits for the transactions that called `keep_orphans`, none of which waits for a source."""
    db.execute(SQL["own_catalog"])

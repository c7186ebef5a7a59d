"""Publishing what remains of sites after photos were deleted, without reconstructing anything."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from belvedere.analytics.visitors import publish_visits
from belvedere.errors import BelvedereError
from belvedere.etl.publish import publish_site
from belvedere.etl.reconstruct import QUERIES as RECONSTRUCTION
from belvedere.etl.remove import collect_orphans, lock_site, release_pictures
from belvedere.etl.site_pictures import read_site_pictures
from belvedere.models.scene import MIN_CAMERAS, Scene
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


@contextmanager
def republishing(db: Connection, sites: dict[int, str], executor: Executor) -> Iterator[None]:
    """Within a transaction, publish what remains of these sites after the block has deleted photos."""
    for site_id, name in sites.items():
        if not lock_site(db, site_id):
            raise BelvedereError(f"{name} is being refreshed. Try again when that has finished.")
    published = db.execute(QUERIES["published_sites"], {"site_ids": list(sites)}).fetchall()
    yield
    collect_orphans(db)
    for (site_id,) in published:
        _republish(db, site_id, executor)
    for site_id in sites:
        release_pictures(db, site_id)
        publish_visits(db, site_id)
        db.execute(QUERIES["mark_pending"], {"site_id": site_id})


def _republish(db: Connection, site_id: int, executor: Executor) -> None:
    site = read_site_pictures(db, site_id)
    stored = db.execute(RECONSTRUCTION["scenes"], {"site_id": site_id}, binary=True)
    scenes = [
        Scene.from_bytes(row.scene).among(site.photo_ids.keys() - site.originals.keys()) for row in stored
    ]
    publish_site(db, site_id, site, [scene for scene in scenes if len(scene) >= MIN_CAMERAS], executor)

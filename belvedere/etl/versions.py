"""ViewNet's trained versions, and which one is live."""

from belvedere.analytics.viewpoints import publish_viewpoints
from belvedere.errors import BelvedereError
from belvedere.etl.score import PROMPTS_VERSION, publish_scores
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


def go_live(db: Connection, version: int) -> int:
    """Score with this version from now on, and republish each site with it. Returns the photos rescored."""
    with db.transaction():
        db.execute("LOCK TABLE viewnets IN SHARE ROW EXCLUSIVE MODE")
        known = [PROMPTS_VERSION, *(row.version for row in db.execute("SELECT version FROM viewnets"))]
        if version not in known:
            raise BelvedereError(f"ViewNet has no version {version}. See them with: belvedere viewnet list")
        db.execute(QUERIES["retire_others"], {"version": version})
        db.execute("UPDATE viewnets SET is_live = true WHERE version = %s", [version])
    rescored = 0
    for (site_id,) in db.execute(QUERIES["scored_sites"]).fetchall():
        with db.transaction():
            db.execute("SELECT pg_advisory_xact_lock(site_lock(%s))", [site_id])
            if db.execute(
                "SELECT FROM sites WHERE site_id = %s", [site_id]
            ).rowcount:  # Not removed meanwhile.
                rescored += publish_scores(db, site_id)
                publish_viewpoints(db, site_id)
    return rescored

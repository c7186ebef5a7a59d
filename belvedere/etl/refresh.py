"""Bringing one site up to date. The first run, the nightly one and resuming after a crash are all this."""

from belvedere.analytics.visitors import publish_visits
from belvedere.etl.load import load_site
from belvedere.etl.recipe import Recipe, mark_followed, read_recipe
from belvedere.etl.remove import release_pictures
from belvedere.etl.runs import Run, recorded_run
from belvedere.etl.workers import Workers
from belvedere.schema.queries import Connection, queries_beside
from belvedere.schema.upgrade import release

QUERIES = queries_beside(__file__)


def refresh_site(
    db: Connection, site_id: int, workers: Workers, *, rebuild: bool = False, accept_losses: bool = False
) -> bool:
    """Load the site's sources and do what work is pending. Returns whether there was any."""
    with recorded_run(db, site_id) as run:
        with run.stage("load") as counts:
            counts |= load_site(db, site_id, workers.pictures, accept_losses)
        publish_visits(db, site_id)
        [inputs] = db.execute(QUERIES["inputs"], {"site_id": site_id, "version": release()})
        recipe = read_recipe(db, site_id)
        if inputs.is_published and not (rebuild or recipe.is_new):
            return False
        _compute(run, site_id, workers, rebuild, recipe, inputs.digest)
        return True


def _compute(run: Run, site_id: int, workers: Workers, rebuild: bool, recipe: Recipe, digest: bytes) -> None:
    # Imported here, so that a night with nothing new is over at once.
    from belvedere.etl.describe import describe_site
    from belvedere.etl.match import match_site
    from belvedere.etl.publish import publish_site
    from belvedere.etl.reconstruct import reconstruct_site, record_progress
    from belvedere.etl.site_pictures import read_site_pictures

    db = run.db
    with run.stage("describe") as counts:
        counts |= describe_site(db, site_id, workers.pictures)
    with run.stage("match") as counts:
        counts |= match_site(db, site_id, workers.pictures)
    if recipe.object_box:
        from belvedere.etl.boxes import box_site

        with run.stage("box") as counts:
            counts |= box_site(db, site_id, workers.pictures)
    with run.stage("reconstruct") as counts:
        site = read_site_pictures(db, site_id)
        reconstructed = reconstruct_site(db, site_id, site, workers.mappers, rebuild, recipe)
        counts |= {"scenes": len(reconstructed.scenes), "from_scratch": len(reconstructed.built)}
    with run.stage("publish") as counts, db.transaction():
        counts |= publish_site(db, site_id, site, reconstructed.scenes, workers.pictures)
        publish_visits(db, site_id)  # Only now are the copies known.
        record_progress(db, site_id, reconstructed)
        mark_followed(db, site_id, recipe)
        db.execute(QUERIES["mark_published"], {"site_id": site_id, "digest": digest})
        release_pictures(db, site_id)

"""How the refreshes went, and what became of the photos."""

from belvedere.analytics import account
from belvedere.analytics.overview import recent_runs
from belvedere.analytics.status import site_statuses
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.screen import draw, site_heading
from belvedere.dashboard.settings import Settings

RUNS, REMARKS = 10, 20
STAGES = {
    "load": "Reading",
    "describe": "Describing",
    "match": "Matching",
    "reconstruct": "Building in 3D",
    "publish": "Ranking",
}
FATES = {
    "posed": "Used, and placed in 3D",
    "matched": "Used, but not placed in 3D",
    "no_picture": "No picture: counted as visits only",
    "pending": "Waiting for the next update",
    "unmatched": "Like no other photo",
    "copy": "A copy of another photo",
    "featureless": "Too little detail",
    "too_far": "Tagged too far away",
    "unreadable": "Could not be read",
    "withdrawn": "Gone from its source",
}


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("Data health", "How fresh the answers are, and which photos they rest on.")
    statuses, counts = ask(site_statuses), ask(account.statuses, site.site_id)
    draw(
        "health",
        site=site,
        statuses=statuses,
        fates={words: counts[status] for status, words in FATES.items() if status in counts},
        runs=ask(recent_runs, site.name, RUNS),
        stages=STAGES,
        models=ask(account.models, site.site_id),
        # Errors and remarks quote the paths of files.
        remarks=[] if settings.is_shared else ask(account.remarks, site.site_id)[:REMARKS],
        shows_errors=not settings.is_shared,
    )

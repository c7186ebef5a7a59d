"""How the refreshes went, and what became of the photos."""

from belvedere.analytics import account
from belvedere.analytics.account_words import fates, placement
from belvedere.analytics.overview import recent_runs
from belvedere.analytics.status import site_statuses
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.screen import draw, site_heading
from belvedere.dashboard.settings import Settings

RUNS, REMARKS, MODELS = 10, 20, 3
STAGES = {
    "load": "Reading",
    "describe": "Describing",
    "match": "Matching",
    "box": "Finding the object",
    "reconstruct": "Building in 3D",
    "publish": "Ranking",
}


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("Data health", "How fresh the answers are, and which photos they rest on.")
    runs = ask(recent_runs, site.name, RUNS)
    draw(
        "health",
        site=site,
        statuses=ask(site_statuses),
        fates=fates(ask(account.statuses, site.site_id)),
        runs=runs,
        stages={stage: name for stage, name in STAGES.items() if any(stage in run.stages for run in runs)},
        models=[placement(model) for model in ask(account.models, site.site_id)[:MODELS]],
        # Errors and remarks quote the paths of files.
        remarks=[] if settings.is_shared else ask(account.remarks, site.site_id)[:REMARKS],
        shows_errors=not settings.is_shared,
    )

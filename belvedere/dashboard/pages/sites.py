"""Every site, on a map and on a card."""

from belvedere.analytics.overview import defining_photos, list_sites
from belvedere.analytics.status import site_statuses
from belvedere.analytics.visit_series import visit_series, visit_totals
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.layers import sites_map
from belvedere.dashboard.screen import draw, heading, leaf_of
from belvedere.dashboard.settings import Settings

CARDS = 12


@one_moment()
def show(settings: Settings) -> None:
    heading("Where to stand, and when", "What visitors’ own photos say about each place.", above="Sites")
    sites = ask(list_sites)
    leaf = leaf_of(sites, CARDS)
    photos = ask(defining_photos, tuple(site.site_id for site in leaf.items))
    draw(
        "sites",
        map=sites_map(sites),
        leaf=leaf,
        photos=photos,
        months={s.site_id: ask(visit_series, s.name).months for s in leaf.items if s.site_id not in photos},
        statuses={status.site: status for status in ask(site_statuses)},
        totals=ask(visit_totals),
    )

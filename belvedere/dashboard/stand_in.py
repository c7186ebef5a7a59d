"""What a page shows for a site that lacks the pictures or the model that the page is about."""

from shlex import quote

from belvedere.analytics.gallery import highest_scored
from belvedere.analytics.overview import Site
from belvedere.analytics.status import site_statuses
from belvedere.analytics.visit_series import visited_hexagons
from belvedere.dashboard.data import ask, ground_on_earth
from belvedere.dashboard.layers import heat_map
from belvedere.dashboard.screen import draw, notice
from belvedere.dashboard.settings import Settings

BUSIEST_PLACES = 7
BEST_PHOTOS = 12


def explain_absence(settings: Settings, site: Site, title: str, cause: str) -> None:
    """The photos are to blame only once they have been looked at."""
    status = next((status for status in ask(site_statuses) if status.site == site.name), None)
    if status is None or status.refreshed_at:
        notice(title, cause)
    elif status.state == "refreshing" or settings.is_shared:
        notice(title, "This site’s first update has not finished. Please look again later.")
    else:
        text = "This site’s first update has not been done. Type this in a terminal, then reload the page."
        notice(title, text, f"belvedere refresh {quote(site.name)}")


def show_what_is_known(settings: Settings, site: Site, title: str, cause: str) -> None:
    """Its busiest places and its best photos, where it has any."""
    explain_absence(settings, site, title, cause)
    hexagons = ask(visited_hexagons, site.name, withheld_too=False)
    draw(
        "stand_in",
        map=heat_map(ground_on_earth(site), hexagons, BUSIEST_PLACES),
        places=hexagons[:BUSIEST_PLACES],
        photos=ask(highest_scored, site.site_id, BEST_PHOTOS),
    )

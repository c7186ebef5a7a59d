"""What a page shows for a site that lacks the pictures or the model that the page is about."""

from belvedere.analytics.gallery import highest_scored
from belvedere.analytics.overview import Site
from belvedere.analytics.visit_series import visited_hexagons
from belvedere.dashboard.data import ask
from belvedere.dashboard.layers import heat_map
from belvedere.dashboard.screen import draw

BUSIEST_PLACES = 7
BEST_PHOTOS = 12


def show_what_is_known(site: Site, title: str, cause: str) -> None:
    """Its busiest places and its best photos, where it has any."""
    hexagons = ask(visited_hexagons, site.name, withheld_too=False)
    draw(
        "stand_in",
        title=title,
        cause=cause,
        map=heat_map(site, hexagons, BUSIEST_PLACES),
        places=hexagons[:BUSIEST_PLACES],
        photos=ask(highest_scored, site.site_id, BEST_PHOTOS),
    )

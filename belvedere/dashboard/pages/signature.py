"""The views that define a place, each with the photos that it stands for."""

from belvedere.analytics.gallery import highest_scored, signature_views
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.screen import draw, leaf_of, site_heading
from belvedere.dashboard.settings import Settings

# Flickr allows 30 photos on a page: four views with six each, or one view with them all.
VIEWS, ALIKE = 4, 26
BEST_PHOTOS = 12


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("Signature views", "The pictures that people come for, and take again and again.")
    views = ask(signature_views, site.name, ALIKE)
    best = [] if views else ask(highest_scored, site.site_id, BEST_PHOTOS)
    draw("signature", site=site, leaf=leaf_of(views, VIEWS), photos=best)

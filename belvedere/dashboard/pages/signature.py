"""The views that define a place, each with the photos that it stands for."""

from belvedere.analytics.gallery import highest_scored, signature_views
from belvedere.dashboard.data import ask
from belvedere.dashboard.screen import draw, leaf_of, site_heading
from belvedere.dashboard.settings import Settings

VIEWS, ALIKE = 4, 6  # 28 photos: Flickr allows 30 on a page.
BEST_PHOTOS = 12


def show(settings: Settings) -> None:
    site = site_heading("Signature views", "The pictures that people come for, and take again and again.")
    views = ask(signature_views, site.name, ALIKE)
    best = [] if views else ask(highest_scored, site.site_id, BEST_PHOTOS)
    draw("signature", site=site, leaf=leaf_of(views, VIEWS), photos=best)

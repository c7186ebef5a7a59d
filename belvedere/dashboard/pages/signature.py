"""The views that define a place, each with the photos that it stands for."""

from belvedere.analytics.gallery import signature_views
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.screen import draw, leaf_of, site_heading
from belvedere.dashboard.settings import Settings
from belvedere.dashboard.stand_in import show_what_is_known

# Flickr allows 30 photos on a page: four views with six each, or one view with them all.
VIEWS, ALIKE = 4, 26


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("Signature views", "The pictures that people come for, and take again and again.")
    if views := ask(signature_views, site.name, ALIKE):
        draw("signature", site=site, leaf=leaf_of(views, VIEWS))
    else:
        cause = "It takes three photographers’ pictures of the same view."
        show_what_is_known(settings, site, "No signature view here yet", cause)

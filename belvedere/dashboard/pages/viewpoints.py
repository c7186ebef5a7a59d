"""Where to stand: the map, a card for each spot, and files to take away."""

import re
from functools import partial

import streamlit as st

from belvedere.analytics.point_cloud import landmark_outline
from belvedere.analytics.spots import (
    SEASONS,
    TIMES_OF_DAY,
    Spot,
    advice,
    find_spots,
    landmark_of,
    scored_cells,
)
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.downloads import Downloads
from belvedere.dashboard.layers import Ground, viewpoints_map
from belvedere.dashboard.rendering import link
from belvedere.dashboard.screen import draw, filter_choice, leaf_of, notice, number_in_address, site_heading
from belvedere.dashboard.settings import Settings
from belvedere.dashboard.stand_in import show_what_is_known

CARDS = 7  # Of four photos each: Flickr allows 30 on a page.


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("Viewpoints", "Where to stand, which way to face, and when to come.")
    landmark = ask(landmark_of, site.site_id)
    if not ask(find_spots, site.name, None, None):
        note = landmark.note if landmark and not settings.is_shared else None  # Its remedies are the owner's.
        cause = note or "It takes several pictures of the same landmark to say where to stand."
        show_what_is_known(settings, site, "No viewpoints here yet", cause)
        return
    season = time = None
    bar = st.container(horizontal=True, vertical_alignment="center", key="tools")
    if landmark.has_dates:
        with bar:
            season = filter_choice("Season", "season", "All year", SEASONS)
            time = filter_choice("Time of day", "time", "All day", list(TIMES_OF_DAY))
    spots = ask(find_spots, site.name, season, time)
    if not spots:
        notice("No photos from that time", "Nobody’s photo of the landmark fits. Try another season or hour.")
        return
    outline, cells = ask(landmark_outline, site.site_id), ask(scored_cells, site.name, season, time)
    ground, tips = Ground(site, landmark, outline, cells), ask(advice, site.name)
    with bar, st.container(horizontal=True, horizontal_alignment="right", key="downloads"):
        _offer(Downloads(ground, spots, tips, when=" ".join(filter(None, [season, time])).lower()))

    here = partial(link, "viewpoints", site=site.name, season=season, time=time)

    def href(spot: Spot) -> str:
        # Under a filter, two spots may stem from one viewpoint. Their best photos tell them apart.
        photo_id = spot.viewpoint["photo_ids"][0] if season or time else None
        return here(viewpoint=spot.viewpoint["viewpoint_id"], photo=photo_id)

    picked = _picked(spots)
    leaf = leaf_of(spots, CARDS, holding=picked)
    drawn = viewpoints_map(ground, leaf.items, [s for s in spots if s not in leaf.items], picked, href)
    draw("viewpoints", map=drawn, leaf=leaf, picked=picked, advice=tips, href=href, here=here, ground=ground)


def _offer(files: Downloads) -> None:
    offer = partial(st.download_button, on_click="ignore", icon=":material/download:")
    stem = "-".join(re.findall(r"\w+", f"{files.ground.site.name.lower()} {files.when}")) or "viewpoints"
    offer("Printable guide", files.guide, f"{stem}-guide.html", "text/html", type="primary")
    if files.ground.landmark.on_earth:
        offer("GPX", files.gpx, f"{stem}.gpx", "application/gpx+xml", help="For walking apps and GPS units")
        offer(
            "GeoJSON", files.geojson, f"{stem}.geojson", "application/geo+json", help="For mapping software"
        )


def _picked(spots: list[Spot]) -> Spot | None:
    viewpoint_id, photo_id = number_in_address("viewpoint"), number_in_address("photo")
    found = [spot for spot in spots if photo_id in spot.viewpoint["photo_ids"]]
    found += [spot for spot in spots if viewpoint_id and spot.viewpoint["viewpoint_id"] == viewpoint_id]
    if viewpoint_id and not found:
        notice("That viewpoint is no longer recommended", "These are the site’s viewpoints now.")
    return next(iter(found), None)

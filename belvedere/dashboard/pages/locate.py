"""Where an uploaded photo was taken. Only this page loads torch, and only once there is a photo."""

from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

import streamlit as st

from belvedere.analytics.gallery import one_photo
from belvedere.analytics.overview import list_sites
from belvedere.dashboard.data import ask, connection, ground_on_earth
from belvedere.dashboard.downloads import data_url
from belvedere.dashboard.layers import located_map
from belvedere.dashboard.screen import draw, heading, notice
from belvedere.dashboard.settings import Settings
from belvedere.errors import BelvedereError

if TYPE_CHECKING:
    from belvedere.analytics.locate import Location, Locator

ENDINGS = ["jpg", "jpeg", "png", "heic", "heif", "webp", "tif", "tiff"]

# One photo at a time: each takes all the cores, and a large one much memory.
_turn = Lock()


def show(settings: Settings) -> None:
    about = "Belvedere finds the spot from the picture alone, without GPS. Your photo is not kept."
    heading("Where was this taken?", about, above="Locate a photo")
    upload = st.file_uploader("A photo of one of the sites", ENDINGS, key="upload")
    if upload is None:
        draw("locate_steps")
        return
    try:
        with st.spinner("Looking for the place…"), _turn:
            found, preview = _locate(upload.getvalue())
    except BelvedereError as error:
        notice(
            "That photo could not be looked up",
            "Please try again later." if settings.is_shared else str(error),
        )
        return
    site = next((site for site in ask(list_sites) if site.name == found.site), None)
    drawn = site and located_map(ground_on_earth(site), found)
    matched = found.matched_photo_id and ask(one_photo, found.matched_photo_id)
    draw("locate", found=found, preview=preview, matched=matched, map=drawn)


def _locate(data: bytes) -> "tuple[Location, str | None]":
    from belvedere.analytics.locate import Location
    from belvedere.models.picture import UnreadablePicture, decode_picture

    try:
        preview = data_url(decode_picture(data).working_copy)
    except UnreadablePicture as error:
        return Location(note=str(error)), None
    with connection() as db:
        return _locator().locate(db, data), preview


@cache
def _locator() -> "Locator":
    from belvedere.analytics.locate import Locator

    return Locator()

"""Quick ratings, for ViewNet to learn from."""

import streamlit as st

from belvedere.analytics.gallery import one_photo
from belvedere.analytics.overview import rating_count
from belvedere.dashboard.data import ask, connection
from belvedere.dashboard.screen import draw, notice, site_heading
from belvedere.dashboard.settings import Settings
from belvedere.dashboard.stand_in import explain_absence
from belvedere.errors import BelvedereError
from belvedere.etl.ratings import MAX_RATER_LENGTH, MIN_RATED_PHOTOS, photos_to_rate, store_rating

RATINGS = {1: "Poor", 2: "Fair", 3: "Good", 4: "Perfect"}
NAMELESS_RATER = "dashboard"


def show(settings: Settings) -> None:
    site = site_heading(
        "Rate photos", "Would you put it in a brochure? Your ratings teach Belvedere your taste."
    )
    picture, controls = st.columns([2, 1], gap="medium")
    with controls:
        buttons = st.container(key="ratings", gap="xsmall")
        name = st.text_input(
            "Your name",
            max_chars=MAX_RATER_LENGTH,
            key="rater",
            persist_state="session",
            placeholder="Optional: it keeps your ratings apart from others’",
        )
        draw("rated", rated=ask(rating_count), needed=MIN_RATED_PHOTOS)
    rater = name.strip() or NAMELESS_RATER
    skipped = st.session_state.setdefault("skipped", set())
    waiting = [i for i in ask(photos_to_rate, site.site_id, rater, len(skipped) + 1) if i not in skipped]
    photo_id = st.session_state.pop("rate_again", None) or next(iter(waiting), None)
    photo = photo_id and ask(one_photo, photo_id, withheld_too=True)
    with picture:
        if problem := st.session_state.pop("rating_problem", None):
            notice("That rating was not kept", problem)
        if not photo:
            cause = "You have seen all of this site’s pictures, or it has none."
            explain_absence(settings, site, "Nothing to rate here", cause)
            return
        draw("rate", photo=photo)
    with buttons:
        # Keys of the photo's own, so that a second click cannot land on the next one unseen.
        for rating, word in RATINGS.items():
            arguments = (photo.photo_id, rater, rating)
            key = f"rate-{rating}-{photo.photo_id}"
            st.button(word, key, on_click=_rate, args=arguments, shortcut=str(rating), width="stretch")
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            last = st.session_state.get("last_rated")
            again = {"rate_again": last}
            st.button(
                "Change the last one", type="tertiary", disabled=not last, on_click=_remember, args=(again,)
            )
            st.button("Skip", type="tertiary", on_click=skipped.add, args=(photo.photo_id,))


def _remember(values: dict[str, object]) -> None:
    for name, value in values.items():
        st.session_state[name] = value


def _rate(photo_id: int, rater: str, rating: int) -> None:
    try:
        with connection() as db:
            store_rating(db, photo_id, rater, rating)
        _remember({"last_rated": photo_id})
    except BelvedereError as error:
        _remember({"rating_problem": str(error)})

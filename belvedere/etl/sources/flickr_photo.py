"""A photo on Flickr, whether the API or a YFCC100M dump tells of it."""

from contextlib import suppress
from datetime import UTC, datetime

from belvedere.etl.sources.base import Area, Listing
from belvedere.etl.sources.markup import tidy
from belvedere.models.facts import author, checked_position, checked_time

CITY_ACCURACY = 11  # On a scale from 1, the world, to 16, a street. 0 is unknown.


def flickr_listing(
    area: Area,
    *,
    photo_id: str,
    owner: str,
    name: str | None,
    place: tuple[str, str],
    accuracy: str,
    taken: str,
    uploaded: str,
    title: str | None,
    licence: str | None,
    url: str | None,
) -> Listing:
    """Values that make no sense are left out."""
    latitude = longitude = taken_at = uploaded_at = note = None
    with suppress(ValueError):
        latitude, longitude = checked_position(float(place[0]), float(place[1]))
    if latitude is not None and accuracy.isdecimal() and int(accuracy) < CITY_ACCURACY:
        latitude, longitude, note = None, None, "The tag is coarser than a city and was ignored."
    with suppress(ValueError):
        taken_at = checked_time(datetime.fromisoformat(taken)).replace(tzinfo=None)
    with suppress(ValueError, OverflowError, OSError):
        uploaded_at = checked_time(datetime.fromtimestamp(int(uploaded), UTC))
    if taken_at is None and taken not in ("", "null") and not taken.startswith("0000"):
        note = " ".join(
            filter(None, (note, f"The date {taken[:40]!r} is not one of Flickr's and was ignored."))
        )
    page = f"https://www.flickr.com/photos/{owner}/{photo_id}"
    return Listing(
        page,
        page if url else None,
        url and url.partition("?")[0].rpartition("/")[2],  # A replaced picture gets a new file name.
        account=owner,
        photographer=author(tidy(name)),
        latitude=latitude,
        longitude=longitude,
        taken_at=taken_at,
        uploaded_at=uploaded_at,
        title=tidy(title),
        licence=tidy(licence),
        page_url=page,
        note=note,
        url=url or None,
        away_m=area.radius_m if latitude is None else None,
    )

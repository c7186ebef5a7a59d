"""People's ratings of photos: storing them, and choosing what to ask about next."""

from collections.abc import Sequence
from dataclasses import dataclass

from belvedere.errors import BelvedereError
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)
LOWEST, HIGHEST = 1, 4
MIN_RATED_PHOTOS = 30  # With fewer, validation cannot tell a better ViewNet from a lucky one.
MAX_RATER_LENGTH = 600  # An index entry holds 2,700 bytes.


@dataclass(frozen=True)
class Rating:
    photo_id: int
    rater: str
    rating: float


@dataclass(frozen=True)
class Stored:
    total: int
    changed: int  # How many replaced a different rating by the same rater.


def store_rating(db: Connection, photo_id: int, rater: str, rating: float) -> None:
    """Keep one rating, in place of this rater's earlier one for the same picture."""
    if not store_ratings(db, [Rating(photo_id, rater, rating)]).total:
        raise BelvedereError(f"Photo {photo_id} has no picture to rate. Choose another.")


def store_ratings(db: Connection, ratings: Sequence[Rating]) -> Stored:
    """Keep all of the ratings or, if one is invalid, none."""
    for given in ratings:
        if not LOWEST <= given.rating <= HIGHEST:
            raise BelvedereError(f"{given.rating} is not a rating. Give a number from {LOWEST} to {HIGHEST}.")
        if not 0 < len(given.rater.strip()) <= MAX_RATER_LENGTH:
            raise BelvedereError(
                f"A rating needs a rater. Give a name of 1 to {MAX_RATER_LENGTH} characters."
            )
    columns = {
        "photo_ids": [given.photo_id for given in ratings],
        "raters": [given.rater.strip() for given in ratings],
        "ratings": [float(given.rating) for given in ratings],
    }
    [counts] = db.execute(QUERIES["store"], columns)
    return Stored(*counts)


def photos_to_rate(db: Connection, site_id: int, rater: str, count: int = 1) -> list[int]:
    """The ids of the site's next photos for this rater, who has rated none of them."""
    rows = db.execute(QUERIES["to_rate"], {"site_id": site_id, "rater": rater.strip(), "count": count})
    return [row.photo_id for row in rows if not row.is_done]

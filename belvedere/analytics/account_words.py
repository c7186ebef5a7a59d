"""What became of a site's photos, in the words of both the terminal and the dashboard."""

from math import ceil
from typing import Any

from belvedere.analytics.directions import count_of

FATES = {
    "posed": "placed in 3D",
    "matched": "matched, but not placed in 3D",
    "unmatched": "matched with no other photo",
    "copy": "the same as another photo",
    "no_picture": "without a picture: visits only",
    "pending": "waiting for the next refresh",
    "featureless": "left out: too little detail",
    "too_far": "left out: tagged too far away",
    "unreadable": "left out: unreadable",
    "withdrawn": "left out: gone from the source",
}


def fates(counts: dict[str, int]) -> dict[str, int]:
    """From `account.statuses`: the most useful photos first."""
    return {words: counts[status] for status, words in FATES.items() if status in counts}


def placement(model: Any) -> str:
    """From a row of `account.models`."""
    subject = f"A 3D model of {count_of(model.photos, 'photo')}"
    if model.reason:
        return f"{subject} is not georeferenced, so not on the map: {model.reason}."
    return f"{subject} is georeferenced: on the map to about {ceil(model.accuracy_m)} m."

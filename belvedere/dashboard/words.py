"""Numbers and names, in words for people who know neither SQL nor computer vision."""

import calendar
from datetime import UTC, datetime
from typing import Any

from belvedere.analytics.directions import COMPASS, Row, count_of

HEAD_ON_DEG = 20
# Times the crowd's distance: the landmark looks a third smaller, and a fifth.
FAR, FURTHER = 1.5, 1.25
MONTHS = list(calendar.month_name)
SHORT_MONTHS = calendar.month_abbr[1:]
LIGHTS = {"golden morning": "morning golden hour", "golden evening": "evening golden hour"}
STATES = {
    "fresh": "Up to date",
    "refreshing": "Updating now",
    "stale": "Out of date",
    "behind": "New photos waiting",
    "new": "Not updated yet",
    "interrupted": "Update interrupted",
    "failed": "Update failed",
}


def site_title(name: str) -> str:
    """A name that was a folder's reads as a title. Any other stays as it was typed."""
    is_slug = name.islower() and " " not in name
    return " ".join(part.capitalize() for part in name.replace("_", "-").split("-")) if is_slug else name


def singular(label: str) -> str:
    noun, space, rest = label.partition(" ")
    return noun.removesuffix("s") + space + rest


def ago(moment: datetime) -> str:
    seconds = (datetime.now(UTC) - moment).total_seconds()
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{count_of(int(seconds // length), unit)} ago"
    return "just now"


def length(metres: float) -> str:
    return f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres:g} m"


def duration(seconds: float) -> str:
    return f"{seconds / 60:,.0f} min" if seconds >= 120 else f"{seconds:.1f} s"


def compass(bearing_deg: float) -> str:
    return COMPASS[round(bearing_deg / 45) % 8]


def _fine_compass(bearing_deg: float) -> str:
    """Sixteen points, since neighbouring viewpoints often share one of eight."""
    point = round(bearing_deg / 22.5) * 22.5
    return "-".join(sorted({compass(point - 1), compass(point + 1)}, key=len))


def spot_title(viewpoint: Row) -> str:
    """A name to remember a viewpoint by: the side of the landmark, and how far back."""
    around, heading, far = viewpoint["around_deg"], viewpoint["heading_deg"], viewpoint["relative_distance"]
    if around is None or far is None:
        return f"Viewpoint {viewpoint['rank']}"
    if heading is not None:
        side = f"From the {_fine_compass(heading - viewpoint['aim_deg'] + 180)}"
    elif abs(around) < HEAD_ON_DEG:
        side = "The usual side"
    else:
        side = "The far side" if abs(around) > 135 else f"From the {'right' if around > 0 else 'left'}"
    for ratio, near, back in ((FAR, "close up", "far back"), (FURTHER, "nearer", "further back")):
        if not 1 / ratio <= far <= ratio:
            return f"{side}, {near if far < 1 else back}"
    return side


def best_time(advice: Any) -> str | None:
    """From a row of `spots.advice`. None where the evidence is too thin to say anything."""
    parts = []
    if light := advice.best_light:
        parts.append(f"Best light: {LIGHTS.get(light, light)}, around {advice.best_hour}:00")
    elif light := advice.usual_light:
        parts.append(f"Usual light: {LIGHTS.get(light, light)}")
    if advice.best_months:
        parts.append(f"Best in {', '.join(MONTHS[month] for month in sorted(advice.best_months))}")
    return ". ".join(parts) or None


def directions_url(latitude: float, longitude: float) -> str:
    return f"https://www.openstreetmap.org/directions?route=%3B{latitude:.6f}%2C{longitude:.6f}"

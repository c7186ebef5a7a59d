"""A viewpoint in words that a traveller can act on. Each takes the columns of belvedere.viewpoints."""

from collections.abc import Mapping
from math import ceil
from typing import Any

COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
# Nobody can tell a smaller angle by eye.
NOTICEABLE_DEG = 8

Row = Mapping[str, Any]


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def where_to_stand(viewpoint: Row) -> str:
    """Needs `latitude` and `longitude` too."""
    if viewpoint["latitude"] is not None:
        by_tag = ", by the photo's GPS tag" if viewpoint["placed_by"] == "tag" else ""
        place = f"{viewpoint['latitude']:.5f}, {viewpoint['longitude']:.5f}"
        return f"Stand at {place} (to about {ceil(viewpoint['accuracy_m'])} m{by_tag})"
    around = viewpoint["around_deg"]
    side = (
        f"{abs(around):.0f}° round to the {_side(around)} of"
        if abs(around) >= NOTICEABLE_DEG
        else "in line with"
    )
    return f"Stand {side} the crowd, at {viewpoint['relative_distance']:.1f}× its distance"


def how_to_shoot(viewpoint: Row) -> str:
    heading, aim, pitch = viewpoint["heading_deg"], viewpoint["aim_deg"], viewpoint["pitch_deg"]
    if heading is not None:
        about = "about " if viewpoint["placed_by"] == "tag" else ""
        parts = [f"Face {about}{round(heading) % 360}° ({COMPASS[round(heading / 45) % 8]})"]
    elif aim is not None and abs(aim) >= NOTICEABLE_DEG:
        parts = [f"Face {abs(aim):.0f}° {_side(aim)} of the landmark"]
    else:
        parts = ["Face the landmark"]
    if pitch is not None and abs(pitch) >= NOTICEABLE_DEG:
        parts.append(f"tilt {'up' if pitch > 0 else 'down'} {abs(pitch):.0f}°")
    if viewpoint["focal_35mm"] is not None:
        parts.append(f"{viewpoint['focal_35mm']:.0f} mm lens")
    if viewpoint["distance_m"] is not None and abs(aim or 0) < 90:  # In a street, its middle may be behind.
        parts.append(f"landmark {viewpoint['distance_m']:.0f} m away")
    return ", ".join(parts)


def who_agrees(viewpoint: Row) -> str:
    people, photos = viewpoint["photographer_count"], count_of(viewpoint["photo_count"], "photo")
    if not people:
        support = photos
    else:
        support = f"{people} photographers agree, in {photos}" if people > 1 else f"1 photographer, {photos}"
    return f"{support}; score {viewpoint['score']:.2f} (plain mean {viewpoint['mean_score']:.2f} of 4)"


def _side(angle_deg: float) -> str:
    return "right" if angle_deg > 0 else "left"

"""Placing the photos of the landmark in one frame, and sizing the grid to them."""

import shlex
from dataclasses import asdict, dataclass, field
from typing import Any

from belvedere.analytics.subjects import Subject, Survey
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
TAG_RULES = {
    # GPS fixes hardly repeat exactly. A tag that this many photos share, or two people, is a pin on a map.
    "pin_photos": 3,
    # The error of a civilian GPS tag, where too few posed photos have one to measure it.
    "usual_error_m": 20,
    "min_tags_to_measure": 5,
    # A tag is astray beyond this many times the usual distance, unless someone was posed as far out.
    "far_factor": 4,
    "never_far_m": 100,
}
# From the crowd to the landmark. A cell is then about 11 degrees of the way round it.
CELLS_TO_LANDMARK = 5
# Frames cannot be mixed, so the one that says most is taken. A tag is worth 1.
ANCHORED_POSE_WORTH = 4
POSE_WORTH = 2


@dataclass(frozen=True)
class Frame:
    """What has a place in it, and where the landmark is."""

    on_earth: bool = False
    model_ids: list[int] = field(default_factory=list)
    tagged_ids: list[int] = field(default_factory=list)
    tag_error_m: float | None = None
    x: float | None = None
    y: float | None = None


def publish_shots(db: Connection, site_id: int, survey: Survey) -> None:
    landmark = survey.landmark
    arguments = {"site_id": site_id, "photo_ids": landmark.photo_ids if landmark else []}
    models = db.execute(SQL["models"], arguments).fetchall()
    frame = _choose_frame(db, arguments, models, landmark, survey.asked) if landmark else Frame()
    name, picture_count = db.execute(SQL["site"], arguments).fetchall()[0]
    note = _note(name, survey, frame, models) if picture_count else "The site has no usable pictures."
    for step in ("clear", "add_shots", "add_landmark"):
        db.execute(SQL[step], {**arguments, **asdict(frame), "note": note, "cells": CELLS_TO_LANDMARK})


def _choose_frame(
    db: Connection,
    arguments: dict[str, Any],
    models: list[Any],
    landmark: Subject,
    asked: tuple[float, float] | None,
) -> Frame:
    anchored = [model for model in models if model.accuracy_m is not None]
    model_ids = [model.model_id for model in anchored]
    x, y = (anchored[0].subject_x, anchored[0].subject_y) if anchored else asked or (None, None)
    middle_x, middle_y = landmark.place.centre if landmark.place else (None, None)
    around = {"model_ids": model_ids, "x": middle_x, "y": middle_y}
    tags = db.execute(SQL["usable_tags"], arguments | TAG_RULES | around).fetchall()
    worth_on_earth = ANCHORED_POSE_WORTH * sum(model.photo_count for model in anchored) + len(tags)
    rival = next((model for model in models if model.accuracy_m is None), None)
    if rival and POSE_WORTH * rival.photo_count >= worth_on_earth:
        return Frame(model_ids=[rival.model_id], x=rival.subject_x, y=rival.subject_y)
    if not worth_on_earth:
        return Frame()
    return Frame(True, model_ids, [tag.photo_id for tag in tags], tags[0].error_m if tags else None, x, y)


def _note(site: str, survey: Survey, frame: Frame, models: list[Any]) -> str | None:
    """What limits the answer, and the remedy."""
    more_photos = "Add photos that show the same thing from nearby spots."
    if not survey.subjects:
        return (
            f"Too few photos overlap: no two of them match, so there are no viewpoints. {more_photos} "
            "If they are of many places, find the sights among them with: belvedere discover SOURCE"
        )
    if survey.landmark is None:
        return (
            "No subject of these photos is at the point given with --at, so there are no viewpoints. "
            "Check the point against the subjects, and correct it with: "
            f"belvedere add {shlex.quote(site)} --at LAT,LON"
        )
    if not models:
        given = "the viewpoints rest on GPS tags alone" if frame.on_earth else "there are no viewpoints"
        note = f"Too few photos overlap to reconstruct the landmark, so {given}. {more_photos}"
    elif not frame.model_ids:
        note = "The model is small and not georeferenced, so the viewpoints rest on GPS tags alone."
    elif not frame.on_earth:
        reason = next(model.reason for model in models if model.model_id in frame.model_ids)
        why = f" ({reason.rstrip('.')})" if reason else ""
        note = (
            f"The model is not georeferenced{why}, so places are given relative to the landmark. "
            "To anchor it, list five or more photos from different spots in a table with the columns "
            "file, latitude and longitude, then: "
            f"belvedere run tags.csv --site {shlex.quote(site)}"
        )
    else:
        return None
    if survey.asked and survey.landmark.place is None:
        return f"Nothing confirms that the subject of these photos is the one at --at. {note}"
    return note

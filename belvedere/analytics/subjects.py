"""What a site's photos show, and which of those subjects is its landmark."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import dist, log
from typing import Any

import numpy as np

from belvedere.analytics.grouping import NO_GROUP, Place, group_photos
from belvedere.analytics.match_graph import load_graph
from belvedere.schema.queries import Connection, copy_rows, queries_beside

SQL = queries_beside(__file__)
# A posed photo with less of the subject in it looks at something else.
MIN_SUBJECT_IN_FRAME = 0.02
# Without a model, two photos that match are a coincidence, unless the site has nothing better.
MIN_PHOTOS = 3
# How far a pin that someone drops on a landmark is from the middle of what its photos show.
PIN_ERROR_M = 20
# Tags are where people stood, so they leave the subject's own place this much more open.
TAG_REACH_M = 50
# A subject is clearly somewhere else beyond this many of its radii and this many metres more.
ELSEWHERE_RADII = 4
ELSEWHERE_M = 150


@dataclass(frozen=True)
class Subject:
    photo_ids: list[int]
    voter_count: int
    photographer_count: int
    model_ids: list[int]  # Largest first.
    place: Place | None
    placed_by: str | None  # 'model' or 'tags'.


@dataclass(frozen=True)
class Survey:
    subjects: list[Subject]  # Most photographed first.
    landmark: Subject | None
    asked: tuple[float, float] | None  # --at, in the site's frame.


def publish_subjects(db: Connection, site_id: int) -> Survey:
    site = {"site_id": site_id}
    subjects = _find_subjects(db, site_id)
    asked = db.execute(SQL["asked"], site).fetchone()
    survey = Survey(subjects, choose_landmark(subjects, asked), asked)
    db.execute(SQL["clear"], site)
    rows = []
    for rank, subject in enumerate(subjects, 1):
        x, y = subject.place.centre if subject.place else (None, None)
        counts = {"photo_count": len(subject.photo_ids), "photographer_count": subject.photographer_count}
        place = {"x": x, "y": y, "placed_by": subject.placed_by}
        rows.append({**site, **counts, **place, "rank": rank, "is_landmark": subject is survey.landmark})
    (by_person,) = db.execute("SELECT counts_photographers(%s)", [site_id]).fetchall()[0]
    db.cursor().executemany(SQL["add"], [{**row, "by_person": by_person} for row in rows])
    members = ((i, site_id, rank) for rank, subject in enumerate(subjects, 1) for i in subject.photo_ids)
    copy_rows(db, "subject_photos", ["photo_id", "site_id", "subject_rank"], members)
    return survey


def choose_landmark(subjects: list[Subject], asked: tuple[float, float] | None) -> Subject | None:
    """The subject at the point asked for; failing that, the first that is not known to be elsewhere."""
    if asked is None:
        return next(iter(subjects), None)
    near = []
    for subject in subjects:
        if subject.place is not None:
            away, radius = dist(subject.place.centre, asked), subject.place.radius + PIN_ERROR_M
            if away <= ELSEWHERE_RADII * radius + ELSEWHERE_M:
                # The log odds of being meant: a cathedral beats the statue at its door, not the next church.
                near.append((log(subject.voter_count) - (away / radius) ** 2 / 2, subject))
    if near:
        return max(near, key=lambda candidate: candidate[0])[1]
    return next((subject for subject in subjects if subject.place is None), None)


def _find_subjects(db: Connection, site_id: int) -> list[Subject]:
    graph = load_graph(db, site_id)
    site = {"site_id": site_id}
    by_id = {photo.photo_id: photo for photo in db.execute(SQL["photos"], site)}
    photos = [by_id[photo_id] for photo_id in graph.photo_ids.tolist()]
    anchored = {m.model_id: Place((m.x, m.y), m.radius) for m in db.execute(SQL["anchored_models"], site)}

    # Those that look elsewhere leave the graph, and so does whatever matches only them.
    kept = np.flatnonzero([p.model_id is None or p.subject_in_frame >= MIN_SUBJECT_IN_FRAME for p in photos])
    photos = [photos[i] for i in kept]
    numbers = {model: n for n, model in enumerate(dict.fromkeys(p.model_id for p in photos if p.model_id))}
    models = np.array([numbers.get(photo.model_id, NO_GROUP) for photo in photos], int)
    places = {numbers[model]: place for model, place in anchored.items() if model in numbers}
    groups = defaultdict(list)
    for photo, group in zip(photos, group_photos(graph.inliers[kept][:, kept], models, places), strict=True):
        groups[group].append(photo)

    found = [_describe(group, anchored) for group in groups.values() if len(group) > 1 or group[0].model_id]
    subjects = [s for s in found if s.model_ids or len(s.photo_ids) >= MIN_PHOTOS] or found
    return sorted(subjects, key=lambda s: (-s.voter_count, -len(s.photo_ids), not s.model_ids))


def _describe(photos: list[Any], anchored: dict[int, Place]) -> Subject:
    model_ids = [model for model, _ in Counter(p.model_id for p in photos if p.model_id).most_common()]
    place = next((anchored[model] for model in model_ids if model in anchored), None)
    placed_by = "model" if place else None
    if not place and (tags := {(p.tag_x, p.tag_y) for p in photos if p.tag_x is not None}):
        x, y = np.median(list(tags), axis=0).tolist()
        place = Place((x, y), float(np.median([dist(tag, (x, y)) for tag in tags])) + TAG_REACH_M)
        placed_by = "tags"
    return Subject(
        photo_ids=[photo.photo_id for photo in photos],
        voter_count=len({photo.voter for photo in photos}),
        photographer_count=len({photo.photographer_id for photo in photos} - {None}),
        model_ids=model_ids,
        place=place,
        placed_by=placed_by,
    )

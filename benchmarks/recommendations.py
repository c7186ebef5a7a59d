"""How good, how varied and how steady each method's top five are.

python -m benchmarks.recommendations [--seed 0] [--photos 72]   The simulated landmark.
python -m benchmarks.recommendations --site NAME                One of your sites, which is left unchanged.

The simulated photos are judged by the renderer's truth; any others by ViewNet's scores and their poses.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from math import dist
from pathlib import Path
from statistics import mean

import numpy as np

from belvedere.analytics.answers import canonical_records
from belvedere.analytics.canonical import publish_canonical_views
from belvedere.analytics.methods import pick_viewpoints
from belvedere.analytics.sites import find_site
from belvedere.analytics.viewpoints import publish_viewpoints
from belvedere.demo.photos import Truth, render_photos
from belvedere.demo.site import SPOTS
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from benchmarks.measure import empty_home, measure

TOP = 5
TRIALS = 10
AT_SPOT_M = 12  # Half the distance between the two closest favourite spots.
METHODS = ("grid", "paper", "meanshift", "canonical", "top scores")

PHOTOS = """
SELECT photo_id, p.source_ref, c.score, d.embedding, s.x, s.y, s.z, s.yaw_deg, s.distance
FROM ballots(%s) JOIN photos p USING (photo_id) JOIN scores c USING (photo_id)
JOIN descriptions d USING (picture_id)
LEFT JOIN open_shots s USING (photo_id)
ORDER BY c.score DESC
"""
# One camera lands ten times as far out as the crowd, as a bad pose does.
STRAY = """
UPDATE poses c SET x = l.x + 8 * l.crowd_distance, y = l.y + 6 * l.crowd_distance, z = l.crowd_distance
FROM landmarks l WHERE l.site_id = c.site_id AND c.photo_id = %s
"""


@dataclass(frozen=True)
class Photo:
    quality: float
    embedding: np.ndarray
    position: tuple[float, float, float] | None
    heading_deg: float | None
    distance: float | None  # To the landmark.
    spot: str | None = None

    def turn_deg(self, other: "Photo") -> float:
        return abs((self.heading_deg - other.heading_deg + 180) % 360 - 180)

    def has_view_of(self, other: "Photo") -> bool:
        """The same favourite spot if the renderer knows one; or else a near place and heading."""
        if self is other or (self.spot and other.spot):
            return self.spot == other.spot
        if self.heading_deg is None or other.heading_deg is None:
            return False
        return dist(self.position, other.position) < self.distance / 3 and self.turn_deg(other) < 40


def read_photos(db: Connection, site_id: int, truths: dict[str, Truth]) -> dict[int, Photo]:
    """Best score first."""
    photos = {}
    for row in db.execute(PHOTOS, [site_id]):
        embedding = np.frombuffer(row.embedding, np.float32)
        photos[row.photo_id] = Photo(row.score, embedding, (row.x, row.y, row.z), row.yaw_deg, row.distance)
        if truth := truths.get(Path(row.source_ref).name):
            position = (truth.east_m, truth.north_m, truth.up_m)
            heading = truth.heading_deg if truth.shows_landmark else None
            away, name = min((dist(position, (s.east_m, s.north_m, s.up_m)), s.name) for s in SPOTS)
            spot = name if truth.shows_landmark and away <= AT_SPOT_M else None
            photos[row.photo_id] = Photo(
                truth.quality, embedding, position, heading, dist(position, (0, 0, 0)), spot
            )
    return photos


def top_five(
    db: Connection, site_id: int, photos: dict[int, Photo], gone: list[int]
) -> dict[str, list[Photo]]:
    picks = {method: [p.photo_ids[0] for p in pick_viewpoints(db, site_id, method)] for method in METHODS[:3]}
    picks["canonical"] = [view["photo_id"] for view in canonical_records(db, site_id, TOP).records]
    picks["top scores"] = [photo_id for photo_id in photos if photo_id not in gone]
    return {method: [photos[photo_id] for photo_id in ids[:TOP]] for method, ids in picks.items()}


def spread(picks: list[Photo], difference: Callable[[Photo, Photo], float]) -> float:
    """The mean difference between a pick and the one most like it, so that a repeated view costs."""
    differences = {(a, b): difference(picks[a], picks[b]) for a, b in combinations(range(len(picks)), 2)}
    return mean(
        min((d for pair, d in differences.items() if n in pair), default=0) for n in range(len(picks) or 1)
    )


def evaluate(db: Connection, site_id: int, truths: dict[str, Truth]) -> None:
    photos, chance = read_photos(db, site_id, truths), random.Random(0)
    before = top_five(db, site_id, photos, [])
    picked = [photo for method in METHODS[:3] for photo in before[method]]
    others = [
        i
        for i, photo in photos.items()
        if photo.heading_deg is not None and not any(photo is p for p in picked)
    ]
    kept = {(change, method): [] for change in ("drop", "stray") for method in METHODS}
    for change in ("drop", "stray") * TRIALS:
        with db.transaction(force_rollback=True):
            gone = chance.sample(list(photos), len(photos) // 10) if change == "drop" else []
            db.execute("DELETE FROM outcomes WHERE photo_id = ANY (%s)", [gone])
            if change == "stray" and others:
                db.execute(STRAY, [chance.choice(others)])
            publish_viewpoints(db, site_id)
            publish_canonical_views(db, site_id)
            for method, after in top_five(db, site_id, photos, gone).items():
                kept[change, method].append(sum(any(map(old.has_view_of, after)) for old in before[method]))

    print("method      picks  quality  spots  position  heading  appearance  kept: -10%  stray")
    for method, picks in before.items():
        placed = [photo for photo in picks if photo.heading_deg is not None]
        print(
            f"{method:11} {len(picks):5} {mean([p.quality for p in picks] or [0]):8.2f}"
            f" {len({p.spot for p in picks} - {None}) if truths else '-':>6}"
            f" {spread(placed, lambda a, b: dist(a.position, b.position)):9.2f}"
            f" {spread(placed, Photo.turn_deg):7.1f}°"
            f" {spread(picks, lambda a, b: 1 - float(a.embedding @ b.embedding)):11.3f}"
            f" {mean(kept['drop', method]):11.2f} {mean(kept['stray', method]):6.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--site")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--photos", type=int, default=72)
    options = parser.parse_args()
    if options.site:
        with connect() as db:
            return evaluate(db, find_site(db, options.site), {})
    with empty_home() as home, connect() as db:
        truths = render_photos(home / "photos", options.photos, options.seed)
        measure("belvedere", "run", home / "photos", "--site", "simulated")
        return evaluate(db, find_site(db, "simulated"), {truth.file_name: truth for truth in truths})


if __name__ == "__main__":
    main()

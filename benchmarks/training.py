"""What training learns on the simulated demo, and how long 5,000 ratings take, in a throwaway database.

python -m benchmarks.training [--ratings 5000] [--photos 72] [--resnet]
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from belvedere.analytics.sites import find_site
from belvedere.demo.photos import render_photos
from belvedere.etl.ratings import Rating, store_ratings
from belvedere.etl.refresh import refresh_site
from belvedere.etl.register import add_site
from belvedere.etl.score import publish_scores
from belvedere.etl.train import Training, train
from belvedere.etl.versions import go_live
from belvedere.etl.workers import local_workers
from belvedere.models.validation import agreement
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from benchmarks.measure import empty_home
from benchmarks.timing import report, timed

MAX_SECONDS_PER_5000 = 30
RATING_NOISE = 0.2

# Repeats a site's photos as new pictures by new photographers, with their descriptions and poses.
MULTIPLY = """
CREATE TEMPORARY TABLE twins AS
SELECT photos.*, round, 1000000 + row_number() OVER () AS twin
FROM generate_series(1, {count}) AS round, photos WHERE excluded IS NULL ORDER BY round LIMIT {count};
INSERT INTO photographers OVERRIDING SYSTEM VALUE
SELECT DISTINCT 1000000 + round, 'twin', round, round FROM twins;
INSERT INTO pictures (picture_id, content_hash, width, height, working_copy, thumbnail)
OVERRIDING SYSTEM VALUE
SELECT twin, int8send(twin), 1, 1, '', '' FROM twins;
INSERT INTO photos (photo_id, site_id, source_id, source_ref, picture_id, photographer_id)
OVERRIDING SYSTEM VALUE
SELECT twin, site_id, source_id, twin, twin, 1000000 + round FROM twins;
INSERT INTO descriptions (picture_id, settings, embedding, craft, feature_count, features)
SELECT twin, settings, embedding, craft, 0, '' FROM twins JOIN descriptions USING (picture_id);
INSERT INTO outcomes (photo_id, site_id, status)
SELECT twin, twins.site_id, status FROM twins JOIN outcomes USING (photo_id);
INSERT INTO poses
SELECT (jsonb_populate_record(poses, jsonb_build_object('photo_id', twin))).*
FROM twins JOIN poses USING (photo_id);
ANALYZE;
"""


def rate(db: Connection, values: dict[int, float]) -> None:
    """Start again from the prompts, with these ratings plus noise."""
    noisy = np.random.default_rng(0).normal(list(values.values()), RATING_NOISE).clip(1, 4)
    db.execute("DELETE FROM ratings")
    store_ratings(db, [Rating(i, "simulated", rating) for i, rating in zip(values, noisy, strict=True)])
    go_live(db, 0)


def timed_training(db: Connection, label: str, backbone: str = "embedding") -> tuple[Training, float]:
    done, seconds = report(label, lambda: train(db, backbone))
    for name, it in [
        ("prompts", done.former),
        ("without pose", done.without_pose),
        ("with pose", done.with_pose),
    ]:
        if it:
            print(f"  {name:12} Spearman {it.spearman:.2f}, RMSE {it.rmse:.2f}, accuracy {it.accuracy:.0%}")
    return done, seconds


def measure(db: Connection, folder: Path, options: argparse.Namespace) -> bool:
    truths = {truth.file_name: truth for truth in render_photos(folder, options.photos)}
    site_id = find_site(db, add_site(db, None, [str(folder)], None, None))
    with local_workers() as workers:
        refresh_site(db, site_id, workers)
    rows = db.execute(
        "SELECT photo_id, source_ref, score FROM photos JOIN scores USING (photo_id)"
    ).fetchall()
    truth = {row.photo_id: truths[Path(row.source_ref).name] for row in rows}
    quality = {photo_id: its.quality for photo_id, its in truth.items()}
    prompted = agreement(np.array([row.score for row in rows]), np.array(list(quality.values())))
    print(f"Prompts against the renderer's quality: Spearman {prompted.spearman:.2f} on {len(rows)} photos")

    # Raters who like the view from the east, as much as they like a good photo.
    east = np.array([its.east_m for its in truth.values()])
    liking = dict(zip(truth, np.tanh((east - np.median(east)) / east.std()), strict=True))
    rate(db, {i: (quality[i] + 2.5 + 1.5 * liking[i]) / 2 for i in truth if truth[i].shows_landmark})
    by_place, _ = timed_training(db, "Ratings that depend on position")
    if options.resnet:
        rate(db, quality)
        print(f"Guessing the mean quality: RMSE {np.std(list(quality.values())):.2f}")
        timed_training(db, "ResNet-18 on the renderer's quality", "resnet18")

    db.execute(MULTIPLY.format(count=options.ratings))
    rate(db, {twin: quality[photo_id] for twin, photo_id in db.execute("SELECT twin, photo_id FROM twins")})
    _, seconds = timed_training(db, f"{options.ratings:,} ratings of repeated photos, with republishing")
    count, rescoring_s = timed(lambda: publish_scores(db, site_id))
    print(f"Rescoring {count:,} photos: {rescoring_s:.2f} s")
    return by_place.uses_pose and seconds < MAX_SECONDS_PER_5000 * max(1, options.ratings / 5000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ratings", type=int, default=5000)
    parser.add_argument("--photos", type=int, default=72)
    parser.add_argument("--resnet", action="store_true", help="also train ResNet-18, which takes minutes")
    options = parser.parse_args()
    with empty_home() as home, connect() as db:
        met = measure(db, home / "demo", options)
    if not met:
        sys.exit(
            f"Missed: a lower error with the pose branch, and 5,000 ratings in {MAX_SECONDS_PER_5000} s."
        )


if __name__ == "__main__":
    main()

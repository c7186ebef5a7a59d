"""`locate` against a full scan, as in section 6 of Yang et al., and its accuracy and speed.

python -m benchmarks.locate [recall] [strangers] [accuracy] [speed] [--home FOLDER] [--seed N]

A home keeps the databases and the full scans for the next run. Without one, all is built anew. Each pair
that `recall` matched is drawn in the home's folder `pairs`, to be inspected.
"""

import argparse
import io
import json
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from belvedere.analytics.locate import Location, Locator
from belvedere.analytics.locate_query import Query, read_query
from belvedere.cli.output import print_rows
from belvedere.etl.workers import local_workers
from belvedere.schema.queries import Connection
from belvedere.schema.server import Server
from benchmarks.locate_pairs import draw_pair, is_unrelated
from benchmarks.locate_sets import QUERY_COUNTS, Sets, Stored
from benchmarks.locate_speed import speed
from benchmarks.measure import DATA

MIN_RELATIVE_RECALL, MAX_COMPARISONS, MIN_SPEED_UP = 0.97, 15, 10
MAX_CASTLE_ERROR_M, MAX_CASTLE_ERROR_DEG = 3, 5
METHODS = ("full scan", "canonical", "index")
RECALL_COLUMNS = (
    "method", "queries", "matched", "right_site", "correct", "precision", "recall", "comparisons", "seconds"
)  # fmt: skip

TABLE_1 = """
    SELECT name, photo_count, distinct_count, canonical_count
    FROM canonical_counts JOIN sites USING (site_id) ORDER BY name
"""
DISTINCT_PHOTOS = (
    "SELECT photo_id FROM outcomes WHERE status NOT IN ('copy', 'featureless') ORDER BY photo_id"
)
DISTANCE = "SELECT ST_Distance(ST_Point(%s, %s, 4326)::geography, ST_Point(%s, %s, 4326)::geography)"


@dataclass(frozen=True)
class Trial:
    location: Location
    seconds: float  # From the query's features to the answer.


@dataclass(frozen=True)
class Tally:
    queries: int
    matched: int
    right_site: int
    correct: set[Path]  # The right site, from a photo that does show the same thing.
    comparisons: float
    seconds: float

    def row(self, scan: "Tally") -> list[float]:
        correct = len(self.correct)
        figures = correct / max(1, self.matched), correct / len(scan.correct), self.comparisons, self.seconds
        return [self.queries, self.matched, self.right_site, correct, *np.round(figures, 3).tolist()]


def attempt(db: Connection, locator: Locator, method: str, file: Path, query: Query) -> Trial:
    start = time.perf_counter()
    if method == "full scan":  # The paper's ground truth: every photo in random order, up to the first match.
        photo_ids = [row.photo_id for row in db.execute(DISTINCT_PHOTOS)]
        random.Random(file.name).shuffle(photo_ids)
        location = locator.scan(db, query, photo_ids)
    else:
        location = locator.answer(db, query, method)
    return Trial(location, time.perf_counter() - start)


def kept_scan(sets: Sets, db: Connection, locator: Locator, file: Path, query: Query) -> Trial:
    path = sets.home / f"scan{sets.seed}-{file.parent.name}-{file.name}.json"
    if not path.exists():
        path.write_text(json.dumps(asdict(attempt(db, locator, "full scan", file, query))))
    kept = json.loads(path.read_text())
    return Trial(Location(**kept["location"]), kept["seconds"])


def recall(sets: Sets) -> Iterator[str]:
    db, locator = sets.split(), Locator()
    print_rows(["site", "photos", "after_modification_2", "after_modification_3"], db.execute(TABLE_1))
    stored, trials = Stored(db), {method: {} for method in METHODS}
    for file in (file for name in QUERY_COUNTS for file in sets.queries(name)[: sets.limit]):
        if not stored.has_copy_of(query := stored.query(file)):
            trials["full scan"][file] = kept_scan(sets, db, locator, file, query)
            for method in METHODS[1:]:
                trials[method][file] = attempt(db, locator, method, file, query)
    tallies = {method: tally(sets, done) for method, done in trials.items()}
    scan, index = tallies["full scan"], tallies["index"]
    print()
    print_rows(RECALL_COLUMNS, ([method, *found.row(scan)] for method, found in tallies.items()))
    print("Only the full scan:", *sorted(file.name for file in scan.correct - index.correct))
    if len(index.correct) < MIN_RELATIVE_RECALL * len(scan.correct):
        yield f"{MIN_RELATIVE_RECALL:.0%} of the full scan's recall"
    if index.comparisons > MAX_COMPARISONS or index.seconds * MIN_SPEED_UP > scan.seconds:
        yield f"{MAX_COMPARISONS} comparisons a query, at {MIN_SPEED_UP} times the full scan's speed"


def tally(sets: Sets, trials: dict[Path, Trial]) -> Tally:
    found = {file: trial.location for file, trial in trials.items() if trial.location.site}
    for file, location in found.items():
        draw_pair(sets.home / "pairs", file, Path(location.matched_photo))
    right = {file: Path(at.matched_photo) for file, at in found.items() if at.site == file.parent.name}
    correct = {file for file, match in right.items() if not is_unrelated(file, match)}
    comparisons, seconds = np.mean([(t.location.comparisons, t.seconds) for t in trials.values()], axis=0)
    return Tally(len(trials), len(found), len(right), correct, float(comparisons), float(seconds))


def strangers(sets: Sets) -> Iterator[str]:
    """Photos of places that the database does not hold: any site is a wrong one."""
    trials = {
        "oxford": ["porto-city-hall", "porto-clerigos", "westminster"],
        "porto-city-hall": ["porto-clerigos"],
        "porto-clerigos": ["porto-city-hall"],
    }
    databases = {name: sets.only(sites) for name, sites in trials.items()}
    for name, db in databases.items():
        stored, locator = Stored(sets.split()), Locator()
        wrong = {method: [] for method in METHODS[1:]}
        for file in sets.files(name):
            query = stored.query(file)
            for method, files in wrong.items():
                if (found := locator.answer(db, query, method)).site:
                    files.append(f"{file.name} ({found.inliers} inliers)")
        for method, files in wrong.items():
            print(f"{len(sets.files(name))} of {name}, by {method}: {len(files)} wrong", *files, flush=True)
        if wrong["index"]:
            yield f"no wrong site for {name}"


def accuracy(sets: Sets) -> Iterator[str]:
    (db, sites), locator, rows = sets.surveyed(), Locator(), []
    for site, known in sites.items():
        whole = [Stored(db).query(truth.file) for truth in known]
        cropped = [read_query(corner(truth.file, number)) for number, truth in enumerate(known)]
        for method, queries in (dict.fromkeys(METHODS, whole) | {"index, cropped": cropped}).items():
            metres, degrees, shares = [], [], []
            for truth, query in zip(known, queries, strict=True):
                found = attempt(db, locator, method.partition(",")[0], truth.file, query).location
                if found.latitude is not None:
                    ends = [found.longitude, found.latitude, truth.longitude, truth.latitude]
                    metres.append(db.execute(DISTANCE, ends).fetchone()[0])
                    shares.append(metres[-1] / found.accuracy_m)
                if queries is whole and None not in (found.heading_deg, truth.heading_deg):
                    degrees.append(abs((found.heading_deg - truth.heading_deg + 180) % 360 - 180))
            error_m, error_deg, over = quartiles(metres), quartiles(degrees), quartiles(shares)
            rows.append([site, method, len(known), len(metres), error_m, error_deg, over])
            close = degrees and error_m[1] <= MAX_CASTLE_ERROR_M and error_deg[1] <= MAX_CASTLE_ERROR_DEG
            if (site, method) == ("castle", "index") and not close:
                yield f"castle within {MAX_CASTLE_ERROR_M} m and {MAX_CASTLE_ERROR_DEG}°"
    db.close()
    print_rows(["site", "method", "queries", "placed", "error_m", "error_deg", "error_over_accuracy"], rows)


def corner(file: Path, number: int) -> bytes:
    """Two thirds of each side, from the four corners in turn, without EXIF."""
    with Image.open(file) as stored:
        picture = ImageOps.exif_transpose(stored)
    (width, height), x, y = np.array(picture.size) / 3, number % 2, number // 2 % 2
    picture.crop((x * width, y * height, (x + 2) * width, (y + 2) * height)).save(
        data := io.BytesIO(), "JPEG"
    )
    return data.getvalue()


def quartiles(values: list[float]) -> list[float] | None:
    return np.quantile(values, [0.25, 0.5, 0.75]).round(1).tolist() if values else None


def main() -> None:
    parts = {part.__name__: part for part in (recall, strangers, accuracy, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", choices=[*parts, []])
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--limit", type=int, help="Scan for only so many of each set's queries.")
    parser.add_argument("--seed", type=int, default=0, help="Picks the queries.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, local_workers():  # One thread a job, as in the command.
        home = (options.home or Path(scratch)).resolve()
        sets = Sets(options.data.resolve(), home, options.limit, options.seed)
        Server(sets.home).start()
        try:
            missed = [target for name in options.parts or parts for target in parts[name](sets)]
        finally:
            Server(sets.home).stop()
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()

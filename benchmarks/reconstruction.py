"""Photos to poses: Belvedere beside COLMAP, on the same files and cores.

python -m benchmarks.reconstruction [SET...] [--alone]

The sets are folders of ../shared/data, and `demo` and `demo-x10`, which are simulated and have no rival.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pycolmap

from belvedere.analytics.stored_features import read_features
from belvedere.demo.photos import plan, render_photos
from belvedere.etl.site_pictures import read_site_pictures
from belvedere.models.matching import match
from belvedere.models.scene import MIN_CAMERAS, Scene
from belvedere.models.sfm.convert import to_scene
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from benchmarks.measure import DATA, Cost, empty_home, measure
from benchmarks.pose_truth import aligned_errors, castle_truth

# For each set, how many times faster than each rival Belvedere should be.
TARGETS = {
    "castle": {"A": 3, "B": 3},
    "lund": {"A": 3, "B": 3},
    "westminster": {"A": 3, "B": 3},
    "porto-city-hall": {"A": 8, "B": 4},
    "porto-clerigos": {"A": 4, "B": 4},
    "oxford": {"C": 4},
    "demo": {},
    "demo-x10": {},
}
RIVALS = {"A": ("exhaustive", "incremental"), "B": ("exhaustive", "global"), "C": ("nearest", "global")}
MAX_ERROR_SHARE = 0.1  # A camera is wrong if it is off by this share of the true cameras' spread.
STRONG_EDGE = 25

Truth = dict[str, tuple[float, ...]]


@dataclass(frozen=True)
class Model:
    scene: Scene
    files: np.ndarray  # Each camera's file name.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=TARGETS)
    parser.add_argument("--alone", action="store_true", help="leave out the rivals")
    arguments = parser.parse_args()
    print("| Set | System | Time | Belvedere is | Memory | Posed | Well posed | In one model | Error |")
    print("|---|---|---|---|---|---|---|---|---|")
    notes = []
    for name in arguments.sets:
        with empty_home() as home:
            notes += compare(name, home, {} if arguments.alone else TARGETS.get(name, {"A": 2, "B": 2}))
    print("", *notes, sep="\n")


def compare(name: str, home: Path, targets: dict[str, int]) -> list[str]:
    """Print a row for each system, and return remarks on Belvedere's run."""
    photos, truth = _photos(name, home)
    ours = measure("belvedere", "run", photos)
    with connect() as db:
        rows = db.execute(
            "SELECT photo.source_ref, coalesce(original.picture_id, photo.picture_id) FROM photos AS photo "
            "JOIN outcomes USING (photo_id) LEFT JOIN photos AS original ON original.photo_id = original_id"
        )
        originals = {Path(file).name: picture for file, picture in rows}
        _print_row(name, "Belvedere", ours, "", _judge(list(_our_models(db)), originals, truth))
        stages = dict(db.execute("SELECT stage, seconds FROM run_stages").fetchall())
        stages["start and end"] = ours.seconds - sum(stages.values())
        notes = [f"{name}: " + ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in stages.items())]
        if name == "porto-city-hall" and targets:
            notes.append(f"{name}: {_edges_found(db)}")
    costs: dict[str, Cost] = {}
    for rival, target in targets.items():
        matching, mapping = RIVALS[rival]
        for step in (matching, mapping):
            costs[step] = costs.get(step) or measure(
                "benchmarks.colmap", step, photos, home, count_server=False
            )
        cost = costs[matching].then(costs[mapping])
        speed = f"{cost.seconds / ours.seconds:.1f}× (target {target}×)"
        _print_row(name, rival, cost, speed, _judge(list(_their_models(home / mapping)), originals, truth))
    return notes


def _photos(name: str, home: Path) -> tuple[Path, Truth]:
    if name.startswith("demo"):
        photos = render_photos(home / name, len(plan()) * (10 if name == "demo-x10" else 1))
        return home / name, {p.file_name: (p.east_m, p.north_m, p.up_m) for p in photos}
    folder = DATA / name / "photos" if (DATA / name / "photos").is_dir() else DATA / name
    surveyed = castle_truth(DATA) if name == "castle" else {}
    return folder, {file: (pose["east_m"], pose["north_m"], pose["up_m"]) for file, pose in surveyed.items()}


def _our_models(db: Connection) -> Iterator[Model]:
    files = dict(db.execute("SELECT picture_id, source_ref FROM photos").fetchall())
    for (data,) in db.execute("SELECT scene FROM models"):
        scene = Scene.from_bytes(data)
        yield Model(scene, np.array([Path(files[picture]).name for picture in scene.pictures]))


def _their_models(folder: Path) -> Iterator[Model]:
    for images in folder.glob("*/images.bin"):
        model = pycolmap.Reconstruction(images.parent)
        scene = to_scene(model)
        yield Model(scene, np.array([model.image(image).name for image in scene.pictures.tolist()]))


def _judge(models: list[Model], originals: dict[str, int], truth: Truth) -> list[object]:
    """Distinct pictures posed, well posed, and well posed in the best model; that model's median error."""
    posed, verdicts = set(), [(set(), "")]
    for model in models:
        good, error = model.scene.well_posed(), ""
        if truth and good.sum() >= MIN_CAMERAS:
            true = np.array([truth[file] for file in model.files[good]])
            errors = aligned_errors(model.scene.centres[good], true)
            good[good] = errors <= MAX_ERROR_SHARE * np.linalg.norm(np.std(list(truth.values()), axis=0))
            error = f"{np.median(errors):.2f} m"
        posed |= {originals[file] for file in model.files}
        if len(well_posed := {originals[file] for file in model.files[good]}) >= MIN_CAMERAS:
            verdicts.append((well_posed, error))
    best, error = max(verdicts, key=lambda verdict: len(verdict[0]))
    return [len(posed), len(set().union(*(pictures for pictures, _ in verdicts))), len(best), error]


def _edges_found(db: Connection) -> str:
    site = read_site_pictures(db, db.execute("SELECT site_id FROM sites").fetchall()[0].site_id)
    features = {picture: read_features(db, picture) for picture in site.distinct}
    pairs = list(combinations(sorted(features), 2))
    strong = [(a, b) for a, b in pairs if len(match(features[a], features[b]) or ()) >= STRONG_EDGE]
    found = np.mean([pair in site.inliers for pair in strong])
    tried = len(site.inliers) / len(pairs)
    return f"{found:.0%} of the {len(strong)} strong edges (target 90%), from {tried:.0%} of the pairs"


def _print_row(name: str, system: str, cost: Cost, speed: str, verdict: list[object]) -> None:
    print(
        "",
        name,
        system,
        f"{cost.seconds:.1f} s",
        speed,
        f"{cost.peak_gb:.1f} GB",
        *verdict,
        "",
        sep=" | ",
        flush=True,
    )


if __name__ == "__main__":
    main()

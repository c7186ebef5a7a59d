"""How well ViewNet's scores agree with people, and whether a photo beats its spoiled copies.

python -m benchmarks.scores [--data ../shared/data]
"""

import argparse
import csv
import io
import sys
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter

from belvedere.models.craft import measure_craft
from belvedere.models.embedding import embed
from belvedere.models.faults import find_faults
from belvedere.models.picture import decode_picture
from belvedere.models.training import cross_validate
from belvedere.models.validation import agreement, split_folds
from belvedere.models.viewnet import Inputs, prompted_viewnet
from benchmarks.measure import DATA

LANDMARKS = ("porto-city-hall", "porto-clerigos", "westminster")
MIN_PROMPTED, MIN_TRAINED, MIN_WINS = 0.55, 0.85, 0.9


def tilted(picture: Image.Image, number: int) -> Image.Image:
    """Turned by 10°, and cropped so that no empty corner gives it away."""
    angle, size = np.radians(10), np.array(picture.size)
    kept = size / (np.cos(angle) + np.sin(angle) * size.max() / size.min())
    turned = picture.rotate(10 if number % 2 else -10, Image.Resampling.BICUBIC)
    return turned.crop((*(size - kept) / 2, *(size + kept) / 2))


def halved(picture: Image.Image, number: int) -> Image.Image:
    box = [(0, 0, 0.5, 1), (0.5, 0, 1, 1), (0, 0, 1, 0.5), (0, 0.5, 1, 1)][number % 4]
    return picture.crop(tuple(np.multiply(box, picture.size * 2)))


SPOILERS: dict[str, Callable[[Image.Image, int], Image.Image]] = {
    "blurred": lambda picture, _: picture.filter(ImageFilter.GaussianBlur(max(picture.size) / 400)),
    "darkened": lambda picture, _: ImageEnhance.Brightness(picture).enhance(0.4),
    "tilted": tilted,
    "half-cropped": halved,
}


def working_copy(path: Path) -> Image.Image:
    return Image.open(io.BytesIO(decode_picture(path.read_bytes()).working_copy)).convert("RGB")


def unposed_inputs(pictures: Iterable[Image.Image]) -> Inputs:
    parts, pictures = [], iter(pictures)
    while batch := list(islice(pictures, 16)):
        no_pose = np.full((len(batch), 3), np.nan, np.float32)
        faults = find_faults(np.stack([measure_craft(picture) for picture in batch]), no_pose)
        parts.append(Inputs(embed(batch), faults, no_pose, np.zeros(len(batch), int)))
    return Inputs.joined(parts)


def against_people(folder: Path) -> bool:
    with (folder / "ratings.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    inputs = unposed_inputs(working_copy(folder / row["file"]) for row in rows)
    ratings, scores = np.array([float(row["rating"]) for row in rows]), prompted_viewnet().score(inputs)
    # The prompts were chosen on the first, third, fifth... theme of the alphabet.
    unseen = np.unique([row["theme"] for row in rows], return_inverse=True)[1] % 2 == 1
    prompted = agreement(scores[unseen], ratings[unseen])
    folds = split_folds([[row["theme"]] for row in rows])
    trained = agreement(cross_validate(inputs, ratings, folds, with_pose=False).held_out, ratings)
    for label, found in [
        ("Prompts, on the themes that they were chosen on", agreement(scores[~unseen], ratings[~unseen])),
        ("Prompts, on the other themes", prompted),
        ("Trained, cross-validated by theme", trained),
    ]:
        print(f"{label}: Spearman {found.spearman:.3f} on {found.photos} photos")
    return prompted.spearman >= MIN_PROMPTED and trained.spearman >= MIN_TRAINED


def against_spoiled_copies(data: Path) -> bool:
    # The prompts and thresholds were chosen on spoiled copies of the photos in between.
    files = [file for name in LANDMARKS for file in sorted((data / name).rglob("*.*"))[1::2]]
    pictures, net = [working_copy(file) for file in files], prompted_viewnet()
    originals, shares = net.score(unposed_inputs(pictures)), []
    for kind, spoil in SPOILERS.items():
        spoiled = net.score(unposed_inputs(map(spoil, pictures, range(len(pictures)))))
        shares.append(np.mean(originals > spoiled))
        print(f"Photos that beat their {kind} copy: {shares[-1]:.0%} of {len(files)}")
    return min(shares) >= MIN_WINS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    data = parser.parse_args().data
    if not data.is_dir():
        sys.exit(f"There are no photos in {data}. Name their folder with --data.")
    if not all([against_people(data / "beauty"), against_spoiled_copies(data)]):
        sys.exit(f"Missed: Spearman {MIN_PROMPTED} untrained and {MIN_TRAINED} trained, {MIN_WINS:.0%} wins.")


if __name__ == "__main__":
    main()

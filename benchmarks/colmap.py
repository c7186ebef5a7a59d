"""The alternatives that Belvedere is measured against. Each step runs as a process of its own.

python -m benchmarks.colmap STEP PHOTOS WORK
"""

import shutil
import sys
from pathlib import Path

import pycolmap

NEAREST = 20


def exhaustive(photos: Path, work: Path) -> None:
    pycolmap.extract_features(work / "matches.db", photos)
    pycolmap.match_exhaustive(work / "matches.db")


def nearest(photos: Path, work: Path) -> None:
    """hloc's recipe, with Belvedere's own CLIP as the global descriptor."""
    import numpy as np
    from PIL import Image

    from belvedere.etl.work import chunks
    from belvedere.models.embedding import embed

    files = sorted(photos.iterdir())
    vectors = np.concatenate(
        [embed([Image.open(f).convert("RGB") for f in some]) for some in chunks(files, 32)]
    )
    neighbours = np.argsort(-vectors @ vectors.T)[:, 1 : NEAREST + 1]
    pairs = {tuple(sorted((a, b))) for a, row in enumerate(neighbours) for b in row if a != b}
    (work / "pairs.txt").write_text("".join(f"{files[a].name} {files[b].name}\n" for a, b in sorted(pairs)))
    pycolmap.extract_features(work / "matches.db", photos)
    pairing = pycolmap.ImportedPairingOptions(match_list_path=work / "pairs.txt")
    pycolmap.match_image_pairs(work / "matches.db", pairing_options=pairing)


def incremental(photos: Path, work: Path) -> None:
    pycolmap.incremental_mapping(work / "matches.db", photos, work / "incremental")


def global_(photos: Path, work: Path) -> None:
    database = shutil.copy(work / "matches.db", work / "calibrated.db")
    pycolmap.calibrate_view_graph(database)
    pycolmap.global_mapping(database, photos, work / "global")


STEPS = {"exhaustive": exhaustive, "nearest": nearest, "incremental": incremental, "global": global_}

if __name__ == "__main__":
    step, photos, work = sys.argv[1:]
    pycolmap.logging.minloglevel = pycolmap.logging.FATAL
    (Path(work) / step).mkdir()
    STEPS[step](Path(photos), Path(work))

"""How far reconstructed cameras are from where they really stood."""

import csv
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation


def castle_truth(data: Path) -> dict[str, dict[str, float]]:
    """The surveyed pose of each file name."""
    with (data / "castle" / "truth.csv").open() as file:
        return {
            Path(row.pop("file")).name: {key: float(value) for key, value in row.items() if key != "tag"}
            for row in csv.DictReader(file)
        }


def aligned_errors(centres: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Each camera's distance from the truth, after the similarity that fits best by least squares."""
    centres, truth = centres - centres.mean(axis=0), truth - np.mean(truth, axis=0)
    turned = Rotation.align_vectors(truth, centres)[0].apply(centres)
    return np.linalg.norm(turned * (turned * truth).sum() / (turned**2).sum() - truth, axis=1)

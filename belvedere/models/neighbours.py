"""Exact nearest neighbours between two pictures' descriptors, by matrix product."""

from typing import Any

import numpy as np
import torch

from belvedere.models.features import DESCRIPTOR_LENGTH
from belvedere.models.hardware import device, has_fast_int8

# Lowe's test: the nearest descriptor must be this much nearer than the next.
RATIO = 0.8
# Products of this many rows stay in a CPU's cache; a GPU is fastest with all rows at once.
CPU_TILE = 256
# torch compiles a kernel for each new shape of an int8 product, which takes longer than the product.
ROW_MULTIPLE = 64


def mutual_neighbours(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Rows of (index in a, index in b): distinctive nearest neighbours that choose each other."""
    in_b, distinctive = nearest_neighbours(a, b)
    in_a = np.flatnonzero(distinctive)
    if not len(in_a):
        return np.empty((0, 2), int)
    back, _ = nearest_neighbours(b[in_b[in_a]], a)
    return np.column_stack([in_a, in_b[in_a]])[back == in_a]


def nearest_neighbours(
    queries: np.ndarray, targets: np.ndarray, ratio: float = RATIO
) -> tuple[np.ndarray, np.ndarray]:
    """Each query's nearest target, and whether that passes the ratio test."""
    on_cpu = device().type == "cpu"
    number, multiply = (torch.int8, torch._int_mm) if has_fast_int8() else (torch.float32, torch.mm)
    left, right = (torch.from_numpy(_padded(rows)).to(device(), number) for rows in (queries, targets))
    tiles = []
    for tile in left.split(CPU_TILE if on_cpu else len(left)):
        products: Any = multiply(tile, right.T)
        if on_cpu:
            products = products.numpy()  # NumPy's argmax is ten times faster than torch's.
        rows, nearest = np.arange(len(tile)), products.argmax(1)
        best = products[rows, nearest]
        products[rows, nearest] = 0
        found = nearest, best, products[rows, products.argmax(1)]
        tiles.append([column if on_cpu else column.cpu().numpy() for column in found])
    nearest, best, second = np.concatenate(tiles, axis=1)[:, : len(queries)].astype(int)
    # For vectors of one length, the squared distance is proportional to length² − product.
    whole = DESCRIPTOR_LENGTH**2
    return nearest, (whole - best).clip(min=1) < ratio**2 * (whole - second)


def _padded(descriptors: np.ndarray) -> np.ndarray:
    missing = -len(descriptors) % ROW_MULTIPLE
    return np.concatenate([descriptors, np.zeros((missing, descriptors.shape[1]), np.int8)])

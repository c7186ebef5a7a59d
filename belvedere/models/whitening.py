"""Embeddings rescaled to tell a set of similar pictures apart."""

import numpy as np
import torch

# Added to the variance in every direction, as a multiple of its mean, so that noise is not blown up.
SHRINKAGE = 4


def whitened(embeddings: np.ndarray) -> np.ndarray:
    """Unit vectors in which the set's broadest differences count for less.

    Among photos of buildings those are light, weather and framing, which say little about which one it is.
    """
    centred = torch.from_numpy(embeddings - embeddings.mean(axis=0))
    scatter = centred.T @ centred
    scatter.diagonal().add_(SHRINKAGE * scatter.diagonal().mean() + 1e-9)
    scaled = torch.linalg.solve_triangular(torch.linalg.cholesky(scatter), centred.T, upper=False)
    return torch.nn.functional.normalize(scaled.T).numpy()

import numpy as np
import pytest

from belvedere.models.whitening import whitened


def test_the_same_building_in_other_light_is_nearer_than_another_in_the_same_light():
    random = np.random.default_rng(0)
    buildings = np.tile(random.normal(0, 0.01, (200, 512)), (2, 1))
    light = random.normal(0, 1, (400, 3)) @ random.normal(0, 0.03, (3, 512))
    embeddings = (buildings + light).astype(np.float32)

    def found(vectors):
        vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.mean((vectors[:200] @ vectors[200:].T).argmax(axis=1) == np.arange(200))

    assert found(embeddings) < 0.3
    assert found(whitened(embeddings)) > 0.75


@pytest.mark.parametrize("count", [1, 2, 600])
def test_identical_embeddings_are_no_error(count):
    assert np.isfinite(whitened(np.ones((count, 512), np.float32))).all()

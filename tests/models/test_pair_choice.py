import numpy as np

from belvedere.models.pair_choice import MATCHES_PER_ROUND, explore


class Street:
    """Simulated pictures along a street: those up to `reach` apart overlap."""

    def __init__(self, reach):
        self.reach, self.copies, self.tried = reach, set(), []

    def inliers(self, a, b):
        return 10 * (self.reach + 2 - abs(a - b)) if abs(a - b) <= self.reach else 0

    def screen(self, candidates):
        return {(a, b): self.inliers(a, b) // 5 for a, others in candidates.items() for b in others}

    def match(self, pairs):
        self.tried += pairs
        return {pair: self.inliers(*pair) for pair in pairs}


def blurry_embeddings(count):
    random = np.random.default_rng(0)
    angles = (np.arange(count) + random.normal(0, 25, count)) / count * 3
    return dict(enumerate(np.column_stack([np.cos(angles), np.sin(angles)])))


def test_neighbours_of_neighbours_find_the_edges_that_the_embedding_misses():
    street = Street(reach=5)
    explore(blurry_embeddings(400), range(400), {}, street)
    found = sum(street.inliers(*pair) > 0 for pair in street.tried)
    assert found > 0.95 * sum(400 - gap for gap in range(1, 6))
    assert len(set(street.tried)) == len(street.tried) < 1.5 * found


def test_the_effort_for_each_picture_is_bounded_when_all_overlap():
    street = Street(reach=1000)
    explore(blurry_embeddings(300), range(300), {}, street)
    assert len(street.tried) <= 300 * sum(MATCHES_PER_ROUND)


def test_only_new_pictures_are_searched_and_known_pairs_and_copies_are_left_alone():
    street = Street(reach=3)
    street.copies.add(21)
    explore(blurry_embeddings(40), [20], {(19, 20): 0}, street)
    assert all(20 in pair for pair in street.tried)
    assert sorted(pair for pair in street.tried if street.inliers(*pair)) == [
        (17, 20),
        (18, 20),
        (20, 22),
        (20, 23),
    ]

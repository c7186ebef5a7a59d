"""Whether a single match is beyond doubt.

A fundamental matrix only holds each point to a line, so among thousands of comparisons a few unrelated
pictures pass the threshold. They pass it narrowly, and their points are shuffled along those lines.
"""

import numpy as np

from belvedere.models.pairs import MIN_INLIERS

# Chance passes the threshold by a few inliers, and does not double it.
SURE_INLIERS = 2 * MIN_INLIERS
# A point keeps its place if 4 of its 5 nearest points are the same in both pictures. Points that only share
# their epipolar lines reach so many in about one match of a thousand.
NEAREST, KEPT = 5, 4
MIN_IN_PLACE = 12


def is_sure(in_a: np.ndarray, in_b: np.ndarray) -> bool:
    """For the positions of a match's inliers in its two pictures: are they many, or laid out alike?"""
    if len(in_a) >= SURE_INLIERS:
        return True
    near_a, near_b = (
        np.argsort(np.linalg.norm(xy[:, None] - xy, axis=2), kind="stable")[:, 1 : NEAREST + 1]
        for xy in (in_a, in_b)
    )
    shared = (near_a[:, :, None] == near_b[:, None]).sum(axis=(1, 2))
    return bool((shared >= KEPT).sum() >= MIN_IN_PLACE)

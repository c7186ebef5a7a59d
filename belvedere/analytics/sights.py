"""Finding the sights among geotagged photos: the circles that the most photographers stood in.

Chaining neighbours, as DBSCAN does, would join all the sights along a road into one.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from math import dist

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

EARTH_RADIUS_M = 6_371_009
MIN_VOTES = 3  # As for a canonical view.
CELLS_PER_RADIUS = 4  # Within so small a cell, one photographer's photos weigh as one.
CLIMBING_STEPS = 5

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Sight:
    latitude: float
    longitude: float
    photographer_count: int | None  # None where photos are counted.
    photo_count: int


def find_sights(tags: Floats, authors: Integers, radius_m: float) -> list[Sight]:
    """Most visited first; no two overlap. A tag is a latitude and a longitude, and author 0 is unknown."""
    if not len(tags):
        return []
    known = authors[authors > 0]
    by_person = len(np.unique(known)) >= MIN_VOTES and 2 * len(known) >= len(authors)
    order = np.lexsort(tags.T)  # The source's order has no say.
    points, voters = _in_space(tags[order]), authors[order] if by_person else np.arange(len(tags))

    tree, found = KDTree(points), []
    for centre in _peaks(points, voters, radius_m):
        inside = np.array(tree.query_ball_point(centre, radius_m, return_sorted=True), dtype=int)
        if (votes := len(crowd := np.unique(voters[inside]))) >= MIN_VOTES:
            x, y, z = centre
            place = np.degrees([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)]).round(6).tolist()
            sight = Sight(
                place[0], place[1], int(np.count_nonzero(crowd)) if by_person else None, len(inside)
            )
            found.append((votes, by_person and _is_pin(points[inside], voters[inside], votes), sight))
    # A map's pin for a whole park is no sight. But where most places are pins, that is how people tagged.
    if 2 * sum(is_pin for _, is_pin, _ in found) < len(found):
        found = [entry for entry in found if not entry[1]]
    return [sight for _, _, sight in sorted(found, key=lambda entry: (-entry[0], -entry[2].photo_count))]


def _in_space(tags: Floats) -> Floats:
    """Metres from the Earth's centre, where neither the poles nor the antimeridian are special."""
    north, east = np.radians(tags).T
    return EARTH_RADIUS_M * np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]


def _peaks(points: Floats, voters: Integers, radius_m: float) -> list[Floats]:
    """From the busiest cell down, climb to the middle of the crowd, and keep clear of earlier peaks."""
    cells = _row_numbers(np.floor(points * CELLS_PER_RADIUS / radius_m))
    _, first = np.unique(cells * (voters.max() + 1) + voters, return_index=True)
    points, cells, voters = points[first], cells[first], voters[first]
    tree = KDTree(points)
    _, seeds, votes = np.unique(cells, return_index=True, return_counts=True)
    seeds = seeds[np.argsort(-votes, kind="stable")]
    has_company = np.isfinite(
        tree.query(points[seeds], [MIN_VOTES], distance_upper_bound=2 * radius_m)[0][:, 0]
    )

    # Peaks are filed in cubes of twice their reach, so that eight cubes hold all of a new one's rivals.
    peaks: defaultdict[tuple[float, ...], list[Floats]] = defaultdict(list)
    reach, is_spent = 2 * radius_m, np.zeros(len(points), dtype=bool)
    for seed in seeds[has_company]:
        if is_spent[seed]:
            continue
        is_spent[tree.query_ball_point(points[seed], radius_m / 2)] = True
        if (centre := _climb(tree, voters, points[seed], radius_m)) is None:
            continue
        cubes = product(
            *(((axis - reach) // (2 * reach), (axis + reach) // (2 * reach)) for axis in centre.tolist())
        )
        if all(dist(centre, peak) >= reach for cube in cubes for peak in peaks.get(cube, ())):
            peaks[tuple(centre // (2 * reach))].append(centre)
            is_spent[tree.query_ball_point(centre, 1.5 * radius_m)] = True
    return [peak for cube in peaks.values() for peak in cube]


def _climb(tree: KDTree, voters: Integers, centre: Floats, radius_m: float) -> Floats | None:
    """Mean shift, in which each voter weighs the same. None where the voters are too few."""
    for _ in range(CLIMBING_STEPS):
        near = np.array(tree.query_ball_point(centre, radius_m))
        _, who, shares = np.unique(voters[near], return_inverse=True, return_counts=True)
        centre, before = (1 / shares[who]) @ tree.data[near] / len(shares), centre
        if dist(centre, before) < radius_m / 100:
            break
    return centre if len(shares) >= MIN_VOTES else None


def _is_pin(points: Floats, voters: Integers, votes: int) -> bool:
    """Whether several people, and most of those here, have the very same coordinates."""
    spots = _row_numbers(points)
    most = np.bincount(np.unique(voters * len(points) + spots) % len(points)).max()
    return bool(most >= MIN_VOTES and 2 * most > votes)


def _row_numbers(rows: Floats) -> Integers:
    """Equal rows get equal numbers. Many times quicker than `np.unique(axis=0)`."""
    order = np.lexsort(rows.T)
    numbers = np.empty(len(rows), dtype=np.int64)
    numbers[order] = np.r_[0, np.diff(rows[order], axis=0).any(axis=1).cumsum()]
    return numbers

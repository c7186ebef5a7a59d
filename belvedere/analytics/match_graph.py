"""A site's match graph, as a sparse matrix."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
UNKNOWN_VOTER = 0


@dataclass(frozen=True)
class MatchGraph:
    """Photos are numbered by content hash, so that no result depends on the order of loading."""

    photo_ids: np.ndarray
    voters: np.ndarray  # A photographer, or the photo itself where photos are counted.
    inliers: csr_array  # Symmetric.


def load_graph(db: Connection, site_id: int, with_withheld: bool = True) -> MatchGraph:
    arguments = {"site_id": site_id, "with_withheld": with_withheld}
    photo_ids, voters = _integer_columns(db, SQL["photos"], arguments, 2)
    photo_a, photo_b, inliers = _integer_columns(db, SQL["edges"], arguments, 3)
    present = np.isin(photo_a, photo_ids) & np.isin(photo_b, photo_ids)
    by_id = np.argsort(photo_ids)
    a, b = (by_id[np.searchsorted(photo_ids[by_id], ends[present])] for ends in (photo_a, photo_b))
    return MatchGraph(photo_ids, voters, symmetric(len(photo_ids), a, b, inliers[present]))


def symmetric(size: int, a: np.ndarray, b: np.ndarray, weights: np.ndarray) -> csr_array:
    """The matrix of an undirected graph, each of whose edges is given once."""
    one_way = csr_array((weights, (a, b)), shape=(size, size))
    return one_way + one_way.T


def _integer_columns(db: Connection, query: str, arguments: dict[str, int], width: int) -> np.ndarray:
    # A million rows arrive many times faster as one string of bytes than as tuples.
    (packed,) = db.execute(query, arguments, binary=True).fetchall()[0]
    return np.frombuffer(packed or b"", ">i8").astype(np.int64).reshape(-1, width).T

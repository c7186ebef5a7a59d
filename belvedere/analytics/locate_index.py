"""The embeddings of all published photos, held in memory and kept up to date site by site."""

from dataclasses import dataclass

import numpy as np

from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)


@dataclass(frozen=True)
class Block:
    photo_ids: np.ndarray
    embeddings: np.ndarray


class Index:
    def __init__(self) -> None:
        self._blocks: dict[tuple[int, str], list[Block]] = {}

    def update(self, db: Connection) -> None:
        """Read the sites that were published since the last call, and drop those that are gone."""
        editions = [(row.site_id, row.edition) for row in db.execute(SQL["editions"])]
        known = self._blocks
        self._blocks = {key: known[key] if key in known else _read_blocks(db, key[0]) for key in editions}

    def lookalikes(self, embedding: np.ndarray, count: int) -> list[int]:
        """The photos whose embeddings are nearest, the nearest first."""
        if not (blocks := [block for site in self._blocks.values() for block in site]):
            return []
        # Not a matrix product, whose threads would go on spinning while torch needs the cores.
        distances = -np.concatenate([np.einsum("ij,j", block.embeddings, embedding) for block in blocks])
        nearest = np.argpartition(distances, min(count, len(distances)) - 1)[:count]
        photo_ids = np.concatenate([block.photo_ids for block in blocks])
        return list(photo_ids[nearest[np.argsort(distances[nearest], kind="stable")]].tolist())


def _read_blocks(db: Connection, site_id: int) -> list[Block]:
    rows = db.cursor().stream(SQL["embeddings"], {"site_id": site_id}, binary=True)
    blocks = ((np.frombuffer(ids, ">i8"), np.frombuffer(vectors, np.float32)) for ids, vectors in rows)
    return [Block(ids, vectors.reshape(len(ids), -1)) for ids, vectors in blocks]

"""The embeddings of all published photos, held in memory and kept up to date site by site."""

from dataclasses import dataclass

import numpy as np

from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
# So many of the nearest photos are ranked again, by what tells them from each other.
POOL = 512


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
        """The photos that look most like the embedding's, the likest first."""
        from belvedere.models.whitening import whitened

        if not (blocks := [block for site in self._blocks.values() for block in site]):
            return []
        # Not a matrix product, whose threads would go on spinning while torch needs the cores.
        distances = -np.concatenate([np.einsum("ij,j", block.embeddings, embedding) for block in blocks])
        pool = np.sort(np.argpartition(distances, min(POOL, len(distances)) - 1)[:POOL])
        starts = np.cumsum([0, *(len(block.photo_ids) for block in blocks)])
        numbers = np.searchsorted(starts, pool, side="right") - 1
        places = [(blocks[number], row) for number, row in zip(numbers, pool - starts[numbers], strict=True)]
        vectors = whitened(np.array([embedding, *(block.embeddings[row] for block, row in places)]))
        order = np.argsort(-np.einsum("ij,j", vectors[1:], vectors[0]), kind="stable")[:count]
        return [int(block.photo_ids[row]) for block, row in map(places.__getitem__, order)]


def _read_blocks(db: Connection, site_id: int) -> list[Block]:
    rows = db.cursor().stream(SQL["embeddings"], {"site_id": site_id}, binary=True)
    blocks = ((np.frombuffer(ids, ">i8"), np.frombuffer(vectors, np.float32)) for ids, vectors in rows)
    return [Block(ids, vectors.reshape(len(ids), -1)) for ids, vectors in blocks]

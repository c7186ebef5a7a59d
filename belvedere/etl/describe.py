"""The stage that finds each new picture's features and embedding."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import islice

from belvedere.etl.work import chunks, run_jobs
from belvedere.models import description
from belvedere.models.description import SETTINGS, Description
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)
EMBEDDED_TOGETHER = 8
STORED_TOGETHER = 128  # All that a killed run loses.


def describe_site(db: Connection, site_id: int, executor: Executor) -> dict[str, int]:
    db.execute(QUERIES["drop_outdated"], {"site_id": site_id, "settings": SETTINGS})
    pending = [row.picture_id for row in db.execute(QUERIES["pending"], {"site_id": site_id})]
    if not pending:
        return {"described": 0}
    tower = executor.submit(description.warm_up)
    copies = _working_copies(db, pending)
    described = run_jobs(executor, description.describe, copies, len(pending), "Finding features")
    for picture_ids in chunks(pending, STORED_TOGETHER):
        found = list(islice(described, len(picture_ids)))
        tower.result()  # A failed download is reported once, and not retried by each job.
        _store(db, executor, picture_ids, found)
    next(described, None)  # Ends the progress bar.
    return {"described": len(pending)}


def _working_copies(db: Connection, picture_ids: Sequence[int]) -> Iterator[bytes]:
    for some in chunks(picture_ids, STORED_TOGETHER):
        for row in db.execute(QUERIES["working_copies"], {"picture_ids": some}, binary=True):
            yield row.working_copy


def _store(db: Connection, executor: Executor, picture_ids: Sequence[int], found: list[Description]) -> None:
    batches = executor.map(
        description.embed_squares, chunks([one.square for one in found], EMBEDDED_TOGETHER)
    )
    embeddings = (embedding for batch in batches for embedding in batch)
    rows = (
        {
            "picture_id": picture_id,
            "settings": SETTINGS,
            "embedding": embedding.tobytes(),
            "craft": one.craft.tobytes(),
            "feature_count": len(one.features),
            "features": one.features.to_bytes(),
        }
        for picture_id, one, embedding in zip(picture_ids, found, embeddings, strict=True)
    )
    with db.transaction(), db.cursor() as cursor:
        cursor.executemany(QUERIES["store"], rows)

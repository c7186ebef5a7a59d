"""Recording a refresh, and keeping two refreshes of one site apart."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from psycopg.types.json import Jsonb

from belvedere.etl.work import stderr
from belvedere.schema.failures import describe_failure
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


@dataclass(frozen=True)
class Run:
    db: Connection
    run_id: int

    @contextmanager
    def stage(self, name: str) -> Iterator[dict[str, int]]:
        """Times a stage, which puts its counts into the dictionary."""
        counts: dict[str, int] = {}
        start = time.perf_counter()
        yield counts
        stage = {"stage": name, "seconds": round(time.perf_counter() - start, 3), "counts": Jsonb(counts)}
        self.db.execute(QUERIES["add_stage"], {"run_id": self.run_id, **stage})


@contextmanager
def recorded_run(db: Connection, site_id: int) -> Iterator[Run]:
    site = {"site_id": site_id}
    if not db.execute(QUERIES["try_lock"], site).fetchall()[0].locked:
        stderr.print("Waiting for another refresh of this site to finish.")
        db.execute(QUERIES["lock"], site)
    [(run_id,)] = db.execute(QUERIES["start"], site)
    status, message = "interrupted", None
    try:
        yield Run(db, run_id)
        status = "ok"
    except Exception as error:
        status, message = "failed", describe_error(error)
        raise
    finally:
        if not db.broken:
            db.execute(QUERIES["finish"], {"run_id": run_id, "status": status, "error": message})
            db.execute(QUERIES["unlock"], site)


def describe_error(error: Exception) -> str:
    return describe_failure(error) or repr(error)

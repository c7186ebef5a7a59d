"""Builds a simulated database of 1,000,000 photo rows and 5,000,000 matches over 100 sites, once.

python -m benchmarks.million HOME

HOME is a folder for BELVEDERE_HOME. Rows are made in bulk; the results are published by Belvedere itself.
"""

import argparse
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from belvedere.analytics.canonical import publish_canonical_views
from belvedere.analytics.sites import site_ids
from belvedere.analytics.viewpoints import publish_viewpoints
from belvedere.analytics.visitors import publish_visits
from belvedere.schema.database import connect, connect_reader
from belvedere.schema.logins import READER
from belvedere.schema.queries import Connection, queries_beside
from belvedere.schema.server import Server
from benchmarks.timing import report

QUERIES = queries_beside(__file__)
# For each site. Every other picture is posed.
SIZES = {"sites": 100, "rows": 10_000, "pictures": 2_000, "matches_each": 25}


def build(home: Path) -> Server:
    """The running server of that home, with the simulated database in it. Resumes a killed build."""
    server = Server(home.resolve())
    server.start()
    with connect(server.url()) as db:
        if db.execute(QUERIES["real_site"]).fetchall():
            raise SystemExit(f"{home} holds real sites. Name a new folder.")
        if not site_ids(db):
            with db.transaction():
                _add_rows(db)
            db.execute("VACUUM ANALYZE")
        waiting = db.execute(QUERIES["unpublished"]).fetchall()
        for number, (site_id,) in enumerate(waiting):
            with db.transaction():
                publish_viewpoints(db, site_id)
                publish_canonical_views(db, site_id)
                publish_visits(db, site_id)
            if number in (0, len(waiting) - 1):
                db.execute("VACUUM ANALYZE")
    return server


@contextmanager
def reading(home: Path) -> Iterator[Connection]:
    """The read-only login's connection to it. `connect()` reaches it too."""
    server = build(home)
    os.environ.update(BELVEDERE_DATABASE_URL=server.url(), BELVEDERE_READER_URL=server.url(READER))
    try:
        with connect_reader() as db:
            yield db
    finally:
        server.stop()


def _add_rows(db: Connection) -> None:
    jpeg = io.BytesIO()
    Image.new("L", (8, 6), "grey").save(jpeg, "JPEG", optimize=True)
    # Checking a key once for the whole table is much quicker than once for each row.
    keys = db.execute(QUERIES["foreign_keys"]).fetchall()
    for key in keys:
        db.execute(f"ALTER TABLE {key.relation} DROP CONSTRAINT {key.name}")
    db.execute("SELECT setseed(0)")
    for step in ("sites", "photographers", "pictures", "draw", "photos", "results", "matches", "move_ids_on"):
        db.execute(QUERIES[step], SIZES | {"jpeg": jpeg.getvalue()})
    for key in keys:
        db.execute(f"ALTER TABLE {key.relation} ADD CONSTRAINT {key.name} {key.definition}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    home = parser.parse_args().home
    report("until it was ready", lambda: build(home).stop())


if __name__ == "__main__":
    main()

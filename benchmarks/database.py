"""How quickly the database starts, answers, backs up and restores. The rows are simulated.

python -m benchmarks.database [--photos 1000000] [--sites 100]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from belvedere.analytics.status import site_statuses
from belvedere.etl.remove import remove_site
from belvedere.schema.backup import back_up, restore
from belvedere.schema.binaries import installation
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from belvedere.schema.server import Server

MAX_ONE_SITE_S = 0.05

CONNECT = "from belvedere.schema.database import connect; connect().close()"
FILL = """
    SET session_replication_role = replica;  -- The keys hold by construction.
    INSERT INTO sites (name, location)
        SELECT 'site ' || i, ST_Point(i % 180, 45, 4326) FROM generate_series(1, {sites}) i;
    INSERT INTO sources (site_id, kind, address) SELECT site_id, 'table', name FROM sites ORDER BY 1;
    INSERT INTO photographers (source, account, name)
        SELECT 'table', i, i FROM generate_series(0, {photos} / 20) i;
    INSERT INTO pictures VALUES (1, '', 1, 1, NULL, '', '');
    INSERT INTO photos (site_id, source_id, source_ref, picture_id, photographer_id, tagged_location)
        SELECT site, site, i, 1, 1 + i / 20,
            ST_Point(site % 180 + random() / 100, 45 + random() / 100, 4326)
        FROM generate_series(0, {photos} - 1) i, LATERAL (SELECT 1 + i::bigint * {sites} / {photos}) s (site);
    INSERT INTO outcomes (photo_id, site_id, status) SELECT photo_id, site_id, 'matched' FROM photos;
    INSERT INTO scores SELECT photo_id, site_id, 1 + 3 * random(), '0' FROM photos;
    INSERT INTO matches (site_id, photo_a, photo_b, inliers)
        SELECT site_id, photo_id, photo_id + 1, 50 FROM photos WHERE photo_id < {photos};
    RESET session_replication_role;
    ANALYZE;
"""
ONE_SITE = [
    "SELECT status, count(*) FROM belvedere.photos WHERE site = 'site 2' GROUP BY 1",
    "SELECT photographer, distance_m FROM belvedere.photos WHERE site = 'site 2' ORDER BY 2 LIMIT 10",
    "SELECT * FROM belvedere.scores JOIN belvedere.photos USING (site, photo_id)"
    " WHERE site = 'site 2' ORDER BY score DESC LIMIT 10",
    "SELECT avg(inliers) FROM belvedere.matches WHERE site = 'site 2'",
]


def timed(label: str, action: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    print(f"{statistics.median(times):8.3f} s  {label}", flush=True)
    return statistics.median(times)


def time_upkeep(db: Connection, file: Path) -> None:
    timed("status", lambda: site_statuses(db))
    timed("backup", lambda: back_up(db, file))
    timed(f"restore {file.stat().st_size / 1e6:.0f} MB", lambda: restore(db, file, replace=True))
    timed("remove one site", lambda: remove_site(db, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=1_000_000)
    parser.add_argument("--sites", type=int, default=100)
    size = parser.parse_args()
    installation()
    with tempfile.TemporaryDirectory() as home:
        server = Server(Path(home).resolve())
        environment = {**os.environ, "BELVEDERE_HOME": home, "BELVEDERE_DATABASE_URL": ""}

        def new_process() -> None:
            subprocess.run([sys.executable, "-c", CONNECT], env=environment, check=True)

        try:
            timed("first connection, in a new process", new_process)
            timed("later connection, in a new process", new_process, repeats=5)
            with connect(server.url()) as db:
                db.execute(FILL.format(**vars(size)))
                slowest = max(timed(query, lambda q=query: db.execute(q), repeats=5) for query in ONE_SITE)
                time_upkeep(db, Path(home, "backup.zip"))
        finally:
            server.stop()
    if slowest > MAX_ONE_SITE_S:
        sys.exit(f"Missed: a query on one site should take under {MAX_ONE_SITE_S} s.")


if __name__ == "__main__":
    main()

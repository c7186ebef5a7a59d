"""How quickly the database starts, answers, backs up and restores. The rows are simulated.

python -m benchmarks.database [--photos 1000000] [--sites 100]
"""

import argparse
import subprocess
import sys
from functools import partial
from pathlib import Path

from belvedere.analytics.status import site_statuses
from belvedere.etl.remove import remove_site
from belvedere.schema.backup import back_up, restore
from belvedere.schema.binaries import installation
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from benchmarks.measure import empty_home
from benchmarks.timing import report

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


def time_upkeep(db: Connection, file: Path) -> None:
    report("status", lambda: site_statuses(db))
    report("backup", lambda: back_up(db, file))
    report(f"restore {file.stat().st_size / 1e6:.0f} MB", lambda: restore(db, file, replace=True))
    report("remove one site", lambda: remove_site(db, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=1_000_000)
    parser.add_argument("--sites", type=int, default=100)
    size = parser.parse_args()
    installation()
    new_process = partial(subprocess.run, [sys.executable, "-c", CONNECT], check=True)
    with empty_home() as home:
        report("first connection, in a new process", new_process)
        report("later connection, in a new process", new_process, repeats=5)
        with connect() as db:
            db.execute(FILL.format(**vars(size)))
            slowest = max(report(query, partial(db.execute, query), repeats=5)[1] for query in ONE_SITE)
            time_upkeep(db, home / "backup.zip")
    if slowest > MAX_ONE_SITE_S:
        sys.exit(f"Missed: a query on one site should take under {MAX_ONE_SITE_S} s.")


if __name__ == "__main__":
    main()

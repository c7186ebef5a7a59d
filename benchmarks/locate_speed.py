"""How quickly `locate` answers, with and without simulated filler in the database."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np

from belvedere.analytics.locate import Locator
from belvedere.schema.queries import Connection, copy_rows
from benchmarks.locate_sets import Sets

FILLER = 100_000
MAX_WARM_S = {0: 0.3, FILLER: 0.5}
MAX_COLD_S = 5

ADD_FILLER = f"""
    INSERT INTO sites (name) VALUES ('filler');
    INSERT INTO sources (site_id, kind, address)
        SELECT site_id, 'folder', '' FROM sites WHERE name = 'filler';
    WITH picture AS (
        INSERT INTO pictures (content_hash, width, height, working_copy, thumbnail)
        SELECT int4send(number), 1024, 768, '', '' FROM generate_series(1, {FILLER}) AS number
        RETURNING picture_id
    ), photo AS (
        INSERT INTO photos (site_id, source_id, source_ref, picture_id)
        SELECT site_id, source_id, picture_id, picture_id FROM picture, sources WHERE address = ''
        RETURNING photo_id, site_id
    )
    INSERT INTO outcomes (photo_id, site_id, status) SELECT photo_id, site_id, 'unmatched' FROM photo;
    INSERT INTO publications SELECT site_id, '' FROM sources WHERE address = ''
"""


def add_filler(db: Connection) -> None:
    """Photos with random embeddings and no features. The real photos still lead each query's shortlist."""
    with db.transaction():
        db.execute(ADD_FILLER)
        pictures = db.execute("SELECT picture_id FROM pictures WHERE working_copy = ''").fetchall()
        vectors = np.random.default_rng(0).standard_normal((FILLER, 512), np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        rows = ((*p, "", v.tobytes(), b"", 0, b"") for p, v in zip(pictures, vectors, strict=True))
        columns = "picture_id", "settings", "embedding", "craft", "feature_count", "features"
        copy_rows(db, "descriptions", columns, rows)
    db.execute("VACUUM ANALYZE")


def speed(sets: Sets) -> Iterator[str]:
    db, sites = sets.surveyed()
    db.close()
    # A photo that is posed and one that matches nothing take different paths.
    files = {"posed": [known.file for known in sites["castle"]], "unmatched": sets.queries("oxford")[:6]}
    for filler, limit in MAX_WARM_S.items():
        name = "filled" if filler else "surveyed"
        with sets.database(name, like="surveyed") as db:
            if filler and not db.execute("SELECT FROM sites WHERE name = 'filler'").fetchall():
                add_filler(db)
            locator = Locator()
            locator.locate(db, files["posed"][0].read_bytes())
            for kind, some in files.items():
                times = []
                for file in some:
                    start = np.array([time.perf_counter(), time.process_time()])
                    locator.locate(db, file.read_bytes())
                    times.append([time.perf_counter(), time.process_time()] - start)
                seconds, cpu = np.median(times, axis=0)
                print(f"Filler {filler:,}, warm, {kind}: {seconds:.2f} s ({cpu:.2f} s of CPU)", flush=True)
                if seconds > limit:
                    yield f"a warm {kind} query in {limit} s"
        command = [sys.executable, "-m", "belvedere", "locate", str(files["posed"][0])]
        environment = {**os.environ, "BELVEDERE_DATABASE_URL": sets.url(name)}
        before = os.times()
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        *_, user, system, seconds = np.subtract(os.times(), before)
        print(f"Filler {filler:,}, cold command: {seconds:.1f} s ({user + system:.1f} s of CPU)", flush=True)
        if seconds > MAX_COLD_S:
            yield f"a cold command in {MAX_COLD_S} s"

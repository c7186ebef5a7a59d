"""How quickly rows and pictures load. The data is simulated, and the database a throwaway one.

python -m benchmarks.load [--rows 1000000] [--sites 100] [--pictures 1000]
"""

import argparse
import io
import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from belvedere.analytics.sites import find_site
from belvedere.etl.load import load_site
from belvedere.etl.register import add_site
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from benchmarks.measure import empty_home

MAX_SECONDS_PER_MILLION_ROWS = 30
MAX_MEMORY_MB = 1000

# Run in a process of its own, so that its memory is not counted as the loader's.
WRITE_TABLES = """
import duckdb, sys
folder, rows, sites = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
duckdb.execute("SELECT setseed(0)")
for site in range(sites):
    duckdb.execute(f'''COPY (
        SELECT {site * rows} + i AS id, 'u' || hash(i, {site}) % 50000 AS photographer,
               round({-50 + site % 120} + (random() - random()) / 40, 6) AS latitude,
               round({-170 + 3 * site % 340} + (random() - random()) / 40, 6) AS longitude,
               TIMESTAMP '2015-01-01' + to_seconds((random() * 3e8)::int) AS taken_at, 'CC BY 4.0' AS licence
        FROM range({rows // sites}) AS t (i)) TO '{folder}/site-{site}.csv' ''')
"""


def write_pictures(folder: Path, count: int, size: tuple[int, int]) -> Path:
    """Distinct JPEG files with about as much detail as a photo."""
    random, buffer = np.random.default_rng(0), io.BytesIO()
    noise = random.integers(0, 256, (size[1] // 6, size[0] // 6, 3), dtype=np.uint8)
    Image.fromarray(noise).resize(size).save(buffer, "JPEG", quality=90)
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.jpg").write_bytes(buffer.getvalue() + str(number).encode())
    return folder


def time_load(db: Connection, label: str, sources: list[Path]) -> float:
    """Print the seconds for a first load and for one with nothing new, and give the former."""
    seconds = []
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        for _ in range(2):
            start = time.perf_counter()
            for source in sources:
                load_site(db, find_site(db, add_site(db, None, [str(source)], None, None)), executor)
            seconds.append(time.perf_counter() - start)
    print(f"{label}: {seconds[0]:.1f} s; with nothing new {seconds[1]:.2f} s")
    return seconds[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--sites", type=int, default=100)
    parser.add_argument("--pictures", type=int, default=1000)
    options = parser.parse_args()
    with empty_home() as home, connect() as db:
        command = [sys.executable, "-c", WRITE_TABLES, str(home), str(options.rows), str(options.sites)]
        subprocess.run(command, check=True)
        seconds = time_load(
            db, f"{options.rows:,} rows in {options.sites} tables", sorted(home.glob("*.csv"))
        )
        memory_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"The loader's peak memory: {memory_mb:.0f} MB; its CPU time: {time.process_time():.1f} s")
        for count, size in ((options.pictures, (800, 600)), (options.pictures // 50, (6000, 4000))):
            if count:
                pictures = write_pictures(home / f"{size[0]}", count, size)
                time_load(db, f"{count:,} JPEGs of {size[0]}×{size[1]}", [pictures])
    if seconds > MAX_SECONDS_PER_MILLION_ROWS * max(1, options.rows / 1e6) or memory_mb > MAX_MEMORY_MB:
        sys.exit(f"Missed: a million rows in {MAX_SECONDS_PER_MILLION_ROWS} s and {MAX_MEMORY_MB} MB.")


if __name__ == "__main__":
    main()

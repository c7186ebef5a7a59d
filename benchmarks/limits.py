"""What loading costs just under and past each limit. Each case is a process with capped memory and time.

python -m benchmarks.limits [WORD]    # only the cases whose names hold the word
"""

import io
import os
import resource
import struct
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import duckdb
from PIL import Image

from belvedere.analytics.sites import find_site
from belvedere.errors import BelvedereError
from belvedere.etl.load import load_site
from belvedere.etl.load_files import MAX_PICTURES
from belvedere.etl.register import add_site
from belvedere.etl.sources.base import MAX_ROWS
from belvedere.etl.sources.sidecars import MAX_SIDECAR_BYTES
from belvedere.etl.workers import local_workers
from belvedere.models.picture import MAX_FILE_BYTES
from belvedere.schema.database import connect
from benchmarks.measure import empty_home

MEMORY_BYTES, SECONDS = 3_000_000_000, 120
CORES = 8  # Pretended, since each one decodes a picture of its own.
OUTCOME = "SELECT DISTINCT coalesce(reason, 'Loaded.') FROM photos WHERE site_id = %s"


def pictures(folder: Path, size: tuple[int, int], mode: str, name: str, **options: object) -> Path:
    """Four distinct files. They are blank, so they are small: decompression bombs."""
    Image.new(mode, size).save(folder / name, **options)
    for number in range(3):
        (folder / f"{number}{name}").write_bytes((folder / name).read_bytes() + bytes([number]))
    return folder


def header(folder: Path, width: int, height: int) -> Path:
    file = io.BytesIO()
    Image.new("L", (1, 1)).save(file, "PNG")
    png = file.getvalue()
    chunk = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    (folder / "a.png").write_bytes(png[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + png[33:])
    return folder


def padded(folder: Path, size: int) -> Path:
    for file in pictures(folder, (2000, 1000), "RGB", "a.jpg").iterdir():
        os.truncate(file, size)
    return folder


def sidecar(folder: Path, size: int) -> Path:
    (folder / "a.xmp").write_text(f"<a>{'<dab>d 0.512 0.256</dab>' * (size // 24 - 1)}</a>")
    Image.new("RGB", (64, 64)).save(folder / "a.jpg")
    return folder


def links(folder: Path, count: int) -> Path:
    Image.new("RGB", (64, 64)).save(folder / "a.jpg")
    for number in range(count - 1):
        (folder / f"{number}.jpg").symlink_to("a.jpg")
    return folder


def table(folder: Path, rows: int, title_length: int = 1) -> Path:
    values = f"SELECT i AS id, 48 AS lat, 8 AS lon, repeat('x', {title_length}) AS title"
    duckdb.execute(f"COPY ({values} FROM range({rows}) AS t (i)) TO '{folder}/a.csv'")
    return folder / "a.csv"


under_120 = partial(pictures, size=(12_000, 9_990))
CASES: dict[str, Callable[[Path], Path]] = {
    "4 JPEGs of 259 MP": partial(pictures, size=(18_500, 14_000), mode="RGB", name="a.jpg"),
    "4 JPEGs of 261 MP": partial(pictures, size=(18_650, 14_000), mode="L", name="a.jpg"),
    "4 progressive JPEGs of 120 MP": partial(
        under_120, mode="RGB", name="a.jpg", progressive=True, subsampling=0
    ),
    "4 transparent PNGs of 120 MP": partial(under_120, mode="LA", name="a.png", compress_level=1),
    "4 16-bit TIFFs of 120 MP": partial(under_120, mode="I;16", name="a.tif", compression="packbits"),
    "A PNG of 121 MP": partial(header, width=11_000, height=11_000),
    "4 strips of 1 × 100,000": partial(pictures, size=(1, 100_000), mode="RGB", name="a.png"),
    "A strip of 1 × 100,001": partial(header, width=1, height=100_001),
    "4 files of 400 MB": partial(padded, size=MAX_FILE_BYTES),
    "4 files of 401 MB": partial(padded, size=MAX_FILE_BYTES + 1_000_000),
    "A sidecar of 20 MB": partial(sidecar, size=MAX_SIDECAR_BYTES),
    "A sidecar of 21 MB": partial(sidecar, size=MAX_SIDECAR_BYTES + 1_000_000),
    "A row of 3.9 MB": partial(table, rows=1, title_length=3_900_000),
    "A row of 20 MB": partial(table, rows=1, title_length=20_000_000),
    "200,001 pictures": partial(links, count=MAX_PICTURES + 1),
    "5,000,001 rows": partial(table, rows=MAX_ROWS + 1),
}


def load(source: str) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    with patch("os.sched_getaffinity", lambda _: range(CORES)), local_workers() as workers, connect() as db:
        start = time.perf_counter()
        try:
            site_id = find_site(db, add_site(db, None, [source], None, None))
            load_site(db, site_id, workers.pictures)
            outcome = " ".join(reason for (reason,) in db.execute(OUTCOME, [site_id]))
        except BelvedereError as error:
            outcome = str(error).replace(source, "…")
    if "too little memory" in outcome:
        sys.exit(f"Missed: it does not fit in {MEMORY_BYTES / 1e9:.0f} GB.")
    peak_mb = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000
    print(f"{time.perf_counter() - start:5.1f} s {peak_mb:5.0f} MB  {outcome}")


def main(word: str = "") -> None:
    with empty_home() as home, connect():
        for number, (name, write) in enumerate(CASES.items()):
            if word in name:
                (folder := home / str(number)).mkdir()
                print(f"{name:32}", end="", flush=True)
                script = f"from benchmarks.limits import load; load({str(write(folder))!r})"
                subprocess.run([sys.executable, "-c", script], check=True, timeout=SECONDS)


if __name__ == "__main__":
    main(*sys.argv[1:])

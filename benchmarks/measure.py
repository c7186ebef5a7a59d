"""Timing whole processes, and giving Belvedere an empty database."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event, Thread
from unittest.mock import patch

import psutil

from belvedere.schema.server import Server

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float

    def then(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.peak_gb, other.peak_gb))


@contextmanager
def empty_home() -> Iterator[Path]:
    """A home that this process and its children use, and that is gone afterwards."""
    with TemporaryDirectory() as home, patch.dict(os.environ, BELVEDERE_HOME=home, BELVEDERE_DATABASE_URL=""):
        try:
            yield Path(home)
        finally:
            Server(Path(home)).stop()


def measure(module: str, *arguments: object, count_server: bool = True) -> Cost:
    """Run `python -m module`. Memory is the peak of all its processes together, the database's included."""
    done, peaks = Event(), [0]

    def watch() -> None:
        while not done.wait(0.5):
            with suppress(psutil.Error, OSError, ValueError):
                roots = [psutil.Process(process.pid)]
                if count_server:
                    roots.append(
                        psutil.Process(int((Server().data / "postmaster.pid").read_text().split()[0]))
                    )
                every = [
                    p.memory_full_info() for root in roots for p in (root, *root.children(recursive=True))
                ]
                peaks.append(sum(getattr(memory, "pss", memory.rss) for memory in every))

    with TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)], stdout=log, stderr=log
        )
        Thread(target=watch, daemon=True).start()
        process.wait()
        done.set()
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    return Cost(time.perf_counter() - start, max(peaks) / 1e9)

"""Where a refresh's heavy work runs."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context

# Each connected part of a site gets two attempts at once, and few sites have many large parts.
MAX_MAPPERS = 4


@dataclass(frozen=True)
class Workers:
    pictures: Executor  # Decoding, describing and matching, which release the GIL.
    mappers: Executor  # pycolmap, which can abort its process.


@contextmanager
def local_workers() -> Iterator[Workers]:
    """One job on each core, with one thread a job: that is faster than sharing each job among the cores."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(variable, "1")
    sys.setswitchinterval(0.0002)  # Or a thread that imports torch holds up the one that finds features.
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = ThreadPoolExecutor(cores)
    processes = ProcessPoolExecutor(min(cores, MAX_MAPPERS), get_context("spawn"))
    try:
        yield Workers(threads, processes)
    finally:
        threads.shutdown(cancel_futures=True)
        processes.shutdown(cancel_futures=True)

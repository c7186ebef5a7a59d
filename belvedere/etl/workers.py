"""Where a refresh's heavy work runs."""

import ctypes
import os
import platform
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
    _keep_freed_memory()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = ThreadPoolExecutor(cores)
    processes = ProcessPoolExecutor(min(cores, MAX_MAPPERS), get_context("spawn"))
    try:
        yield Workers(threads, processes)
    finally:
        threads.shutdown(cancel_futures=True)
        processes.shutdown(cancel_futures=True)


def _keep_freed_memory() -> None:
    """glibc hands SIFT's pyramid back to the system each time, and faulting it in again costs 30%."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold, arena_max = -1, -3, -8
        for option, value in ((trim_threshold, 512 << 20), (mmap_threshold, 32 << 20), (arena_max, 1)):
            ctypes.CDLL(None).mallopt(option, value)

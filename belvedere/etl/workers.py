"""Where a refresh's heavy work runs."""

import ctypes
import os
import platform
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from belvedere.errors import BelvedereError

# Each connected part of a site gets two attempts at once, and few sites have many large parts.
MAX_MAPPERS = 4
# A nightly job should fail rather than wait for ever.
CONNECT_TIMEOUT_S, WORKER_TIMEOUT_S = 10, 120


@dataclass(frozen=True)
class Workers:
    pictures: Executor  # Decoding, describing and matching, which release the GIL.
    mappers: Executor  # pycolmap, which can abort its process.


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """A Dask cluster. Its workers need Belvedere installed, but neither the database nor the photos' disk."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise BelvedereError('--cluster needs Dask. Install it with: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BelvedereError(f"No Dask scheduler answers at {address}. Check the address.") from error
    with client:
        try:
            client.wait_for_workers(1, WORKER_TIMEOUT_S)
        except TimeoutError:
            raise BelvedereError(f"The Dask scheduler at {address} has no workers. Start some.") from None
        try:
            executor = client.get_executor(pure=False)
            yield Workers(executor, executor)
        except KilledWorker as error:
            raise BelvedereError("A job crashed each Dask worker that tried it. See their logs.") from error


@contextmanager
def local_workers() -> Iterator[Workers]:
    """One job on each core, with one thread a job: that is faster than sharing each job among the cores."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(variable, "1")
    sys.setswitchinterval(0.0002)  # Or a thread that imports torch holds up the one that finds features.
    _keep_freed_memory()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = ThreadPoolExecutor(cores)
    processes = _Mappers(min(cores, MAX_MAPPERS), get_context("spawn"), _end_with_parent)
    try:
        yield Workers(threads, processes)
    finally:
        threads.shutdown(cancel_futures=True)
        processes.shutdown(cancel_futures=True)


class _Mappers(ProcessPoolExecutor):
    """Its processes start with Ctrl+C held back, which would otherwise print a traceback from each."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        # All start with the first job. Python 3.11 waits for ever for one that starts as another crashes.
        self._safe_to_dynamically_spawn_children = False
        held = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(function, *arguments, **options)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, held)


def _end_with_parent() -> None:
    """A mapper would otherwise outlive a killed refresh for ever."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # As it is in a script's background job.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def _keep_freed_memory() -> None:
    """glibc hands SIFT's pyramid back to the system each time, and faulting it in again costs 30%."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold, arena_max = -1, -3, -8
        for option, value in ((trim_threshold, 512 << 20), (mmap_threshold, 32 << 20), (arena_max, 1)):
            ctypes.CDLL(None).mallopt(option, value)

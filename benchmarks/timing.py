"""Timing a call within this process."""

import time
from collections.abc import Callable
from statistics import median
from typing import TypeVar

Result = TypeVar("Result")


def timed(work: Callable[[], Result], clock: Callable[[], float] = time.perf_counter) -> tuple[Result, float]:
    start = clock()
    return work(), clock() - start


def report(label: str, work: Callable[[], Result], repeats: int = 1) -> tuple[Result, float]:
    """Print the median seconds, and return them after the last result."""
    results, times = zip(*(timed(work) for _ in range(repeats)), strict=True)
    print(f"{median(times):8.3f} s  {label}", flush=True)
    return results[-1], median(times)

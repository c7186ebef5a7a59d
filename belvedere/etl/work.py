"""Running a stage's jobs on an executor, with a progress bar."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Job = TypeVar("Job")
Result = TypeVar("Result")

# Enough to keep a cluster busy, and few enough that a site's pictures are never all in memory.
JOBS_IN_FLIGHT = 64

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False)


def run_jobs(
    executor: Executor, function: Callable[[Job], Result], jobs: Iterable[Job], total: int, label: str
) -> Iterator[Result]:
    """The function's result for each job, in the jobs' order. Jobs are drawn only as they are needed."""

    def results() -> Iterator[Result]:
        waiting: deque[Future[Result]] = deque()
        for job in jobs:
            waiting.append(executor.submit(function, job))
            if len(waiting) >= JOBS_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    quiet = not (total and stderr.is_terminal)
    yield from track(results(), label, total=total, console=stderr, transient=True, disable=quiet)


def chunks(items: Sequence[Job], size: int) -> list[list[Job]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]

"""Reading the listed files that are new or changed."""

import hashlib
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

from belvedere.errors import BelvedereError
from belvedere.etl.remove import keep_orphans
from belvedere.etl.sources.base import Source, clock_and_offset
from belvedere.etl.work import run_jobs
from belvedere.models.metadata import Metadata, read_metadata
from belvedere.models.picture import Picture, TooLittleMemory, UnreadablePicture, decode_picture
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)

MAX_PICTURES = 200_000  # For one site: some 60 GB of working copies.
FILES_PER_COMMIT = 50  # What a killed run loses at most.
BYTES_IN_FLIGHT = 200_000_000


@dataclass(frozen=True)
class File:
    """A file on its way into the database. A worker turns its `data` into `metadata` and `picture`."""

    address: str
    version: str | None
    data: bytes | None = None
    content_hash: bytes | None = None
    is_stored: bool = False  # Its picture is in the database already, under another name or site.
    metadata: Metadata = field(default_factory=Metadata)
    picture: Picture | None = None
    problem: str | None = None


def read_files(db: Connection, site_id: int, sources: Mapping[int, Source], executor: Executor) -> int:
    """Bring `files` and `pictures` up to date with `listed`, and give the number of files read."""
    if (total := db.execute(QUERIES["count_pictures"]).fetchall()[0].count) > MAX_PICTURES:
        raise BelvedereError(
            f"The site's sources hold {total:,} pictures; the limit is {MAX_PICTURES:,}. "
            "Give each landmark a site of its own."
        )
    pending = db.execute(QUERIES["pending_files"], {"site_id": site_id}).fetchall()

    def read(rows: Sequence[Any]) -> Generator[File, None, None]:
        for row in rows:
            yield fetched(row, partial(sources[row.source_id].fetch, row.address), "The file cannot be read")

    store_files(db, site_id, pending, read, executor, "Reading photos")
    return len(pending)


def store_files(
    db: Connection,
    site_id: int,
    rows: Sequence[Any],
    read: Callable[[Sequence[Any]], Generator[File, None, None]],
    executor: Executor,
    label: str,
) -> None:
    """Record what `read` gives for each of these rows of `listed`."""
    while rows:
        again: set[str] = set()
        with closing(read(rows)) as files:
            jobs = (replace(file, is_stored=_is_stored(db, file)) for file in files)
            results = run_jobs(_Throttled(executor), examine, jobs, len(rows), label)
            while batch := list(islice(results, FILES_PER_COMMIT)):
                again |= _store(db, site_id, batch)
        rows = [row for row in rows if row.address in again]


def examine(file: File) -> File:
    """The work for one file. It needs neither database nor disk."""
    if file.data is None:
        return file
    examined = replace(file, data=None, metadata=read_metadata(file.data))
    try:
        return examined if file.is_stored else replace(examined, picture=decode_picture(file.data))
    except TooLittleMemory as error:
        return replace(examined, version=None, problem=str(error))
    except UnreadablePicture as error:
        return replace(examined, problem=str(error))


def fetched(row: Any, fetch: Callable[[], bytes], failure: str) -> File:
    try:
        data = fetch()
    except UnreadablePicture as error:
        return File(row.address, row.version, problem=str(error))
    except OSError as error:
        return File(row.address, None, problem=f"{failure}: {error.strerror or error}.")
    return File(row.address, row.version, data, hashlib.sha256(data).digest())


def _is_stored(db: Connection, file: File) -> bool:
    return bool(db.execute(QUERIES["picture_with_hash"], {"content_hash": file.content_hash}).fetchone())


def _store(db: Connection, site_id: int, batch: list[File]) -> set[str]:
    """Gives the addresses to read again: their picture was stored, but has been deleted meanwhile."""
    pictures: list[dict[str, Any]] = []
    files = []
    for file in batch:
        said = file.metadata
        latitude, longitude = said.position or (None, None)
        taken_at, utc_offset = clock_and_offset(said.taken_at)
        row = vars(file) | vars(said) | {"latitude": latitude, "longitude": longitude}
        files.append(row | {"site_id": site_id, "taken_at": taken_at, "utc_offset": utc_offset})
        if file.picture:
            pictures.append(row | vars(file.picture))
    pictures.sort(key=lambda row: row["content_hash"])  # Two sites that share pictures must not deadlock.
    with db.transaction(), db.cursor() as cursor:
        keep_orphans(db)
        again = {file.address for file in batch if file.is_stored and not _is_stored(db, file)}
        cursor.executemany(QUERIES["add_picture"], pictures)
        cursor.executemany(QUERIES["record_file"], [row for row in files if row["address"] not in again])
    return again


class _Throttled(Executor):
    """Holds back a file while too many bytes await a worker: a disk is faster than a decoder."""

    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self.sizes: dict[Future[Any], int] = {}

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        (file,) = arguments
        future = self.executor.submit(function, file)
        self.sizes = {job: size for job, size in self.sizes.items() if not job.done()}
        self.sizes[future] = len(file.data or b"")
        while sum(self.sizes.values()) > BYTES_IN_FLIGHT:
            for done in wait(self.sizes, return_when=FIRST_COMPLETED).done:
                del self.sizes[done]
        return future

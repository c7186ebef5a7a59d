"""Locating the photos in files and folders, which are read on all cores."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from pathlib import Path

from belvedere.analytics.locate import Location, Locator, Method
from belvedere.analytics.locate_query import Query, read_query
from belvedere.etl.sources.base import Area, file_address
from belvedere.etl.sources.folder import FolderSource
from belvedere.etl.work import run_jobs
from belvedere.models.picture import UnreadablePicture
from belvedere.schema.queries import Connection


def locate_files(
    db: Connection, paths: Sequence[str], method: Method, executor: Executor
) -> Iterator[tuple[str, Location]]:
    """One answer for each file, also for one that cannot be read."""
    files = [file for given in paths for file in _files(given)]
    read, locator = partial(_read, with_embedding=method == "index"), Locator()
    first = executor.submit(read, files[0])  # It loads torch while the index is being read.
    if method == "index":
        locator.update(db)
    others = run_jobs(executor, read, files[1:], len(files) - 1, "Locating photos")
    for file, query in zip(files, chain([first.result()], others), strict=True):
        found = Location(note=query) if isinstance(query, str) else locator.answer(db, query, method)
        yield file_address(file), found


def _read(file: str, with_embedding: bool) -> Query | str:
    """The file's query, or the reason why it gives none."""
    try:
        if Path(file).is_dir():
            return "The folder holds no JPEG, PNG, HEIC, TIFF or WebP file."
        return read_query(FolderSource("").fetch(file), with_embedding)
    except UnreadablePicture as error:
        return str(error)
    except OSError as error:
        return f"The file cannot be read: {error.strerror}."


def _files(given: str) -> Iterator[str]:
    """A file as it was given, or a folder's photos under the name that the folder was given."""
    if not os.path.isdir(given):  # noqa: PTH112 (to Path, an empty name is the current folder)
        yield given
        return
    folder = Path(given).resolve()
    found = sorted(Path(listing.source_ref) for listing in FolderSource(str(folder)).listings(Area(None, 0)))
    for path in found:
        yield str(given / path.relative_to(folder) if path.is_relative_to(folder) else path)
    if not found:
        yield given

"""The command that says where photos were taken."""

import os
from collections.abc import Iterator
from dataclasses import astuple, fields
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from belvedere.cli.output import Format, FormatOption, print_rows, say

if TYPE_CHECKING:
    from belvedere.analytics.locate_query import Query

app = typer.Typer()


@app.command(rich_help_panel="Ask")
def locate(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos, or folders of photos.")],
    method: Annotated[
        Literal["index", "canonical"],
        typer.Option(
            case_sensitive=False,
            help="`index` solves the camera's pose; `canonical` scans canonical views, as Yang et al. do.",
        ),
    ] = "index",
    format: FormatOption = Format.table,
) -> None:
    """Say where photos were taken, from their pictures alone. Nothing is stored."""
    from belvedere.analytics.locate import Location, Locator
    from belvedere.etl.sources.base import file_address
    from belvedere.etl.work import run_jobs
    from belvedere.etl.workers import local_workers
    from belvedere.schema.database import connect

    files = [file for given in photos for file in _files(given)]
    read = partial(_read, with_embedding=method == "index")
    locator, rows = Locator(), []
    with local_workers() as workers:
        first = workers.pictures.submit(read, files[0])  # It loads torch while the database is being read.
        with connect() as db:
            if not db.execute("SELECT FROM publications").fetchall():
                say("No site is ready yet, so nothing can match. Add one with: belvedere run FOLDER")
            if method == "index":
                locator.update(db)
            others = run_jobs(workers.pictures, read, files[1:], len(files) - 1, "Locating photos")
            for file, query in zip(files, chain([first.result()], others), strict=True):
                found = Location(note=query) if isinstance(query, str) else locator.answer(db, query, method)
                rows.append((file_address(file), *astuple(found)))
    print_rows(["file", *(field.name for field in fields(Location))], rows, format)


def _read(file: str, with_embedding: bool) -> "Query | str":
    """The file's query, or the reason why it gives none."""
    from belvedere.analytics.locate_query import read_query
    from belvedere.etl.sources.folder import FolderSource
    from belvedere.models.picture import UnreadablePicture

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
    from belvedere.etl.sources.base import Area
    from belvedere.etl.sources.folder import FolderSource

    if not os.path.isdir(given):  # noqa: PTH112 (to Path, an empty name is the current folder)
        yield given
        return
    folder = Path(given).resolve()
    found = sorted(Path(listing.source_ref) for listing in FolderSource(str(folder)).listings(Area(None, 0)))
    for path in found:
        yield str(given / path.relative_to(folder) if path.is_relative_to(folder) else path)
    if not found:
        yield given

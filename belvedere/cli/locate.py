"""`belvedere locate`."""

from dataclasses import astuple, fields
from typing import Annotated, Literal

import typer

from belvedere.cli.output import Format, FormatOption, print_rows, say

app = typer.Typer()


@app.command(rich_help_panel="Ask")
def locate(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO", help="Photos, or folders of photos.")],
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
    from belvedere.analytics.locate import Location
    from belvedere.etl.locate_files import locate_files
    from belvedere.etl.workers import local_workers
    from belvedere.schema.database import connect

    with local_workers() as workers, connect() as db:
        if not db.execute("SELECT FROM publications").fetchall():
            say("No site is ready yet, so nothing can match. Add one with: belvedere run FOLDER")
        rows = [(file, *astuple(found)) for file, found in locate_files(db, photos, method, workers.pictures)]
    print_rows(["file", *(field.name for field in fields(Location))], rows, format)

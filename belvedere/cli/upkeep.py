"""`belvedere status`, `remove` and `schedule`."""

from dataclasses import astuple, fields
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from belvedere.cli.build import refresh_one
from belvedere.cli.options import Site, Yes
from belvedere.cli.output import Format, FormatOption, confirm, print_answer, print_rows, say
from belvedere.errors import BelvedereError

if TYPE_CHECKING:
    from belvedere.schema.queries import Connection

app = typer.Typer()


@app.command(rich_help_panel="Upkeep")
def status(format: FormatOption = Format.table) -> None:
    """Show how fresh each site is, its last error, and what to do next."""
    from belvedere.analytics.status import SiteStatus, site_statuses
    from belvedere.schema.database import connect

    with connect() as db:
        sites = site_statuses(db)
    columns = [field.name for field in fields(SiteStatus)]
    if not sites:
        say("There are no sites yet. Add one with: belvedere run FOLDER")
    if format != Format.table:
        print_rows(columns, map(astuple, sites), format)
    elif sites:
        print_rows(columns[:-2], [astuple(site)[:-2] for site in sites], format)
        for site in sites:
            if site.last_error or site.remedy:
                say("\n  ".join(filter(None, [f"\n{site.site}:", site.last_error, site.remedy])))


@app.command(rich_help_panel="Upkeep")
def remove(
    name: Site,
    source: Annotated[
        str | None,
        typer.Option("--source", metavar="SOURCE", help="Remove only this source, and its photos."),
    ] = None,
    yes: Yes = False,
) -> None:
    """Delete a site, or one of its sources, and all that was made from it. Your own files are not touched."""
    from belvedere.analytics.sites import find_site
    from belvedere.etl.remove import holdings, remove_site
    from belvedere.schema.database import connect

    with connect() as db:
        site_id = find_site(db, name)
        if source is not None:
            _remove_source(db, site_id, source, yes)
            return
        name, photos, ratings = holdings(db, site_id)
        what = f"'{name}' (photos: {photos:,}, ratings: {ratings:,})"
        if not yes:
            confirm(f"Remove {what} from the database?", "Nothing was removed.")
        remove_site(db, site_id)
    say(f"Removed {what}.")


def _remove_source(db: "Connection", site_id: int, text: str, yes: bool) -> None:
    from belvedere.etl.remove_source import remove_source, source_named
    from belvedere.etl.workers import local_workers

    source = source_named(db, site_id, text)
    what = f"{source.address} (photos: {source.photos:,}) from '{source.site}'"
    if not yes:
        confirm(f"Remove {what}?", "Nothing was removed.")
    with local_workers() as workers:
        remove_source(db, source, workers.pictures)
    say(f"Removed {what}.")
    refresh_one(db, source.site)  # The other sources may list the same files, or have had its tags.


@app.command(rich_help_panel="Upkeep")
def schedule(
    at: Annotated[str, typer.Option(metavar="HH:MM", help="The local time.")] = "03:00",
    cron: Annotated[
        bool | None,
        typer.Option("--cron/--systemd", help="The scheduler.", show_default="systemd, where it runs"),
    ] = None,
    folder: Annotated[
        Path | None, typer.Option("--folder", metavar="FOLDER", help="Where to write the systemd units.")
    ] = None,
) -> None:
    """Write a systemd timer, or print a cron line, that refreshes every site each night."""
    from belvedere.etl import schedule

    try:
        start = datetime.strptime(at, "%H:%M").time()
    except ValueError:
        raise BelvedereError(f"--at {at} is not a time of day. Write it as 03:00.") from None
    if cron and folder:
        raise BelvedereError("--folder is for systemd's units, and cron has none. Leave one of the two out.")
    if cron is None:
        cron = folder is None and not Path("/run/systemd/system").is_dir()
    folder = folder or schedule.unit_folder()
    try:
        settings = schedule.save_settings()
        if cron:
            say("Add this line with `crontab -e`:")
            print_answer(schedule.cron_line(start, settings))
        else:
            schedule.write_units(folder, start, settings)
            say(f"Wrote the timer to {folder}. Switch it on with:")
            print_answer(schedule.enabling_command(folder))
    except OSError as error:
        raise BelvedereError(
            f"{error.filename} cannot be written: {error.strerror}. Choose another place."
        ) from error
    say(f"The job reads its settings from {settings}. A Flickr key goes in {schedule.keys_file()}.")

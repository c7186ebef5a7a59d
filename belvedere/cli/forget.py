"""`belvedere forget`."""

from typing import Annotated

import typer

from belvedere.cli.options import Yes
from belvedere.cli.output import confirm, say
from belvedere.errors import BelvedereError

app = typer.Typer()


@app.command(rich_help_panel="Upkeep")
def forget(
    photos: Annotated[
        list[str] | None, typer.Argument(metavar="PHOTO", help="Paths, file names, URLs or ids.")
    ] = None,
    photographers: Annotated[
        list[str] | None, typer.Option("--photographer", metavar="WHO", help="A name, an account or an id.")
    ] = None,
    site: Annotated[
        str | None, typer.Option(metavar="NAME", help="Where to look a name up. It goes from all sites.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Delete photos or photographers with all that was made from them, and keep them out for good."""
    from belvedere.analytics.sites import find_site
    from belvedere.etl import forget as forgetting
    from belvedere.etl.workers import local_workers
    from belvedere.schema.database import connect

    if not (photos or photographers):
        raise BelvedereError("Say what to forget: a photo, or --photographer NAME.")

    def describe(extent: forgetting.Extent) -> str:
        counts = f"photos with their copies: {len(extent.photo_ids):,}; ratings: {len(extent.ratings):,}"
        return f"{', '.join(targets.names)}\n  {counts}; sites: {', '.join(extent.sites.values()) or 'none'}"

    with connect() as db:
        site_id = None if site is None else find_site(db, site)
        targets = forgetting.find_targets(db, photos or [], photographers or [], site_id)
        if not yes:
            what = describe(forgetting.extent_of(db, targets))
            confirm(f"Forget {what}\nThis cannot be undone. Go on?", "Nothing was forgotten.")
        with local_workers() as workers:
            say(f"Forgot {describe(forgetting.forget(db, targets, workers.pictures))}")

"""`belvedere poses`: taking a site's poses from an existing COLMAP model."""

from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from belvedere.analytics.directions import count_of
from belvedere.cli.options import SiteOption
from belvedere.cli.output import say

app, poses = typer.Typer(), typer.Typer(no_args_is_help=True)
app.add_typer(poses, name="poses", help="Use the poses of an existing COLMAP model.", rich_help_panel="Build")

EXAMPLES = 3


@poses.command("import")
def import_(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="A binary or text model, or a workspace with `sparse`.")
    ],
    site: SiteOption,
) -> None:
    """Keep a model's poses in place of computed ones. This replaces the site's earlier import."""
    from belvedere.analytics.sites import find_site
    from belvedere.etl.pose_import import import_poses
    from belvedere.etl.workers import local_workers
    from belvedere.schema.database import connect

    with connect() as db, local_workers() as workers:
        done = import_poses(db, find_site(db, site), folder, workers.pictures)
    say(f"Stored {count_of(done.stored, 'pose')}.")
    for reason, names in done.skipped.items():
        say(f"Skipped {_some(names)}: {reason}.")
    if done.rough:
        say(f"The lens is only approximated for {_some(done.rough)}, which will show fewer points.")
    say(f"To apply them, run: belvedere refresh {quote(site)}")


@poses.command()
def drop(site: SiteOption) -> None:
    """Forget the imported poses, so that the next refresh computes its own."""
    from belvedere.analytics.sites import find_site
    from belvedere.etl.pose_import import drop_poses
    from belvedere.schema.database import connect

    with connect() as db:
        had = drop_poses(db, find_site(db, site))
    say(
        f"Dropped. To compute poses, run: belvedere refresh {quote(site)}"
        if had
        else f"{site} has no imported poses."
    )


def _some(names: list[str]) -> str:
    examples = ", ".join(map(repr, names[:EXAMPLES])) + (", ..." if len(names) > EXAMPLES else "")
    return f"{count_of(len(names), 'image')} ({examples})"

"""The commands that fill the database: `demo`, `run`, `add` and `refresh`."""

import os
from collections.abc import Sequence
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from belvedere.cli.answers import show_viewpoints
from belvedere.cli.options import Site, Source
from belvedere.cli.output import Format, FormatOption, say

if TYPE_CHECKING:
    from belvedere.etl.sources.wikidata import Landmark
    from belvedere.schema.queries import Connection

app = typer.Typer()

At = Annotated[
    str | None,
    typer.Option(
        metavar="LAT,LON", help="Where the landmark stands.", show_default="the densest cluster of tags"
    ),
]
Radius = Annotated[
    str | None,
    typer.Option(metavar="DISTANCE", help="Leave out photos tagged further away.", show_default="3km"),
]
Item = Annotated[
    str | None,
    typer.Option("--wikidata", metavar="ID", help="The landmark's Wikidata item, if its name is ambiguous."),
]
MaxDownloads = Annotated[
    int | None,
    typer.Option(
        min=0, max=200_000, metavar="N", help="Download so many pictures at most.", show_default="1000"
    ),
]


@app.command(rich_help_panel="Build")
def demo(format: FormatOption = Format.table) -> None:
    """Render a simulated landmark, run everything on it, and print its viewpoints."""
    from belvedere.demo.folder import demo_folder
    from belvedere.demo.site import NAME

    say("The landmark, its photos and their photographers are simulated.")
    run(str(demo_folder()), site=NAME, format=format)
    say("\nNext: `belvedere dashboard` shows this in a browser; `belvedere run FOLDER` takes your photos.")


@app.command(rich_help_panel="Build")
def run(
    source: Source,
    site: Annotated[
        str | None, typer.Option(metavar="NAME", help="The site's name.", show_default="the source's")
    ] = None,
    at: At = None,
    radius: Radius = None,
    item: Item = None,
    max_downloads: MaxDownloads = None,
    format: FormatOption = Format.table,
) -> None:
    """Add a site, bring it up to date, and print its viewpoints."""
    from belvedere.analytics.sites import find_site, site_ids
    from belvedere.schema.database import connect

    with connect() as db:
        known = {name.casefold(): name for name in site_ids(db)}
        name = _register(db, site, [source], at, radius, item, max_downloads)
        stem, _, number = name.casefold().rpartition("-")
        if site is None and number.isdigit() and stem in known and name.casefold() not in known:
            say(
                f"There is a site {known[stem]} already, so this one is {name}. If they are one place:\n"
                f"  belvedere remove {quote(name)}\n"
                f"  belvedere run {quote(source)} --site {quote(known[stem])}\n"
            )
        refresh_one(db, name)
        say("")
        show_viewpoints(db, find_site(db, name), format)


@app.command(rich_help_panel="Build")
def add(
    name: Site,
    more: Annotated[list[str] | None, typer.Argument(metavar="SOURCE", hidden=True)] = None,
    sources: Annotated[
        list[str] | None,
        typer.Option(
            "--from",
            metavar="SOURCE...",
            help="Folders of photos, tables, YFCC100M dumps, `commons`, `commons:CATEGORY` or `flickr`.",
        ),
    ] = None,
    at: At = None,
    radius: Radius = None,
    item: Item = None,
    max_downloads: MaxDownloads = None,
    object_box: Annotated[
        bool | None,
        typer.Option(help="Reconstruct from the main object's keypoints alone.", show_default="off"),
    ] = None,
) -> None:
    """Register a site and its sources, or change a site."""
    from belvedere.analytics.sites import find_site
    from belvedere.etl.recipe import set_object_box
    from belvedere.schema.database import connect

    with connect() as db:
        name = _register(db, name, [*(sources or []), *(more or [])], at, radius, item, max_downloads)
        if object_box is not None:
            set_object_box(db, find_site(db, name), object_box)
    say(f"Registered {name}. Load it with: belvedere refresh {quote(name)}")


@app.command(rich_help_panel="Build")
def refresh(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="The sites.", show_default="all")
    ] = None,
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Reconstruct from scratch.")] = False,
    accept_losses: Annotated[
        bool, typer.Option("--accept-losses", help="Withdraw photos even if a source has suddenly lost many.")
    ] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Do the heavy work on this Dask scheduler.")
    ] = None,
) -> None:
    """Bring sites up to date. This is the nightly job; it exits with 1 if any site failed."""
    from belvedere.analytics.sites import site_ids
    from belvedere.etl.runs import describe_error
    from belvedere.schema.database import connect

    failed = False
    with connect() as db:
        if not (chosen := names or list(site_ids(db))):
            say("There are no sites yet. Add one with: belvedere run FOLDER")
        for name in chosen:
            try:
                refresh_one(db, name, cluster, rebuild=rebuild, accept_losses=accept_losses)
            except Exception as error:  # Even a bug that one site brings out must not stop the others.
                if db.broken:
                    raise
                say(f"belvedere: {name}: {describe_error(error)}")
                failed = True
    raise typer.Exit(failed)


def _register(
    db: "Connection",
    name: str | None,
    sources: Sequence[str],
    at: str | None,
    radius: str | None,
    item: str | None,
    max_downloads: int | None,
) -> str:
    from belvedere.etl.register import add_site, lacks_centre
    from belvedere.etl.units import parse_distance, parse_location

    location = None if at is None else parse_location(at)
    radius_m = None if radius is None else parse_distance(radius)
    uses_commons = any(text.lower().partition(":")[0] == "commons" for text in sources)
    if uses_commons and not os.environ.get("BELVEDERE_CONTACT"):
        say("Wikimedia slows down anonymous clients. Set BELVEDERE_CONTACT to your e-mail address.")
    must_ask = item or (name and not location and lacks_centre(db, name, sources))
    landmark = _look_up(name or "", item) if must_ask else None
    return add_site(db, name, sources, location, radius_m, max_downloads, landmark)


def _look_up(name: str, item: str | None) -> "Landmark":
    from belvedere.etl.sources.wikidata import find_landmark

    landmark, namesakes = find_landmark(name, item)
    say(f"Wikidata {landmark}")
    if landmark.category:
        say(f"Its category on Commons: {landmark.category}")
    if namesakes:
        say("Less known, and chosen with --wikidata ID:" + "".join(f"\n  {place}" for place in namesakes))
    return landmark


def refresh_one(db: "Connection", name: str, cluster: str | None = None, **options: bool) -> None:
    from belvedere.analytics.sites import find_site
    from belvedere.cli.summary import summarise
    from belvedere.etl.refresh import refresh_site
    from belvedere.etl.workers import cluster_workers, local_workers

    site_id = find_site(db, name)
    with cluster_workers(cluster) if cluster else local_workers() as workers:
        changed = refresh_site(db, site_id, workers, **options)
    say(summarise(db, site_id, changed))

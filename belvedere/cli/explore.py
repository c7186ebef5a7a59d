"""`belvedere discover` and `belvedere export`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from belvedere.analytics.directions import count_of
from belvedere.cli.options import Site, Source, Top
from belvedere.cli.output import Format, FormatOption, print_rows, say
from belvedere.errors import BelvedereError

app = typer.Typer()

SIGHT_COLUMNS = [
    "rank",
    "site",
    "latitude",
    "longitude",
    "radius_m",
    "photographer_count",
    "photo_count",
    "status",
]
# Tags are not that exact, and a wider circle is a region, not a sight.
SIGHT_RADII_M = (10, 100_000)


@app.command(rich_help_panel="Build")
def discover(
    source: Source,
    radius: Annotated[str, typer.Option(metavar="DISTANCE", help="The radius of one sight.")] = "250m",
    top: Top = 20,
    add: Annotated[bool, typer.Option("--add", help="Register the sights shown as sites.")] = False,
    at: Annotated[str | None, typer.Option(metavar="LAT,LON", help="Look only around this point.")] = None,
    within: Annotated[
        str | None, typer.Option(metavar="DISTANCE", help="How far around --at.", show_default="10km")
    ] = None,
    format: FormatOption = Format.table,
) -> None:
    """Find the sights among a region's or a holiday's geotagged photos, and propose them as sites."""
    from belvedere.etl import discover as discovery
    from belvedere.etl.sources.base import Area
    from belvedere.etl.units import parse_distance, parse_location
    from belvedere.schema.database import connect

    if within and not at:
        raise BelvedereError("--within is measured from --at. Give that too.")
    region, radius_m = (
        Area(parse_location(at) if at else None, parse_distance(within or "10km")),
        parse_distance(radius),
    )
    if not SIGHT_RADII_M[0] <= radius_m <= SIGHT_RADII_M[1]:
        raise BelvedereError(f"--radius {radius} is not the size of a sight. Give one from 10m to 100km.")
    with connect() as db:
        found = discovery.discover(db, source, region, radius_m, top)
        new = [proposal for proposal in found.proposals if proposal.is_new]
        if add:
            discovery.add_proposals(db, source, new, radius_m)

    status = {False: "exists", True: "added" if add else "proposed"}
    records = [
        vars(p.sight) | {"rank": rank, "site": p.site, "radius_m": radius_m, "status": status[p.is_new]}
        for rank, p in enumerate(found.proposals, 1)
    ]
    print_rows(SIGHT_COLUMNS, ([record[name] for name in SIGHT_COLUMNS] for record in records), format)
    shown = f", of which these are the top {len(records)}" if len(records) < found.sight_count else ""
    say(
        f"{count_of(found.sight_count, 'sight')} among {count_of(found.tag_count, 'geotagged photo')}{shown}."
    )
    if not records:
        say("A sight takes three photographers, or three photos of one library, within --radius.")
    elif records[0]["photographer_count"] is None:
        say("Counted by photos: most authors are unknown, or there are fewer than three.")
    if new:
        say(
            "Load the new sites with: belvedere refresh"
            if add
            else "Nothing was stored. --add makes them sites."
        )


@app.command(rich_help_panel="Ask")
def export(
    name: Site,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="Ends in .geojson, .gpx, .csv, .parquet, .duckdb, .colmap or .ply."
        ),
    ],
    view: Annotated[
        str | None,
        typer.Option(
            "--view", metavar="VIEW", help="Any public view.", show_default="viewpoints; for .duckdb, all"
        ),
    ] = None,
) -> None:
    """Write a site's viewpoints, any view of it, the whole site or its 3D model to a file."""
    from belvedere.analytics.export import export_file
    from belvedere.analytics.sites import find_site
    from belvedere.schema.database import connect

    with connect() as db:
        [(site,)] = db.execute("SELECT name FROM sites WHERE site_id = %s", [find_site(db, name)])
        sources = {os.path.realpath(address) for (address,) in db.execute("SELECT address FROM sources")}
        if os.path.realpath(file) in sources:
            raise BelvedereError(
                f"{file} is the source of a site, and would be lost. Export to another file."
            )
        written = export_file(db, site, file, view)
    say(f"Wrote {count_of(written.rows, written.noun)} to {file}.")
    if written.unplaced:
        say(f"Without coordinates, and so on no map: {count_of(written.unplaced, 'row')}.")
    if not (written.rows or view):
        say(f"{site} has no viewpoints. Another view, such as --view visitors_by_hexagon, may have rows.")

"""`belvedere withheld`: areas where nothing is recommended."""

from pathlib import Path
from typing import Annotated

import typer

from belvedere.cli.output import Format, FormatOption, print_rows, say
from belvedere.errors import BelvedereError

app = typer.Typer()
areas = typer.Typer(
    help="Keep recommendations out of fragile, private or unsafe areas.", no_args_is_help=True
)
app.add_typer(areas, name="withheld", rich_help_panel="Upkeep")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The area's name.")]


@areas.command()
def add(
    name: Name,
    at: Annotated[str | None, typer.Option(metavar="LAT,LON", help="The centre of a circle.")] = None,
    radius: Annotated[str | None, typer.Option(metavar="DISTANCE", help="Its radius, such as 30m.")] = None,
    geojson: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file of polygons, in place of a circle.")
    ] = None,
    reason: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Why, for those who read the list.")
    ] = None,
) -> None:
    """Withhold an area from every site, at once."""
    from belvedere.analytics.withheld import circle, read_geojson, withhold
    from belvedere.etl.units import parse_distance, parse_location
    from belvedere.schema.database import connect

    with connect() as db:
        if at and radius and not geojson:
            area = circle(db, *parse_location(at), parse_distance(radius))
        elif geojson and not (at or radius):
            area = read_geojson(db, geojson)
        else:
            raise BelvedereError(
                "Give the area either as --at LAT,LON with --radius 30m, or as --geojson FILE."
            )
        say(f"Withheld '{name}'. {_photos_there(withhold(db, name, area, reason))}")
        query = "SELECT site FROM belvedere.viewpoints WHERE location IS NULL GROUP BY site ORDER BY site"
        if unanchored := [row.site for row in db.execute(query)]:
            say(f"Not georeferenced, so only their tagged photos can be withheld: {', '.join(unanchored)}.")


@areas.command("list")
def list_areas(format: FormatOption = Format.table) -> None:
    """List the withheld areas."""
    from belvedere.schema.database import connect

    with connect() as db:
        rows = db.execute(
            "SELECT name, ST_Y(middle), ST_X(middle), round(area_m2)::bigint, reason "
            "FROM belvedere.withheld_areas, CAST(ST_Centroid(footprint::geography) AS geometry) middle "
            "ORDER BY name"
        )
        print_rows(["name", "latitude", "longitude", "area_m2", "reason"], rows, format)


@areas.command()
def lift(name: Name) -> None:
    """Allow recommendations in an area again."""
    from belvedere.analytics import withheld
    from belvedere.schema.database import connect

    with connect() as db:
        say(f"Lifted '{name}'. {_photos_there(withheld.lift(db, name))}")


def _photos_there(counts: dict[str, int]) -> str:
    sites = ", ".join(f"{count} of {site}" for site, count in counts.items())
    return f"Photos taken there: {sites or 'none'}."

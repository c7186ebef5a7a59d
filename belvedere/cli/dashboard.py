"""`belvedere dashboard`."""

from typing import Annotated

import typer

from belvedere.cli.output import say
from belvedere.dashboard.settings import OPENSTREETMAP, Settings, basemap_from

app = typer.Typer()


@app.command(rich_help_panel="Ask")
def dashboard(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port to listen on.")] = 8501,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Serve other people on this address. Rating and SQL are then off, and no local path shows.",
            show_default="only this computer",
        ),
    ] = None,
    basemap: Annotated[
        str,
        typer.Option(
            metavar="URL|off",
            envvar="BELVEDERE_BASEMAP",
            help="A server of OpenStreetMap tiles, with {z}, {x} and {y}. `off` fetches nothing.",
            show_default="OpenStreetMap",
        ),
    ] = OPENSTREETMAP,
) -> None:
    """Browse the sites, viewpoints and visitors in a web browser."""
    settings = Settings(port, host, basemap_from(basemap))
    from belvedere.dashboard.server import serve

    serve(settings, lambda: say(f"The dashboard is at {settings.url} (Ctrl+C stops it)."))

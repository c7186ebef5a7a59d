"""The arguments and options that several commands take."""

from typing import Annotated

import typer

Site = Annotated[str, typer.Argument(metavar="NAME", help="The site's name, in quotes if it has spaces.")]
SiteOption = Annotated[str, typer.Option(metavar="NAME", help="The site that the photos belong to.")]
Source = Annotated[
    str, typer.Argument(metavar="SOURCE", help="A folder of photos, a table file, `commons` or `flickr`.")
]
Top = Annotated[int, typer.Option(min=1, metavar="N", help="How many to show.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]

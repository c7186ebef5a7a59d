"""The `belvedere` program."""

import importlib
import pkgutil
import sys

import typer

import belvedere.cli
from belvedere.cli.output import say
from belvedere.errors import BelvedereError

app = typer.Typer(
    help="Where to stand, which way to face and when, from a crowd's photos of a landmark.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(belvedere.cli.__path__):
    if module.name != "app" and hasattr(
        found := importlib.import_module(f"belvedere.cli.{module.name}"), "app"
    ):
        app.add_typer(found.app)


def main() -> None:
    try:
        app()
    except BelvedereError as error:
        message: str | None = str(error)
    except Exception as error:
        from belvedere.schema.failures import describe_failure

        if not (message := describe_failure(error)):
            raise
    say(f"belvedere: {message}")
    sys.exit(1)

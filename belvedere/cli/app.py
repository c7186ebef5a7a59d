"""The `belvedere` program."""

import atexit
import gc
import sys

import typer

from belvedere.cli import (
    answers,
    build,
    dashboard,
    database,
    explore,
    forget,
    locate,
    poses,
    teach,
    upkeep,
    withheld,
)
from belvedere.cli.output import say

app = typer.Typer(
    help="Where to stand, which way to face and when, from a crowd's photos of a landmark.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (
    build,
    answers,
    locate,
    dashboard,
    explore,
    teach,
    poses,
    upkeep,
    withheld,
    forget,
    database,
):
    app.add_typer(commands.app)


def main() -> None:
    # Importing torch makes a million lasting objects. Sweeping them again and again, and once more at exit,
    # would add a second to a command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        app()
    except Exception as error:
        from belvedere.schema.failures import describe_failure

        if not (message := describe_failure(error)):
            raise
        say(f"belvedere: {message}")
        sys.exit(1)

"""The `belvedere` program."""

import atexit
import gc
import sys
from typing import Annotated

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
from belvedere.cli.output import print_answer, say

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


def _print_version(asked: bool) -> None:
    if asked:
        from belvedere.schema.upgrade import release

        print_answer(f"belvedere {release()}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the release.")
    ] = False,
) -> None:
    """Declares the options that come before a command."""


def main() -> None:
    # Importing torch makes a million lasting objects. Sweeping them again and again, and once more at exit,
    # would add a second to a command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    try:
        app()
    except Exception as error:
        from belvedere.schema.failures import describe_failure

        if not (message := describe_failure(error)):
            raise
        say(f"belvedere: {message}")
        sys.exit(1)

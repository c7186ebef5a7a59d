"""`belvedere sql` and `belvedere db`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from belvedere.cli.output import Format, FormatOption, print_answer, print_rows, say
from belvedere.errors import BelvedereError

app = typer.Typer()
db_app = typer.Typer(help="Reach, stop, back up or restore the database.", no_args_is_help=True)
app.add_typer(db_app, name="db", rich_help_panel="Upkeep")


@app.command(rich_help_panel="Ask")
def sql(
    query: Annotated[
        str, typer.Argument(metavar="QUERY", help="One query, or - to read it from standard input.")
    ],
    format: FormatOption = Format.table,
) -> None:
    """Query the public views, read-only."""
    from belvedere.schema.database import connect_reader
    from belvedere.schema.user_sql import run_query

    if query == "-":
        query = sys.stdin.read().removeprefix("\ufeff")
    with connect_reader() as db:
        print_rows(*run_query(db, query), format)


@db_app.command()
def url(
    owner: Annotated[bool, typer.Option("--owner", help="The login that may write.")] = False,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="Open this loopback port, with a password. 0 closes it again."
        ),
    ] = None,
) -> None:
    """Print the read-only login's URL, for psql, pandas or QGIS."""
    from belvedere.schema import access, database
    from belvedere.schema.server import Server

    if port is not None and (owner or database.url_setting()):
        raise BelvedereError("--port is only for the embedded server's read-only login. Leave it out.")
    if port:
        print_answer(access.open_port(Server(), port))
        return
    if port == 0:
        access.close_port(Server())
    with database.connect() as db:
        if not (owner or database.has_reader_login()):
            say("This is the owner's URL. For a read-only login, have the administrator run this in psql,")
            say("and put that login's URL in BELVEDERE_READER_URL:\n")
            say("\n".join(access.administrator_statements(db)) + "\n")
    print_answer(access.without_password((not owner and database.reader_url()) or database.database_url()))


@db_app.command()
def stop() -> None:
    """Stop the embedded server. The next command starts it again."""
    from belvedere.schema.server import Server

    say("Stopped the embedded server." if Server().stop() else "The embedded server is not running.")


@db_app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, such as belvedere.zip.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
) -> None:
    """Write all the data, pictures and trained models included, to one file."""
    from belvedere.schema.backup import back_up
    from belvedere.schema.database import connect

    with connect() as db:
        count = back_up(db, file, replace)
    say(f"Wrote {count:,} rows to {file} ({file.stat().st_size / 1e6:,.1f} MB).")


@db_app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `db backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Discard what the database holds.")] = False,
) -> None:
    """Load a backup into an empty database."""
    from belvedere.schema import backup
    from belvedere.schema.database import connect

    with connect() as db:
        say(f"Restored {backup.restore(db, file, replace):,} rows from {file}.")

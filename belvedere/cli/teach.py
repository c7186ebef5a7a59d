"""Teaching ViewNet: ratings, training and versions."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from belvedere.cli.options import SiteOption
from belvedere.cli.output import Format, FormatOption, print_rows, say

app, ratings, viewnet = typer.Typer(), typer.Typer(no_args_is_help=True), typer.Typer(no_args_is_help=True)
app.add_typer(ratings, name="ratings", help="People's ratings of photos.", rich_help_panel="Teach")
app.add_typer(
    viewnet, name="viewnet", help="List ViewNet's versions, or go back to one.", rich_help_panel="Teach"
)


class Backbone(StrEnum):
    embedding = "embedding"
    resnet18 = "resnet18"


@ratings.command("import")
def import_(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A table with file or photo_id, rating (1 to 4), and maybe rater."
        ),
    ],
    site: SiteOption,
    rater: Annotated[
        str | None,
        typer.Option(
            metavar="WHO", help="Who rated the rows that name nobody.", show_default="the table's path"
        ),
    ] = None,
) -> None:
    """Load a table of ratings."""
    from belvedere.analytics.sites import find_site
    from belvedere.etl.ratings_file import import_ratings
    from belvedere.schema.database import connect

    with connect() as db:
        done = import_ratings(db, find_site(db, site), file, rater)
    remarks = {
        "Earlier ratings by the same rater, replaced": done.stored.changed,
        "Rows averaged with another for the same picture and rater": done.rows - done.stored.total,
        "Rows without a rating, skipped": done.unrated,
    }
    say(f"Ratings stored: {done.stored.total:,}")
    for remark, count in remarks.items():
        if count:
            say(f"{remark}: {count:,}")
    if done.unknown:
        examples = ", ".join(map(repr, done.unknown[:3]))
        say(f"Rows with no readable photo at this site, skipped: {len(done.unknown):,} (such as {examples})")
    say("To learn from them, run: belvedere train")


@app.command(rich_help_panel="Teach")
def train(
    backbone: Annotated[
        Backbone,
        typer.Option(
            case_sensitive=False, help="The stored embedding takes seconds; resnet18 reads pictures."
        ),
    ] = Backbone.embedding,
    epochs: Annotated[
        int, typer.Option(min=1, metavar="N", help="Passes over the pictures, for resnet18.")
    ] = 10,
    format: FormatOption = Format.table,
) -> None:
    """Fit ViewNet to the ratings. If it beats the live version, rescore and republish every site."""
    from belvedere.etl import train as training
    from belvedere.schema.database import connect

    with connect() as db:
        done = training.train(db, backbone.value, epochs)
    models = [
        (done.former_version, "before", done.former),
        (done.version, "without pose", done.without_pose),
        (done.version, "with pose", done.with_pose),
    ]
    rows = [
        (version, model, it.photos, round(it.spearman, 3), round(it.rmse, 3), round(it.accuracy, 3))
        for version, model, it in models
        if it
    ]
    split = "photographer and by copy" if done.by_photographer else "copy only, for want of photographers"
    say(f"Trained on {done.rated_photos:,} rated photos. Validation is split by {split}.")
    print_rows(["version", "model", "held_out_photos", "spearman", "rmse", "accuracy"], rows, format)
    if not done.with_pose:
        say("No rated photo has a pose, so there is no pose branch to train.")
    new = f"Version {done.version} ({'with' if done.uses_pose else 'without'} the pose branch)"
    if done.rescored is None:
        say(f"{new} did not beat version {done.former_version}, which stays live.")
        say(f"Add ratings and train again, or overrule this with: belvedere viewnet use {done.version}")
    else:
        say(f"{new} is live, and {done.rescored:,} photos are rescored.")
        say(f"To go back, run: belvedere viewnet use {done.former_version}")


@viewnet.command("list")
def list_(format: FormatOption = Format.table) -> None:
    """Every version, with its validation figures. Version 0 needs no ratings."""
    from belvedere.schema.database import connect

    with connect() as db:
        cursor = db.execute("SELECT * FROM belvedere.model_versions ORDER BY model_version::bigint")
        print_rows([column.name for column in cursor.description or ()], cursor, format)


@viewnet.command()
def use(version: Annotated[int, typer.Argument(metavar="VERSION", help="A version from the list.")]) -> None:
    """Make a version live, then rescore and republish every site."""
    from belvedere.etl.versions import go_live
    from belvedere.schema.database import connect

    with connect() as db:
        say(f"Version {version} is live, and {go_live(db, version):,} photos are rescored.")

"""`belvedere viewpoints` and `belvedere canonical`."""

import shlex
import shutil
import textwrap
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from belvedere.analytics.directions import count_of, how_to_shoot, where_to_stand, who_agrees
from belvedere.cli.options import Site, Top
from belvedere.cli.output import Format, FormatOption, print_list, print_rows, say

if TYPE_CHECKING:
    from belvedere.analytics.answers import Answer, Record
    from belvedere.schema.queries import Connection

app = typer.Typer()

# Li's experiments recommend five viewpoints, and one photo of each.
TOP = 5
PHOTOS = 1
TOP_CANONICAL = 10
OTHER_SUBJECTS_SHOWN = 3


class Method(StrEnum):
    grid = "grid"
    paper = "paper"
    meanshift = "meanshift"


@app.command(rich_help_panel="Ask")
def viewpoints(
    name: Site,
    top: Top = TOP,
    photos: Annotated[int, typer.Option(min=1, metavar="K", help="How many photos of each.")] = PHOTOS,
    method: Annotated[
        Method,
        typer.Option(case_sensitive=False, help="Our grid, the 5×5×5 grid of Li et al., or mean shift."),
    ] = Method.grid,
    format: FormatOption = Format.table,
) -> None:
    """Where to stand, which way to face and with what lens."""
    from belvedere.analytics.sites import find_site
    from belvedere.schema.database import connect

    with connect() as db, db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # A refresh may publish meanwhile.
        show_viewpoints(db, find_site(db, name), format, top, photos, method)


@app.command(rich_help_panel="Ask")
def canonical(name: Site, top: Top = TOP_CANONICAL, format: FormatOption = Format.table) -> None:
    """The views that define the place."""
    from belvedere.analytics.answers import canonical_records, site_summary
    from belvedere.analytics.sites import find_site
    from belvedere.schema.database import connect

    with connect() as db, db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        site_id = find_site(db, name)
        summary, answer = site_summary(db, site_id), canonical_records(db, site_id, top)
    if format != Format.table:
        _print_records(answer, format)
    elif answer.records:
        among = count_of(summary.photo_count, "photo")
        title = f"{summary.site}: {_share(answer, 'canonical view')} among {among}"
        print_list(title, [_canonical_lines(view) for view in answer.records])
    if summary.photo_count is not None and not answer.records:
        three = "three photographers" if summary.counts_photographers else "three photos"
        _note(f"{summary.site} has no canonical view: that takes {three} with the same view.")
    _note_counting(summary, answer)


def show_viewpoints(
    db: "Connection",
    site_id: int,
    format: Format = Format.table,
    top: int = TOP,
    photos: int = PHOTOS,
    method: Method = Method.grid,
) -> None:
    from belvedere.analytics.answers import best_photos, other_subjects, site_summary, viewpoint_records

    summary, answer = site_summary(db, site_id), viewpoint_records(db, site_id, method, top, photos)
    if format != Format.table:
        _print_records(answer, format)
    elif answer.records:
        title = f"{summary.site}: {_share(answer, 'viewpoint')}"
        print_list(title, [_viewpoint_lines(viewpoint) for viewpoint in answer.records])
    elif best := best_photos(db, site_id, top):
        lines = [[f"{photo.source_ref} (score {photo.score:.2f} of 4)"] for photo in best]
        print_list(f"{summary.site}: the best photos, without a place to stand", lines)

    if answer.records and method != Method.grid:
        _note(f"The method '{method}' counts every posed photo, whoever took it.")
    else:
        _note_counting(summary, answer)
    if summary.note:
        _note(summary.note)
    elif summary.counts_photographers is not None and not answer.records:
        _note("Every photo of the landmark was taken in a withheld area. See: belvedere withheld list")
    if method != Method.grid and not answer.records:
        _note(f"The method '{method}' needs posed photos.")
    _note_subjects(other_subjects(db, site_id))


def _viewpoint_lines(viewpoint: "Record") -> list[str]:
    directions = [where_to_stand(viewpoint), how_to_shoot(viewpoint), who_agrees(viewpoint)]
    others = [f"Also:  {photo}" for photo in viewpoint["photos"][1:]]
    return [*directions, f"Photo: {_credited(viewpoint)}", *others]


def _canonical_lines(view: "Record") -> list[str]:
    people = view["photographer_count"]
    by = "" if people is None else f" and {count_of(people, 'other photographer')}"
    subject = "" if view["shows_landmark"] else "; not matched to the landmark"
    return [_credited(view), f"Stands for {count_of(view['photo_count'], 'other photo')}{by}{subject}"]


def _credited(photo: "Record") -> str:
    credit = ", ".join(filter(None, [photo["photographer"], photo["licence"]]))
    return f"{photo['source_ref']} ({credit})" if credit else photo["source_ref"]


def _share(answer: "Answer", noun: str) -> str:
    shown = f"the top {len(answer.records)} of " if len(answer.records) < answer.total else ""
    return shown + count_of(answer.total, noun)


def _print_records(answer: "Answer", format: Format) -> None:
    print_rows(
        answer.columns, ([record[name] for name in answer.columns] for record in answer.records), format
    )


def _note_counting(summary: Any, answer: "Answer") -> None:
    if summary.counts_photographers is None:
        command = f"belvedere refresh {shlex.quote(summary.site)}"
        _note(f"{summary.site} has no results yet. Compute them with: {command}")
    elif answer.records and not summary.counts_photographers:
        _note("Counted by photos: most authors are unknown, or there are fewer than three.")


def _note_subjects(subjects: list[Any]) -> None:
    if subjects:
        others = count_of(len(subjects), "other subject")
        _note(f"Not matched to the landmark, and left out: {others} (see belvedere.subjects).")
    for subject in subjects[:OTHER_SUBJECTS_SHOWN]:
        near = "" if subject.latitude is None else f" near {subject.latitude:.5f},{subject.longitude:.5f}"
        say(f"  {count_of(subject.photo_count, 'photo')}{near}, such as {subject.source_ref}")


def _note(text: str) -> None:
    """Wrap a message, but keep the command that ends it on one line, ready to copy."""
    words, has_command, command = text.partition(": belvedere ")
    width = min(shutil.get_terminal_size().columns, 100)
    say(
        textwrap.fill(
            words + (":" if has_command else ""), width, break_long_words=False, break_on_hyphens=False
        )
    )
    if has_command:
        say(f"  belvedere {command}")

"""Importing a table of ratings."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from belvedere.errors import BelvedereError
from belvedere.etl.ratings import HIGHEST, LOWEST, QUERIES, Rating, Stored, store_ratings
from belvedere.etl.sources.paths import FileFinder, folded
from belvedere.etl.sources.table_columns import COLUMNS as PHOTO_COLUMNS
from belvedere.etl.tables import read_table
from belvedere.etl.units import parse_number
from belvedere.schema.queries import Connection

COLUMNS = {
    "file": (*PHOTO_COLUMNS["file"], "source ref"),
    "photo_id": (),
    "rating": ("mean rating", "average rating", "score", "stars", "grade"),
    "rater": ("rated by", "rater name", "rater id", "reviewer", "judge", "user", "user name"),
}


@dataclass(frozen=True)
class Imported:
    stored: Stored
    rows: int  # That gave a known photo a rating.
    unrated: int
    unknown: list[str]


def import_ratings(db: Connection, site_id: int, path: Path, rater: str | None = None) -> Imported:
    """Store the table's ratings. Where no rater is named, the table itself is one, so that importing
    it again corrects its ratings and importing another never overwrites them.
    """
    table = read_table(path, COLUMNS)
    if "rating" not in table.found or not table.found.keys() & {"file", "photo_id"}:
        raise BelvedereError(
            f"{path} lacks a column. Its header needs one named rating, and one named file or photo_id."
        )
    photos, rater = _Photos(db, site_id, path), rater or str(path.resolve())
    ratings, unrated, unknown = [], 0, []
    for file, photo_id, text, named_rater in table.rows():
        name = file or photo_id or "a row without a photo"
        if text is None:
            unrated += 1
            continue
        rating = _parse_rating(text, name, path)
        if found := photos.by_file(file) if file else photos.by_id(photo_id or ""):
            ratings.append(Rating(found, named_rater or rater, rating))
        else:
            unknown.append(name)
    if unknown and not ratings:
        raise BelvedereError(
            f"None of the photos in {path}, such as {unknown[0]!r}, is a readable photo of this site. "
            "Check --site, or load them first with: belvedere run FOLDER"
        )
    if not ratings:
        raise BelvedereError(f"{path} holds no ratings. Fill its column rating with {LOWEST} to {HIGHEST}.")
    return Imported(store_ratings(db, ratings), len(ratings), unrated, unknown)


def _parse_rating(text: str, name: str, path: Path) -> float:
    with suppress(ValueError):
        if LOWEST <= (rating := parse_number(text)) <= HIGHEST:
            return rating
    # One rating out of range suggests another scale, which would make the others wrong too.
    raise BelvedereError(
        f"In {path}, the rating {text[:40]!r} for {name!r} is not a number from {LOWEST} to {HIGHEST}. "
        "Nothing was imported: mend it, or convert the scale."
    )


class _Photos:
    """Finds the site's photo that a row means."""

    def __init__(self, db: Connection, site_id: int, table: Path) -> None:
        self.table, self.finder = table, FileFinder(table.absolute().parent)
        rows = db.execute(QUERIES["site_pictures"], {"site_id": site_id}).fetchall()
        self.ids = {row.photo_id for row in rows}
        self.refs = {row.source_ref: row.photo_id for row in rows}
        self.contents = {row.content_hash: row.photo_id for row in reversed(rows)}
        self.namesakes = defaultdict(list)
        for row in rows:
            parts = _parts(row.source_ref)
            self.namesakes[parts[-1:]].append((parts, row.content_hash))

    def by_id(self, text: str) -> int | None:
        with suppress(ValueError):
            if (number := parse_number(text)) in self.ids:
                return int(number)
        return self.refs.get(text)

    def by_file(self, text: str) -> int | None:
        ref, address, exists = self.finder.find(text)
        if found := self.refs.get(ref) or self.refs.get(text):
            return found
        if exists:  # A copy kept elsewhere. Its name proves nothing, for cameras reuse names.
            with suppress(OSError), Path(address).open("rb") as file:
                return self.contents.get(hashlib.file_digest(file, "sha256").digest())
        ending = _parts(text)
        matches = {
            content for parts, content in self.namesakes[ending[-1:]] if parts[-len(ending) :] == ending
        }
        if len(matches) > 1:
            raise BelvedereError(
                f"In {self.table}, {text!r} could be any of {len(matches)} photos. "
                "Nothing was imported: give its folder too, or its photo_id."
            )
        return self.contents[matches.pop()] if matches else None


def _parts(path: str) -> tuple[str, ...]:
    return PureWindowsPath(folded(path)).parts

"""The databases and queries of the `locate` benchmark. What a home holds already is not built again."""

import csv
import hashlib
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from psycopg.conninfo import make_conninfo

from belvedere.analytics.locate_index import Index
from belvedere.analytics.locate_query import Query, read_query
from belvedere.analytics.sites import find_site, site_ids
from belvedere.analytics.stored_features import read_features
from belvedere.demo.photos import plan, render_photos
from belvedere.etl.refresh import refresh_site
from belvedere.etl.register import add_site
from belvedere.etl.workers import local_workers
from belvedere.schema.database import connect, open_connection
from belvedere.schema.queries import Connection
from belvedere.schema.server import Server
from benchmarks.pose_truth import castle_truth

# How many photos of each set are queries. A full scan takes seconds for each.
QUERY_COUNTS = {"oxford": 60, "porto-city-hall": 17, "porto-clerigos": 17, "westminster": 6}
HELD_OUT = 4  # Where positions are known, every fourth photographer's photos are queries.
COPY_CANDIDATES = 8  # A copy looks so alike that it is among the nearest few.

DESCRIBED = """
    SELECT picture_id, focal_35mm, embedding FROM pictures JOIN descriptions USING (picture_id)
    WHERE content_hash = %s
"""

Row = dict[str, str]


@dataclass(frozen=True)
class Known:
    """A query whose position is known."""

    file: Path
    latitude: float
    longitude: float
    heading_deg: float | None


@dataclass(frozen=True)
class Sets:
    data: Path
    home: Path
    limit: int | None = None
    seed: int = 0

    def files(self, name: str) -> list[Path]:
        return sorted(file for file in (self.data / name).iterdir() if file.is_file())

    def queries(self, name: str) -> list[Path]:
        return sorted(random.Random(self.seed).sample(self.files(name), QUERY_COUNTS[name]))

    def split(self) -> Connection:
        """The four sets without their queries."""
        kept = {name: set(self.files(name)) - set(self.queries(name)) for name in QUERY_COUNTS}
        return self.built(f"split{self.seed}", {name: _rows(sorted(files)) for name, files in kept.items()})

    def only(self, names: list[str]) -> Connection:
        """These whole sets, and no other."""
        whole = {name: _rows(self.files(name)) for name in QUERY_COUNTS if name != "oxford"}
        self.built("whole", whole).close()
        db = self.database("+".join(names), like="whole")
        db.execute("DELETE FROM sites WHERE name <> ALL (%s)", [names])
        return db

    def surveyed(self) -> tuple[Connection, dict[str, list[Known]]]:
        sets = {"castle": self._castle(), "lund": self._lund(), "demo": self._demo()}
        db = self.built("surveyed", {name: rows for name, (rows, _) in sets.items()})
        return db, {name: known for name, (_, known) in sets.items()}

    def built(self, database: str, sites: Mapping[str, list[Row]]) -> Connection:
        db = self.database(database)
        published = {row.site_id for row in db.execute("SELECT site_id FROM publications")}
        for name, rows in sites.items():
            if site_ids(db).get(name) not in published:
                table = self.home / f"{database}-{name}.csv"
                with table.open("w", newline="") as file:
                    writer = csv.DictWriter(file, list(rows[0]))
                    writer.writeheader()
                    writer.writerows(rows)
                with local_workers() as workers:
                    refresh_site(db, find_site(db, add_site(db, name, [str(table)], None, None)), workers)
        return db

    def url(self, database: str) -> str:
        return make_conninfo(Server(self.home).url(), dbname=database)

    def database(self, name: str, like: str = "template1") -> Connection:
        """A database of the home's server, which starts as a clone of one that nobody is using."""
        with open_connection(Server(self.home).url()) as db:
            if not db.execute("SELECT FROM pg_database WHERE datname = %s", [name]).fetchall():
                db.execute(f'CREATE DATABASE "{name}" TEMPLATE "{like}"')
        return connect(self.url(name))

    def _castle(self) -> tuple[list[Row], list[Known]]:
        rows, truths = _read(self.data / "castle" / "photos.csv"), castle_truth(self.data)
        held_out = sorted({row["photographer"] for row in rows})[1::HELD_OUT]
        queries = [Path(row["file"]) for row in rows if row["photographer"] in held_out]
        known = [
            Known(file, *(truths[file.name][column] for column in ("latitude", "longitude", "heading_deg")))
            for file in queries
        ]
        return [row for row in rows if row["photographer"] not in held_out], known

    def _lund(self) -> tuple[list[Row], list[Known]]:
        """One person's walk, so every fourth photo is a query. The truth is the phone's own tag."""
        rows = _read(self.data / "lund" / "exiftool.csv")
        queries = rows[1::HELD_OUT]
        known = [Known(Path(q["file"]), float(q["latitude"]), float(q["longitude"]), None) for q in queries]
        return _rows([Path(row["file"]) for row in rows if row not in queries]), known

    def _demo(self) -> tuple[list[Row], list[Known]]:
        folder = self.home / "demo"
        photos = plan(72, 0) if folder.is_dir() else render_photos(folder, 72, 0)
        held_out = sorted({photo.photographer for photo in photos})[1::HELD_OUT]
        known = [
            Known(folder / photo.file_name, photo.latitude, photo.longitude, photo.heading_deg)
            for photo in photos
            if photo.photographer in held_out and photo.shows_landmark
        ]
        return _rows([folder / p.file_name for p in photos if p.photographer not in held_out]), known


class Stored:
    """What a database holds of the queries' pictures."""

    def __init__(self, db: Connection) -> None:
        self.db, self.index = db, Index()

    def query(self, file: Path) -> Query:
        """The same as `read_query` gives, without the work if the picture is described already."""
        data = file.read_bytes()
        if row := self.db.execute(DESCRIBED, [hashlib.sha256(data).digest()]).fetchone():
            embedding = np.frombuffer(row.embedding, np.float32)
            return Query(read_features(self.db, row.picture_id), row.focal_35mm, embedding)
        return read_query(data)

    def has_copy_of(self, query: Query) -> bool:
        from belvedere.models.matching import match

        self.index.update(self.db)
        nearest = self.index.lookalikes(query.embedding, COPY_CANDIDATES)
        rows = self.db.execute("SELECT picture_id FROM photos WHERE photo_id = ANY (%s)", [nearest])
        matches = (match(query.features, read_features(self.db, row.picture_id)) for row in rows)
        return any(found and found.is_copy for found in matches)


def _rows(files: Sequence[Path]) -> list[Row]:
    return [{"file": str(file)} for file in files]


def _read(table: Path) -> list[Row]:
    with table.open(newline="") as file:
        return [row | {"file": str(table.parent / row["file"])} for row in csv.DictReader(file)]

"""Viewpoints and canonical views as flat records, with their photos and credits."""

from dataclasses import dataclass
from typing import Any

from belvedere.analytics.methods import pick_viewpoints
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
CREDIT_COLUMNS = ["source_ref", "photographer", "licence", "page_url"]

Record = dict[str, Any]


@dataclass(frozen=True)
class Answer:
    """The first records of `total`. The columns are known even when there are none."""

    columns: list[str]
    records: list[Record]
    total: int


def viewpoint_records(db: Connection, site_id: int, method: str, top: int, photos: int) -> Answer:
    """The columns of belvedere.viewpoints, the best photo's place and credit, and the top photos."""
    picks = pick_viewpoints(db, site_id, method)
    records = []
    for pick in picks[:top]:
        photo_ids = pick.photo_ids[:photos]
        credits = db.execute(SQL["credits"], {"photo_ids": photo_ids}).fetchall()
        place = db.execute(SQL["place"], {"location": pick.viewpoint.location}).fetchall()[0]
        best_photos = {"photo_ids": photo_ids, "photos": [credit.source_ref for credit in credits]}
        records.append(pick.viewpoint._asdict() | place._asdict() | credits[0]._asdict() | best_photos)
    extra = ["latitude", "longitude", *CREDIT_COLUMNS, "photo_ids", "photos"]
    return Answer(_columns(db, "SELECT * FROM belvedere.viewpoints LIMIT 0") + extra, records, len(picks))


def canonical_records(db: Connection, site_id: int, top: int) -> Answer:
    """The columns of belvedere.canonical_views, and each photo's credit."""
    views = db.execute(SQL["canonical_views"], {"site_id": site_id}).fetchall()
    credits = db.execute(SQL["credits"], {"photo_ids": [view.photo_id for view in views[:top]]})
    records = [view._asdict() | credit._asdict() for view, credit in zip(views[:top], credits, strict=True)]
    columns = _columns(db, "SELECT * FROM belvedere.canonical_views LIMIT 0")
    return Answer(columns + CREDIT_COLUMNS, records, len(views))


def site_summary(db: Connection, site_id: int) -> Any:
    """`site`, and once published its `counts_photographers`, `note` and the canonical counts."""
    return db.execute(SQL["summary"], {"site_id": site_id}).fetchone()


def other_subjects(db: Connection, site_id: int) -> list[Any]:
    return db.execute(SQL["other_subjects"], {"site_id": site_id}).fetchall()


def best_photos(db: Connection, site_id: int, top: int) -> list[Any]:
    """For a site without viewpoints: the landmark's best photos, or where there is no subject, any photos."""
    return db.execute(SQL["best_photos"], {"site_id": site_id, "top": top}).fetchall()


def _columns(db: Connection, query: str) -> list[str]:
    return [column.name for column in db.execute(query).description or []]

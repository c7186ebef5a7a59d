"""What became of a site's photos."""

from typing import Any

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


def statuses(db: Connection, site_id: int) -> dict[str, int]:
    """How many photos have each status."""
    return dict(db.execute(QUERIES["statuses"], {"site_id": site_id}).fetchall())


def remarks(db: Connection, site_id: int) -> list[Any]:
    """The loader's reasons for leaving out pictures and values, commonest first: reason, photos, example."""
    return db.execute(QUERIES["remarks"], {"site_id": site_id}).fetchall()


def models(db: Connection, site_id: int) -> list[Any]:
    """The reconstructions, largest first: photos, accuracy_m, and the reason why that is null."""
    return db.execute(QUERIES["models"], {"site_id": site_id}).fetchall()


def last_run(db: Connection, site_id: int) -> Any:
    """The site's name, and the seconds that its latest run took."""
    return db.execute(QUERIES["last_run"], {"site_id": site_id}).fetchone()

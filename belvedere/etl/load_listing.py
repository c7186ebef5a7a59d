"""Filling the temporary table `listed` from a site's sources."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from itertools import count, islice

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Area, Listing, ServiceDown, Source, SourceGone
from belvedere.etl.work import stderr
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)

ROWS_PER_COPY = 5000  # Gathered beforehand, so that no statement stays open while a source is slow.
COLUMNS = ("place", "source_id", "precedence", "realm", *Listing._fields)


def list_sources(
    db: Connection,
    site_id: int,
    sources: Mapping[int, Source],
    area: Area,
    max_rows: int,
    accept_losses: bool,
) -> int:
    """Give the number of rows listed."""
    places = count(1)

    def copy(source_id: int, source: Source, listings: Iterator[Listing]) -> None:
        own = (source_id, source.precedence, source.realm)
        rows = ((place, *own, *listing) for listing, place in zip(listings, places, strict=False))
        while batch := list(islice(rows, ROWS_PER_COPY)):
            if batch[-1][0] > max_rows:
                raise BelvedereError(
                    f"{source.address} takes the site past {max_rows:,} photos. Split it by place."
                )
            copy_rows(db, "listed", COLUMNS, batch)

    for source_id, source in sources.items():
        where = {"site_id": site_id, "source_id": source_id}
        try:
            is_slow = source.is_search or source.searches_by_place
            with stderr.status(f"Searching {source.kind}") if is_slow else nullcontext():
                copy(source_id, source, source.listings(area))
                if source.is_search:
                    copy(source_id, source, _unconfirmed(db, where, source))
        except SourceGone as error:
            if accept_losses:
                continue
            if db.execute(QUERIES["any_photo_from"], where).fetchone():
                raise BelvedereError(
                    f"{error} Nothing was withdrawn. Try again when it is back, or confirm that its photos "
                    "are gone with: belvedere refresh --accept-losses"
                ) from None
            if isinstance(error, ServiceDown):
                raise BelvedereError(f"{error} Check the connection, and try again later.") from None
    db.execute(QUERIES["analyse"])
    return next(places) - 1


def _unconfirmed(db: Connection, where: dict[str, int], source: Source) -> Iterator[Listing]:
    """The photos that a search has missed, but that the source does not declare gone, as they were."""
    db.execute(QUERIES["analyse"])
    missed = [Listing(**row._asdict()) for row in db.execute(QUERIES["missed"], where)]
    gone = source.gone([listing.source_ref for listing in missed])
    return (listing for listing in missed if listing.source_ref not in gone)

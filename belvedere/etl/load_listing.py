"""Filling the temporary table `listed` from a site's sources."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice
from shlex import quote

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import MAX_ROWS, Area, Listing, ServiceDown, Source, SourceGone
from belvedere.etl.work import stderr
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)
COLUMNS = ("place", "source_id", "precedence", "realm", *Listing._fields)


def list_sources(
    db: Connection, site_id: int, sources: Mapping[int, Source], area: Area, accept_losses: bool
) -> int:
    """Give the number of rows listed."""
    places = count(1)

    def rows(source_id: int, source: Source, listings: Iterable[Listing]) -> Iterator[tuple[object, ...]]:
        own = (source_id, source.precedence, source.realm)
        for listing, place in zip(listings, places, strict=False):
            if place > MAX_ROWS:
                raise BelvedereError(
                    f"{source.address} takes the site past {MAX_ROWS:,} photos. Split it by place."
                )
            yield (place, *own, *listing)

    for source_id, source in sources.items():
        where = {"site_id": site_id, "source_id": source_id}
        try:
            copy_rows(db, "listed", COLUMNS, rows(source_id, source, _listings(source, area)))
            if source.is_search:
                copy_rows(db, "listed", COLUMNS, rows(source_id, source, _unconfirmed(db, where, source)))
        except SourceGone as error:
            if not accept_losses:
                _refuse(db, where, error)
    db.execute(QUERIES["analyse"])
    return next(places) - 1


def _listings(source: Source, area: Area) -> Iterable[Listing]:
    """A search can take an hour, so it ends before the COPY begins."""
    if not (source.is_search or source.searches_by_place):
        return source.listings(area)
    with stderr.status(f"Searching {source.kind}"):
        return list(islice(source.listings(area), MAX_ROWS + 1))


def _unconfirmed(db: Connection, where: dict[str, int], source: Source) -> list[Listing]:
    """The photos that a search has missed, but that the source does not declare gone, as they were."""
    db.execute(QUERIES["analyse"])
    missed = [Listing(**row._asdict()) for row in db.execute(QUERIES["missed"], where)]
    gone = source.gone([listing.source_ref for listing in missed])
    return [listing for listing in missed if listing.source_ref not in gone]


def _refuse(db: Connection, where: dict[str, int], error: SourceGone) -> None:
    """Only a folder or table whose loss was accepted before may stay away."""
    if db.execute(QUERIES["any_photo_from"], where).fetchone():
        raise BelvedereError(
            f"{error} Nothing was withdrawn. Try again when it is back, or confirm that its photos are gone "
            f"with: {accepting_command(db, where['site_id'])}"
        ) from None
    if isinstance(error, ServiceDown):
        raise BelvedereError(f"{error} Check the connection, and try again later.") from None


def accepting_command(db: Connection, site_id: int) -> str:
    """It names the site, or it would accept the losses of every other site too."""
    [(name,)] = db.execute("SELECT name FROM sites WHERE site_id = %s", [site_id])
    return f"belvedere refresh {quote(name)} --accept-losses"

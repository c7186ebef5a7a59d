"""Proposing sites from a source's tags. Nothing is stored until they are added."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

import numpy as np

from belvedere.analytics.sights import Floats, Integers, Sight, find_sights
from belvedere.analytics.sites import site_ids
from belvedere.errors import BelvedereError
from belvedere.etl.register import add_site, name_for
from belvedere.etl.sources import find_source
from belvedere.etl.sources.base import MAX_ROWS, Area, Listing, Source
from belvedere.etl.work import run_jobs
from belvedere.models.metadata import Metadata, read_metadata
from belvedere.models.picture import UnreadablePicture
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)
READERS = 4  # Each holds one whole file.


@dataclass(frozen=True)
class Proposal:
    site: str
    is_new: bool
    sight: Sight


@dataclass(frozen=True)
class Discovery:
    tag_count: int
    sight_count: int
    proposals: list[Proposal]


def discover(db: Connection, source_text: str, region: Area, radius_m: float, top: int) -> Discovery:
    """The top sights outside withheld areas. A region without a centre is the whole Earth."""
    source = find_source(source_text)
    source.check()
    tags, authors = _read_tags(source, region)
    kept = _are_open(db, tags, region)
    sights = find_sights(tags[kept], authors[kept], radius_m)
    # A crowd that stands round a withheld area has its middle in it.
    centres = np.array([(sight.latitude, sight.longitude) for sight in sights]).reshape(-1, 2)
    sights = [sight for sight, is_open in zip(sights, _are_open(db, centres, region), strict=True) if is_open]

    names, proposals = _free_names(db, source), []
    for sight in sights[:top]:
        where = vars(sight) | {"kind": source.kind, "address": source.address, "radius_m": radius_m}
        known = db.execute(QUERIES["site_at"], where).fetchone()
        proposals.append(Proposal(known.name if known else next(names), not known, sight))
    return Discovery(int(kept.sum()), len(sights), proposals)


def add_proposals(db: Connection, source_text: str, proposals: list[Proposal], radius_m: float) -> None:
    with db.transaction():
        for proposal in proposals:
            at = (proposal.sight.latitude, proposal.sight.longitude)
            add_site(db, proposal.site, [source_text], at, radius_m)


def _read_tags(source: Source, region: Area) -> tuple[Floats, Integers]:
    """As in a load, a photo that is listed twice counts once, and its file fills in what the source lacks."""
    numbers: dict[str | None, int] = {None: 0}
    photos: dict[str, tuple[float, float, int]] = {}
    incomplete: list[Listing] = []

    def keep(listing: Listing, file: Metadata) -> None:
        latitude, longitude = listing.latitude, listing.longitude
        if place := file.position if latitude is None or longitude is None else (latitude, longitude):
            author = listing.account or (listing.photographer or file.photographer or "").lower() or None
            photos.setdefault(listing.source_ref, (*place, numbers.setdefault(author, len(numbers))))

    listings, nothing = source.listings(region), Metadata()
    for listing in islice(listings, MAX_ROWS):
        lacks = listing.latitude is None or not (listing.account or listing.photographer)
        if lacks and listing.version and source.realm == Source.realm:  # Nothing is downloaded for this.
            incomplete.append(listing)
        else:
            keep(listing, nothing)
    if next(listings, None):
        raise BelvedereError(f"{source.address} holds over {MAX_ROWS:,} photos. Split it by place.")
    with ThreadPoolExecutor(READERS) as readers:
        files = run_jobs(readers, partial(_metadata, source), incomplete, len(incomplete), "Reading tags")
        for listing, file in zip(incomplete, files, strict=True):
            keep(listing, file)
    table = np.array(list(photos.values())).reshape(-1, 3)
    return table[:, :2], table[:, 2].astype(np.int64)


def _metadata(source: Source, listing: Listing) -> Metadata:
    with suppress(OSError, UnreadablePicture):
        return read_metadata(source.fetch(listing.address or ""))
    return Metadata()


def _are_open(db: Connection, places: Floats, region: Area) -> np.ndarray:
    are_open = np.ones(len(places), dtype=bool)
    if region.centre or db.execute(QUERIES["any_withheld"]).fetchone():
        latitude, longitude = region.centre or (None, None)
        asked = {"latitude": latitude, "longitude": longitude, "within_m": region.radius_m}
        asked_places = {"latitudes": places[:, 0].tolist(), "longitudes": places[:, 1].tolist()}
        are_open[db.execute(QUERIES["closed_places"], asked | asked_places).fetchall()[0].numbers] = False
    return are_open


def _free_names(db: Connection, source: Source) -> Iterator[str]:
    taken = {name.casefold() for name in site_ids(db)}
    stem = name_for(source)[:100]
    return (name for number in count(1) if (name := f"{stem}-{number}").casefold() not in taken)

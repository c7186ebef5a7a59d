"""Registering a site and its sources."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from belvedere.analytics.sites import site_ids
from belvedere.errors import BelvedereError
from belvedere.etl.sources import KINDS, find_source
from belvedere.etl.sources.base import Area, Source
from belvedere.schema.queries import Connection, queries_beside

if TYPE_CHECKING:
    from belvedere.etl.sources.wikidata import Landmark

QUERIES = queries_beside(__file__)
MAX_NAME_LENGTH = 200

# Names that say what a folder or table is, not where its photos were taken.
# fmt: off
GENERIC_NAMES = {
    "photos", "photo", "fotos", "pictures", "pics", "images", "img", "dcim", "jpg", "jpeg", "originals",
    "export", "data", "metadata", "table", "tags", "index", "list", "files",
}
# fmt: on


def add_site(
    db: Connection,
    name: str | None,
    sources: Sequence[str],
    at: tuple[float, float] | None,
    radius_m: float | None,
    max_downloads: int | None = None,
    landmark: "Landmark | None" = None,
) -> str:
    """Create the site or add to it, and give its name. Without a name, the first source suggests one."""
    found = [find_source(text) for text in sources]
    for source in found:
        source.check()
    if name is None and any(source.is_search for source in found):
        raise BelvedereError(f"Say which landmark is meant: belvedere run {found[0].kind} --site NAME")
    if name is not None:
        name = " ".join(name.split())
        if not (name and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
            raise BelvedereError(f"A site's name needs 1 to {MAX_NAME_LENGTH} printable characters.")
    with db.transaction():
        db.execute(QUERIES["take_turns"])
        taken = {known.casefold(): known for known in site_ids(db)}
        if not found and (name or "").casefold() not in taken:
            raise BelvedereError(
                "A new site needs a source. Give --from a folder, a table, commons or flickr."
            )
        name = name or _derived_name(db, found[0], taken)
        latitude, longitude = at or (landmark and landmark.location) or (None, None)
        site = {"name": taken.get(name.casefold(), name), "latitude": latitude, "longitude": longitude}
        db.execute(QUERIES["add_site"], site)
        filed = {"is_landmark": bool(landmark), "category": landmark and landmark.category}
        db.execute(QUERIES["set_area"], site | filed | {"radius_m": radius_m, "max_downloads": max_downloads})
        for source in found:
            db.execute(QUERIES["add_source"], site | {"kind": source.kind, "address": source.address})
        area = _area(db, str(site["name"]))
        for kind, address in db.execute(QUERIES["sources"], site):
            if (source := KINDS[kind](address)).searches_by_place:
                source.centre_of(area)
    return str(site["name"])


def lacks_centre(db: Connection, name: str, sources: Sequence[str]) -> bool:
    """Whether one of these sources is searched around a point that the site does not have."""
    if not any(find_source(text).searches_by_place for text in sources):
        return False
    known = {known.casefold(): known for known in site_ids(db)}.get(" ".join(name.split()).casefold())
    return not (known and _area(db, known).centre)


def _area(db: Connection, name: str) -> Area:
    [(latitude, longitude, radius_m)] = db.execute(QUERIES["area"], {"name": name})
    return Area(None if latitude is None else (latitude, longitude), radius_m)


def name_for(source: Source) -> str:
    """The source's own name or, where that says nothing, its folder's."""
    path = Path(source.address)
    names = [path.name if path.is_dir() else path.stem, *(parent.name for parent in path.parents)]
    name = next((name for name in names[:3] if name and name.casefold() not in GENERIC_NAMES), names[0])
    return " ".join("".join(filter(str.isprintable, name)).split())[:MAX_NAME_LENGTH] or source.kind


def _derived_name(db: Connection, source: Source, taken: dict[str, str]) -> str:
    """The site that has this source already, or else a name that no other site has."""
    name = name_for(source)
    where = {"kind": source.kind, "address": source.address, "name": name}
    if holder := db.execute(QUERIES["site_with_source"], where).fetchone():
        return holder.name
    candidates = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)

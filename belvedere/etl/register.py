"""Registering a site and its sources."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from belvedere.analytics.sites import site_ids
from belvedere.errors import BelvedereError
from belvedere.etl.sources import find_source
from belvedere.etl.sources.base import Source
from belvedere.schema.queries import Connection, queries_beside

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
) -> str:
    """Create the site or add to it, and give its name. Without a name, the first source suggests one."""
    found = [find_source(text) for text in sources]
    for source in found:
        source.check()
    if name is not None:
        name = " ".join(name.split())
        if not (name and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
            raise BelvedereError(f"A site's name needs 1 to {MAX_NAME_LENGTH} printable characters.")
    with db.transaction():
        db.execute(QUERIES["take_turns"])
        taken = {known.casefold(): known for known in site_ids(db)}
        if not found and (name or "").casefold() not in taken:
            raise BelvedereError("A new site needs a source. Name a folder or a table with --from.")
        name = name or _derived_name(db, found[0], taken)
        latitude, longitude = at or (None, None)
        site = {"name": taken.get(name.casefold(), name), "latitude": latitude, "longitude": longitude}
        db.execute(QUERIES["add_site"], site)
        db.execute(QUERIES["set_area"], site | {"radius_m": radius_m})
        for source in found:
            db.execute(QUERIES["add_source"], site | {"kind": source.kind, "address": source.address})
    return str(site["name"])


def _derived_name(db: Connection, source: Source, taken: dict[str, str]) -> str:
    """The site that has this source already, or else a name that no other site has."""
    path = Path(source.address)
    names = [path.name if path.is_dir() else path.stem, *(parent.name for parent in path.parents)]
    name = next((name for name in names[:3] if name and name.casefold() not in GENERIC_NAMES), names[0])
    name = " ".join("".join(filter(str.isprintable, name)).split())[:MAX_NAME_LENGTH] or "site"
    where = {"kind": source.kind, "address": source.address, "name": name}
    if holder := db.execute(QUERIES["site_with_source"], where).fetchone():
        return holder.name
    candidates = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)

"""Finding a site by its name."""

from belvedere.errors import BelvedereError
from belvedere.schema.queries import Connection


def site_ids(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT name, site_id FROM sites ORDER BY name").fetchall())


def find_site(db: Connection, name: str) -> int:
    """The id of the site with this name, in any letter case."""
    sites = site_ids(db)
    found = sites.get(name) or {known.casefold(): i for known, i in sites.items()}.get(name.casefold())
    if found is None:
        remedy = f"The sites are: {', '.join(sites)}." if sites else "Add one with: belvedere run FOLDER"
        raise BelvedereError(f"There is no site named '{name}'. {remedy}")
    return found

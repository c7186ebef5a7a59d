"""Taking one source out of a site."""

import os
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from belvedere.errors import BelvedereError
from belvedere.etl.remove import keep_loads_out
from belvedere.etl.republish import republishing
from belvedere.etl.sources import find_source
from belvedere.etl.sources.base import file_address
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


def source_named(db: Connection, site_id: int, text: str) -> Any:
    """The site's source that this text means, even if it is no longer on the disk."""
    address = file_address(os.path.realpath(os.path.expanduser(text)))  # noqa: PTH111 (as in find_source)
    with suppress(BelvedereError):
        address = find_source(text).address
    sources = db.execute(QUERIES["sources"], {"site_id": site_id}).fetchall()
    source = next((source for source in sources if source.address in (text, address)), None)
    if source is None:
        known = "".join(f"\n  {source.address}" for source in sources)
        raise BelvedereError(f"'{text}' is not a source of this site. Give one of these:{known}")
    if len(sources) == 1:
        raise BelvedereError(f"'{text}' is the site's only source. To remove the site, leave out --source.")
    return source


def remove_source(db: Connection, source: Any, executor: Executor) -> None:
    """Its photos leave the results at once. What it said of other photos goes with the next refresh."""
    with db.transaction():
        keep_loads_out(db)
        with republishing(db, {source.site_id: source.site}, executor):
            db.execute(QUERIES["delete"], {"source_id": source.source_id})

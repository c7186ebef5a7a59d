"""Choosing which of the listed URLs are worth downloading, and downloading them."""

from collections import deque
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import groupby
from typing import Any

from belvedere.etl.load_centre import likely_centre
from belvedere.etl.load_files import File, fetched, store_files
from belvedere.etl.sources.base import Source
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)

# A dead link gives its place to the next photo, but a table of dead links is not tried to its end.
TRIES_PER_PLACE = 4
NEAR_M = 100  # Added to each distance, since a photo from 5 m is no better than one from 50.
AHEAD = 3  # Downloads that each thread may finish before an earlier one does.


def download_pictures(
    db: Connection, site_id: int, sources: Mapping[int, Source], limit: int, executor: Executor
) -> int:
    """Bring `files` up to date with the chosen URLs of `listed`, and give the number of URLs tried."""
    if not db.execute(QUERIES["any_url"]).fetchone():
        return 0
    latitude, longitude = likely_centre(db, site_id) or (None, None)
    choice = {"site_id": site_id, "limit": limit, "tries": TRIES_PER_PLACE * limit}
    db.execute(QUERIES["rank"], choice | {"latitude": latitude, "longitude": longitude, "near_m": NEAR_M})
    tried: set[str] = set()
    while pending := [row for row in db.execute(QUERIES["pending"], choice) if row.address not in tried]:
        tried.update(row.address for row in pending)
        for source_id, rows in groupby(pending, lambda row: row.source_id):
            download = partial(_downloaded, sources[source_id])
            store_files(db, site_id, list(rows), download, executor, "Downloading photos")
    db.execute(QUERIES["leave_the_rest"], choice)
    return len(tried)


def _downloaded(source: Source, rows: Sequence[Any]) -> Generator[File, None, None]:
    at_once, web = source.service.downloads_at_once, source.web
    waiting: deque[Future[File]] = deque()
    with ThreadPoolExecutor(at_once) as threads, web.stopped_on_error():
        for row in rows:
            download = partial(web.download, row.url)
            waiting.append(
                threads.submit(fetched, row, download, "The download failed, and will be tried again")
            )
            if len(waiting) > AHEAD * at_once:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

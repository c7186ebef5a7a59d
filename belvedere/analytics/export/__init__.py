"""Writing a site's rows to a file. The file's ending picks the writer."""

from collections.abc import Callable
from pathlib import Path

from belvedere.analytics.export.columnar import write_database, write_parquet
from belvedere.analytics.export.model import write_colmap, write_ply
from belvedere.analytics.export.selection import Request, Written
from belvedere.analytics.export.text import write_geojson, write_gpx, write_table
from belvedere.errors import BelvedereError
from belvedere.schema.queries import Connection
from belvedere.whole_file import whole_file

# A writer makes a new file, or a folder, at the path that it is given.
WRITERS: dict[str, Callable[[Request, Path], Written]] = {
    ".geojson": write_geojson,
    ".gpx": write_gpx,
    ".csv": write_table,
    ".parquet": write_parquet,
    ".geoparquet": write_parquet,
    ".duckdb": write_database,
    ".colmap": write_colmap,
    ".ply": write_ply,
}


def export_file(db: Connection, site: str, file: Path, view: str | None = None) -> Written:
    """Write the viewpoints or another view, as of one moment. The file appears whole or not at all."""
    writer = WRITERS.get(file.suffix.lower())
    if writer is None:
        raise BelvedereError(f"The ending of {file} names no format. Use one of: {', '.join(WRITERS)}.")
    with whole_file(file) as draft, db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if not db.execute("SELECT 1 FROM belvedere.sites WHERE site = %s", [site]).fetchone():
            raise BelvedereError(f"There is no site named '{site}'. See them with: belvedere status")
        return writer(Request(db, site, view), draft)

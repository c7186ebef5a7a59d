"""Where photos come from. Every kind of source is a `Source`, named in `KINDS`."""

import os
from pathlib import Path

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Source, file_address
from belvedere.etl.sources.folder import FolderSource
from belvedere.etl.sources.table import TableSource
from belvedere.etl.tables import TABLE_ENDINGS

KINDS: dict[str, type[Source]] = {source.kind: source for source in (FolderSource, TableSource)}


def find_source(text: str) -> Source:
    """The source that a user means by this text."""
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises for a name such as ~old)
    try:
        if file_address(full := os.path.realpath(path)) != full:
            raise BelvedereError(f"The path {file_address(full)} is not valid UTF-8. Rename it.")
        if text and path.is_dir():
            return FolderSource(str(path.resolve()))
        if not (text and path.exists()):
            raise BelvedereError(f"There is no folder or file '{text}'. Check the path.")
    except OSError as error:
        raise BelvedereError(f"'{text}' cannot be read: {error.strerror}. Check the path.") from None
    if path.suffix.lower() not in TABLE_ENDINGS:
        raise BelvedereError(
            f"'{text}' is not a source. Give a folder of photos, or a CSV, TSV, Parquet or JSON Lines table."
        )
    return TableSource(str(path.parent.resolve() / path.name))

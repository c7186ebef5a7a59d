"""Where photos come from. Every kind of source is a `Source`, named in `KINDS`."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Source, file_address
from belvedere.etl.sources.commons import CommonsSource
from belvedere.etl.sources.flickr import FlickrSource
from belvedere.etl.sources.folder import FolderSource
from belvedere.etl.sources.table import TableSource
from belvedere.etl.sources.yfcc import YfccSource
from belvedere.etl.tables import TABLE_ENDINGS

KINDS: dict[str, type[Source]] = {
    source.kind: source for source in (FolderSource, TableSource, YfccSource, CommonsSource, FlickrSource)
}

_CATEGORY = re.compile(
    r"(?:commons:(?:category:)?|category:|https://commons\.wikimedia\.org/wiki/Category:)(.+)", re.I
)


def find_source(text: str) -> Source:
    """The source that a user means by this text. A folder named like a service is written `./flickr`."""
    if text.lower() == "commons":
        return CommonsSource("commons")
    if category := _CATEGORY.fullmatch(text):
        name = " ".join(unquote(file_address(category[1])).replace("_", " ").split())
        return CommonsSource(f"commons:Category:{name[:1].upper()}{name[1:]}")
    if text.lower().partition(":")[0] == "flickr":
        return FlickrSource(text.lower())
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
    address = str(path.parent.resolve() / path.name)
    if path.is_file() and YfccSource(address).is_dump():
        return YfccSource(address)
    if path.suffix.lower() not in TABLE_ENDINGS:
        raise BelvedereError(
            f"'{text}' is not a source. Give a folder of photos, a CSV, TSV, Parquet or JSON Lines table, "
            "a YFCC100M dump as it was published, commons or flickr. Save a spreadsheet as CSV first."
        )
    return TableSource(address)

"""Writing a file that appears whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from belvedere.errors import BelvedereError


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """A path for a file or a folder, which takes the file's place if the block ends well."""
    target = Path(os.path.realpath(file))  # Through a link, not over it.
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".belvedere-") as scratch:
            draft = Path(scratch, "draft")
            yield draft
            for part in filter(Path.is_file, [draft, *draft.rglob("*")]):
                with part.open("rb") as finished:
                    os.fsync(finished)
            draft.replace(target)
    except OSError as error:
        cause = error.strerror or error
        raise BelvedereError(f"{file} cannot be written: {cause}. Choose another place.") from error

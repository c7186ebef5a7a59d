"""Finding the files that a table names, though it may have been written on another machine."""

import os
import stat
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from belvedere.etl.sources.base import file_address, file_version


class FileFinder:
    """Paths are relative to the table's folder. Letter case does not count."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._real = cache(os.path.realpath)
        self._names = cache(_names_in)

    def find(self, text: str, folder: str | None = None) -> tuple[str, str, str | None]:
        """A listing's reference, address and version, as a folder source would give them.

        A file that is not there has no version, and keeps the address that the table wrote.
        """
        text = text.strip('"')  # Windows copies a path with its quotes.
        if text.startswith("file://"):
            text = unquote(text.removeprefix("file://"))
        relative = Path(text.replace("\\", "/"))
        if folder and len(relative.parts) == 1:
            # The folder's column may name the table's own folder, or be no path at all.
            within, beside = self.find(f"{folder}/{text}"), self.find(text)
            return beside if beside[2] and not within[2] else within
        written = self.folder / relative
        found = self._existing(written)
        if not found:
            foreign = PureWindowsPath(text)
            parts = foreign.parts[1:] if foreign.anchor else foreign.parts
            # Of another machine's absolute path, the longest end that exists here.
            for start in range(len(parts) if foreign.anchor else 1):
                if found := self._existing(self._in_any_case(parts[start:])):
                    break
        return (found[0], *found) if found else (self._canonical(written), str(relative), None)

    def _canonical(self, path: Path) -> str:
        return file_address(str(Path(self._real(path.parent), path.name)))

    def _existing(self, path: Path | None) -> tuple[str, str] | None:
        with suppress(OSError):
            if path and stat.S_ISREG((status := path.stat()).st_mode):
                return self._canonical(path), file_version(status)
        return None

    def _in_any_case(self, parts: tuple[str, ...]) -> Path | None:
        path = self.folder
        for part in parts:
            if not (name := part if part == ".." else self._names(path).get(folded(part))):
                return None
            path /= name
        return path


def folded(name: str) -> str:
    """The name as Windows and Macs compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def _names_in(folder: Path) -> dict[str, str]:
    try:
        return {folded(path.name): path.name for path in sorted(folder.iterdir())}
    except OSError:
        return {}

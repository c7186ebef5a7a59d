"""Finding the files that a table names, though it may have been written on another machine."""

import os
import stat
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path, PureWindowsPath

from belvedere.etl.sources.base import file_address, file_version


class FileFinder:
    """Paths are relative to the table's folder. Windows and Macs ignore letter case, so this does too."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._real = cache(os.path.realpath)
        self._names = cache(_names_in)

    def find(self, text: str) -> tuple[str, str, str | None]:
        """A listing's reference, address and version, as a folder source would give them.

        A file that is not there has no version, and keeps the address that the table wrote.
        """
        relative = Path(text.replace("\\", "/"))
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
            if not (name := part if part == ".." else self._names(path).get(_folded(part))):
                return None
            path /= name
        return path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _names_in(folder: Path) -> dict[str, str]:
    try:
        return {_folded(path.name): path.name for path in sorted(folder.iterdir())}
    except OSError:
        return {}

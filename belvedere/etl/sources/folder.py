"""A folder of photos, searched recursively."""

import hashlib
import os
import re
import stat
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import (
    Area,
    Listing,
    Source,
    SourceGone,
    clock_and_offset,
    file_address,
    file_version,
)
from belvedere.etl.sources.sidecars import SIDECAR_ENDINGS, Sidecars
from belvedere.etl.work import stderr
from belvedere.models.metadata import Metadata

# fmt: off
PICTURE_ENDINGS = (
    ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".heic", ".heif", ".hif", ".tif", ".tiff", ".webp",
)
# Listed with a reason, so that nobody wonders where these photos went.
OTHER_PICTURE_ENDINGS = (
    ".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".pef", ".raf", ".rw2", ".avif", ".bmp", ".gif", ".jxl",
)
# fmt: on
# The folders of thumbnails, snapshots and bins that network drives, Windows, archivers and photo libraries
# leave. Hidden names are skipped as well.
CLUTTER = re.compile(
    r"/(@eadir|@__thumb|[@#]recycle|#snapshot|@recently-snapshot|network trash folder|\$recycle\.bin|"
    r"recycler|system volume information|__macosx|lost\+found|captureone|"
    r"[^/]*\.lrdata|[^/]*\.photoslibrary/(resources|private))$",
    re.IGNORECASE,
)
WANTED_ENDINGS = PICTURE_ENDINGS + OTHER_PICTURE_ENDINGS + SIDECAR_ENDINGS


class FolderSource(Source):
    kind = "folder"
    precedence = 0

    def check(self) -> None:
        if not any(name.lower().endswith(PICTURE_ENDINGS) for _, files in self._walk() for name in files):
            raise BelvedereError(
                f"{self.address} holds no JPEG, PNG, HEIC, TIFF or WebP file. Give a folder of photos."
            )

    def version(self) -> str:
        return hashlib.sha256(ascii(self._folders).encode()).hexdigest()

    def listings(self, area: Area) -> Iterator[Listing]:
        for folder, files in self._folders:
            sidecars = Sidecars(Path(folder), files)
            pictures = {name for name in files if name.lower().endswith(PICTURE_ENDINGS)}
            stems = {name.rpartition(".")[0] for name in pictures}
            for name, version in files.items():
                address = file_address(f"{folder.rstrip(os.sep)}{os.sep}{name}")
                stem, _, ending = name.rpartition(".")
                if name in pictures and (said := sidecars.read(name)):
                    yield _listing(address, version, said)
                elif name.lower().endswith(OTHER_PICTURE_ENDINGS) and stem not in stems:
                    yield Listing(address, problem=f"{ending.upper()} files are not read. Export it as JPEG.")

    @cached_property
    def _folders(self) -> list[tuple[str, dict[str, str | None]]]:
        return list(self._walk())

    def _walk(self) -> Iterator[tuple[str, dict[str, str | None]]]:
        """Each real folder once, however links lead to it, with the versions of its pictures and sidecars."""
        waiting, seen = [self.address], set()
        while waiting:
            if (folder := os.path.realpath(waiting.pop())) in seen:
                continue
            seen.add(folder)
            files: dict[str, str | None] = {}
            for entry in self._entries(folder, is_top=len(seen) == 1):
                wanted = entry.name.lower().endswith(WANTED_ENDINGS)
                try:
                    if entry.is_dir():
                        waiting += [] if CLUTTER.search(entry.path) else [entry.path]
                    elif wanted and stat.S_ISREG(entry.stat().st_mode):
                        files[entry.name] = file_version(entry.stat())
                except OSError:  # A link that leads nowhere.
                    if wanted:
                        files[entry.name] = None
            yield folder, files

    def _entries(self, folder: str, is_top: bool) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                kept = [entry for entry in entries if not entry.name.startswith(".")]
        except OSError as error:
            if is_top:
                raise SourceGone(f"The folder {self.address} cannot be read: {error.strerror}.") from None
            stderr.print(f"Skipped the folder {folder!r}: {error.strerror}.")
            return []
        return sorted(kept, key=lambda entry: entry.name)


def _listing(address: str, version: str | None, said: Metadata) -> Listing:
    latitude, longitude = said.position or (None, None)
    clock, offset = clock_and_offset(said.taken_at)
    values = said.photographer, latitude, longitude, clock, offset
    return Listing(address, address, version, None, *values, licence=said.licence, note=said.note)

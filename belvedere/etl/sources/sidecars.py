"""The files that describe a picture from beside it: XMP sidecars and Google Takeout's JSON."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from belvedere.models.facts import Implausible, checked_position, checked_time
from belvedere.models.metadata import Metadata, read_xmp

SIDECAR_ENDINGS = (".xmp", ".json")
MAX_SIDECAR_BYTES = 20_000_000  # Editors keep their masks, history and denoising in XMP.
TAKEOUT_NAME_LENGTH = 46  # Takeout cuts a sidecar's name to this, and then adds any counter and `.json`.

# What Takeout appends to an edited picture's name, in the account's language.
_EDITED = re.compile(
    r"-(edited|effects|bearbeitet|modifié|editado|editada|ha editado|modificato|bewerkt|edytowane|redigerad|"
    r"redigeret|redigert|muokattu|編集済み)$",
    re.IGNORECASE,
)


class Sidecars:
    """The sidecars among one folder's files."""

    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        self.folder = folder
        self.names = {name.lower(): name for name in names if name.lower().endswith(SIDECAR_ENDINGS)}

    def read(self, picture: str) -> Metadata | None:
        """What a picture's sidecars say, XMP before Takeout. None for a picture in Google Photos' bin."""
        if not self.names:
            return Metadata()
        xmp = self._first([f"{picture}.xmp", f"{Path(picture).stem}.xmp"], read_xmp)
        takeout = self._first(_takeout_names(picture), _read_takeout)
        if not (xmp and takeout):
            return None
        return Metadata(
            position=xmp.position or takeout.position,
            taken_at=xmp.taken_at or takeout.taken_at,
            photographer=xmp.photographer,
            licence=xmp.licence,
            note=xmp.note or takeout.note,
        )

    def _first(self, candidates: Iterable[str], read: Callable[[bytes], Metadata | None]) -> Metadata | None:
        name = next(filter(None, (self.names.get(candidate.lower()) for candidate in candidates)), None)
        if not name:
            return Metadata()
        try:
            if (self.folder / name).stat().st_size > MAX_SIDECAR_BYTES:
                return Metadata(note=f"Its sidecar is over {MAX_SIDECAR_BYTES / 1e6:.0f} MB and was ignored.")
            return read((self.folder / name).read_bytes())
        except (OSError, ValueError, TypeError, AttributeError, OverflowError, RecursionError):
            return Metadata(note="Its sidecar is unreadable and was ignored.")


def _takeout_names(picture: str) -> Iterator[str]:
    stem, ending = Path(picture).stem, Path(picture).suffix
    readings = [(stem, "")]
    if counted := re.fullmatch(r"(.*)(\(\d+\))", stem):
        readings.append((counted[1], counted[2]))
    for base, counter in readings:
        for original in (base, _EDITED.sub("", base)):
            for name in (f"{original}{ending}.supplemental-metadata", original + ending, original):
                yield f"{name[:TAKEOUT_NAME_LENGTH]}{counter}.json"
                yield f"{name}{counter}.json"


def _read_takeout(text: bytes) -> Metadata | None:
    if (record := json.loads(text)).get("trashed"):
        return None
    position = taken_at = None
    for key in ("geoData", "geoDataExif"):  # The camera's own fix wins over Google's estimate.
        with suppress(KeyError, Implausible):
            position = checked_position(float(record[key]["latitude"]), float(record[key]["longitude"]))
    with suppress(KeyError, Implausible):
        taken_at = checked_time(datetime.fromtimestamp(int(record["photoTakenTime"]["timestamp"] or 0), UTC))
    return Metadata(position, taken_at)

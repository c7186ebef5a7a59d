"""Which of a site's pictures a path means, though it was written for another folder or machine."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from belvedere.analytics.export.model import hash_in_name, short_hash
from belvedere.etl.sources.paths import folded
from belvedere.schema.queries import Connection

QUERY = """
    SELECT picture_id, width, height, source_ref, content_hash
    FROM photos JOIN pictures USING (picture_id)
    WHERE site_id = %s AND excluded IS NULL
"""

Parts = tuple[str, ...]


class Unusable(Exception):
    """An image that gives no pose. The message is the reason."""


@dataclass(frozen=True)
class NamedPicture:
    picture_id: int
    width: int
    height: int
    file: Path | None  # None for a download or an exported working copy, which are upright.


class PictureNames:
    """A name means the photo whose path shares the longest end with it."""

    def __init__(self, db: Connection, site_id: int, names: Iterable[str]) -> None:
        self._by_end = defaultdict[Parts, dict[int, NamedPicture]](dict)
        self._by_hash = {}
        for picture_id, width, height, source_ref, content_hash in db.execute(QUERY, [site_id]):
            file = Path(source_ref)
            picture = NamedPicture(picture_id, width, height, file if file.is_absolute() else None)
            self._by_hash[short_hash(content_hash)] = replace(picture, file=None)
            for end in _ends(source_ref):
                self._by_end[end][picture_id] = picture
        self._claims = Counter(end for name in set(names) for end in _ends(name))

    def find(self, name: str) -> NamedPicture:
        ends = _ends(name)
        end = next((end for end in ends if end in self._by_end), None)
        if end is None:
            if exported := self._by_hash.get(hash_in_name(name)):
                return exported
            raise Unusable("no photo in play at this site has that name")
        if len(self._by_end[end]) > 1:
            raise Unusable("different photos of this site have that name")
        # Of left/1.jpg and right/1.jpg, neither may take the other's photo.
        if end != ends[0] and self._claims[end] > 1:
            raise Unusable("the model has that name in several folders, and the site not in this one")
        return next(iter(self._by_end[end].values()))


def _ends(path: str) -> list[Parts]:
    """Longest first."""
    parts = re.split(r"[/\\]+", folded(path))
    return [tuple(parts[start:]) for start in range(len(parts))]

"""Finding the stored photos that a query matches."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from belvedere.analytics.stored_features import read_features
from belvedere.models.corroboration import is_sure
from belvedere.models.features import Features
from belvedere.models.matching import match, screen
from belvedere.models.pair_choice import SCREEN_FEATURES
from belvedere.models.pairs import Match
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)

# So many photos are screened: the nearest by embedding, the canonical views of their sites, and for each
# match the photos that it matches in turn.
LOOKALIKES, CANONICAL_VIEWS, NEIGHBOURS = 96, 16, 16
# The search ends after this many full comparisons, or sooner once it has this many matches.
MAX_COMPARISONS, ENOUGH_MATCHES = 14, 4


@dataclass(frozen=True)
class Candidate:
    photo_id: int
    picture_id: int
    site_id: int
    site: str
    source_ref: str
    model_id: int | None  # Null unless the photo is posed.
    is_georeferenced: bool  # It breaks the tie where several sites hold one picture.


@dataclass(frozen=True)
class Hit:
    photo: Candidate
    match: Match  # Of the query with the photo.
    is_sure: bool


@dataclass
class Search:
    """One query's comparisons so far."""

    db: Connection
    query: Features
    hits: list[Hit] = field(default_factory=list)
    comparisons: int = 0

    def scan(self, photo_ids: Iterable[int]) -> None:
        """Yang's section 5: compare the photos in order, and stop at the first match."""
        any(map(self._compare, self._candidates(photo_ids)))

    def follow(self, lookalikes: list[int]) -> None:
        """Compare the most promising photos, and let each match suggest its neighbours."""
        arguments = {"photo_ids": lookalikes, "count": CANONICAL_VIEWS}
        views = [row.photo_id for row in self.db.execute(SQL["nearby_views"], arguments)]
        promise = self._screen(dict.fromkeys([*lookalikes, *views]))
        seen = {*lookalikes, *views}
        while promise and self.comparisons < MAX_COMPARISONS and len(self.hits) < ENOUGH_MATCHES:
            photo = max(promise, key=lambda photo: (promise[photo], photo.is_georeferenced))
            del promise[photo]
            if self._compare(photo):
                rows = self.db.execute(SQL["neighbours"], {"photo_id": photo.photo_id, "count": NEIGHBOURS})
                neighbours = [row.photo_id for row in rows]
                promise |= self._screen(other for other in neighbours if other not in seen)
                seen.update(neighbours)

    def by_site(self) -> list[list[Hit]]:
        """Each site's hits, the strongest first, and likewise the sites."""
        sites: dict[int, list[Hit]] = {}
        for hit in sorted(self.hits, key=lambda hit: (-len(hit.match), not hit.photo.is_georeferenced)):
            sites.setdefault(hit.photo.site_id, []).append(hit)
        return list(sites.values())

    def _candidates(self, photo_ids: Iterable[int]) -> list[Candidate]:
        return [Candidate(*row) for row in self.db.execute(SQL["candidates"], {"photo_ids": list(photo_ids)})]

    def _screen(self, photo_ids: Iterable[int]) -> dict[Candidate, float]:
        if not (photos := self._candidates(photo_ids)):
            return {}
        coarse = [read_features(self.db, photo.picture_id, SCREEN_FEATURES).descriptors for photo in photos]
        scores: np.ndarray = screen(self.query.descriptors[:SCREEN_FEATURES], coarse)
        return dict(zip(photos, scores.tolist(), strict=True))

    def _compare(self, photo: Candidate) -> bool:
        features = read_features(self.db, photo.picture_id)
        self.comparisons += 1
        if found := match(self.query, features):
            in_query, in_photo = found.indices.T
            self.hits.append(Hit(photo, found, is_sure(self.query.xy[in_query], features.xy[in_photo])))
        return bool(found)

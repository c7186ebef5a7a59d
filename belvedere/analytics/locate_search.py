"""Finding the stored photos that a query matches."""

from collections.abc import Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from heapq import nlargest
from itertools import chain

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
LOOKALIKES, CANONICAL_VIEWS, NEIGHBOURS = 128, 16, 16
# The search ends after this many full comparisons, or sooner once it has this many matches.
MAX_COMPARISONS, ENOUGH_MATCHES = 14, 4
# So many comparisons run side by side, whatever the machine, so that the answer is the same on each.
AT_ONCE = 2
SCREEN_BATCH = 16  # One batch is screened while the next is read.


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
        for photo in self._candidates(photo_ids):
            self.comparisons += 1
            if hit := self._compare(photo):
                self.hits.append(hit)
                return

    def follow(self, lookalikes: list[int]) -> None:
        """Compare the most promising photos, and let each match suggest its neighbours."""
        arguments = {"photo_ids": lookalikes, "count": CANONICAL_VIEWS}
        views = [row.photo_id for row in self.db.execute(SQL["nearby_views"], arguments)]
        seen = dict.fromkeys([*lookalikes, *views])
        with ThreadPoolExecutor(AT_ONCE) as threads:
            promise = self._screen(seen, threads)
            while promise and self.comparisons < MAX_COMPARISONS and len(self.hits) < ENOUGH_MATCHES:
                best = nlargest(AT_ONCE, promise, key=lambda photo: (promise[photo], photo.is_georeferenced))
                hits = [hit for hit in threads.map(self._compare, best) if hit]
                self.hits += hits
                self.comparisons += len(best)
                fresh = {other: None for hit in hits for other in self._neighbours(hit) if other not in seen}
                seen |= fresh
                promise = {photo: promise[photo] for photo in promise if photo not in best}
                promise |= self._screen(fresh, threads)

    def by_site(self) -> list[list[Hit]]:
        """Each site's hits, the strongest first, and likewise the sites."""
        sites: dict[int, list[Hit]] = {}
        for hit in sorted(self.hits, key=lambda hit: (-len(hit.match), not hit.photo.is_georeferenced)):
            sites.setdefault(hit.photo.site_id, []).append(hit)
        return list(sites.values())

    def _candidates(self, photo_ids: Iterable[int]) -> list[Candidate]:
        return [Candidate(*row) for row in self.db.execute(SQL["candidates"], {"photo_ids": list(photo_ids)})]

    def _neighbours(self, hit: Hit) -> list[int]:
        arguments = {"photo_id": hit.photo.photo_id, "count": NEIGHBOURS}
        return [row.photo_id for row in self.db.execute(SQL["neighbours"], arguments)]

    def _screen(self, photo_ids: Iterable[int], threads: Executor) -> dict[Candidate, int]:
        photos = self._candidates(photo_ids)
        batches = (
            [read_features(self.db, photo.picture_id, SCREEN_FEATURES).descriptors for photo in batch]
            for batch in (photos[at : at + SCREEN_BATCH] for at in range(0, len(photos), SCREEN_BATCH))
        )
        scores = threads.map(partial(screen, self.query.descriptors[:SCREEN_FEATURES]), batches)
        return dict(zip(photos, chain.from_iterable(scores), strict=True))

    def _compare(self, photo: Candidate) -> Hit | None:
        features = read_features(self.db, photo.picture_id)
        if not (found := match(self.query, features)):
            return None
        in_query, in_photo = found.indices.T
        return Hit(photo, found, is_sure(self.query.xy[in_query], features.xy[in_photo]))

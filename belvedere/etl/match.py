"""The stage that matches a site's new pictures, with each other and with the old."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial

import numpy as np

from belvedere.analytics.stored_features import read_features
from belvedere.etl.site_pictures import SitePictures, read_site_pictures
from belvedere.etl.work import chunks, run_jobs
from belvedere.models.features import Features
from belvedere.models.pair_choice import SCREEN_FEATURES, explore
from belvedere.models.pairs import Match, Pair
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)
# A batch is stored whole or not at all, so that a killed run ends as an undisturbed one does.
PICTURES_PER_BATCH = 2000
PAIRS_PER_JOB = 4
# Reading features again costs a tenth of a match, so about 100 MB of each kind is enough.
CACHED_IN_FULL, CACHED_COARSE = 256, 1500


def match_site(db: Connection, site_id: int, executor: Executor) -> dict[str, int]:
    counts = Counter(screened=0, tried=0, matched=0)
    while True:
        site = read_site_pictures(db, site_id)
        new = [picture for picture in site.distinct if site.states[picture] is None][:PICTURES_PER_BATCH]
        if not new:
            return counts
        rows = db.execute(QUERIES["embeddings"], {"picture_ids": site.distinct}, binary=True)
        embeddings = {picture: np.frombuffer(embedding, np.float32) for picture, embedding in rows}
        matcher = StoredMatcher(db, executor, site)
        with db.transaction():
            explore(embeddings, new, site.inliers, matcher)
            # A copy stays new: if its original is withdrawn, it needs neighbours of its own.
            searched = [picture for picture in new if picture not in matcher.copies]
            db.execute(QUERIES["mark_matched"], {"site_id": site_id, "picture_ids": searched})
        counts.update(matcher.counts)


class StoredMatcher:
    """Screens and matches stored pictures, and stores each pair that it tries."""

    def __init__(self, db: Connection, executor: Executor, site: SitePictures) -> None:
        self.db, self.executor, self.counts = db, executor, Counter[str]()
        self.rank = {picture: place for place, picture in enumerate(site.photo_ids)}
        self.copies: set[int] = set()
        self.features = lru_cache(CACHED_IN_FULL)(partial(read_features, db))
        self.coarse = lru_cache(CACHED_COARSE)(lambda p: read_features(db, p, SCREEN_FEATURES).descriptors)

    def screen(self, candidates: Mapping[int, Sequence[int]]) -> dict[Pair, int]:
        jobs = ([self.coarse(p) for p in (picture, *others)] for picture, others in candidates.items())
        scores = run_jobs(self.executor, _screen, jobs, len(candidates), "Screening pairs")
        pairs = [(picture, other) for picture, others in candidates.items() for other in others]
        self.counts["screened"] += len(pairs)
        return dict(zip(pairs, (score for some in scores for score in some), strict=True))

    def match(self, pairs: Sequence[Pair]) -> dict[Pair, int]:
        batches = chunks(pairs, PAIRS_PER_JOB)
        jobs = ([(self.features(a), self.features(b)) for a, b in batch] for batch in batches)
        results = run_jobs(self.executor, _match, jobs, len(batches), "Matching pairs")
        found = dict(zip(pairs, (match for some in results for match in some), strict=True))
        rows = (
            (*pair, len(match), match.is_copy, match.to_bytes()) if match else (*pair, 0, False, None)
            for pair, match in found.items()
        )
        self.db.execute(QUERIES["create_tried"])
        copy_rows(self.db, "tried", ("picture_a", "picture_b", "inliers", "is_copy", "geometry"), rows)
        self.db.execute(QUERIES["keep_tried"])
        self.copies.update(
            max(pair, key=self.rank.__getitem__) for pair, m in found.items() if m and m.is_copy
        )
        self.counts["tried"] += len(pairs)
        self.counts["matched"] += sum(map(bool, found.values()))
        return {pair: len(match or ()) for pair, match in found.items()}


def _screen(descriptors: list[np.ndarray]) -> list[int]:
    from belvedere.models.matching import screen

    return list(screen(descriptors[0], descriptors[1:]).tolist())


def _match(pairs: list[tuple[Features, Features]]) -> list[Match | None]:
    from belvedere.models.matching import match

    return [match(a, b) for a, b in pairs]

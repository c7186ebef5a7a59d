"""Where a photo was taken, from its picture alone."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Literal

from belvedere.analytics.locate_index import Index
from belvedere.analytics.locate_query import Query, read_query
from belvedere.models.features import MIN_FEATURES
from belvedere.models.picture import UnreadablePicture, check_file_size
from belvedere.schema.queries import Connection

if TYPE_CHECKING:
    from belvedere.analytics.locate_position import Position
    from belvedere.analytics.locate_search import Hit

Method = Literal["index", "canonical"]

# The sites' rankings merged by the count that made them, so that the most photographed views come first.
CANONICAL_ORDER = """
    SELECT photo_id FROM canonical_views
    ORDER BY coalesce(photographer_count, photo_count) DESC, rank, site_id
"""


@dataclass(frozen=True)
class Location:
    """Without a site there was no match; without a latitude, no position. `note` says why."""

    site: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    heading_deg: float | None = None
    accuracy_m: float | None = None
    placed_by: Literal["pose", "matched_photo"] | None = None
    inliers: int = 0  # With the matched photo.
    comparisons: int = 0
    matched_photo_id: int | None = None
    matched_photo: str | None = None  # Its path, URL or id at its source.
    note: str | None = None


class Locator:
    """Build one for a database and keep it: it holds the embeddings, and follows each refresh by itself.

    Threads may share it, each with a connection of its own that is not in a transaction.
    """

    def __init__(self) -> None:
        self._index, self._lock = Index(), Lock()

    def locate(self, db: Connection, data: bytes, method: Method = "index") -> Location:
        """The answer for a file's bytes. If they are no picture, it has no site and the note says so."""
        with ThreadPoolExecutor(1) as thread:
            if method == "index":
                thread.submit(self.update, db)  # While the picture is read. `answer` reports any failure.
            try:
                check_file_size(len(data))
                query = read_query(data, with_embedding=method == "index")
            except UnreadablePicture as error:
                return Location(note=str(error))
        return self.answer(db, query, method)

    def answer(self, db: Connection, query: Query, method: Method = "index") -> Location:
        if len(query.features) < MIN_FEATURES:
            return Location(note="The picture has too little detail to be matched.")
        with db.transaction():  # One snapshot, whatever a refresh publishes meanwhile.
            db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            if method == "index":
                return self._by_index(db, query)
            return self.scan(db, query, [row.photo_id for row in db.execute(CANONICAL_ORDER)])

    def scan(self, db: Connection, query: Query, photo_ids: list[int]) -> Location:
        """Yang's section 5: the place of the first of these photos that matches."""
        from belvedere.analytics.locate_position import position_of_photos
        from belvedere.analytics.locate_search import Search

        search = Search(db, query.features)
        search.scan(photo_ids)
        if not search.hits:
            return Location(comparisons=search.comparisons, note="No canonical view matches it.")
        return _found(search.hits[0], position_of_photos(db, search.hits), search.comparisons)

    def update(self, db: Connection) -> None:
        with self._lock:
            self._index.update(db)

    def _by_index(self, db: Connection, query: Query) -> Location:
        from belvedere.analytics.locate_position import (
            find_pose,
            position_of_photos,
            position_of_pose,
            read_scene,
        )
        from belvedere.analytics.locate_search import LOOKALIKES, Search
        from belvedere.models.view_graph import View

        self.update(db)
        search, features = Search(db, query.features), query.features
        assert query.embedding is not None
        search.follow(self._index.lookalikes(query.embedding, LOOKALIKES))
        view = View(features.width, features.height, query.focal_35mm, features.xy, features.colours)
        for hits in search.by_site():
            posed = find_pose(view, hits, partial(read_scene, db))
            if posed and (position := position_of_pose(db, posed)):
                return _found(hits[0], position, search.comparisons)
            # A narrow match may be chance. It takes a pose, a second photo or a closer look to name a place.
            if posed or len(hits) > 1 or hits[0].is_sure:
                return _found(hits[0], position_of_photos(db, hits), search.comparisons)
        return Location(comparisons=search.comparisons, note="No stored photo matches it.")


def _found(hit: "Hit", position: "Position | None", comparisons: int) -> Location:
    photo = hit.photo
    named = Location(
        photo.site,
        inliers=len(hit.match),
        comparisons=comparisons,
        matched_photo_id=photo.photo_id,
        matched_photo=photo.source_ref,
    )
    if position is None:
        return replace(named, note="What it shows is not georeferenced, so there are no coordinates.")
    if position.is_withheld:
        return replace(named, note="It was taken in a withheld area, so there are no coordinates.")
    has_pose = position.heading_deg is not None
    return replace(
        named,
        latitude=round(position.latitude, 7),
        longitude=round(position.longitude, 7),
        heading_deg=position.heading_deg and round(position.heading_deg, 1) % 360,
        accuracy_m=round(position.accuracy_m, 1),
        placed_by="pose" if has_pose else "matched_photo",
        note=None if has_pose else "This is where a matching photo was taken, not the camera's own pose.",
    )

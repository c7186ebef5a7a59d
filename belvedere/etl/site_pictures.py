"""A site's pictures in play, and what matching has shown about them so far."""

from dataclasses import dataclass

from belvedere.models.features import MIN_FEATURES
from belvedere.models.pairs import Pair
from belvedere.models.view_graph import connected
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


@dataclass(frozen=True)
class SitePictures:
    """Keyed by picture id, the better of any two copies first."""

    photo_ids: dict[int, list[int]]  # The first photo stands for its picture.
    states: dict[int, str | None]
    featureless: set[int]
    originals: dict[int, int]  # For each copy.
    inliers: dict[Pair, int]  # Of the pairs tried among the distinct pictures.

    @property
    def distinct(self) -> list[int]:
        """The pictures that can be matched, each once."""
        return [p for p in self.photo_ids if p not in self.originals and p not in self.featureless]

    @property
    def edges(self) -> dict[Pair, int]:
        return {pair: inliers for pair, inliers in self.inliers.items() if inliers}


def read_site_pictures(db: Connection, site_id: int) -> SitePictures:
    pictures = db.execute(QUERIES["pictures"], {"site_id": site_id}).fetchall()
    pairs = db.execute(QUERIES["pairs"], {"site_id": site_id}).fetchall()
    rank = {row.picture_id: place for place, row in enumerate(pictures)}
    originals: dict[int, int] = {}
    for group in connected((a, b) for a, b, _, is_copy in pairs if is_copy):
        original = min(group, key=rank.__getitem__)
        originals |= dict.fromkeys(group - {original}, original)
    return SitePictures(
        photo_ids={row.picture_id: row.photo_ids for row in pictures},
        states={row.picture_id: row.state for row in pictures},
        featureless={row.picture_id for row in pictures if row.feature_count < MIN_FEATURES},
        originals=originals,
        inliers={(a, b): inliers for a, b, inliers, _ in pairs if a not in originals and b not in originals},
    )

"""Scoring a site's photos with the live ViewNet, from what is already stored about them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from belvedere.models.craft import MEASURES
from belvedere.models.embedding import DIMENSIONS
from belvedere.models.faults import find_faults
from belvedere.models.viewnet import Inputs, ViewNet, normalise_positions, prompted_viewnet
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)
PROMPTS_VERSION = 0


@dataclass(frozen=True)
class SitePhotos:
    photo_ids: np.ndarray
    picture_ids: np.ndarray
    inputs: Inputs


def publish_scores(db: Connection, site_id: int) -> int:
    """Rewrite the score of each of the site's photos in play, and return how many there are."""
    version, scores = live_scores(db, site_id)
    rows = ((photo_id, site_id, score, version) for photo_id, score in scores.items())
    with db.transaction():
        db.execute("DELETE FROM scores WHERE site_id = %s", [site_id])
        copy_rows(db, "scores", ["photo_id", "site_id", "score", "model_version"], rows)
    return len(scores)


def live_scores(db: Connection, site_id: int) -> tuple[int, dict[int, float]]:
    """The live version, and its score for each photo id."""
    live = db.execute(QUERIES["live_version"]).fetchone()
    version = live.version if live else PROMPTS_VERSION
    photos = site_photos(db, site_id, live.last_photo_id if live else 0)
    inputs = photos.inputs
    if not len(inputs):
        return version, {}
    if live and live.has_backbone:
        inputs = replace(inputs, vectors=_backbone_vectors(db, version, photos.picture_ids.tolist()))
    net = ViewNet.from_bytes(live.weights) if live else prompted_viewnet()
    scores = net.score(inputs).astype(float).round(4)  # Further digits vary with the CPU.
    return version, dict(zip(photos.photo_ids.tolist(), scores.tolist(), strict=True))


def site_photos(db: Connection, site_id: int, last_photo_id: int) -> SitePhotos:
    """ViewNet's inputs, with positions in the frame of the photos up to `last_photo_id`."""
    rows = db.execute(QUERIES["site_inputs"], {"site_id": site_id}, binary=True).fetchall()
    photo_ids = np.array([row.photo_id for row in rows], np.int64)
    framing = np.array([(r.roll_deg, r.subject_in_frame, r.frame_filled) for r in rows], float).reshape(-1, 3)
    offsets = np.array([(r.x, r.y, r.z) for r in rows], float).reshape(-1, 3)
    inputs = Inputs(
        vectors=_matrix((row.embedding for row in rows), DIMENSIONS),
        faults=find_faults(_matrix((row.craft for row in rows), len(MEASURES)), framing),
        positions=normalise_positions(offsets, anchors=photo_ids <= last_photo_id),
        site_ids=np.full(len(rows), site_id),
    )
    return SitePhotos(photo_ids, np.array([row.picture_id for row in rows], np.int64), inputs)


def _matrix(rows: Iterable[bytes], width: int) -> np.ndarray:
    return np.frombuffer(bytearray().join(rows), np.float32).reshape(-1, width)


def _backbone_vectors(db: Connection, version: int, picture_ids: list[int]) -> np.ndarray:
    """A trained backbone looks at each picture once."""
    wanted = {"version": version, "picture_ids": picture_ids}
    if pending := db.execute(QUERIES["pictures_without_vector"], wanted, binary=True).fetchall():
        from belvedere.models import resnet

        [(weights,)] = db.execute(
            "SELECT backbone_weights FROM viewnets WHERE version = %s", [version], binary=True
        )
        vectors = resnet.describe(resnet.from_bytes(weights), [row.thumbnail for row in pending])
        with db.cursor() as cursor:
            cursor.executemany(
                QUERIES["store_vector"],
                (
                    {"version": version, "picture_id": row.picture_id, "vector": vector.tobytes()}
                    for row, vector in zip(pending, vectors, strict=True)
                ),
            )
    return _matrix((row.vector for row in db.execute(QUERIES["vectors"], wanted, binary=True)), DIMENSIONS)

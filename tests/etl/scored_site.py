"""A site whose photos are described and posed, with made-up embeddings, ready to be scored and rated."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from belvedere.etl.ratings import Rating, store_ratings
from belvedere.models.craft import MEASURES
from belvedere.models.prompts import FLAWS, MERITS, trait_directions
from tests.factories import add_photo, add_picture, add_site, insert

SOUND_CRAFT = {
    "sharpness": 0.5,
    "highlights": 0.95,
    "brightness": 0.5,
    "blown": 0,
    "tilt_deg": 0,
    "linearity": 0.1,
    "top_detail": 0.1,
    "aspect": 1.5,
}


def craft(**changes):
    return np.array([(SOUND_CRAFT | changes)[name] for name in MEASURES], np.float32)


@cache
def ordinary():
    """An embedding with middling merits and clear of every flaw."""
    logits = [trait.zero for trait in MERITS.values()] + [-4] * len(FLAWS)
    return np.linalg.pinv(trait_directions().numpy()) @ logits


def add_described(db, site_id, look=0, picture=None, status="posed", **values):
    picture_id = add_picture(db, **(picture or {}))
    embedding = ordinary() + look
    stored = {"embedding": embedding.astype(np.float32).tobytes(), "craft": craft().tobytes()}
    insert(db, "descriptions", picture_id=picture_id, settings="", feature_count=0, features=b"", **stored)
    original_id = values.pop("original_id", None)
    photo_id = add_photo(db, site_id, picture_id=picture_id, **values)
    insert(db, "outcomes", photo_id=photo_id, site_id=site_id, status=status, original_id=original_id)
    return photo_id


def add_model(db, site_id):
    subject = {"subject_x": 0, "subject_y": 0, "subject_radius": 0.2}
    return insert(db, "models", site_id=site_id, scene=b"", **subject)


def add_pose(db, model, photo_id, x=0.0, y=-1.0, **values):
    pose = {"z": 0, "yaw_deg": np.degrees(np.arctan2(-x, -y)) % 360, "pitch_deg": 0, "roll_deg": 0}
    pose |= {"focal_35mm": 35, "point_count": 200, "subject_in_frame": 1, "frame_filled": 0.4}
    ids = {"photo_id": photo_id, "site_id": model.site_id, "model_id": model.model_id}
    insert(db, "poses", x=x, y=y, **ids, **pose | values)


@dataclass(frozen=True)
class Crowd:
    site_id: int
    photo_ids: list[int]
    x: np.ndarray
    look: np.ndarray  # From -1 to 1: something that the embedding shows.

    def rate(self, db, ratings, rater="ann"):
        store_ratings(db, [Rating(i, rater, r) for i, r in zip(self.photo_ids, ratings, strict=False)])


def add_crowd(db, name="tower", count=40, photographers=10):
    rng = np.random.default_rng(0)
    site_id = add_site(db, name, at=None)
    model, direction = add_model(db, site_id), rng.normal(0, 0.3 / np.sqrt(512), 512)
    x, look = rng.uniform(-1, 1, (2, count))
    photo_ids = []
    for i in range(count):
        who = f"p{i % photographers}" if photographers else None
        ref = f"/photos/{name}/{i}.jpg"
        photo_ids.append(add_described(db, site_id, look[i] * direction, photographer=who, source_ref=ref))
        add_pose(db, model, photo_ids[-1], x[i])
    return Crowd(site_id, photo_ids, x, look)


def scores(db, site_id):
    rows = db.execute("SELECT score FROM scores WHERE site_id = %s ORDER BY photo_id", [site_id])
    return np.array([row.score for row in rows])

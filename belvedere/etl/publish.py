"""The stage that replaces what readers see. The caller holds it in one transaction."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import astuple

import numpy as np

from belvedere.analytics.canonical import publish_canonical_views
from belvedere.analytics.viewpoints import publish_viewpoints
from belvedere.etl.match import StoredMatcher
from belvedere.etl.site_pictures import SitePictures
from belvedere.models.georeference import Placed, georeference
from belvedere.models.pairs import Pair
from belvedere.models.scene import Scene
from belvedere.models.subject import Aim, find_subject, framing
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)
POSE_COLUMNS = (
    *("photo_id", "site_id", "model_id", "x", "y", "z", "yaw_deg", "pitch_deg", "roll_deg"),
    *("focal_35mm", "point_count", "subject_in_frame", "frame_filled"),
)
REASONS = {
    "matched": "It matches other photos, but not well enough to place its camera.",
    "unmatched": "It matches no other photo.",
    "featureless": "It has too little detail to be matched.",
    "copy": "It is a copy of another photo.",
}


def publish_site(
    db: Connection, site_id: int, site: SitePictures, scenes: list[Scene], executor: Executor
) -> dict[str, int]:
    key = {"site_id": site_id}
    db.execute(QUERIES["clear"], key)
    outcomes = ((photo, site_id, status, REASONS[status], of) for photo, status, of in _outcomes(site))
    copy_rows(db, "outcomes", ("photo_id", "site_id", "status", "reason", "original_id"), outcomes)
    db.execute(QUERIES["take_facts_from_copies"], key)
    tags = {picture: complex(*metres) for picture, *metres in db.execute(QUERIES["tags"], key)}
    models = [
        placed
        for scene in scenes
        for placed in georeference(scene, np.array([tags.get(p, np.nan) for p in scene.pictures], complex))
    ]
    for placed in models:
        _add_model(db, site_id, site, placed)
    _add_matches(db, site_id, site, site.edges)
    return {
        "models": len(models),
        "posed": db.execute(QUERIES["settle_poses"], key).rowcount,
        "scored": _score(db, site_id, site),
        "viewpoints": publish_viewpoints(db, site_id),
        "canonical_views": _publish_canonical_views(db, site_id, site, executor),
    }


def _add_model(db: Connection, site_id: int, site: SitePictures, placed: Placed) -> None:
    scene, subject = placed.scene, find_subject(placed.scene)
    model = {
        "site_id": site_id,
        "accuracy_m": placed.accuracy_m,
        "reason": placed.reason,
        "subject_x": subject.centre[0],
        "subject_y": subject.centre[1],
        "subject_radius": subject.radius,
        "scene": scene.to_bytes(),
    }
    [(model_id,)] = db.execute(QUERIES["add_model"], model)
    cameras = zip(scene.pictures, scene.centres, scene.focals_35mm, scene.point_counts, strict=True)
    rows = (
        (
            *(site.photo_ids[picture][0], site_id, model_id, *centre, *astuple(Aim.of(scene.aimed(camera)))),
            *(focal, points, *framing(scene, camera, subject)),
        )
        for camera, (picture, centre, focal, points) in enumerate(cameras)
    )
    copy_rows(db, "poses", POSE_COLUMNS, rows)


def _add_matches(db: Connection, site_id: int, site: SitePictures, edges: Mapping[Pair, int]) -> None:
    rows = (
        (site_id, *sorted(site.photo_ids[p][0] for p in pair), inliers) for pair, inliers in edges.items()
    )
    copy_rows(db, "matches", ("site_id", "photo_a", "photo_b", "inliers"), rows)


def _outcomes(site: SitePictures) -> Iterator[tuple[int, str, int | None]]:
    """Each photo's status short of a pose, and the photo that it is a copy of."""
    statuses = dict.fromkeys(site.featureless, "featureless")
    statuses |= {picture: "matched" for pair in site.edges for picture in pair}
    for picture, photos in site.photo_ids.items():
        original = site.photo_ids[site.originals.get(picture, picture)][0]
        for photo in photos:
            if photo == original:
                yield photo, statuses.get(picture, "unmatched"), None
            else:
                yield photo, "copy", original


def _score(db: Connection, site_id: int, site: SitePictures) -> int:
    if not site.photo_ids:  # A site of visits alone has no need to wait for torch.
        db.execute("DELETE FROM scores WHERE site_id = %s", [site_id])
        return 0
    from belvedere.etl.score import publish_scores

    return publish_scores(db, site_id)


def _publish_canonical_views(db: Connection, site_id: int, site: SitePictures, executor: Executor) -> int:
    matcher, tried = StoredMatcher(db, executor, site), set(site.inliers)
    pictures = {photos[0]: picture for picture, photos in site.photo_ids.items()}

    def match(photo_pairs: list[Pair]) -> int:
        pairs = {
            (min(pair), max(pair)) for pair in ((pictures[a], pictures[b]) for a, b in photo_pairs)
        } - tried
        tried.update(pairs)
        edges = {pair: inliers for pair, inliers in matcher.match(sorted(pairs)).items() if inliers}
        _add_matches(db, site_id, site, edges)
        return len(edges)

    return publish_canonical_views(db, site_id, match)

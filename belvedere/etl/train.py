"""Training ViewNet on the stored ratings, and putting it live if it beats the current one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from belvedere.errors import BelvedereError
from belvedere.etl.ratings import MIN_RATED_PHOTOS
from belvedere.etl.score import live_scores, site_photos
from belvedere.etl.versions import go_live
from belvedere.etl.work import stderr
from belvedere.models.training import Fitted, cross_validate
from belvedere.models.validation import Agreement, agreement, split_folds
from belvedere.models.viewnet import Inputs
from belvedere.schema.queries import Connection, copy_rows, queries_beside

QUERIES = queries_beside(__file__)
MAX_FOLD_SHARE = 0.8  # Holding out a photographer who took more would leave next to nothing to learn from.


@dataclass(frozen=True)
class Training:
    version: int
    rated_photos: int
    by_photographer: bool  # Otherwise validation could only keep copies together.
    without_pose: Agreement
    with_pose: Agreement | None  # None if no rated photo has a pose.
    uses_pose: bool
    former_version: int
    former: Agreement | None  # None if it was trained on every photo that the new one held out.
    rescored: int | None  # None unless the new version went live.


@dataclass(frozen=True)
class _Examples:
    """The rated pictures, in one order throughout."""

    rows: list[Any]
    inputs: Inputs
    ratings: np.ndarray
    last_photo_id: int
    live_version: int
    live_scores: np.ndarray  # Made without seeing the rating; NaN where there is no such score.


def train(db: Connection, backbone: str = "embedding", epochs: int = 10) -> Training:
    examples = _examples(db)
    folds, by_photographer = _split(examples.rows)
    learn = partial(_learner(db, examples, backbone, epochs), examples.inputs, examples.ratings, folds)
    has_poses = not np.isnan(examples.inputs.positions).all()
    fitted = {with_pose: learn(with_pose) for with_pose in sorted({False, has_poses})}

    def judge(scores: np.ndarray, photos: np.ndarray) -> Agreement:
        return agreement(scores[photos], examples.ratings[photos])

    held = ~np.isnan(fitted[False].held_out)
    judged = {with_pose: judge(its.held_out, held) for with_pose, its in fitted.items()}
    uses_pose = min(judged, key=lambda with_pose: judged[with_pose].rmse)
    version = _store(db, examples, backbone, fitted[uses_pose], judged[uses_pose])
    both = held & ~np.isnan(examples.live_scores)
    former = judge(examples.live_scores, both) if both.any() else None
    wins = former and judge(fitted[uses_pose].held_out, both).beats(former)
    return Training(
        version=version,
        rated_photos=len(examples.rows),
        by_photographer=by_photographer,
        without_pose=judged[False],
        with_pose=judged.get(True),
        uses_pose=uses_pose,
        former_version=examples.live_version,
        former=former,
        rescored=go_live(db, version) if wins else None,
    )


def _examples(db: Connection) -> _Examples:
    with db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # A refresh may publish meanwhile.
        rows = db.execute(QUERIES["rated_pictures"]).fetchall()
        _require_enough(rows)
        [(last_photo_id,)] = db.execute("SELECT max(photo_id) FROM photos")
        parts, scores = [], dict[int, float]()
        for site_id in sorted({row.site_id for row in rows}):
            photos = site_photos(db, site_id, last_photo_id)
            parts.append(photos.inputs[np.isin(photos.photo_ids, [row.photo_id for row in rows])])
            live_version, site_scores = live_scores(db, site_id)
            scores |= site_scores
        held_out = dict(db.execute(QUERIES["live_held_out"]).fetchall())
    unflattered = np.array([held_out.get(row.content_hash, scores[row.photo_id]) for row in rows], float)
    ratings = np.array([row.rating for row in rows])
    return _Examples(rows, Inputs.joined(parts), ratings, last_photo_id, live_version, unflattered)


def _require_enough(rows: list[Any]) -> None:
    if (count := len({min(row.originals) for row in rows})) < MIN_RATED_PHOTOS:
        raise BelvedereError(
            f"Training needs {MIN_RATED_PHOTOS} rated photos, copies aside, and there are {count}. "
            f"Rate {MIN_RATED_PHOTOS - count} more in the dashboard, or use: belvedere ratings import"
        )
    if len({row.rating for row in rows}) == 1:
        raise BelvedereError(
            f"Every rated photo has the rating {rows[0].rating:g}, so there is nothing to learn. "
            "Rate some better and some worse ones."
        )


def _split(rows: list[Any]) -> tuple[np.ndarray, bool]:
    copies = [[("copy", original) for original in row.originals] for row in rows]
    authors = [[("author", author) for author in row.photographers] for row in rows]
    folds = split_folds([mine + theirs for mine, theirs in zip(copies, authors, strict=True)])
    if any(authors) and np.bincount(folds).max() <= MAX_FOLD_SHARE * len(rows):
        return folds, True
    return split_folds(copies), False


def _learner(db: Connection, examples: _Examples, backbone: str, epochs: int) -> Callable[..., Fitted]:
    if backbone == "embedding":
        return cross_validate
    from rich.progress import track

    from belvedere.models import resnet

    wanted = {"picture_ids": [row.picture_id for row in examples.rows]}
    jpegs = [row.thumbnail for row in db.execute(QUERIES["thumbnails"], wanted, binary=True)]
    bar = partial(
        track, description="Training", console=stderr, transient=True, disable=not stderr.is_terminal
    )
    return partial(resnet.hold_out, jpegs=jpegs, epochs=epochs, track=bar)


def _store(db: Connection, examples: _Examples, backbone: str, fitted: Fitted, judged: Agreement) -> int:
    values = vars(judged) | {
        "backbone": backbone,
        "uses_pose": bool(fitted.net.pose),
        "rated_photos": len(examples.rows),
        "last_photo_id": examples.last_photo_id,
        "weights": fitted.net.to_bytes(),
        "backbone_weights": fitted.backbone_weights,
    }
    with db.transaction():
        [(version,)] = db.execute(QUERIES["add_version"], values)
        scores = [None if np.isnan(score) else score for score in fitted.held_out.tolist()]
        rows = ((version, row.content_hash, score) for row, score in zip(examples.rows, scores, strict=True))
        copy_rows(db, "held_out_scores", ["version", "content_hash", "score"], rows)
    return version

"""Setting a reconstruction upright, and down on the Earth."""

from dataclasses import dataclass

import numpy as np

from belvedere.models.scene import Scene
from belvedere.models.subject import find_subject
from belvedere.models.tag_fit import MIN_TAGS, Fit, fit_tags

# The crowd stands between these distances from a landmark; a fit beyond them has a wrong scale.
PLAUSIBLE_DISTANCE_M = (2.0, 20_000.0)
# A second group of tags that fits at the same scale, turned by this much, betrays a folded model.
FOLD_TURN_DEG = 30
FOLD_SCALE_RATIO = 1.3


@dataclass(frozen=True)
class Placed:
    """A scene in metres in the tags' frame, or else in its own levelled frame, with the reason."""

    scene: Scene
    accuracy_m: float | None = None
    reason: str | None = None


def georeference(scene: Scene, tags: np.ndarray) -> list[Placed]:
    """Place a scene by its cameras' tags: metres east + i × north, and NaN for a camera without one.

    Look-alike sides of a building can be reconstructed on top of each other. Where the tags show that,
    each side becomes a scene, and cameras that no tag assigns to a side are left out.
    """
    scene = levelled(scene)
    ground = scene.centres[:, 0] + 1j * scene.centres[:, 1]
    fit = fit_tags(ground, tags)
    if fit is None:
        places = len(np.unique(tags[~np.isnan(tags)]))
        few = (
            f"only {places} of its photos have a tag of their own"
            if places
            else "none of its photos has a tag"
        )
        unfit = "its photos' tags disagree with it, or lie too close together"
        return [Placed(scene, reason=few if places < MIN_TAGS else unfit)]
    if not PLAUSIBLE_DISTANCE_M[0] <= abs(fit.turn) <= PLAUSIBLE_DISTANCE_M[1]:
        return [Placed(scene, reason="its photos' tags would give it an implausible size")]
    sides, unexplained = [fit], np.where(fit.agrees, np.nan, tags)
    while (other := fit_tags(ground, unexplained)) and _is_other_side(fit, other):
        sides.append(other)
        unexplained[other.agrees] = np.nan
    if len(sides) == 1:
        return [_anchored(scene, fit)]
    return [_anchored(scene.with_cameras(side.agrees), side) for side in sides]


def levelled(scene: Scene) -> Scene:
    """The scene with z up, the subject at x = y = 0, and the crowd at a distance of 1, facing +y."""
    up = _vertical(scene)
    ahead = scene.rotations[:, 2].mean(axis=0)
    right = np.cross(ahead, up)
    right /= np.linalg.norm(right)
    scene = scene.moved(np.array([right, np.cross(up, right), up]))
    origin = np.array([*find_subject(scene).centre, np.median(scene.centres[:, 2])])
    distance = np.median(np.hypot(*(scene.centres - origin)[:, :2].T))
    return scene.moved(np.eye(3), 1 / distance, -origin / distance)


def _vertical(scene: Scene) -> np.ndarray:
    """People hold cameras level from side to side, so up is square to every camera's x axis.

    If all face one way that leaves the pitch open, and two weak hints settle it: cameras stand on
    flattish ground, and are not tilted far.
    """
    rights, downs = scene.rotations[:, 0], scene.rotations[:, 1]
    offsets = scene.centres - np.roll(scene.centres, len(scene) // 2, axis=0)
    offsets /= np.linalg.norm(offsets, axis=1, keepdims=True).clip(min=1e-9)
    up = -np.median(downs, axis=0)
    for tolerance in np.radians([30, 10, 3, 3]):
        level, flat = (rows / np.hypot(1, rows @ up / tolerance)[:, None] for rows in (rights, offsets))
        _, axes = np.linalg.eigh(level.T @ level + 0.05 * flat.T @ flat - 0.002 * downs.T @ downs)
        up = axes[:, 0] * np.sign(axes[:, 0] @ up)
    return np.asarray(up)


def _is_other_side(first: Fit, second: Fit) -> bool:
    change = second.turn / first.turn
    same_scale = 1 / FOLD_SCALE_RATIO < abs(change) < FOLD_SCALE_RATIO
    # Among many stray tags, the fewest that make a fit will agree by chance.
    backed = second.agrees.sum() > MIN_TAGS
    return bool(backed and same_scale and abs(np.angle(change, deg=True)) > FOLD_TURN_DEG)


def _anchored(scene: Scene, fit: Fit) -> Placed:
    turn = fit.turn / abs(fit.turn)
    rotation = np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])
    shift = np.array([fit.shift.real, fit.shift.imag, 0])
    return Placed(scene.moved(rotation, abs(fit.turn), shift), accuracy_m=fit.accuracy_m)

"""Storing the poses of an existing COLMAP model, and dropping them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from PIL import ExifTags, Image

from belvedere.errors import BelvedereError
from belvedere.etl.load import load_site
from belvedere.etl.picture_names import NamedPicture, PictureNames, Unusable
from belvedere.etl.recipe import read_recipe, set_import
from belvedere.etl.runs import QUERIES as RUN_QUERIES
from belvedere.models.picture import FORMATS
from belvedere.models.scene import MAX_ERROR_PX, MIN_CAMERAS
from belvedere.models.sfm.lens import Lens, fit_lens
from belvedere.models.sfm.model_files import PosedImage, find_models, read_model
from belvedere.schema.queries import Connection, copy_rows

COLUMNS = ("site_id", "picture_id", "model", "rotation", "centre", "focal_35mm", "principal_px", "distortion")
# Clockwise, for each EXIF orientation that is no mirror image.
QUARTER_TURNS = {3: 2, 6: 1, 8: 3}
MIRRORED = (2, 4, 5, 7)
SHAPE_TOLERANCE = 0.005  # Resizing rounds each side to whole pixels.


@dataclass(frozen=True)
class Imported:
    stored: int = 0
    skipped: dict[str, list[str]] = field(default_factory=dict)  # The images' names, for each reason.
    rough: list[str] = field(default_factory=list)  # Images whose lens Belvedere can only approximate.


def import_poses(db: Connection, site_id: int, folder: Path, executor: Executor) -> Imported:
    """Replace the site's imported poses. Its sources are loaded first, so that it needs no refresh before."""
    models = sorted(map(read_model, find_models(folder)), key=len, reverse=True)
    rows: dict[int, tuple[object, ...]] = {}
    skipped, rough = defaultdict[str, list[str]](list), []
    with _between_refreshes(db, site_id):
        load_site(db, site_id, executor)
        names = PictureNames(db, site_id, [image.name for images in models for image in images])
        for model, images in enumerate(models):
            found, taken = {}, {}
            for image in images:
                try:
                    picture = names.find(image.name)
                    if picture.picture_id in rows or picture.picture_id in found:
                        raise Unusable("the same picture has a pose already")
                    lens = _lens(image, picture)
                except Unusable as reason:
                    skipped[str(reason)].append(image.name)
                    continue
                pose = (lens.turn @ image.rotation).ravel().tolist(), image.centre.tolist()
                found[picture.picture_id] = (
                    model,
                    *pose,
                    lens.focal_35mm,
                    lens.principal_px,
                    lens.distortion,
                )
                taken[image.name] = lens.misfit_px
            if len(found) >= MIN_CAMERAS:
                rows |= found
                rough += [name for name, misfit_px in taken.items() if misfit_px > MAX_ERROR_PX]
            elif found:
                skipped[f"the model has fewer than {MIN_CAMERAS} of this site's photos"] += taken
        if not rows:
            why = (
                "; ".join(f"{some[0]!r}: {reason}" for reason, some in skipped.items()) or "it has no images"
            )
            raise BelvedereError(
                f"No pose in {folder} can be used ({why}). Check --site and the site's sources."
            )
        with db.transaction():
            _replace(db, site_id, uuid4().hex)
            copy_rows(db, "imported_poses", COLUMNS, ((site_id, p, *row) for p, row in rows.items()))
    return Imported(len(rows), skipped, rough)


def drop_poses(db: Connection, site_id: int) -> bool:
    """Returns whether the site had any."""
    with _between_refreshes(db, site_id), db.transaction():
        had = read_recipe(db, site_id).import_id is not None
        _replace(db, site_id, None)
    return had


@contextmanager
def _between_refreshes(db: Connection, site_id: int) -> Iterator[None]:
    db.execute(RUN_QUERIES["lock"], {"site_id": site_id})
    try:
        yield
    finally:
        if not db.broken:
            db.execute(RUN_QUERIES["unlock"], {"site_id": site_id})


def _replace(db: Connection, site_id: int, import_id: str | None) -> None:
    db.execute("DELETE FROM imported_poses WHERE site_id = %s", [site_id])
    set_import(db, site_id, import_id)


def _lens(image: PosedImage, picture: NamedPicture) -> Lens:
    if lens := fit_lens(image.camera, _quarter_turns(image, picture), picture.width, picture.height):
        return lens
    raise Unusable("the camera is a panorama, or has no usable focal length")


def _quarter_turns(image: PosedImage, picture: NamedPicture) -> int:
    """COLMAP poses a file's pixels as they are stored. Only its shape shows a model of upright copies."""
    turns = QUARTER_TURNS.get(_orientation(picture.file), 0) if picture.file else 0
    for candidate in (turns, 0):
        width, height = (image.camera.width, image.camera.height)[:: -1 if candidate % 2 else 1]
        if math.isclose(width / height, picture.width / picture.height, rel_tol=SHAPE_TOLERANCE):
            return candidate
    raise Unusable("the model's picture has another shape than the photo")


def _orientation(file: Path) -> int:
    try:
        with Image.open(file, formats=FORMATS) as opened:
            orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
    except OSError:
        raise Unusable("the photo's file, which tells which way up it is stored, cannot be read") from None
    if orientation in MIRRORED:
        raise Unusable("the photo's EXIF mirrors it")
    return int(orientation) if orientation in QUARTER_TURNS else 1

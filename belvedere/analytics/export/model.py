"""A site's 3D models: as a COLMAP workspace with its images, and as a point cloud."""

import re
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from belvedere.analytics.answers import CREDIT_COLUMNS
from belvedere.analytics.csv_text import write_csv
from belvedere.analytics.export.selection import Request, Written
from belvedere.errors import BelvedereError
from belvedere.schema.queries import queries_beside

if TYPE_CHECKING:
    from belvedere.models.scene import Scene

QUERIES = queries_beside(__file__)
STEM_LENGTH = 60
PLY_HEADER = """ply
format binary_little_endian 1.0
comment {frame}
element vertex {count}
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
end_header
"""


def write_colmap(request: Request, folder: Path) -> Written:
    """`sparse/0` is the largest model, `sparse/1` the next, and so on; they share `images`."""
    from belvedere.analytics.stored_features import read_features
    from belvedere.models.sfm.export import write_model

    photos, models = _read(request)
    names = {picture: _image_name(photo.source_ref, photo.content_hash) for picture, photo in photos.items()}
    (folder / "images").mkdir(parents=True)
    credits = []
    for number, (scene, _) in enumerate(models):
        keypoints = {}
        for picture in scene.pictures.tolist():
            [(jpeg,)] = request.db.execute(QUERIES["working_copy"], {"picture_id": picture}, binary=True)
            (folder / "images" / names[picture]).write_bytes(jpeg)
            keypoints[picture] = read_features(request.db, picture).xy
            about = (getattr(photos[picture], column) for column in ("photo_id", *CREDIT_COLUMNS))
            credits.append([names[picture], number, *about])
        write_model(scene, keypoints, names, folder / "sparse" / str(number))
    with (folder / "credits.csv").open("w", encoding="utf-8", newline="") as file:
        write_csv(file, ["image", "model", "photo_id", *CREDIT_COLUMNS], credits)
    return Written(len(credits), noun="image")


def write_ply(request: Request, file: Path) -> Written:
    """The largest model's points, and those of the others that share its frame."""
    import numpy as np

    (largest, frame), *others = _read(request)[1]
    scenes = [largest, *(scene for scene, its_frame in others if frame and its_frame)]
    vertices = np.empty(sum(len(scene.points) for scene in scenes), [("xyz", "<f4", 3), ("rgb", "u1", 3)])
    vertices["xyz"] = np.concatenate([scene.points for scene in scenes])
    vertices["rgb"] = np.concatenate([scene.colours for scene in scenes])
    header = PLY_HEADER.format(frame=frame or "z is up; the scale and north are unknown", count=len(vertices))
    file.write_bytes(header.encode() + vertices.tobytes())
    return Written(len(vertices), noun="point")


def short_hash(content_hash: bytes) -> str:
    return content_hash[:6].hex()


def hash_in_name(name: str) -> str:
    """What would be the short hash, if this were the name of an exported image."""
    return name.removesuffix(".jpg").rpartition("_")[2]


def _image_name(source_ref: str, content_hash: bytes) -> str:
    """Unique, and without the spaces at which COLMAP's text formats break."""
    stem = re.sub(r"[^A-Za-z0-9]+", "_", PureWindowsPath(source_ref).stem)[:STEM_LENGTH]
    return f"{stem}_{short_hash(content_hash)}.jpg"


def _read(request: Request) -> tuple[dict[int, Any], list[tuple["Scene", str | None]]]:
    """The posed photos by picture, and the scenes, largest first, each with its frame if georeferenced."""
    from belvedere.models.scene import Scene

    if request.view:
        raise BelvedereError("--view picks rows, and this format holds a 3D model. Leave it out.")
    site = {"site": request.site}
    photos = {row.picture_id: row for row in request.db.execute(QUERIES["photos"], site)}
    rows = request.db.execute(QUERIES["models"], site, binary=True)
    models = [(scene, frame) for data, frame in rows if (scene := Scene.from_bytes(data).among(photos))]
    if not models:
        raise BelvedereError(f"{request.site} has no 3D model. See why with: belvedere status")
    return photos, sorted(models, key=lambda model: -len(model[0]))

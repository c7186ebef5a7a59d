"""The cameras in a COLMAP model's files.

pycolmap's own reader cuts a text model's names at their first space, and loads the points, which can take
gigabytes and are not needed.
"""

import mmap
import os
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pycolmap
from scipy.spatial.transform import Rotation

from belvedere.errors import BelvedereError

KEYPOINT_BYTES = 24


@dataclass(frozen=True)
class PosedImage:
    name: str
    camera: pycolmap.Camera
    rotation: np.ndarray  # From the world to the camera.
    centre: np.ndarray


def find_models(folder: Path) -> list[Path]:
    """The `images` file of the folder's model, or of each model that a COLMAP workspace holds."""
    for pattern in ("", "[0-9]*/", "sparse/", "sparse/[0-9]*/"):
        # Where a model is there in both forms, COLMAP takes the binary one.
        found = {f.parent: f for ending in ("txt", "bin") for f in folder.glob(f"{pattern}images.{ending}")}
        if found:
            return sorted(found.values())
    raise BelvedereError(
        f"{folder} holds no COLMAP model. Give the folder with cameras.bin and images.bin, or .txt."
    )


def read_model(images: Path) -> list[PosedImage]:
    is_binary, file = images.suffix == ".bin", images.with_stem("cameras")
    try:
        cameras = dict((_binary_cameras if is_binary else _text_cameras)(file))
        file = images
        rows = (_binary_images if is_binary else _text_images)(file)
        return [_posed(name, cameras[camera], np.array(pose, float)) for name, camera, pose in rows]
    except OSError as error:
        raise BelvedereError(f"{file} cannot be read: {error.strerror}. Give a whole model.") from error
    except (ValueError, TypeError, LookupError, OverflowError, struct.error) as error:
        cause = f"camera {error} is unknown" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise BelvedereError(f"{file} is damaged or cut short ({cause}). Export the model again.") from error


def _posed(name: str, camera: pycolmap.Camera, pose: np.ndarray) -> PosedImage:
    if not np.isfinite(pose).all():
        raise ValueError(f"the pose of {name!r} is not a number")
    rotation = Rotation.from_quat(pose[:4], scalar_first=True).as_matrix()
    return PosedImage(name, camera, rotation, -rotation.T @ pose[4:])


def _camera(model: str, width: int, height: int, params: Any) -> pycolmap.Camera:
    if model not in pycolmap.CameraModelId.__members__.keys() - {"INVALID"}:
        raise ValueError(f"{model!r} is no camera model")
    camera = pycolmap.Camera(model=model, width=width, height=height, params=np.array(params, float))
    if not (camera.verify_params() and np.isfinite(camera.params).all() and width and height):
        raise ValueError(f"a {model} camera has the wrong parameters")
    return camera


def _lines(file: Path) -> Iterator[str]:
    with file.open(encoding="utf-8-sig", errors="backslashreplace") as lines:
        yield from (line.strip() for line in lines if not line.lstrip().startswith("#"))


def _text_cameras(file: Path) -> Iterator[tuple[int, pycolmap.Camera]]:
    for number, model, width, height, *params in map(str.split, filter(None, _lines(file))):
        yield int(number), _camera(model, int(width), int(height), params)


def _text_images(file: Path) -> Iterator[tuple[str, int, list[Any]]]:
    """An image's second line holds keypoints. Scripts and editors leave it empty, or leave it out."""
    after_image = False
    for line in _lines(file):
        is_keypoints = after_image and line.rpartition(" ")[2].removeprefix("-").isdigit()
        if after_image := bool(line) and not is_keypoints:
            _, *pose, camera, name = fields = line.split(maxsplit=9)
            if len(fields) < 10:
                raise ValueError(f"{line[:40]!r} is no image's line")
            yield name, int(camera), pose


def _take(data: Any, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, data.read(struct.calcsize(layout)))


def _binary_cameras(file: Path) -> Iterator[tuple[int, pycolmap.Camera]]:
    with file.open("rb") as data:
        for _ in range(*_take(data, "<Q")):
            number, model, width, height = _take(data, "<IiQQ")
            blank = pycolmap.Camera.create_from_model_id(number, pycolmap.CameraModelId(model), 1, 1, 1)
            yield number, _camera(blank.model_name, width, height, _take(data, f"<{len(blank.params)}d"))


def _binary_images(file: Path) -> Iterator[tuple[str, int, list[Any]]]:
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for _ in range(*_take(data, "<Q")):
            _, *pose, camera = _take(data, "<I7dI")
            name = data.read(max(0, data.find(b"\0") + 1 - data.tell()))[:-1]
            data.seek(_take(data, "<Q")[0] * KEYPOINT_BYTES, os.SEEK_CUR)
            yield name.decode(errors="backslashreplace"), camera, pose

"""Writing a scene as a COLMAP model."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pycolmap

from belvedere.models.scene import Scene


def write_model(
    scene: Scene, keypoints: Mapping[int, np.ndarray], names: Mapping[int, str], folder: Path
) -> None:
    """Each picture has a camera of its own. Only the keypoints that show a point are written."""
    model = pycolmap.Reconstruction()
    # A point that one camera alone still sees is no part of a valid model.
    sightings = np.bincount(scene.observations[:, 2], minlength=len(scene.points))
    observations = scene.observations[sightings[scene.observations[:, 2]] > 1]
    observations = observations[np.argsort(observations[:, 0], kind="stable")]
    by_camera = np.split(observations, np.searchsorted(observations[:, 0], np.arange(1, len(scene))))
    tracks = {point: pycolmap.Track() for point in np.flatnonzero(sightings > 1).tolist()}
    for row, (picture, seen) in enumerate(zip(scene.pictures.tolist(), by_camera, strict=True)):
        number, (width, height), rotation = row + 1, scene.sizes[row].tolist(), scene.rotations[row]
        model.add_camera_with_trivial_rig(
            pycolmap.Camera(
                camera_id=number, model="SIMPLE_RADIAL", width=width, height=height, params=scene.lens(row)
            )
        )
        xy = keypoints[picture][seen[:, 1]].astype(float)
        model.add_image_with_trivial_frame(
            pycolmap.Image(name=names[picture], keypoints=xy, camera_id=number, image_id=number),
            pycolmap.Rigid3d(pycolmap.Rotation3d(rotation), -rotation @ scene.centres[row]),
        )
        for place, point in enumerate(seen[:, 2].tolist()):
            tracks[point].add_element(number, place)
    for point, track in tracks.items():
        model.add_point3D(scene.points[point], track, scene.colours[point])
    model.update_point_3d_errors()
    folder.mkdir(parents=True)
    model.write(folder)

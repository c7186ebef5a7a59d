"""Between Belvedere's arrays and COLMAP's objects. A picture's id is its image's and its camera's too."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pycolmap

from belvedere.models.scene import Scene, focal_px
from belvedere.models.view_graph import View, ViewGraph

# The guess for a picture that names no lens: between a phone's and a normal one.
USUAL_FOCAL_35MM = 35.0


def camera_of(view: View, camera_id: int = 1) -> pycolmap.Camera:
    focal = focal_px(view.focal_35mm or USUAL_FOCAL_35MM, view.width, view.height)
    return pycolmap.Camera(
        camera_id=camera_id,
        model="SIMPLE_RADIAL",
        width=view.width,
        height=view.height,
        params=[focal, view.width / 2, view.height / 2, 0],
        has_prior_focal_length=view.focal_35mm is not None,
    )


def write_database(graph: ViewGraph, path: Path | str = ":memory:") -> pycolmap.Database:
    database = pycolmap.Database.open(path)
    with pycolmap.DatabaseTransaction(database):
        for picture, view in graph.views.items():
            camera = camera_of(view, picture)
            image = pycolmap.Image(name=str(picture), camera_id=picture, image_id=picture)
            rig, frame = pycolmap.Rig(rig_id=picture), pycolmap.Frame(frame_id=picture, rig_id=picture)
            rig.add_ref_sensor(camera.sensor_id)
            frame.add_data_id(image.data_id)
            database.write_camera(camera, use_camera_id=True)
            database.write_rig(rig, use_rig_id=True)
            database.write_image(image, use_image_id=True)
            database.write_frame(frame, use_frame_id=True)
            database.write_keypoints(picture, view.xy)
        for (a, b), match in graph.matches.items():
            geometry = pycolmap.TwoViewGeometry()
            geometry.config = pycolmap.TwoViewGeometryConfiguration.UNCALIBRATED
            geometry.F, geometry.inlier_matches = match.fundamental, match.indices.astype(np.uint32)
            database.write_matches(a, b, geometry.inlier_matches)
            database.write_two_view_geometry(a, b, geometry)
    return database


def load_cache(graph: ViewGraph) -> pycolmap.DatabaseCache:
    with write_database(graph) as database:
        return pycolmap.DatabaseCache.create(database, pycolmap.DatabaseCacheOptions(load_all_images=True))


def with_poses(cache: pycolmap.DatabaseCache, scene: Scene) -> pycolmap.Reconstruction:
    """A reconstruction of the cache's pictures that has the scene's cameras, and no points yet."""
    model = pycolmap.Reconstruction()
    model.load(cache)
    for row, picture in enumerate(scene.pictures.tolist()):
        camera, rotation = model.camera(picture), scene.rotations[row]
        camera.params = scene.lens(row)
        pose = pycolmap.Rigid3d(pycolmap.Rotation3d(rotation), -rotation @ scene.centres[row])
        model.frame(picture).rig_from_world = pose
        model.register_frame(picture)
    return model


def to_scene(model: pycolmap.Reconstruction, views: Mapping[int, View] | None = None) -> Scene:
    """The model's posed cameras and its points, coloured if the views are given."""
    images = [model.image(image_id) for image_id in sorted(model.reg_image_ids())]
    cameras = [model.camera(image.camera_id) for image in images]
    point_ids = np.array(sorted(model.point3D_ids()), np.int64)
    points = np.array([model.point3D(i).xyz for i in point_ids.tolist()]).reshape(-1, 3)
    colours = np.zeros(points.shape, np.uint8)
    observations, errors = [np.empty((0, 3), int)], []
    for row, image in enumerate(images):
        features, seen = np.array(image.get_observation_point2D_idxs(), int), image.get_observation_points2D()
        point_rows = np.searchsorted(point_ids, [point.point3D_id for point in seen])
        observations.append(np.column_stack([np.full(len(features), row), features, point_rows]))
        projected = np.asarray(cameras[row].img_from_cam(image.cam_from_world() * points[point_rows]))
        misses = np.linalg.norm(projected - np.reshape([point.xy for point in seen], (-1, 2)), axis=1)
        errors.append(misses.mean() if len(misses) else np.inf)
        if views:
            colours[point_rows] = views[image.image_id].colours[features]
    return Scene(
        pictures=np.array([image.image_id for image in images], np.int64),
        sizes=np.reshape([(camera.width, camera.height) for camera in cameras], (-1, 2)),
        focals_px=np.array([camera.mean_focal_length() for camera in cameras]),
        principal_points_px=np.reshape([c.params[c.principal_point_idxs()] for c in cameras], (-1, 2)),
        distortions=np.array([(*camera.params[camera.extra_params_idxs()], 0)[0] for camera in cameras]),
        rotations=np.reshape([image.cam_from_world().rotation.matrix() for image in images], (-1, 3, 3)),
        centres=np.reshape([image.projection_center() for image in images], (-1, 3)),
        errors_px=np.array(errors),
        points=points,
        colours=colours,
        observations=np.concatenate(observations).astype(np.int32),
    )

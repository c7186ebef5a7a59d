import csv

import numpy as np
import pycolmap
import pytest
from PIL import Image

from belvedere.analytics.export import export_file
from belvedere.analytics.sites import find_site
from belvedere.analytics.withheld import circle, withhold
from belvedere.errors import BelvedereError
from belvedere.etl.pose_import import import_poses
from belvedere.etl.refresh import refresh_site
from belvedere.etl.workers import local_workers
from tests.factories import add_site

CENTRES = "SELECT photo_id, ARRAY[x, y, z] FROM belvedere.poses"


def test_the_workspace_is_ready_for_dense_reconstruction(demo_db, demo_site, tmp_path, cli):
    [(gone,)] = demo_db.execute(
        "UPDATE photos SET excluded = 'withdrawn' WHERE photo_id = (SELECT min(photo_id) FROM poses) "
        "RETURNING photo_id"
    )
    centres, folder = dict(demo_db.execute(CENTRES).fetchall()), tmp_path / "basilica.colmap"
    assert f"Wrote {len(centres) - 1} images" in cli("export", demo_site.name, folder).stderr
    with (folder / "credits.csv").open() as file:
        credits = {row["image"]: row for row in csv.DictReader(file)}
    assert credits.keys() == {file.name for file in (folder / "images").iterdir()}
    assert {int(row["photo_id"]) for row in credits.values()} == centres.keys() - {gone}
    assert any(row["photographer"] for row in credits.values())

    model = pycolmap.Reconstruction(folder / "sparse" / "0")
    model.update_point_3d_errors()
    assert model.is_valid() and model.num_points3D() > 1000 and model.compute_mean_reprojection_error() < 1
    for image in model.images.values():
        assert np.allclose(image.projection_center(), centres[int(credits[image.name]["photo_id"])])
        with Image.open(folder / "images" / image.name) as picture:
            assert picture.size == (image.camera.width, image.camera.height)
    some = sorted(image.name for image in model.images.values())[:3]
    pycolmap.undistort_images(tmp_path / "dense", folder / "sparse" / "0", folder / "images", some)
    assert sorted(file.name for file in (tmp_path / "dense" / "images").iterdir()) == some


def test_a_round_trip_keeps_the_poses_and_locate_works_on_them(demo_db, demo_site, tmp_path, cli):
    before, site = dict(demo_db.execute(CENTRES).fetchall()), find_site(demo_db, demo_site.name)
    export_file(demo_db, demo_site.name, tmp_path / "out.colmap")
    with local_workers() as workers:
        done = import_poses(demo_db, site, tmp_path / "out.colmap", workers.pictures)
        assert (done.stored, done.skipped, done.rough) == (len(before), {}, [])
        assert refresh_site(demo_db, site, workers)
    after = dict(demo_db.execute(CENTRES).fetchall())
    assert np.allclose([after[photo] for photo in before], list(before.values()), atol=0.3)
    [(file, heading_deg)] = demo_db.execute(
        "SELECT source_ref, yaw_deg FROM poses JOIN photos USING (photo_id) ORDER BY point_count DESC LIMIT 1"
    )
    with Image.open(file) as picture:
        picture.rotate(2).save(tmp_path / "query.jpg")
    [found] = csv.DictReader(cli("locate", tmp_path / "query.jpg", "--format", "csv").stdout.splitlines())
    assert float(found["heading_deg"]) == pytest.approx(heading_deg, abs=2)


def test_the_workspace_has_no_camera_in_a_withheld_area(demo_db, demo_site, tmp_path):
    spot = demo_db.execute("SELECT * FROM belvedere.poses ORDER BY photo_id").fetchone()
    withhold(demo_db, "nest", circle(demo_db, spot.latitude, spot.longitude, 5))
    written = export_file(demo_db, demo_site.name, tmp_path / "open.colmap")
    images = pycolmap.Reconstruction(tmp_path / "open.colmap" / "sparse" / "0").images.values()
    assert min(np.hypot(*image.projection_center()[:2] - (spot.x, spot.y)) for image in images) > 5
    assert len(list((tmp_path / "open.colmap" / "images").iterdir())) == written.rows == len(images)


def test_the_point_cloud_is_coloured_and_in_the_sites_frame(demo_db, demo_site, tmp_path):
    written = export_file(demo_db, demo_site.name, tmp_path / "basilica.PLY")
    cloud = pycolmap.Reconstruction()
    cloud.import_PLY(tmp_path / "basilica.PLY")
    points = list(cloud.points3D.values())
    assert len(points) == written.rows > 1000 and len({tuple(point.color) for point in points}) > 100
    subject = demo_db.execute("SELECT * FROM models ORDER BY model_id").fetchone()
    middle = np.median([point.xyz[:2] for point in points], axis=0)
    assert np.hypot(*middle - (subject.subject_x, subject.subject_y)) < subject.subject_radius


def test_a_refused_export_leaves_everything_as_it_was(demo_db, demo_site, tmp_path):
    work = tmp_path / "old.colmap" / "fused.ply"
    work.parent.mkdir()
    work.write_text("a week of work")
    add_site(demo_db, "Empty")
    for arguments, message in [
        ((demo_site.name, work.parent), "not empty"),
        (("Empty", tmp_path / "new.colmap"), "has no 3D model"),
        ((demo_site.name, tmp_path / "new.ply", "poses"), "--view"),
    ]:
        with pytest.raises(BelvedereError, match=message):
            export_file(demo_db, *arguments)
    assert sorted(tmp_path.rglob("*")) == [work.parent, work]

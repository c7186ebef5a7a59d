"""Imports of a model that holds the true poses of some simulated photos."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from scipy.spatial.transform import Rotation

from belvedere.analytics.sites import find_site
from belvedere.demo.photos import plan
from belvedere.errors import BelvedereError
from belvedere.etl.pose_import import import_poses
from belvedere.etl.refresh import refresh_site
from belvedere.etl.register import add_site
from belvedere.etl.workers import local_workers
from tests.photo_files import write_photo

SHARP = [p for p in plan() if p.shows_landmark and not p.blur_px and p.tag_kind == "gps"]
PHOTOS = sorted(SHARP, key=lambda photo: photo.east_m)[8:18]
STORED_TURNS = {6: 1, 3: 2, 8: 3}  # Anticlockwise, for each EXIF orientation.


@pytest.fixture(scope="module")
def workers():
    with local_workers() as workers:
        yield workers


def write_model(folder, cameras):
    """`cameras` maps a name to a size, a focal length, a rotation and a centre."""
    folder.mkdir(parents=True)
    with (folder / "cameras.txt").open("w") as lenses, (folder / "images.txt").open("w") as images:
        for number, (name, ((width, height), focal, rotation, centre)) in enumerate(cameras.items()):
            print(number, "PINHOLE", width, height, focal, focal, width / 2, height / 2, file=lenses)
            quaternion = Rotation.from_matrix(rotation).as_quat(scalar_first=True)
            print(number, *quaternion, *-rotation @ centre, number, name, end="\n\n", file=images)
    return folder


def true_camera(photo, turns=0):
    """As COLMAP would pose a file with three times the pixels, stored turned."""
    size = np.array([photo.width, photo.height])[:: -1 if turns % 2 else 1]
    rotation = Rotation.from_euler("z", -90 * turns, degrees=True).as_matrix() @ photo.camera.rotation
    return 3 * size, 3 * photo.focal_35mm / 36 * max(size), rotation, np.array(photo.camera.position)


def new_site(db, folder):
    return find_site(db, add_site(db, "Imported", [str(folder)], None, None))


def poses(db):
    rows = db.execute("SELECT * FROM belvedere.poses JOIN belvedere.photos USING (site, photo_id) "
                      "WHERE site = 'Imported'")  # fmt: skip
    return {Path(row.source_ref).name: row for row in rows}


def built(db):
    run = db.execute("SELECT stages FROM belvedere.runs ORDER BY run_id DESC").fetchone()
    return run.stages["reconstruct"]["from_scratch"]


def shape(centres):
    """Distances between cameras, which no frame or scale changes."""
    distances = np.linalg.norm(np.array(centres)[:, None] - centres, axis=2)
    return distances / distances.max()


def test_imported_poses_are_kept_upright_and_joined_until_they_are_dropped(
    demo_db, demo_site, tmp_path, cli, workers
):
    *known, newcomer = PHOTOS[:4] + PHOTOS[5:] + PHOTOS[4:5]
    folder, cameras = tmp_path / "photos" / "day 1", {}
    folder.mkdir(parents=True)
    for photo, orientation in zip(known, [6, 3, 8] + [1] * 6, strict=True):
        turns = STORED_TURNS.get(orientation, 0)
        shutil.copy(demo_site.folder / photo.file_name, folder)
        if turns:
            with Image.open(demo_site.folder / photo.file_name) as upright:
                exif = upright.getexif()
                exif[ExifTags.Base.Orientation] = orientation
                upright.rotate(90 * turns, expand=True).save(folder / photo.file_name, quality=95, exif=exif)
        cameras[f"day 1/{photo.file_name}"] = true_camera(photo, turns)
    write_model(tmp_path / "sparse" / "0", cameras | {"lost.jpg": true_camera(newcomer)})
    site = new_site(demo_db, folder.parent)

    said = cli("poses", "import", tmp_path, "--site", "imported").stderr
    assert "Stored 9 poses" in said and "Skipped 1 image ('lost.jpg'): no photo" in said
    for count in (9, 10):
        assert refresh_site(demo_db, site, workers, rebuild=count == 10) and built(demo_db) == 0
        found = poses(demo_db)
        ours = [found[photo.file_name] for photo in known]
        assert len(found) == count and all(pose.point_count > 50 and pose.location for pose in ours)
        assert np.allclose(shape([(p.x, p.y, p.z) for p in ours]), shape([p.camera.position for p in known]))
        assert [p.roll_deg for p in ours] == pytest.approx([p.roll_deg for p in known], abs=3)
        assert not refresh_site(demo_db, site, workers)
        shutil.copy(demo_site.folder / newcomer.file_name, folder)

    assert "Dropped" in cli("poses", "drop", "--site", "Imported").stderr
    assert refresh_site(demo_db, site, workers) and built(demo_db) == 10


def test_poses_that_fit_no_matches_give_way_to_computed_ones(demo_db, demo_site, tmp_path, workers, capsys):
    (tmp_path / "photos").mkdir()
    cameras = {}
    for seed, photo in enumerate(PHOTOS[:5]):
        shutil.copy(demo_site.folder / photo.file_name, tmp_path / "photos")
        size, focal, _, centre = true_camera(photo)
        cameras[photo.file_name] = size, focal, Rotation.random(rng=seed).as_matrix(), centre
    site = new_site(demo_db, tmp_path / "photos")
    import_poses(demo_db, site, write_model(tmp_path / "model", cameras), workers.pictures)
    refresh_site(demo_db, site, workers)
    assert "does not fit" in capsys.readouterr().err and built(demo_db) == 5


def test_each_image_without_a_photo_of_its_own_is_skipped_with_the_reason(db, tmp_path, workers):
    files = ["a/1.jpg", "b/1.jpg", "Two.JPG", "a/3.jpg", "square.jpg", "upright.jpg", "mirror.jpg"]
    for seed, name in enumerate(files):
        orientation = {"upright.jpg": 6, "mirror.jpg": 2}.get(name)
        write_photo(tmp_path / "photos" / name, seed, Orientation=orientation)
    names = ["a/1.jpg", "1.jpg", "C:\\trip\\two.jpg", "x/3.jpg", "a/3.jpg", *files[-3:]]
    sizes = {"square.jpg": (64, 64), "upright.jpg": (64, 96)}
    cameras = {name: (sizes.get(name, (96, 64)), 90, np.eye(3), np.zeros(3)) for name in names}
    site = new_site(db, tmp_path / "photos")
    done = import_poses(db, site, write_model(tmp_path / "model", cameras), workers.pictures)
    reasons = {name: reason for reason, some in done.skipped.items() for name in some}
    assert done.stored == 4 and reasons.keys() == {"1.jpg", "x/3.jpg", "square.jpg", "mirror.jpg"}
    assert "different photos" in reasons["1.jpg"] and "several folders" in reasons["x/3.jpg"]
    assert "another shape" in reasons["square.jpg"] and "mirrors" in reasons["mirror.jpg"]
    rotations = [row.rotation for row in db.execute("SELECT rotation FROM imported_poses")]
    assert np.allclose(rotations, np.eye(3).ravel())

    other = write_model(tmp_path / "other", {"nobody.jpg": cameras["1.jpg"]})
    for folder, message in [(other, "No pose in .*nobody"), (tmp_path, "no COLMAP model")]:
        with pytest.raises(BelvedereError, match=message):
            import_poses(db, site, folder, workers.pictures)
    assert db.execute("SELECT count(*) FROM imported_poses").fetchone() == (4,)

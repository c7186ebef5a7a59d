import shutil
import subprocess
import sys

from belvedere.analytics.sites import find_site
from belvedere.analytics.stored_features import read_features
from belvedere.demo.photos import plan
from belvedere.etl.recipe import set_object_box
from belvedere.etl.refresh import refresh_site
from belvedere.etl.register import add_site
from belvedere.etl.workers import local_workers
from belvedere.models.object_box import Box
from belvedere.models.scene import Scene

SHARP = sorted((p for p in plan() if p.shows_landmark and not p.blur_px), key=lambda photo: photo.east_m)


def test_the_setting_confines_the_points_and_each_picture_meets_vgg_once(demo_db, demo_site, tmp_path):
    db = demo_db
    for photo in SHARP[12:18]:
        shutil.copy(demo_site.folder / photo.file_name, tmp_path)
    site = find_site(db, add_site(db, "Boxed", [str(tmp_path)], None, None))

    def refresh(on, **options):
        set_object_box(db, site, on)
        refresh_site(db, site, workers, **options)
        return db.execute("SELECT stages FROM belvedere.runs ORDER BY run_id DESC").fetchone().stages

    def sightings_outside():
        [(data,)] = db.execute("SELECT scene FROM models WHERE site_id = %s", [site])
        scene = Scene.from_bytes(data)
        xy = [read_features(db, picture).xy for picture in scene.pictures.tolist()]
        inside = [boxes[picture].holds(one) for picture, one in zip(scene.pictures, xy, strict=True)]
        return sum(not inside[camera][feature] for camera, feature, _ in scene.observations)

    with local_workers() as workers:
        assert refresh(True)["box"]["through_vgg"] == 6
        rows = db.execute(
            "SELECT picture_id, left_px, top_px, right_px, bottom_px "
            "FROM belvedere.object_boxes JOIN photos USING (photo_id)"
        )
        boxes = {picture: Box(*edges) for picture, *edges in rows}
        assert len(boxes) == 6 and sightings_outside() == 0
        assert refresh(True).keys() == {"load"}

        db.execute("UPDATE object_boxes SET channels = '{0, 1, 2}'")  # As if the site had since changed.
        counts = refresh(True, rebuild=True)["box"]
        assert (counts["through_vgg"], counts["boxed"]) == (0, 6)

        stages = refresh(False)
        assert "box" not in stages and stages["reconstruct"]["from_scratch"] == 6
        assert sightings_outside() > 0
        assert db.execute("SELECT * FROM belvedere.object_boxes").fetchall() == []


def test_a_refresh_without_the_setting_imports_nothing_of_it(demo_db):
    command = [sys.executable, "-X", "importtime", "-m", "belvedere", "refresh"]
    demo_db.execute("DELETE FROM publications")
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "belvedere.etl.reconstruct" in imports
    assert "object_box" not in imports and "belvedere.models.vgg" not in imports

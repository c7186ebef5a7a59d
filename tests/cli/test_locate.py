import csv
import json
import os
import shutil

import numpy as np
from PIL import Image


def test_each_file_gets_a_row_under_its_given_name_and_nothing_is_stored(demo_db, demo_site, cli, tmp_path):
    [(posed,)] = demo_db.execute(
        "SELECT source_ref FROM photos JOIN poses USING (photo_id) ORDER BY point_count DESC LIMIT 1"
    )
    for folder in ("trip/day 1", "empty"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(posed, tmp_path / "trip/day 1" / os.fsdecode(b"caf\xe9.JPG"))
    Image.new("RGB", (300, 200), "skyblue").save(tmp_path / "trip/sky.png")
    (tmp_path / "trip/notes.txt").write_text("Not a photo.")
    (tmp_path / "cut.jpg").write_bytes(next(demo_site.folder.glob("*.jpg")).read_bytes()[:5000])
    count = "SELECT (SELECT count(*) FROM pictures) AS pictures, (SELECT count(*) FROM pairs) AS pairs"
    before = demo_db.execute(count).fetchone()

    result = cli("locate", "./cut.jpg", "trip", "gone.jpg", "empty", "--format", "json", cwd=tmp_path)

    assert (result.returncode, result.stderr) == (0, "")
    rows = json.loads(result.stdout)
    expected = ["./cut.jpg", r"trip/day 1/caf\xe9.JPG", "trip/sky.png", "gone.jpg", "empty"]
    assert [row["file"] for row in rows] == expected
    assert [row["site"] for row in rows] == [None, demo_site.name, None, None, None]
    assert (rows[1]["placed_by"], rows[1]["matched_photo"]) == ("pose", posed)
    for row, reason in zip(rows, ["cut short", "", "little detail", "No such file", "holds no"], strict=True):
        assert reason in (row["note"] or "")
    assert demo_db.execute(count).fetchone() == before


def test_an_empty_database_is_no_match_and_says_what_to_do(db, cli, tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (60, 80), np.uint8)
    Image.fromarray(noise).resize((320, 240)).save(tmp_path / "a.png")
    result = cli("locate", tmp_path / "a.png", "--method", "Canonical", "--format", "csv")
    [row] = csv.DictReader(result.stdout.splitlines())
    assert (result.returncode, row["site"], row["comparisons"]) == (0, "", "0")
    assert "belvedere run" in result.stderr


def test_real_photos_held_out_of_the_model_are_placed_near_their_survey(db, cli, shared_data, tmp_path):
    castle = shared_data / "castle"
    header, *lines = (castle / "photos.csv").read_text().splitlines()
    kept = [f"{castle}/{line}" for number, line in enumerate(lines) if number % 5 != 2]
    (tmp_path / "castle.csv").write_text("\n".join([header, *kept]))
    truths = list(csv.DictReader((castle / "truth.csv").read_text().splitlines()))[2::5]
    assert cli("run", tmp_path / "castle.csv").returncode == 0

    elsewhere = sorted((shared_data / "westminster").iterdir())[0]
    result = cli("locate", elsewhere, *(castle / truth["file"] for truth in truths), "--format", "json")

    stranger, *rows = json.loads(result.stdout)
    assert stranger["site"] is None
    columns = "latitude", "longitude", "heading_deg"
    found, true = (np.array([[row[c] for c in columns] for row in side], float) for side in (rows, truths))
    north, east, turn = (found - true).T
    assert np.median(111_200 * np.hypot(north, east * np.cos(np.radians(true[:, 0])))) < 4
    assert np.median(np.abs((turn + 180) % 360 - 180)) < 5

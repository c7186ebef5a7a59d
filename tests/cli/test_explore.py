import json

import pytest
from PIL import ExifTags, Image
from pyproj import Geod

from belvedere.analytics.withheld import circle, withhold


@pytest.fixture
def region(tmp_path):
    """Five photographers at one sight and four at another."""
    rows = [f"{n},u{n},{-33 - (n > 4) / 10 + n / 1e5},-70,2020-05-0{n + 1}" for n in range(9)]
    (file := tmp_path / "valley.csv").write_text("\n".join(["id,owner,lat,lon,date", *rows, rows[0]]))
    return file


def discovered(cli, *arguments):
    result = cli("discover", *arguments, "--format", "json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_discovery_stores_nothing_until_asked_and_adds_nothing_twice(db, cli, region):
    sights = discovered(cli, region)
    assert [(s["site"], s["photographer_count"], s["photo_count"]) for s in sights] == [
        ("valley-1", 5, 5),
        ("valley-2", 4, 4),
    ]
    assert not db.execute("SELECT 1 FROM sites UNION SELECT 1 FROM photographers").fetchall()
    discovered(cli, region, "--add", "--top", 1)
    assert [sight["status"] for sight in discovered(cli, region, "--add")] == ["exists", "added"]
    assert cli("refresh").returncode == 0
    visitors = db.execute("SELECT site, photo_user_days FROM visitors ORDER BY site").fetchall()
    assert visitors == [("valley-1", 5), ("valley-2", 4)]


def test_the_sights_of_a_source_with_a_generic_name_are_named_after_its_folder(db, cli, region):
    (folder := region.parent / "Peru").mkdir()
    assert discovered(cli, region.rename(folder / "photos.csv"))[0]["site"] == "Peru-1"


def test_no_sight_is_proposed_in_a_withheld_area_or_outside_the_region(db, cli, region):
    assert [s["photo_count"] for s in discovered(cli, region, "--at=-33,-70", "--within", "1km")] == [5]
    withhold(db, "nest", circle(db, -33, -70, 100))
    assert [sight["photo_count"] for sight in discovered(cli, region)] == [4]


def test_a_holidays_folder_is_counted_by_photos(db, cli, tmp_path):
    for number in range(4):
        exif = Image.Exif()
        exif[ExifTags.IFD.GPSInfo] = {1: "S", 2: (13, 9, 47 + number / 4), 3: "W", 4: (72, 32, 44)}
        Image.new("RGB", (64, 64)).save(tmp_path / f"{number}.jpg", exif=exif)
    (tmp_path / "broken.jpg").write_text("not a picture")
    [sight] = discovered(cli, tmp_path)
    assert (sight["photographer_count"], sight["photo_count"]) == (None, 4)
    assert (sight["latitude"], sight["longitude"]) == pytest.approx((-13.1632, -72.5456), abs=1e-4)


def test_mesa_verdes_cliff_dwellings_are_separate_sights(db, cli, shared_data):
    dwellings = {
        "Cliff Palace": (-108.4731, 37.1669),
        "Spruce Tree House": (-108.4869, 37.1839),
        "Balcony House": (-108.4644, 37.1614),
    }
    sights = discovered(cli, shared_data / "parks" / "mesa-verde.csv", "--top", 5)
    for name, place in dwellings.items():
        away_m = [Geod(ellps="WGS84").inv(*place, s["longitude"], s["latitude"])[2] for s in sights]
        assert min(away_m) < 150, name


def test_an_export_is_written_but_never_over_a_source(db, cli, region, tmp_path):
    cli("run", region, "--radius", "50km")
    before, file = region.read_text(), tmp_path / "photos.GeoJSON"
    assert "Wrote 9 rows" in cli("export", "Valley", file, "--view", "photos").stderr
    assert len(json.loads(file.read_text())["features"]) == 9
    refused = cli("export", "valley", region)
    assert refused.returncode == 1 and "source" in refused.stderr and region.read_text() == before

import csv
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import duckdb
import geopandas
import pytest
import shapely
from pyproj import Geod

from belvedere.analytics import export
from belvedere.analytics.export import export_file
from belvedere.analytics.reference import public_views
from belvedere.analytics.visitors import publish_visits
from belvedere.analytics.withheld import circle, withhold
from belvedere.errors import BelvedereError
from belvedere.schema.database import connect_reader
from tests.analytics.plaza import Plaza
from tests.factories import add_photo

EARTH = Geod(ellps="WGS84")
PLACES = {"santiago": (-33.44, -70.65), "taveuni": (-16.8, 179.99995), "svalbard": (78.22, 15.65)}
SPOTS = [(-60, -80), (80, 60)]  # Both are 100 m from the landmark.
AUTHOR = '=HYPERLINK("x") <Zoë> & \x07co'


def published(db, name="tower", at=(48.0, 2.0)):
    plaza = Plaza(db, name, at)
    db.execute("UPDATE sites SET time_zone = 'UTC'")
    model, known = plaza.model(), {"licence": "CC BY 4.0", "page_url": "https://example.org/?a=1&b=2"}
    first = [
        plaza.crowd(model, *spot, [AUTHOR, "b", "c", "d"], score, tag=(0, 0), taken_at=day, **known)[0]
        for spot, score, day in zip(SPOTS, (3.5, 3.0), ("2020-05-01 12:00", "2021-06-01 12:00"), strict=True)
    ]
    plaza.match(*first)
    db.execute("UPDATE scores SET score = score + 0.1 WHERE photo_id = ANY(%s)", [first])
    plaza.publish()
    publish_visits(db, plaza.site_id)
    return plaza


def export_bytes(db, site, ending, view=None):
    with TemporaryDirectory() as folder:
        export_file(db, site, file := Path(folder, f"export{ending}"), view)
        return file.read_bytes()


def read_back(db, site, file, view="viewpoints"):
    export_file(db, site, file, view)
    if file.suffix == ".parquet":
        return geopandas.read_parquet(file)
    if file.suffix == ".duckdb":
        with duckdb.connect(file) as duck:
            shapes = duck.execute(
                f"SELECT ST_AsText(COLUMNS('^(location|footprint)$')) FROM {view}"
            ).fetchall()
        return geopandas.GeoSeries.from_wkt([shape for (shape,) in shapes], crs=4326)
    if file.suffix == ".csv":
        return geopandas.read_file(file, GEOM_POSSIBLE_NAMES="location,footprint").set_crs(4326)
    return geopandas.read_file(file, layer="waypoints" if file.suffix == ".gpx" else None)


@pytest.mark.parametrize("site", PLACES)
def test_every_format_reads_back_with_true_places_distances_and_headings(db, tmp_path, site):
    published(db, site, PLACES[site])
    latitude, longitude = PLACES[site]
    for ending in export.WRITERS.keys() & {".geojson", ".gpx", ".csv", ".parquet", ".duckdb"}:
        points = read_back(db, site, tmp_path / f"viewpoints{ending}").geometry
        assert points.crs.equals("EPSG:4326", ignore_axis_order=True)
        seen = [EARTH.inv(longitude, latitude, point.x, point.y)[::2] for point in points]
        assert seen == [pytest.approx(spot, abs=0.02) for spot in [(-143.13, 100), (53.13, 100)]], ending
    for row in geopandas.read_parquet(tmp_path / "viewpoints.parquet").itertuples():
        heading, _, distance = EARTH.inv(row.longitude, row.latitude, longitude, latitude)
        assert (row.heading_deg, row.distance_m) == pytest.approx((heading % 360, distance), abs=0.05)


@pytest.mark.parametrize("at", [*PLACES.values(), (-16.8, -179.99995)])
def test_outlines_keep_their_area_and_are_cut_at_the_antimeridian(db, tmp_path, at):
    published(db, at=at)
    withhold(db, "lawn", circle(db, at[0] + 0.01, at[1], 30))
    [(cell_size,)] = db.execute("SELECT cell_size FROM landmarks")
    areas = {"grid_cells": cell_size**2, "visitors_by_hexagon": 1039.2, "withheld_areas": 2827}
    for view, area_m2 in areas.items():
        for ending in (".geojson", ".parquet"):
            outlines = read_back(db, "tower", tmp_path / f"{view}{ending}", view).geometry
            assert len(outlines) and outlines.is_valid.all() and abs(outlines.total_bounds).max() <= 180
            for outline in outlines:
                assert EARTH.geometry_area_perimeter(outline)[0] == pytest.approx(area_m2, rel=0.02)
                assert all(part.bounds[2] - part.bounds[0] < 1 for part in shapely.get_parts(outline))


def test_credits_travel_with_photos_and_names_stay_text(db):
    published(db)
    for view in ("viewpoints", "viewpoint_photos", "viewpoint_crowds"):
        feature = json.loads(export_bytes(db, "tower", ".geojson", view))["features"][0]
        assert (feature["properties"]["photographer"], feature["properties"]["licence"]) == (
            AUTHOR,
            "CC BY 4.0",
        )
    row = next(csv.DictReader(export_bytes(db, "tower", ".csv").decode().splitlines()))
    assert row["photographer"] == f"'{AUTHOR}"
    waypoint = ElementTree.fromstring(export_bytes(db, "tower", ".gpx"))[0]
    assert waypoint.findtext("{*}src") == AUTHOR.replace("\x07", "") + ", CC BY 4.0"
    assert waypoint.find("{*}link").get("href") == "https://example.org/?a=1&b=2"


def test_the_reader_exports_every_view_of_one_site_alone(db, tmp_path):
    name = "l'église 100% {x}"
    published(db, name)
    Plaza(db, "other").photo("stranger")
    file = tmp_path / "it's [mine]" / "site.duckdb"
    file.parent.mkdir()
    with connect_reader() as reader:
        export_file(reader, name, file)
        for view in public_views(db):
            features = json.loads(export_bytes(reader, name, ".geojson", view))["features"]
            assert {feature["properties"].get("site", name) for feature in features} <= {name}
    with duckdb.connect(file) as duck:
        tables = {table for (table,) in duck.execute("SHOW TABLES").fetchall()}
        assert tables == public_views(db).keys() - {"withheld_areas"}
        assert duck.execute("SELECT count(*), min(name) FROM photographers").fetchall() == [(4, AUTHOR)]
        assert duck.execute("SELECT count(*), max(year(taken_at)) FROM photos").fetchall() == [(8, 2021)]


def test_a_withheld_viewpoint_is_in_no_export(db, tmp_path):
    plaza = published(db)
    withhold(db, "nest", circle(db, *plaza.on_earth(*SPOTS[0]), 10))
    latitude, longitude = plaza.on_earth(*SPOTS[1])
    for view in ("viewpoints", "best_times", "viewpoint_crowds", "viewpoint_photos", "canonical_views"):
        points = read_back(db, "tower", tmp_path / "open.gpx", view).geometry
        assert len(points) and all(EARTH.inv(longitude, latitude, p.x, p.y)[2] < 1 for p in points), view


def test_no_export_of_any_view_tells_of_a_withheld_spot(db):
    plaza, day = published(db), "2020-05-01 12:00"
    nest, model = (300, 300), plaza.model()
    posed = plaza.posed(model, *nest, "e", taken_at=day)
    plaza.photo("f", tag=(340, 300), status="copy")
    db.execute("UPDATE outcomes SET original_id = %s WHERE status = 'copy'", [posed])
    plaza.posed(model, 50, 0, "g", tag=nest, taken_at=day)
    plaza.match(*(plaza.photo(by, tag=(300 + n, 300), taken_at=day) for n, by in enumerate("hij", 1)))
    add_photo(db, plaza.site_id, "k", plaza.on_earth(*nest), day, picture=False)
    publish_visits(db, plaza.site_id)
    withhold(db, "nest", circle(db, *plaza.on_earth(*nest), 10))
    assert sum(row.is_withheld for row in plaza.rows("photos")) == 6
    assert posed in [row.photo_id for row in plaza.rows("poses")]

    around_nest = shapely.Point(plaza.on_earth(*nest)[::-1]).buffer(0.001)
    with connect_reader() as reader:
        for view in public_views(db).keys() - {"withheld_areas"}:
            features = json.loads(export_bytes(reader, "tower", ".geojson", view))["features"]
            shapes = [shapely.geometry.shape(row["geometry"]) for row in features if row["geometry"]]
            assert not any(around_nest.intersects(shape) for shape in shapes), view
            assert shapes or view not in ("photos", "poses", "scores", "subjects", "visitors_by_hexagon")


def test_viewpoints_without_coordinates_are_not_given_any(db, tmp_path):
    plaza = Plaza(db, at=None)
    plaza.crowd(plaza.model(accuracy_m=None), 0, -1, "abc")
    plaza.publish()
    for ending in (".geojson", ".parquet"):
        assert read_back(db, "tower", tmp_path / f"a{ending}").geometry.isna().tolist() == [True]
    with pytest.raises(BelvedereError, match="GPX needs coordinates"):
        export_file(db, "tower", tmp_path / "a.gpx")


def test_an_empty_export_is_still_a_valid_file(db, tmp_path):
    Plaza(db)
    for ending in (".geojson", ".gpx", ".csv", ".parquet", ".duckdb"):
        assert read_back(db, "tower", tmp_path / f"a{ending}").empty


def test_a_failed_export_leaves_the_old_file_and_nothing_else(db, tmp_path, monkeypatch):
    def fill_the_disk(_, draft):
        draft.write_text("half")
        raise OSError(28, "No space left on device")

    Plaza(db)
    (file := tmp_path / "a.csv").write_text("old")
    monkeypatch.setitem(export.WRITERS, ".csv", fill_the_disk)
    with pytest.raises(BelvedereError, match="No space left"):
        export_file(db, "tower", file)
    assert list(tmp_path.iterdir()) == [file] and file.read_text() == "old"


def test_a_bad_request_names_its_cause(db, tmp_path):
    Plaza(db)
    for site, file, view, cause in [
        ("tower", "a.xlsx", None, "names no format"),
        ("tower", "a.csv", "pictures", "no view named 'pictures'"),
        ("tower", "a.gpx", "grid_cells", "GPX holds points"),
        ("tower", "absent/a.csv", None, "cannot be written"),
        ("spire", "a.csv", None, "no site named"),
    ]:
        with pytest.raises(BelvedereError, match=cause):
            export_file(db, site, tmp_path / file, view)
    assert not list(tmp_path.iterdir())

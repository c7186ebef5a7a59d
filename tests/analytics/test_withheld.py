import json

import numpy as np
import pytest

from belvedere.analytics.locate_index import Index
from belvedere.analytics.methods import pick_viewpoints
from belvedere.analytics.withheld import circle, lift, read_geojson, withhold
from belvedere.errors import BelvedereError
from tests.analytics.plaza import Plaza
from tests.factories import insert

PHOTO_COLUMNS = [
    "best_photo_id FROM belvedere.viewpoints",
    "best_photo_id FROM belvedere.top_viewpoints('tower')",
    "best_photo_id FROM belvedere.viewpoints_near(48, 2, 2e7)",
    "best_photo_id FROM belvedere.grid_cells",
    "best_photo_id FROM belvedere.grid('tower', 500)",
    "best_photo_id FROM belvedere.subjects",
    "photo_id FROM belvedere.viewpoint_photos",
    "photo_id FROM belvedere.canonical_views",
    "photo_id FROM belvedere.canonical_photos",
]


def recommended(plaza):
    photos = {row[0] for column in PHOTO_COLUMNS for row in plaza.db.execute(f"SELECT {column}")}
    for method in ("grid", "paper", "meanshift"):
        photos.update(*(pick.photo_ids for pick in pick_viewpoints(plaza.db, plaza.site_id, method)))
    return photos


def lawn_and_path(plaza):
    model = plaza.model()
    lawn, path = plaza.crowd(model, 0, -40, "abcd", score=4.0), plaza.crowd(model, 40, 0, "abc")
    plaza.publish()
    return set(lawn), set(path)


def square(west, south, side=1):
    corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    return {"type": "Polygon", "coordinates": [[[west + i * side, south + j * side] for i, j in corners]]}


@pytest.mark.parametrize("at", [(48.0, 2.0), (-16.8, 180.0)])
def test_nothing_is_recommended_in_a_withheld_area_until_it_is_lifted(db, at):
    plaza = Plaza(db, at=at)
    lawn, path = lawn_and_path(plaza)
    assert withhold(db, "lawn", circle(db, *plaza.on_earth(0, -40), 10)) == {"tower": 4}
    assert recommended(plaza) == path
    lift(db, "lawn")
    assert recommended(plaza) == lawn | path


def test_results_published_before_the_area_came_are_withheld_too(db):
    plaza = Plaza(db)
    _, path = lawn_and_path(plaza)
    insert(db, "withheld_areas", name="lawn", area=circle(db, *plaza.on_earth(0, -40), 10))
    assert recommended(plaza) == path
    assert [row.rank for row in plaza.rows("viewpoints") + plaza.rows("canonical_views")] == [1, 1]


def test_withheld_shots_cast_no_vote_next_door(db):
    plaza = Plaza(db)
    model = plaza.model()
    plaza.match(*[plaza.posed(model, x, -41, by) for x, by in [(1, "a"), (1, "b"), (6, "c")]])
    plaza.publish()
    withhold(db, "bed", circle(db, *plaza.on_earth(6, -41), 1))
    assert [row.photographer_count for row in plaza.rows("viewpoints") + plaza.rows("grid_cells")] == [2, 2]
    assert plaza.rows("canonical_views") == []


def test_an_unanchored_photo_is_withheld_by_its_tag(db):
    plaza = Plaza(db)
    model = plaza.model(accuracy_m=None)
    kept = plaza.crowd(model, 0, -1, "abc")
    plaza.posed(model, 1, 0, "d", 4.0, tag=(30, 0))
    withhold(db, "ledge", circle(db, *plaza.on_earth(30, 0), 5))
    assert recommended(plaza) == set(kept)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_overlapping_polygons_of_a_geojson_file_are_one_area(db, tmp_path, encoding):
    plaza = Plaza(db)
    lawn_and_path(plaza)
    features = [{"type": "Feature", "geometry": shape} for shape in (square(1.5, 47.5), square(1.6, 47.6))]
    file = tmp_path / "areas.geojson"
    file.write_text(json.dumps({"type": "FeatureCollection", "features": features}), encoding)
    assert withhold(db, "park", read_geojson(db, file)) == {"tower": 7}
    assert recommended(plaza) - {None} == set()


@pytest.mark.parametrize(("south", "is_inside"), [(47.9995, True), (46.9995, False)])
def test_a_long_edge_runs_where_it_was_drawn_and_not_along_a_great_circle(db, tmp_path, south, is_inside):
    """The edge is 16 m south of the lawn. A great circle between its ends passes 100 m to the north."""
    lawn_and_path(Plaza(db))
    file = tmp_path / "park.geojson"
    file.write_text(json.dumps(square(1.5, south)))
    assert withhold(db, "park", read_geojson(db, file)) == ({"tower": 7} if is_inside else {})


def test_a_file_that_would_protect_nothing_is_refused(db, tmp_path):
    file = tmp_path / "area.geojson"
    for content, cause in [
        ("<kml/>", "not GeoJSON"),
        (json.dumps({"type": "Point", "coordinates": [2, 48]}), "Point"),
        (json.dumps({"type": "FeatureCollection", "features": []}), "no polygon"),
        (json.dumps({"type": "Polygon", "coordinates": [["x"]]}), "not GeoJSON"),
        (json.dumps(square(2, 48)).replace("49", "NaN", 1), "not GeoJSON"),
        (json.dumps(square(2, 48, side=0)), "without any surface"),
        (json.dumps(square(450_000, 5_400_000)), "WGS 84"),
    ]:
        file.write_text(content)
        with pytest.raises(BelvedereError, match=cause):
            read_geojson(db, file)


def test_a_name_is_withheld_once_and_lifted_once(db):
    withhold(db, "Lawn", circle(db, 48, 2, 10))
    with pytest.raises(BelvedereError, match="already withheld"):
        withhold(db, "lawn", circle(db, 48, 2, 20))
    lift(db, "lawn")
    with pytest.raises(BelvedereError, match="No withheld area"):
        lift(db, "lawn")


def test_only_a_site_with_photos_there_is_left_for_the_next_refresh(db):
    here, elsewhere = Plaza(db), Plaza(db, "mill", at=(10.0, 10.0))
    for plaza in (here, elsewhere):
        lawn_and_path(plaza)
        insert(db, "publications", site_id=plaza.site_id, digest=b"inputs")
    withhold(db, "lawn", circle(db, *here.on_earth(0, -40), 10))
    current = db.execute("SELECT site_id FROM publications WHERE digest = 'inputs'").fetchall()
    assert current == [(elsewhere.site_id,)]


def test_a_site_can_still_be_located_after_an_area_is_withheld_in_it(db):
    plaza, embedding = Plaza(db), np.ones(512, np.float32)
    photo_id = plaza.photo(tag=(0, -40))
    [(picture_id,)] = db.execute("SELECT picture_id FROM photos")
    described = {"settings": "", "craft": b"", "feature_count": 0, "features": b""}
    insert(db, "descriptions", picture_id=picture_id, embedding=embedding.tobytes(), **described)
    insert(db, "publications", site_id=plaza.site_id, digest=b"inputs")
    withhold(db, "lawn", circle(db, *plaza.on_earth(0, -40), 10))
    index = Index()
    index.update(db)
    assert index.lookalikes(embedding, 1) == [photo_id]

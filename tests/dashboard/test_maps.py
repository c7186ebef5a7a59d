import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from belvedere.analytics.point_cloud import walls
from belvedere.analytics.query_result import Result
from belvedere.dashboard.maps import Box, Map, Origin
from belvedere.dashboard.settings import Settings, basemap_from
from belvedere.dashboard.words import site_title, spot_title
from belvedere.errors import BelvedereError

latitudes, longitudes = st.floats(-80, 80), st.floats(-180, 180)


@given(latitudes, longitudes, st.floats(-500, 500), st.floats(-500, 500))
def test_a_map_is_true_to_scale_at_its_origin(latitude, longitude, east, north):
    origin = Origin(latitude, longitude)
    place = origin.unproject(east, north)
    assert origin.project(*place) == pytest.approx((east, north), abs=1e-4)
    assert (place[0] - latitude) * 111_319.5 == pytest.approx(north, abs=0.5)


def test_places_across_the_antimeridian_stay_together():
    places = [(-16.8, 179.99), (-16.8, -179.99)]
    west, east = (Origin.amid(places).project(*place)[0] for place in places)
    assert (west, east) == pytest.approx((-1066, 1066), abs=2)


@given(st.floats(1e-3, 1e7))
def test_a_scale_bar_is_round_and_fits(span):
    length = Map("", Box(0, 0, span, span), None).scale_length
    assert span / 11 < length <= span / 4 * (1 + 1e-9)
    assert math.isclose(length, float(f"{length:.0e}"))


def test_an_outline_keeps_walls_and_drops_pavements_and_posts():
    random = np.random.default_rng(0)
    wall = random.uniform([0, 0, 0], [20, 0.1, 10], (500, 3))
    pavement = random.uniform([0, 5, 0], [20, 20, 0.1], (2000, 3))
    post = random.uniform([30, 30, 0], [30.1, 30.1, 5], (50, 3))
    outline = walls(np.concatenate([wall, pavement, post]), side=1)
    assert len(outline) > 15
    assert outline[:, 1].max() < 0.1
    assert walls(np.empty((0, 3)), side=1).shape == (0, 2)


@pytest.mark.parametrize(
    ("columns", "row", "figures"),
    [
        (["tagged_latitude", "tagged_longitude"], [1.5, 2], [[(1.5, 2)]]),
        (["latitude", "longitude"], [None, None], []),
        (["latitude", "longitude"], [math.nan, 2], []),
        (["shape"], ["MULTIPOINT(2 1,4 3)"], [[(1, 2)], [(3, 4)]]),
        (["shape"], ["POLYGON((0 0,2 0,2 1,0 0))"], [[(0, 0), (0, 2), (1, 2), (0, 0)]]),
        (["shape"], ["POINT(500000 4000000)"], []),
        (["title"], ["POINT(e)"], []),
    ],
)
def test_a_result_is_mapped_by_its_geometry_or_its_coordinates(columns, row, figures):
    assert Result(columns, [row], is_cut=False).figures(10) == figures


@pytest.mark.parametrize(
    ("heading", "around", "distance", "title"),
    [
        (0, 0, 1, "From the south"),
        (23, 0, 2, "From the south-south-west, far back"),
        (None, -60, 0.5, "From the left, close up"),
        (None, 0, 0.7, "The usual side, nearer"),
        (None, None, None, "Viewpoint 3"),
    ],
)
def test_a_viewpoint_is_named_by_its_side(heading, around, distance, title):
    row = {
        "rank": 3,
        "heading_deg": heading,
        "aim_deg": 0,
        "around_deg": around,
        "relative_distance": distance,
    }
    assert spot_title(row) == title


def test_only_a_folders_name_is_tidied():
    assert [site_title(name) for name in ("porto-city_hall", "Saint-Malo")] == [
        "Porto City Hall",
        "Saint-Malo",
    ]


def test_only_this_computer_is_served_unless_a_host_is_given():
    assert Settings(8501, None, None).url == "http://127.0.0.1:8501"
    assert not Settings(8501, None, None).is_shared
    assert Settings(8501, "127.0.0.1", None).is_shared


def test_a_basemap_is_off_or_a_tile_address():
    assert basemap_from("OFF") is None
    with pytest.raises(BelvedereError, match="no address of map tiles"):
        basemap_from("satellite")

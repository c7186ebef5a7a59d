import pytest
from hypothesis import given
from hypothesis import strategies as st

from belvedere.errors import BelvedereError
from belvedere.etl.units import parse_distance, parse_location, parse_number


@pytest.mark.parametrize(
    "text",
    ["48.5,-8.25", " 48.5, −8.25 ", "48.5 -8.25", "48,5; -8,25", "48,5 -8,25", "(48.5, -8.25)",
     "48.5N 8.25W", "48.5° N, 8.25° W", "48.5 N 8.25 W", "48°30'00\"N 8°15'00\"W",
     "48 deg 30' 0.00\" N, 8 deg 15' 0.00\" W", "POINT (-8.25 48.5)"],
)  # fmt: skip
def test_a_location_is_read_as_maps_write_it(text):
    assert parse_location(text) == (48.5, -8.25)


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_any_location_survives_printing(latitude, longitude):
    assert parse_location(f"{latitude},{longitude}") == (latitude, longitude)


@pytest.mark.parametrize("text", ["", "Paris", "48.1", "91,0", "0,181", "nan,1", "8.4E 48.1N", "48,1,8,4"])
def test_anything_else_is_no_location(text):
    with pytest.raises(BelvedereError, match="latitude"):
        parse_location(text)


@pytest.mark.parametrize(
    ("text", "metres"), [("3km", 3000), ("500 m", 500), ("1,5 KM", 1500), ("2mi", 3218.688)]
)
def test_distances_come_in_metres(text, metres):
    assert parse_distance(text) == metres


@pytest.mark.parametrize("text", ["3", "-1km", "0m", "far", "1,500 m", "99999km"])
def test_an_unclear_or_absurd_distance_is_refused(text):
    with pytest.raises(BelvedereError, match="distance"):
        parse_distance(text)


@pytest.mark.parametrize(
    ("text", "number"),
    [("2,5", 2.5), ("−1", -1), ("1,588,740,520", 1588740520), ("\uff13\uff0e\uff15", 3.5), ("8,6-", -8.6),
     ("(8.6)", -8.6)],
)  # fmt: skip
def test_numbers_are_read_as_spreadsheets_write_them(text, number):
    assert parse_number(text) == number

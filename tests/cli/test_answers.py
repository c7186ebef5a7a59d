import csv
import io
import json

import pytest
from pytest import approx
from typer.testing import CliRunner

from belvedere.cli.app import app
from tests.analytics.plaza import Plaza


def belvedere(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout, " ".join(result.stderr.split())


@pytest.fixture
def plaza(db):
    plaza = Plaza(db)
    model = plaza.model()
    crowd = plaza.crowd(model, 0, -40, "abc", score=2.0)
    plaza.match(crowd[0], plaza.posed(model, 0, -40, "Ann", 4.0, source_ref="[b]est\x1b.jpg", licence="CC0"))
    plaza.posed(model, 60, 0, "b")
    plaza.crowd(plaza.model((500, 0)), 500, -40, "ab")
    plaza.publish()
    return plaza


def test_a_viewpoint_is_told_in_words_that_fit_80_columns(plaza):
    out, notes = belvedere("viewpoints", "Tower", "--top", "1")
    assert out.splitlines() == [
        "tower: the top 1 of 2 viewpoints",
        "",
        " 1. Stand at 47.99964, 2.00000 (to about 2 m)",
        "    Face 0° (north), tilt up 10°, 28 mm lens, landmark 40 m away",
        "    4 photographers agree, in 4 photos; score 2.00 (plain mean 2.50 of 4)",
        "    Photo: [b]est\\x1b.jpg (Ann, CC0)",
        "",
    ]
    assert "left out: 1 other subject" in notes


@pytest.mark.parametrize("method", ["grid", "paper", "meanshift"])
def test_json_and_csv_have_the_columns_of_the_view_and_the_photos(plaza, method):
    command = ["viewpoints", "tower", "--photos", "2", "--method", method, "--format"]
    first, second = json.loads(belvedere(*command, "json")[0])
    assert set(first) >= set(plaza.rows("viewpoints")[0]._fields)
    assert (first["latitude"], first["longitude"]) == approx(plaza.on_earth(0, -40))
    assert (first["photos"][0], len(first["photos"])) == (first["source_ref"], 2)
    assert (second["rank"], second["heading_deg"]) == (2, 270)
    assert [list(row) for row in csv.DictReader(io.StringIO(belvedere(*command, "csv")[0]))] == [
        list(first)
    ] * 2


def test_without_gps_places_are_relative_and_the_remedy_is_named(db):
    plaza = Plaza(db, "old mill", at=None)
    model = plaza.model(accuracy_m=None)
    plaza.crowd(model, 0, -1, [None] * 3)
    plaza.posed(model, -2, 0, yaw=110)
    plaza.publish()
    out, notes = belvedere("viewpoints", "old mill")
    assert "Stand in line with the crowd, at 1.0× its distance" in out
    assert "round to the left of the crowd, at 2.0× its distance\n    Face 20° right of the landmark" in out
    assert "Counted by photos" in notes
    assert "belvedere run tags.csv --site 'old mill'" in notes


def test_with_no_overlap_the_best_photos_are_what_can_be_said(db):
    plaza = Plaza(db, at=None)
    for name, score in [("dull.jpg", 1.5), ("fine.jpg", 3.5)]:
        plaza.photo(score=score, source_ref=name, status="unmatched")
    plaza.publish()
    out, notes = belvedere("viewpoints", "tower")
    assert " 1. fine.jpg" in out
    assert "Too few photos overlap" in notes
    assert json.loads(belvedere("viewpoints", "tower", "--format", "json")[0]) == []
    assert "no canonical view" in belvedere("canonical", "tower")[1]


@pytest.mark.parametrize("command", ["viewpoints", "canonical"])
def test_a_site_that_was_never_refreshed_says_what_to_do(db, command):
    Plaza(db)
    assert belvedere(command, "tower") == (
        "",
        "tower has no results yet. Compute them with: belvedere refresh tower",
    )


def test_canonical_views_say_what_they_stand_for(plaza):
    assert "Stands for 3 other photos and 3 other photographers" in belvedere("canonical", "tower")[0]
    (view,) = json.loads(belvedere("canonical", "tower", "--format", "json")[0])
    assert (view["rank"], view["photographer"], view["shows_landmark"]) == (1, "a", True)


def test_an_area_is_withheld_listed_and_lifted(plaza):
    at = "{},{}".format(*plaza.on_earth(0, -40))
    assert "4 of tower" in belvedere("withheld", "add", "Lawn", "--at", at, "--radius", "10m")[1]
    (area,) = json.loads(belvedere("withheld", "list", "--format", "json")[0])
    assert (area["name"], area["area_m2"]) == ("Lawn", approx(314, abs=1))
    assert "tower: 1 viewpoint" in belvedere("viewpoints", "tower")[0]
    belvedere("withheld", "lift", "lawn")
    assert "tower: 2 viewpoints" in belvedere("viewpoints", "tower")[0]

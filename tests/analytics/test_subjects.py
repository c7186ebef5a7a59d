import pytest
from pytest import approx

from belvedere.analytics.methods import pick_viewpoints
from tests.analytics.plaza import Plaza
from tests.factories import add_photo


@pytest.fixture
def plaza(db):
    return Plaza(db)


@pytest.fixture
def two_sights(plaza):
    """A hall that five people took, and 150 m east a tower that three took often. One edge joins them."""
    hall = plaza.crowd(plaza.model(), 0, -40, "abcde")
    tower = plaza.crowd(plaza.model((150, 0)), 150, -40, "fghfghfgh")
    plaza.match(hall[0], tower[0])
    return hall, tower


def members(plaza):
    return sorted(row.photo_id for row in plaza.rows("viewpoint_photos"))


def test_the_landmark_is_the_subject_with_the_most_photographers(plaza, two_sights):
    plaza.publish()
    assert members(plaza) == two_sights[0]
    assert [(s.is_landmark, s.photo_count) for s in plaza.rows("subjects", "rank")] == [(True, 5), (False, 9)]


def test_the_landmark_is_the_subject_asked_for(plaza, two_sights):
    plaza.ask_for(130, 20)
    plaza.publish()
    assert members(plaza) == two_sights[1]


def test_no_other_sight_is_passed_off_as_the_one_asked_for(plaza, two_sights):
    plaza.ask_for(0, 1500)
    assert plaza.publish() == []
    assert "No subject of these photos is at the point" in plaza.rows("landmarks")[0].note
    assert [s.is_landmark for s in plaza.rows("subjects")] == [False, False]


def test_tags_tell_which_unanchored_model_was_asked_for(plaza):
    plaza.crowd(plaza.model(accuracy_m=None), 0, -1, "abcde", tag=(0, 0))
    tower = plaza.crowd(plaza.model(accuracy_m=None), 0, -1, "fgh", tag=(400, 0))
    plaza.ask_for(420, 30)
    plaza.publish()
    assert members(plaza) == tower


def test_models_of_one_spot_are_one_subject(plaza):
    day = plaza.crowd(plaza.model(), 0, -40, "abc")
    night = plaza.crowd(plaza.model((3, 4)), 0, -40, "def")
    assert [v.photographer_count for v in plaza.publish()] == [6]
    assert members(plaza) == day + night


def test_well_joined_models_are_one_subject_but_their_frames_are_not_mixed(plaza):
    front = plaza.crowd(plaza.model(accuracy_m=None), 0, -1, "abcd")
    back = plaza.crowd(plaza.model(accuracy_m=None), 0, -1, "efg")
    for pair in zip(front, back, strict=False):
        plaza.match(*pair)
    (viewpoint,) = plaza.publish()
    assert [s.photo_count for s in plaza.rows("subjects")] == [7]
    assert members(plaza) == front
    assert (viewpoint.location, viewpoint.accuracy_m, viewpoint.heading_deg, viewpoint.distance_m) == (
        None,
    ) * 4
    assert viewpoint.relative_distance == approx(1, abs=0.02)
    assert "belvedere run tags.csv --site tower" in plaza.rows("landmarks")[0].note


def test_a_photo_that_looks_away_takes_no_part(plaza):
    model = plaza.model()
    crowd = plaza.crowd(model, 0, -40, "abc")
    plaza.match(crowd[0], plaza.posed(model, 0, -40, "d", 4.0, in_frame=0, tag=(0, -40)))
    plaza.publish()
    assert members(plaza) == crowd


def test_a_matched_photo_takes_part_through_a_believable_tag(plaza):
    crowd = plaza.crowd(plaza.model(), 0, -40, "abc")
    good = plaza.photo("d", tag=(60, 0))
    pins = [plaza.photo(by, tag=(-50, 0)) for by in "ef"]
    astray, on_the_roof = plaza.photo("g", tag=(900, 0)), plaza.photo("h", tag=(1, 2))
    plaza.photo("i", tag=(0, 60), status="unmatched")
    for photo in [good, *pins, astray, on_the_roof]:
        plaza.match(crowd[0], photo)
    _, tagged = plaza.publish()
    assert members(plaza) == [*crowd, good]
    assert (tagged.placed_by, tagged.heading_deg, tagged.accuracy_m) == ("tag", approx(270), 20)


def test_a_stray_edge_does_not_bring_in_an_unreconstructed_sight(plaza):
    crowd = plaza.crowd(plaza.model(), 0, -40, "abcde")
    mural = [plaza.photo(by, tag=(60, n)) for n, by in enumerate("fghi")]
    plaza.match(*mural)
    plaza.match(crowd[0], mural[0])
    plaza.publish()
    assert members(plaza) == crowd
    assert [(s.photo_count, s.placed_by) for s in plaza.rows("subjects", "rank")] == [
        (5, "model"),
        (4, "tags"),
    ]


def test_without_a_model_the_tags_of_matched_photos_are_the_answer(plaza):
    plaza.match(plaza.photo(tag=(3, 3)), plaza.photo(tag=(4, 5)))
    (viewpoint,) = plaza.publish()
    assert (viewpoint.placed_by, viewpoint.photo_count, viewpoint.heading_deg) == ("tag", 2, None)
    assert "Too few photos overlap" in plaza.rows("landmarks")[0].note


@pytest.mark.parametrize("photo_count", [0, 1, 2])
def test_a_site_with_no_centre_and_little_else_has_no_viewpoints_and_says_why(db, photo_count):
    plaza = Plaza(db, at=None)
    add_photo(db, plaza.site_id, picture=False)
    plaza.match(*[plaza.photo() for _ in range(photo_count)])
    assert plaza.publish() == plaza.rows("grid_cells") == plaza.rows("canonical_views") == []
    assert [pick_viewpoints(db, plaza.site_id, method) for method in ("paper", "meanshift")] == [[], []]
    assert ("Too few photos overlap" if photo_count else "no usable pictures") in plaza.rows("landmarks")[
        0
    ].note

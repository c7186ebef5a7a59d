import pytest

from belvedere.analytics.visitors import publish_visits
from belvedere.errors import BelvedereError
from belvedere.schema.database import connect_reader
from belvedere.schema.user_sql import run_query
from tests.analytics.plaza import Plaza
from tests.factories import add_photo, add_site, insert, point


def test_every_public_view_and_column_has_a_comment(db):
    uncommented = db.execute("""
        SELECT relname, attname
        FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
        WHERE relnamespace = 'belvedere'::regnamespace AND relkind = 'v'
            AND (col_description(attrelid, attnum) IS NULL OR obj_description(attrelid, 'pg_class') IS NULL)
    """)
    assert uncommented.fetchall() == []


def test_every_public_geometry_is_typed_for_qgis(db):
    columns = db.execute("SELECT * FROM geometry_columns WHERE f_table_schema = 'belvedere'").fetchall()
    assert columns
    assert [column for column in columns if column.srid != 4326 or column.type == "GEOMETRY"] == []


def test_every_photo_shows_what_became_of_it(db):
    site = add_site(db, at=(0, 0))
    original = add_photo(db, site, "Ada", tag=(0, 0.001))
    copy = add_photo(db, site, reason="an impossible date")
    insert(db, "outcomes", photo_id=copy, site_id=site, status="copy", reason="resized", original_id=original)
    withdrawn = add_photo(db, site, excluded="withdrawn")
    insert(db, "outcomes", photo_id=withdrawn, site_id=site, status="unmatched", reason="no overlap")
    photos = db.execute("SELECT * FROM belvedere.photos ORDER BY photo_id").fetchall()
    assert [(p.status, p.reason, p.copy_of_photo_id, p.photographer) for p in photos] == [
        ("pending", None, None, "Ada"),
        ("copy", "resized; an impossible date", original, None),
        ("withdrawn", None, None, None),
    ]
    assert photos[0].distance_m == pytest.approx(111.32, abs=0.01)


def test_only_a_georeferenced_pose_has_a_heading(db):
    site = add_site(db)
    camera = dict.fromkeys(["x", "y", "z", "pitch_deg", "roll_deg", "subject_in_frame", "frame_filled"], 0)
    camera |= {"site_id": site, "yaw_deg": 90, "focal_35mm": 28, "point_count": 100}
    subject = {"subject_x": 0, "subject_y": 0, "subject_radius": 1, "scene": b""}
    for accuracy_m, location in [(3, point(-33, -70)), (None, None)]:
        model = insert(db, "models", site_id=site, accuracy_m=accuracy_m, **subject)
        insert(
            db, "poses", photo_id=add_photo(db, site), model_id=model.model_id, location=location, **camera
        )
    poses = db.execute(
        "SELECT heading_deg, yaw_deg, latitude, longitude FROM belvedere.poses ORDER BY photo_id"
    )
    assert poses.fetchall() == [(90, 90, -33, -70), (None, 90, None, None)]


def test_a_run_shows_each_stages_counts_and_seconds(db):
    run = insert(db, "runs", site_id=add_site(db))
    insert(db, "run_stages", run_id=run.run_id, stage="load", seconds=1.5, counts='{"new": 3}')
    assert db.execute("SELECT stages FROM belvedere.runs").fetchone().stages == {
        "load": {"new": 3, "seconds": 1.5}
    }


def test_a_sites_sources_are_listed_with_their_photos(db):
    site = add_site(db)
    add_photo(db, site)
    insert(db, "sources", site_id=site, kind="table", address="/tags.csv")
    sources = db.execute("SELECT site, kind, address, photo_count FROM belvedere.sources ORDER BY source_id")
    assert sources.fetchall() == [("tower", "folder", "/photos/tower", 1), ("tower", "table", "/tags.csv", 0)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("grid('tower', 0)", "hundredth"),
        ("top_viewpoints('tower', 1e-9)", "hundredth"),
        ("grid('tower', months => '{0}')", "1 to 12"),
        ("top_viewpoints('tower', hours => '{23,24}')", "0 to 23"),
        ("season('tower', 'monsoon')", "or winter"),
        ("hexagons('tower', -5)", "side_m"),
        ("viewpoints_near(151.2, -33.9)", "latitude comes first"),
    ],
)
def test_an_argument_that_means_nothing_is_refused(db, call, cause):
    plaza = Plaza(db)
    plaza.crowd(plaza.model(), 0, -40, "abc", taken_at="2020-05-01 12:00", tag=(0, -40))
    plaza.publish()
    publish_visits(db, plaza.site_id)
    with connect_reader() as reader, pytest.raises(BelvedereError, match=cause):
        run_query(reader, f"SELECT * FROM {call}")

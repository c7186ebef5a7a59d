import subprocess
import sys

import pytest

from belvedere.etl.score import publish_scores
from tests.etl.scored_site import add_crowd, add_described, add_model, add_pose, scores
from tests.factories import add_photo, add_site


def test_only_described_photos_in_play_keep_a_score(db):
    site_id = add_site(db)
    kept, withdrawn = add_described(db, site_id), add_described(db, site_id)
    add_photo(db, site_id)
    assert publish_scores(db, site_id) == 2
    db.execute("UPDATE photos SET excluded = 'withdrawn' WHERE photo_id = %s", [withdrawn])
    assert publish_scores(db, site_id) == 1
    assert db.execute("SELECT photo_id, model_version FROM belvedere.scores").fetchall() == [(kept, "0")]


def test_an_empty_site_has_no_scores(db):
    assert publish_scores(db, add_site(db)) == 0


@pytest.mark.parametrize("fault", [{"subject_in_frame": 0.5}, {"roll_deg": -8}, {"frame_filled": 0.01}])
def test_a_framing_fault_costs_and_a_photo_without_a_pose_lies_between(db, fault):
    site_id = add_site(db)
    model = add_model(db, site_id)
    add_pose(db, model, add_described(db, site_id))
    add_pose(db, model, add_described(db, site_id), **fault)
    add_described(db, site_id, status="unmatched")
    publish_scores(db, site_id)
    sound, faulty, unposed = scores(db, site_id)
    assert sound >= unposed > faulty
    assert sound > faulty + 0.3


def test_once_the_prompts_are_cached_scoring_needs_no_text_tower_and_no_picture(db):
    site_id = add_crowd(db, count=3).site_id
    publish_scores(db, site_id)
    db.execute("ALTER TABLE pictures DROP working_copy CASCADE, DROP thumbnail CASCADE")
    script = (
        "import sys; from belvedere.schema.database import connect; import belvedere.etl.ratings;"
        "assert 'torch' not in sys.modules; from belvedere.etl.score import publish_scores;"
        f"print(publish_scores(connect(), {site_id}), {{'open_clip', 'torchvision'}} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "3 set()"

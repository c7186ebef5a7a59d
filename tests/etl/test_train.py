import io

import numpy as np
import pytest
from PIL import Image

from belvedere.errors import BelvedereError
from belvedere.etl.score import publish_scores
from belvedere.etl.train import train
from belvedere.etl.versions import go_live
from belvedere.models import resnet
from tests.etl.scored_site import add_crowd, add_described, add_model, add_pose, scores


@pytest.fixture
def crowd(db):
    crowd = add_crowd(db)
    publish_scores(db, crowd.site_id)
    return crowd


def live(db):
    return [row.model_version for row in db.execute("SELECT * FROM belvedere.model_versions WHERE is_live")]


def test_too_few_ratings_say_how_many_more_and_copies_do_not_count(db, crowd):
    crowd.rate(db, 2.5 + crowd.look[:30])
    db.execute("UPDATE outcomes SET status = 'copy', original_id = 1 WHERE photo_id IN (2, 3)")
    with pytest.raises(BelvedereError, match="Rate 2 more"):
        train(db)


def test_equal_ratings_teach_nothing(db, crowd):
    crowd.rate(db, [3] * 40)
    with pytest.raises(BelvedereError, match="nothing to learn"):
        train(db)


def test_a_better_model_goes_live_once_and_one_can_go_back(db, crowd):
    prompted = scores(db, crowd.site_id)
    crowd.rate(db, ratings := 2.5 + crowd.look)
    done = train(db)
    assert (done.rescored, done.by_photographer, live(db)) == (40, True, ["1"])
    assert np.abs(scores(db, crowd.site_id) - ratings).max() < 0.3
    assert (train(db).rescored, live(db)) == (None, ["1"])
    go_live(db, 0)
    assert live(db) == ["0"]
    assert scores(db, crowd.site_id).tolist() == prompted.tolist()
    with pytest.raises(BelvedereError, match="no version 7"):
        go_live(db, 7)


def test_the_live_model_is_not_judged_on_ratings_that_it_was_fitted_to(db, crowd):
    crowd.rate(db, 2.5 + crowd.look)
    first = train(db)
    assert train(db).former == (first.with_pose if first.uses_pose else first.without_pose)


def test_random_ratings_leave_the_scores_alone(db, crowd):
    before = scores(db, crowd.site_id)
    crowd.rate(db, np.random.default_rng(1).uniform(1, 4, 40))
    assert train(db).rescored is None
    assert scores(db, crowd.site_id).tolist() == before.tolist()


def test_ones_own_library_is_split_by_copy_alone(db):
    crowd = add_crowd(db, photographers=1)
    crowd.rate(db, 2.5 + crowd.look)
    assert not train(db).by_photographer


def test_the_pose_branch_learns_a_place_whatever_the_frame_and_moves_the_viewpoints(db, crowd):
    elsewhere = add_crowd(db, "bridge")
    publish_scores(db, elsewhere.site_id)
    crowd.rate(db, 2.5 + 1.4 * crowd.x)
    done = train(db)
    assert done.uses_pose
    assert done.with_pose.rmse < done.without_pose.rmse / 2
    assert abs(np.corrcoef(scores(db, elsewhere.site_id), elsewhere.x)[0, 1]) < 0.3
    [(best,)] = db.execute("SELECT best_photo_id FROM belvedere.viewpoints WHERE site = 'tower' AND rank = 1")
    assert crowd.x[crowd.photo_ids.index(best)] > 0.5

    learned = scores(db, crowd.site_id)
    db.execute("UPDATE poses SET x = 7 - 30 * y, y = 3 + 30 * x, z = 5")
    db.execute("UPDATE models SET subject_x = 7, subject_y = 3")
    model = db.execute("SELECT * FROM models WHERE site_id = %s", [crowd.site_id]).fetchone()
    add_pose(db, model, add_described(db, crowd.site_id), x=-50, y=40)
    add_pose(db, add_model(db, crowd.site_id), add_described(db, crowd.site_id), x=9)
    add_described(db, crowd.site_id, status="unmatched")
    publish_scores(db, crowd.site_id)
    *again, _, in_another_frame, unposed = scores(db, crowd.site_id)
    assert again == pytest.approx(learned, abs=1e-3)
    assert in_another_frame == unposed


def test_resnet_learns_from_pictures_and_reads_each_only_once(db, crowd, monkeypatch):
    for name in ("PLAIN", "AUGMENTED"):  # A fiftieth of the work.
        shrunk = resnet.v2.Compose([getattr(resnet, name), resnet.v2.Resize(32)])
        monkeypatch.setattr(resnet, name, shrunk)
    db.execute("DELETE FROM poses")
    is_good = np.arange(40) % 3 == 0
    for picture_id, good in enumerate(is_good, 1):
        picture = Image.effect_mandelbrot((64, 48), (-2, -1, 1, 1), 30) if good else Image.new("L", (64, 48))
        picture.save(jpeg := io.BytesIO(), "JPEG")
        db.execute("UPDATE pictures SET thumbnail = %s WHERE picture_id = %s", [jpeg.getvalue(), picture_id])
    crowd.rate(db, np.where(is_good, 3.5, 1.5))
    done = train(db, "resnet18", epochs=8)
    assert (done.without_pose.photos, done.rescored) == (8, 40)
    learned = scores(db, crowd.site_id)
    assert learned[is_good].min() > learned[~is_good].max() + 1
    db.execute("UPDATE pictures SET thumbnail = ''")
    publish_scores(db, crowd.site_id)
    assert scores(db, crowd.site_id).tolist() == learned.tolist()

import json

from belvedere.etl.score import publish_scores
from tests.etl.scored_site import add_crowd


def test_import_train_and_go_back(db, cli, tmp_path):
    crowd = add_crowd(db)
    publish_scores(db, crowd.site_id)
    rows = [f"{i}.jpg,{2.5 + x:.1f}" for i, x in enumerate(crowd.x)]
    (table := tmp_path / "ratings.csv").write_text("\n".join(["file,rating", *rows, "lost.jpg,2"]))

    imported = cli("ratings", "import", table, "--site", "tower")
    assert "Ratings stored: 40" in imported.stderr
    assert "'lost.jpg'" in imported.stderr

    trained = cli("train", "--format", "json")
    assert [row["model"] for row in json.loads(trained.stdout)] == ["before", "without pose", "with pose"]
    assert "Version 1 (with the pose branch) is live" in trained.stderr

    assert cli("viewnet", "use", 0).returncode == 0
    versions = json.loads(cli("viewnet", "list", "--format", "json").stdout)
    assert [(row["model_version"], row["is_live"]) for row in versions] == [("0", True), ("1", False)]

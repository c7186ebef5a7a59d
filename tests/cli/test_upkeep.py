import json

from tests.factories import add_site, insert


def test_status_shows_the_last_error_and_the_remedy(db, cli):
    insert(db, "runs", site_id=add_site(db, "Big Ben"), status="failed", error="The folder is gone.")
    assert "The folder is gone." in cli("status").stderr
    (site,) = json.loads(cli("status", "--format", "json").stdout)
    assert site["last_error"] == "The folder is gone."
    assert site["remedy"].endswith("belvedere refresh 'Big Ben'")


def test_remove_needs_a_yes(db, cli):
    add_site(db, "tower")
    add_site(db, "bridge")
    assert cli("remove", "tower").returncode == 1
    assert db.execute("SELECT count(*) FROM sites").fetchone() == (2,)
    assert cli("remove", "TOWER", input="y\n").returncode == 0
    assert cli("remove", "bridge", "--yes").returncode == 0
    assert db.execute("SELECT count(*) FROM sites").fetchone() == (0,)


def test_schedule_prints_only_the_cron_line(cli, tmp_path):
    result = cli("schedule", "--cron", "--at", "4:05", env={"BELVEDERE_HOME": str(tmp_path)})
    (line,) = result.stdout.splitlines()
    assert line.startswith("5 4 * * * ")
    assert "-m belvedere refresh" in line


def test_schedule_does_not_pass_over_a_folder_that_cron_has_no_use_for(cli, tmp_path):
    result = cli("schedule", "--cron", "--folder", tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "--folder is for systemd" in result.stderr

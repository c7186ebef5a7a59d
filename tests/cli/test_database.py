import json

import psycopg

from tests.factories import add_site


def test_a_new_home_answers_queries_and_gives_a_read_only_url(cli, tmp_path):
    home = {"BELVEDERE_HOME": str(tmp_path / "new home")}
    try:
        result = cli("sql", "-", "--format", "json", input="SELECT count(*) FROM viewpoints", env=home)
        assert json.loads(result.stdout) == [{"count": 0}]
        with psycopg.connect(cli("db", "url", env=home).stdout.strip()) as reader:
            may_write = (
                "SELECT has_database_privilege(current_database(), 'CREATE, TEMP'), count(*) FROM sites"
            )
            assert reader.execute(may_write).fetchone() == (False, 0)
    finally:
        assert "Stopped" in cli("db", "stop", env=home).stderr


def test_a_server_without_a_reader_gets_statements_for_its_administrator(db, cli):
    result = cli("db", "url", env={"BELVEDERE_READER_URL": ""})
    assert "GRANT SELECT ON ALL TABLES IN SCHEMA belvedere TO belvedere_reader;" in result.stderr
    assert db.info.dbname in result.stdout


def test_a_backup_brings_a_removed_site_back(db, cli, tmp_path):
    add_site(db, "tower")
    assert cli("db", "backup", tmp_path / "all.zip").returncode == 0
    db.execute("DELETE FROM sites")
    assert cli("db", "restore", tmp_path / "all.zip").returncode == 0
    assert db.execute("SELECT name FROM sites").fetchall() == [("tower",)]

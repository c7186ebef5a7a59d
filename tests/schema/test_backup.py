import stat

import pytest

from belvedere.errors import BelvedereError
from belvedere.schema import backup
from belvedere.schema.backup import back_up, restore
from belvedere.schema.database import connect
from belvedere.schema.tables import metadata
from tests.factories import add_photo, add_picture, add_site, insert


def contents(db):
    rows = {
        t.name: db.execute(f"SELECT t::text FROM {t.name} t ORDER BY 1").fetchall()
        for t in metadata.tables.values()
    }
    keys = "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f' ORDER BY 1, 2"
    return rows, db.execute(keys).fetchall()


@pytest.fixture
def file(db, tmp_path):
    site = add_site(db, "Tōkyō\ttower\n\\.")
    picture = add_picture(db, working_copy=bytes(range(256)) * 10_000)
    add_photo(db, site, "Ada", tag=(-33.123456789, -70), taken_at="2024-02-29 23:59", picture_id=picture)
    run = insert(db, "runs", site_id=site)
    insert(db, "run_stages", run_id=run.run_id, stage="load", seconds=0.1, counts='{"new": 1}')
    db.execute("DELETE FROM sites WHERE site_id = %s", [add_site(db, "removed")])
    back_up(db, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_restored_database_equals_the_original_and_gives_the_same_next_id(db, file, new_database):
    with connect(new_database()) as other:
        restore(other, file)
        assert contents(other) == contents(db)
        assert add_site(other, "next") == add_site(db, "next") == 3
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_restoring_replaces_data_only_when_asked(db, file):
    saved = contents(db)
    add_site(db, "newer")
    newer = contents(db)
    with pytest.raises(BelvedereError, match="--replace"):
        restore(db, file)
    assert contents(db) == newer
    restore(db, file, replace=True)
    assert contents(db) == saved


def test_a_damaged_backup_changes_nothing(db, file):
    add_site(db, "newer")
    before, whole = contents(db), file.read_bytes()
    middle = len(whole) // 2
    for damaged in [whole[:middle], whole[:middle] + b"rot" + whole[middle + 3 :], b""]:
        file.write_bytes(damaged)
        with pytest.raises(BelvedereError, match="is damaged"):
            restore(db, file, replace=True)
        assert contents(db) == before


def test_a_backup_of_other_tables_is_refused(db, file, monkeypatch):
    monkeypatch.setattr(backup.upgrade, "revisions", lambda: ["0000"])
    with pytest.raises(BelvedereError, match="Restore it with that release"):
        restore(db, file, replace=True)


def test_an_earlier_backup_outlives_a_refused_or_interrupted_one(db, file, monkeypatch):
    earlier = file.read_bytes()
    with pytest.raises(BelvedereError, match="exists already"):
        back_up(db, file)

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(backup.upgrade, "release", interrupt)
    with pytest.raises(KeyboardInterrupt):
        back_up(db, file, replace=True)
    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes() == earlier

import errno
import socket
import subprocess
import sys

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from belvedere.errors import BelvedereError
from belvedere.schema.access import without_password
from belvedere.schema.database import connect, url_setting
from belvedere.schema.failures import describe_failure
from tests.factories import add_photo, add_site


def test_unqualified_names_are_the_private_tables(db):
    site_id = add_site(db)
    add_photo(db, site_id, "Ada", tag=(48, 2))
    assert db.execute("SELECT site_id FROM photos").fetchone().site_id == site_id


def test_connecting_to_a_current_database_imports_nothing_heavy(db):
    script = (
        "import sys; from belvedere.schema.database import connect; connect().close(); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "psycopg" in modules
    assert not {"sqlalchemy", "alembic", "rattler"} & set(modules)


def test_a_url_may_name_sqlalchemys_driver(monkeypatch):
    monkeypatch.setenv("BELVEDERE_DATABASE_URL", "postgresql+psycopg://ada@localhost/gis")
    assert url_setting() == "postgresql://ada@localhost/gis"


def test_an_unreachable_server_is_one_line_without_the_password(cli):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://ada:hunter2@127.0.0.1:{deaf.getsockname()[1]}/gis"
        result = cli("status", env={"BELVEDERE_DATABASE_URL": url})
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "cannot be reached" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    "url",
    [
        "mysql://ada:hunter2@localhost/gis",
        "postgresql://ada:my@hunter2@localhost/gis",
        "postgresql://ada:hunter2/x@localhost/gis",
        "postgresql://ada:100%hunter2@localhost/gis",
    ],
)
def test_a_malformed_url_is_refused_without_quoting_it(url, monkeypatch):
    monkeypatch.setenv("BELVEDERE_DATABASE_URL", url)
    with pytest.raises(BelvedereError, match="not a PostgreSQL URL") as refusal:
        url_setting()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://a%40b:hunter2@localhost:5433/my%20gis?sslmode=require",
        "postgresql://ada@[::1]:5433/gis?password=hunter2",
        "host='/run/my sockets' dbname=gis password=hunter2",
    ],
)
def test_a_printed_url_keeps_all_but_the_password(url):
    expected = conninfo_to_dict(url)
    del expected["password"]
    assert conninfo_to_dict(without_password(url)) == expected


def test_a_lost_server_and_a_full_disk_are_put_in_one_line(db):
    with connect() as other, pytest.raises(psycopg.OperationalError) as lost:
        other.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    assert "terminating connection" in describe_failure(lost.value)
    assert "\n" not in describe_failure(lost.value)
    assert "disk is full" in describe_failure(psycopg.errors.DiskFull())
    assert "disk is full at /photos" in describe_failure(OSError(errno.ENOSPC, "No space", "/photos"))
    assert describe_failure(FileNotFoundError()) is None

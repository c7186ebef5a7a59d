import os
import signal
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest

from belvedere.errors import BelvedereError
from belvedere.schema import binaries, server, unprivileged
from belvedere.schema.access import close_port, open_port
from belvedere.schema.database import connect, open_connection
from belvedere.schema.server import Server
from tests.factories import add_site


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """A server in a home that no socket's path can hold, started by two first uses at once."""
    awkward = Server(tmp_path_factory.mktemp("awkward") / ("long " * 25) / 'Zoë\'s $HOME, "100%"')

    def use(_):
        awkward.start()
        connect(awkward.url()).close()

    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(use, range(2)))
        yield awkward
    finally:
        awkward.stop()


def postmaster(running):
    return int((running.data / "postmaster.pid").read_text().split()[0])


def site_names(running):
    running.start()
    with connect(running.url()) as db:
        return [site.name for site in db.execute("SELECT name FROM sites")]


def test_only_the_owner_can_reach_the_server(awkward):
    awkward.start()
    assert stat.S_IMODE(awkward.folder.stat().st_mode) == 0o700
    assert awkward.folder.stat().st_uid == os.geteuid()
    with open_connection(awkward.url()) as db:
        assert db.execute("SHOW listen_addresses").fetchone() == ("",)


def test_a_killed_server_comes_back_with_its_data(awkward):
    awkward.start()
    with connect(awkward.url()) as db:
        add_site(db, "survivor")
    os.kill(postmaster(awkward), signal.SIGKILL)
    assert "survivor" in site_names(awkward)


def test_a_pid_file_from_before_a_reboot_harms_nobody(awkward):
    before = site_names(awkward)
    pid_file = awkward.data / "postmaster.pid"
    rest = pid_file.read_text().partition("\n")[2]
    assert awkward.stop()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        pid_file.write_text(f"{bystander.pid}\n{rest}")
        assert not awkward.stop()
        assert site_names(awkward) == before
        assert bystander.poll() is None


def test_a_port_admits_only_the_reader_with_the_password_until_it_is_closed(awkward):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BelvedereError, match="is taken"):
            open_port(awkward, port)
    url = open_port(awkward, port)
    assert open_port(awkward, port) == url
    with psycopg.connect(url) as reader:
        assert reader.execute("SELECT count(*) FROM photos").fetchone() == (0,)
        assert reader.execute("SHOW statement_timeout").fetchone() == ("30s",)
    for wrong in ({"password": "guess"}, {"user": "belvedere_owner"}):
        with pytest.raises(psycopg.OperationalError, match=r"authentication failed|no pg_hba\.conf entry"):
            psycopg.connect(url, **wrong)
    close_port(awkward)
    awkward.start()
    with open_connection(awkward.url()) as db:
        assert db.execute("SHOW listen_addresses").fetchone() == ("",)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root needs a stand-in")
def test_root_is_served_where_containers_forbid_user_namespaces(tmp_path, monkeypatch):
    last_resort = unprivileged.accounts_for_root()[-1]
    if subprocess.run([*last_resort.launcher, "true"], capture_output=True).returncode:
        pytest.skip("this system lets root hand on no capability")
    monkeypatch.setattr(server, "server_account", lambda: last_resort)
    tmp_path.chmod(0o700)
    contained = Server(tmp_path)
    try:
        assert site_names(contained) == []
    finally:
        contained.stop()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700


def test_a_home_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(BelvedereError, match="BELVEDERE_HOME must be a folder"):
        Server(tmp_path / "home").start()


def test_a_start_that_fails_on_a_full_disk_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "server_account", lambda: SimpleNamespace(launcher=["false"], take=str))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(BelvedereError, match="is full"):
        Server(tmp_path).start()


def test_a_failed_download_is_one_line_and_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(binaries.folders, "cache", lambda: tmp_path)
    monkeypatch.setattr(binaries, "CHANNEL", (tmp_path / "absent").as_uri())
    leftover = tmp_path / "postgresql-18" / "bin"
    leftover.mkdir(parents=True)
    for _ in range(2):
        with pytest.raises(BelvedereError, match=r"^PostgreSQL could not be fetched[^\n]*$"):
            binaries.installation()
    assert not leftover.exists()

"""Fixtures for every test. The server is a throwaway embedded one, unless BELVEDERE_DATABASE_URL is set."""

import os
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from belvedere.schema.database import connect, open_connection, url_setting
from belvedere.schema.logins import READER
from belvedere.schema.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

OWN_SERVER = url_setting()


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keeps every test away from the user's own data."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BELVEDERE_HOME", str(home))
        patch.delenv("BELVEDERE_DATABASE_URL", raising=False)
        patch.delenv("BELVEDERE_READER_URL", raising=False)
        yield home
    Server(home).stop()


class Databases:
    """Makes databases on the test server, and drops them."""

    def __init__(self, server_url):
        self.server_url = server_url
        self.urls = []
        self.template = None

    def __call__(self, like=None):
        """The URL of a new, migrated database: empty, or a clone of `like`, which nobody may be using."""
        if self.template is None:
            self.template = self.blank()
            connect(self.template).close()
        return self.blank(conninfo_to_dict(like or self.template)["dbname"])

    def blank(self, template="template1"):
        """The URL of a database that Belvedere has never seen."""
        name = f"belvedere_test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        self.urls.append(make_conninfo(self.server_url, dbname=name))
        return self.urls[-1]

    def drop(self, url):
        self.urls.remove(url)
        name = conninfo_to_dict(url)["dbname"]
        # FORCE would fail on an autovacuum worker, which only a superuser may end.
        self.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            f"WHERE datname = '{name}' AND pg_has_role(usesysid, 'USAGE')"
        )
        self.execute(f"DROP DATABASE {name}")

    def environment(self, url):
        """The variables that point Belvedere at this database, with a reader where the server has one."""
        reader = "" if OWN_SERVER else make_conninfo(url, user=READER)
        return {"BELVEDERE_DATABASE_URL": url, "BELVEDERE_READER_URL": reader}

    def execute(self, statement):
        with open_connection(self.server_url) as db:
            db.execute(statement)


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """`new_database()` and `new_database(like=url)` give URLs for `connect(url)`, good for the session."""
    server = Server(tmp_path_factory.mktemp("server"))
    databases = Databases(OWN_SERVER or server.url())
    try:
        if not OWN_SERVER:
            server.start()
            databases.execute("ALTER SYSTEM SET fsync = off")
            databases.execute("SELECT pg_reload_conf()")
        yield databases
    finally:
        if OWN_SERVER:
            for url in list(databases.urls):
                databases.drop(url)
        else:
            server.stop()
            shutil.rmtree(server.folder)


@pytest.fixture
def db(new_database, monkeypatch):
    """A connection to an empty database, which `connect()` and `cli` reach too."""
    url = new_database()
    for variable, value in new_database.environment(url).items():
        monkeypatch.setenv(variable, value)
    with connect() as connection:
        yield connection
    new_database.drop(url)


@pytest.fixture(scope="session")
def cli():
    """Runs the program. `env` adds to the environment, and `input` is what the user types."""

    def run(*arguments, env=None, input="", **options):
        return subprocess.run(
            [sys.executable, "-m", "belvedere", *map(str, arguments)],
            env={**os.environ, **(env or {})},
            input=input,
            capture_output=True,
            text=True,
            **options,
        )

    return run


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real photos beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real photos in ../shared/data are absent")
    return folder.resolve()

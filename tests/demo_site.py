"""The demo, run once for the tests that need a finished site. Its truth is `belvedere.demo.photos.plan()`."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from belvedere.demo.site import NAME
from belvedere.schema.database import connect


@dataclass(frozen=True)
class DemoSite:
    name: str
    folder: Path
    url: str  # Of a database to clone, not to connect to.
    stdout: str
    stderr: str


@pytest.fixture(scope="session")
def demo_site(new_database, cli, private_home):
    url = new_database()
    result = cli("demo", env=new_database.environment(url))
    assert result.returncode == 0, result.stderr
    return DemoSite(NAME, private_home / "demo", url, result.stdout, result.stderr)


@pytest.fixture
def demo_db(demo_site, new_database, monkeypatch):
    """A connection to a copy of the demo's database, which `connect()` and `cli` reach too."""
    url = new_database(like=demo_site.url)
    for variable, value in new_database.environment(url).items():
        monkeypatch.setenv(variable, value)
    with connect() as connection:
        yield connection
    new_database.drop(url)

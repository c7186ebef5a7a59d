import psycopg
import pytest

from belvedere.errors import BelvedereError
from belvedere.schema import database
from belvedere.schema.database import connect_reader, database_url, has_reader_login
from belvedere.schema.user_sql import run_query
from tests.factories import add_site


@pytest.fixture(params=["reader's login", "owner's login"])
def reader(request, db, monkeypatch):
    if request.param == "owner's login":
        monkeypatch.delenv("BELVEDERE_READER_URL")
    elif not has_reader_login():
        pytest.skip("this server has no read-only login")
    add_site(db, "tower", at=(-33.5, -70.25))
    with connect_reader() as connection:
        yield connection


def rows_of(reader, query):
    return list(run_query(reader, query)[1])


def test_unqualified_names_are_the_public_views_and_geometry_is_text(reader):
    columns, rows = run_query(
        reader, "SELECT site, location, NULL::geography FROM sites WHERE site LIKE 't%';"
    )
    assert columns == ["site", "location", "geography"]
    assert list(rows) == [("tower", "POINT(-70.25 -33.5)", None)]


def test_nothing_writes(reader, db):
    for query in [
        "DELETE FROM belvedere_private.sites",
        "DELETE FROM sites RETURNING site",
        "WITH gone AS (DELETE FROM belvedere_private.sites RETURNING 1) SELECT * FROM gone",
        "EXPLAIN ANALYZE DELETE FROM belvedere_private.sites",
        "COMMIT; SET default_transaction_read_only = off; DELETE FROM belvedere_private.sites",
        "SELECT set_config('transaction_read_only', 'off', false)",
        "SELECT nextval('belvedere_private.sites_site_id_seq')",
        "DO $$ BEGIN COMMIT; DELETE FROM belvedere_private.sites; END $$",
        "SET ROLE belvedere_owner",
        "SELECT * INTO copied FROM sites",
        "",
    ]:
        with pytest.raises(BelvedereError, match=r"read-only|permission denied|one query|read-write mode"):
            rows_of(reader, query)
    assert db.execute("SELECT name FROM sites").fetchall() == [("tower",)]


def test_one_query_cannot_loosen_the_next(reader):
    rows_of(reader, "SELECT set_config('statement_timeout', '0', false)")
    assert rows_of(reader, "SHOW statement_timeout") == [("30s",)]


def test_an_error_says_where_it_is_and_what_may_be_meant(reader):
    with pytest.raises(BelvedereError, match=r'"sit" does not exist \(line 2, column 3\).*"sites.site"'):
        rows_of(reader, "SELECT\n  sit FROM sites")


def test_a_slow_query_is_cancelled(db, monkeypatch):
    monkeypatch.setattr(database, "STATEMENT_TIMEOUT_S", 0.5)
    with connect_reader() as reader, pytest.raises(BelvedereError, match="statement timeout"):
        rows_of(reader, "SELECT set_config('statement_timeout', '0', false), pg_sleep(20)")


@pytest.mark.parametrize("reader", ["reader's login"], indirect=True)
def test_the_readers_login_reads_every_view_and_nothing_else(reader, db):
    for (view,) in db.execute("SELECT viewname FROM pg_views WHERE schemaname = 'belvedere'"):
        reader.execute(f"SELECT * FROM {view}")
    reader.execute("SET default_transaction_read_only = off")
    for statement in [
        "SELECT * FROM belvedere_private.pictures",
        "DELETE FROM sites",
        "CREATE TABLE belvedere.mine ()",
        "CREATE TABLE public.mine ()",
        "SET ROLE belvedere_owner",
        "SELECT pg_read_file('PG_VERSION')",
    ]:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            reader.execute(statement)


def test_the_owner_does_not_pass_for_a_reader(db, monkeypatch):
    monkeypatch.setenv("BELVEDERE_READER_URL", database_url())
    with pytest.raises(BelvedereError, match="can reach the private tables"):
        connect_reader()

from belvedere.schema.queries import queries_beside


def test_a_percent_sign_means_what_it_does_in_psql(db, tmp_path):
    (tmp_path / "some.sql").write_text(
        "-- name: plain\nSELECT '5%';\n-- name: given\nSELECT :n::int % 4 || '%';"
    )
    queries = queries_beside(str(tmp_path / "some.py"))
    assert db.execute(queries["plain"]).fetchall() == [("5%",)]
    assert db.execute(queries["given"], {"n": 7}).fetchall() == [("3%",)]

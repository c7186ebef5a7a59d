def test_run_says_once_that_a_namesake_has_become_a_second_site(db, cli, tmp_path):
    tables = [tmp_path / "Tower.csv", tmp_path / "tower.tsv"]
    for table, separator in zip(tables, ",\t", strict=True):
        table.write_text("lat,lon\n48,8".replace(",", separator))
    first, second, again = (cli("run", str(table)).stderr for table in (*tables, tables[1]))
    assert f"belvedere remove tower-2\n  belvedere run {tables[1]} --site Tower\n" in second
    assert "already" not in first + again

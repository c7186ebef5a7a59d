import csv
import io
import json
import sys
from datetime import UTC, datetime
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from belvedere.analytics.csv_text import write_csv
from belvedere.cli.output import Format, print_rows, say


def test_json_holds_every_kind_of_value(capsys):
    point = "0101000020E610000000000000000000400000000000004840"
    row = [datetime(2024, 5, 1, 6, 30, tzinfo=UTC), Decimal("1.50"), b"\0\xff", point, None, float("nan")]
    print_rows(["at", "n", "n", "point", "null", "nan"], [row], Format.json)
    assert json.loads(capsys.readouterr().out) == [
        {
            "at": "2024-05-01T06:30:00+00:00",
            "n": 1.5,
            "n_": "\\x00ff",
            "point": "POINT(2.0000000 48.0000000)",
            "null": None,
            "nan": None,
        }
    ]


def test_no_rows_are_still_valid_output(capsys):
    for format, expected in [(Format.json, "[]\n"), (Format.csv, "a,b\n"), (Format.table, "a  b\n-  -\n")]:
        print_rows(["a", "b"], [], format)
        assert capsys.readouterr().out == expected


def test_a_table_lines_up_wide_letters_and_numbers(capsys):
    print_rows(["site", "m"], [("東京", 1.25), ("Porto", 100), (None, None)])
    assert capsys.readouterr().out.splitlines() == [
        "site      m",
        "-----  ----",
        "東京   1.25",
        "Porto   100",
        "",
    ]


def test_rows_too_wide_for_a_terminal_are_not_cut(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_rows(["id", "title"], [(1, "x" * 30)])
    assert capsys.readouterr().out == f"id     1\ntitle  {'x' * 30}\n\n"


def test_users_text_cannot_drive_the_terminal(capsys):
    print_rows(["title"], [("[red]a\x1b[2J\nb",)])
    say("[bold]\x1b]0;title\x07")
    printed = capsys.readouterr()
    assert printed.out.splitlines()[2] == r"[red]a\x1b[2J\nb"
    assert printed.err == "[bold]\\x1b]0;title\\x07\n"


def test_formulas_are_defused_and_negative_numbers_are_not(capsys):
    print_rows(["a", "b", "c", "d"], [("=1+1", " @cmd", -70.5, Decimal(-3))], Format.csv)
    assert capsys.readouterr().out.splitlines()[1] == "'=1+1,' @cmd,-70.5,-3"


@given(st.text('=+-@\t\r\n ,"aé'))
def test_any_text_is_one_csv_cell_and_no_formula(text):
    file = io.StringIO(newline="")
    write_csv(file, ["title", "n"], [(text, 1)])
    file.seek(0)
    _, (cell, _) = csv.reader(file)
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert cell.removeprefix("'").splitlines() == text.splitlines()

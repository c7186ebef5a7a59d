import duckdb
import pytest

from belvedere.errors import BelvedereError
from belvedere.etl.tables import read_table

COLUMNS = {"file": ("file name",), "rating": ("stars",), "rater": ()}
ROWS = [("é, a.jpg", "3", None), ("b.jpg", None, None)]


def rows(tmp_path, content, name="table [1]*.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_table(tmp_path / name, COLUMNS).rows())


@pytest.mark.parametrize(
    "text",
    [
        'file,rating\n"é, a.jpg",3\nb.jpg,\n',
        "\ufeffFile Name;Stars (1-4)\r\né, a.jpg;3\r\nb.jpg;n/a",
        "RATING\tnotes\tFILE\n 3 \t\té, a.jpg\n\n\t\t\n\tx\tb.jpg\n",
        'Ratings, by file\n\nfile,rating,\n"é, a.jpg",3,\nfile,rating,\nb.jpg\nTotal,3,\n',
        'sep=;\n"A title\nof two lines"\nfile;rating\né, a.jpg;3\nb.jpg;\n',
        'file,note,rating\n"é, a.jpg","two\nlines, here",3\nb.jpg,,\n',
        'file, rating\n"é, a.jpg", "3"\nb.jpg, \n',
        'file,rating\r"é, a.jpg",3\rb.jpg,\r',
        'file,rating\r\n"é, a.jpg",3\nb.jpg,\r\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    assert rows(tmp_path, text) == ROWS


@pytest.mark.parametrize("name", ["table.parquet", "table.jsonl"])
def test_typed_formats_give_the_same_text(tmp_path, name):
    duckdb.execute(
        f"COPY (FROM (VALUES ('é, a.jpg', 3), ('b.jpg', NULL)) t (File, stars)) TO '{tmp_path / name}'"
    )
    assert list(read_table(tmp_path / name, COLUMNS).rows()) == ROWS


def test_a_table_may_have_as_many_columns_as_exiftool_finds_tags(tmp_path):
    tags = ",".join(f"tag{number}" for number in range(1500))
    assert rows(tmp_path, f"{tags},file\n{tags},a.jpg\n") == [("a.jpg", None, None)]


def test_json_dates_are_not_guessed(tmp_path):
    assert rows(tmp_path, '{"file": "01-02-2024"}\n', "t.jsonl") == [("01-02-2024", None, None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("file,rating\né.jpg,3\n".encode("latin-1"), "encoding"),
        (("file,rating\n" + "a.jpg,3\n" * 5000 + "é.jpg,3\n").encode("latin-1"), "encoding"),
        ("file,rating\na.jpg,3\n".encode("utf-16"), "encoding"),
        ("file,rating\na.jpg,3,5\n", "a.jpg,3 has more values"),
        ('file,rating\n"a.jpg,3\nb.jpg,2\nc.jpg,1\n', "quot"),
        ('rating,file\n3,"a.jpg\n2,b.jpg\n1,c.jpg\n', "quot"),
        ("file,rating,Rating\na.jpg,1,2\n", "two columns"),
        ("file,rating\n" + "a" * 9_000_000 + ",1\n", "over 4 MB"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_safely_is_named(tmp_path, content, cause):
    with pytest.raises(BelvedereError, match=cause):
        rows(tmp_path, content)

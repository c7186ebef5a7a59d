"""Users' tables, read through DuckDB: CSV, TSV, Parquet and JSON Lines, as people really save them."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from belvedere.errors import BelvedereError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt")
JSON_ENDINGS = (".jsonl", ".ndjson", ".json")
TABLE_ENDINGS = (*TEXT_ENDINGS, *JSON_ENDINGS, ".parquet")
SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 50
MAX_HEADER_LENGTH = 100_000
MAX_ROW_BYTES = 4_000_000  # In a text table.
NO_VALUE = ("", "na", "n/a", "#n/a", "null", "nan", "none", "\\n", "-")
SUMMARY_ROWS = ("total", "totals", "grand total", "```")  # By their first cell. The last ends a pasted block.

_NO_VALUE = "('" + "', '".join(NO_VALUE) + "')"
_UNIT = re.compile(r"\(.*\)|\[.*\]|[\W_](utc|gmt|local)$", re.IGNORECASE)

Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Table:
    path: Path
    wanted: tuple[str, ...]
    found: Mapping[str, str]  # For each wanted column that the table has, its heading there.
    fields: Mapping[str, str]  # And its name in the relation.
    unread: tuple[str, ...]  # Its other headings.
    relation: str  # DuckDB's SQL for the file, which is its one parameter.
    condition: str = "true"  # Which of its rows are data.

    def rows(self, *columns: str) -> Iterator[tuple[str | None, ...]]:
        """The values of these columns (by default, all wanted) as trimmed text, in the file's order.

        An empty cell or an absent column gives None. Rows with nothing in any wanted column are left out.
        """
        with _duckdb(self.path) as duck:
            duck.execute(self._query(columns or self.wanted), [_literal(self.path)])
            while batch := duck.fetchmany(2048):
                yield from batch

    def is_empty(self) -> bool:
        with _duckdb(self.path) as duck:
            return not duck.execute(f"{self._query(self.wanted)} LIMIT 1", [_literal(self.path)]).fetchall()

    def raw_row_count(self) -> int:
        """Quick, for empty rows and totals count too."""
        with _duckdb(self.path) as duck:
            [(count,)] = duck.execute(
                f"SELECT count(*) FROM {self.relation}", [_literal(self.path)]
            ).fetchall()
        return int(count)

    def _query(self, columns: Sequence[str]) -> str:
        trimmed = ", ".join(f'{_trimmed(field)} AS "{name}"' for name, field in self.fields.items())
        cleaned = ", ".join(
            f'if(lower("{name}") IN {_NO_VALUE}, NULL, "{name}") AS "{name}"' for name in self.fields
        )
        present = ", ".join(f'"{name}"' for name in self.fields)
        cells = ", ".join(f'"{name}"' if name in self.fields else "NULL" for name in columns)
        # OFFSET 0 keeps DuckDB from merging the steps, and so from trimming each cell several times.
        source = f"SELECT {trimmed} FROM {self.relation} WHERE {self.condition} OFFSET 0"
        source = f"SELECT {cleaned} FROM ({source}) OFFSET 0"
        return f"SELECT {cells} FROM ({source}) WHERE coalesce({present}) IS NOT NULL"


def read_table(path: Path, columns: Columns) -> Table:
    """Find the wanted columns, given as each one's name and its other spellings, best first.

    Letter case, spacing, punctuation and a unit in brackets do not count. Any of them may be absent.
    """
    ending = path.suffix.lower()
    if ending not in TABLE_ENDINGS:
        raise BelvedereError(f"{path} is not a table. Save it as CSV, TSV, Parquet or JSON Lines.")
    if not path.is_file():
        raise BelvedereError(f"There is no file {path}. Check the path.")
    spellings = {name: [_key(text) for text in (name, *others)] for name, others in columns.items()}
    return _text_table(path, spellings) if ending in TEXT_ENDINGS else _typed_table(path, spellings)


def _header(path: Path, spellings: Columns) -> tuple[int, str, list[str]]:
    """The number, separator and cells of the row that names the most wanted columns."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = list(islice(iter(lambda: file.readline(MAX_HEADER_LENGTH), ""), HEADER_WITHIN_LINES))
    except UnicodeError:
        raise _not_utf8(path) from None
    except OSError as error:
        raise BelvedereError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    readings: list[tuple[int, str, list[str]]] = [(0, ",", [""])]
    known = set().union(*spellings.values())
    for separator in SEPARATORS:
        with suppress(csv.Error):  # Under the wrong separator, a quote can seem to stay open.
            for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True)):
                if any(_key(cell) in known or _key(_UNIT.sub("", cell)) in known for cell in cells):
                    readings.append((number, separator, cells))
    return max(readings, key=lambda line: (len(_places(line[2], spellings)), len(line[2]) > 1, -line[0]))


def _text_table(path: Path, spellings: Columns) -> Table:
    number, separator, header = _header(path, spellings)
    headings = _headings(path, header, spellings)
    fields = {name: f"c{place}" for name, place in _places(header, spellings).items()}
    # One field more than the header has, and only absent fields null: both tell of a misshapen row.
    relation = (
        f"read_csv(?, auto_detect = false, header = false, skip = {number + 1}, delim = '{separator}', "
        """quote = '"', escape = '"', null_padding = true, nullstr = chr(1), strict_mode = false, """
        f"parallel = false, buffer_size = {MAX_ROW_BYTES}, max_line_size = {MAX_ROW_BYTES}, "
        f"columns = {_as_text(_fields(len(header) + 1))})"
    )
    header_again = " AND ".join(f"{fields[name]} = {_quoted(text)}" for name, text in headings.items())
    condition = _data_rows(len(header), separator, header_again)
    return Table(path, tuple(spellings), headings, fields, _others(header, headings), relation, condition)


def _fields(count: int) -> list[str]:
    return [f"c{place}" for place in range(count)]


def _data_rows(width: int, separator: str, header_again: str) -> str:
    """Passes over totals and repeated headers, and fails on rows that would be misread or swallow others."""
    *_, last, spare = _fields(width + 1)
    row = f"concat_ws('{separator}', {', '.join(_fields(width))})"
    more_cells = width - 1 if width <= 100 else "100,"  # DuckDB's patterns cannot count much further.
    whole_row = rf"\n[^\n{separator}]*([{separator}][^\n{separator}]*){{{more_cells}}}"
    fault = f"'the row that starts ' || left(regexp_replace({row}, '(?s)[\\r\\n].*', ''), 60)"
    return f"""CASE
        WHEN trim({spare}) <> '' THEN error({fault} || ' has more values than the header has names')
        WHEN CASE WHEN {last} IS NULL THEN contains({row}, chr(10))
                  WHEN contains({last}, chr(10)) THEN regexp_full_match({last}, '.*({whole_row}){{2,}}') END
            THEN error({fault} || ' opens a quote that is never closed')
        WHEN {header_again} OR lower(c0) IN {SUMMARY_ROWS} THEN false
        ELSE true END"""


def _typed_table(path: Path, spellings: Columns) -> Table:
    is_parquet = path.suffix.lower() == ".parquet"
    relation = "read_parquet(?)" if is_parquet else "read_json(?, sample_size = -1, maximum_depth = 1)"
    with _duckdb(path) as duck:
        header = [row[0] for row in duck.execute(f"DESCRIBE FROM {relation}", [_literal(path)]).fetchall()]
    found = _headings(path, header, spellings)
    if not is_parquet:  # Left to itself, DuckDB would guess whether a date has the day or the month first.
        relation = f"read_json(?, format = 'auto', columns = {_as_text(found.values())})"
    return Table(path, tuple(spellings), found, found, _others(header, found), relation)


@lru_cache(maxsize=4096)
def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _keys(header: Sequence[str], spellings: Columns) -> list[str]:
    """A heading loses its unit, unless with it it is a known spelling, as `Date (upload)` is."""
    known = set().union(*spellings.values())
    return [key if (key := _key(text)) in known else _key(_UNIT.sub("", text)) for text in header]


def _places(header: Sequence[str], spellings: Columns) -> dict[str, int]:
    keys = _keys(header, spellings)
    best = {name: next((key for key in ranked if key in keys), None) for name, ranked in spellings.items()}
    return {name: keys.index(key) for name, key in best.items() if key}


def _headings(path: Path, header: Sequence[str], spellings: Columns) -> dict[str, str]:
    keys, places = _keys(header, spellings), _places(header, spellings)
    for place in places.values():
        if keys.count(keys[place]) > 1:
            raise BelvedereError(f"{path} has two columns named {header[place]!r}. Rename or delete one.")
    return {name: header[place] for name, place in places.items()}


def _others(header: Sequence[str], found: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(text for text in header if text and text not in found.values())


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _as_text(names: Iterable[str]) -> str:
    return "{" + ", ".join(f"{_quoted(name)}: 'VARCHAR'" for name in names) + "}"


def _trimmed(column: str) -> str:
    name = '"' + column.replace('"', '""') + '"'
    return f"trim(replace(replace(replace({name}::VARCHAR, chr(0), ''), chr(9), ' '), chr(160), ' '))"


def _literal(path: Path) -> str:
    """DuckDB takes a path for a pattern."""
    return re.sub(r"[*?[]", r"[\g<0>]", str(path.absolute()))


def _not_utf8(path: Path) -> BelvedereError:
    return BelvedereError(f"{path} is in an unknown encoding. Save it as UTF-8 (in Excel: CSV UTF-8).")


@cache
def _engine() -> "DuckDBPyConnection":
    import duckdb  # Slow to import, and a folder of photos needs none of it.

    return duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})


@contextmanager
def _duckdb(path: Path) -> Iterator["DuckDBPyConnection"]:
    import duckdb

    try:
        with _engine().cursor() as duck:
            yield duck
    except duckdb.Error as error:
        if re.search(r"utf-?8|invalid unicode", str(error), re.IGNORECASE):
            raise _not_utf8(path) from None
        cause = str(error).partition("\n")[0].rpartition("Error: ")[2].rstrip(".")
        if "Maximum line size" in str(error):
            cause = f"a row is over {MAX_ROW_BYTES / 1e6:.0f} MB long, or a quote is never closed"
        raise BelvedereError(f"{path} cannot be read: {cause}. Mend the file or export it again.") from None

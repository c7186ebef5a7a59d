"""Users' tables, read through DuckDB: CSV, TSV, Parquet and JSON Lines, as people really save them."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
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
HEADER_WITHIN_ROWS = 50
NO_VALUE = ("", "na", "n/a", "#n/a", "null", "nan", "none", "\\n", "-")
SPARE_FIELDS = 1  # Read past the header's last column, to notice a row whose values have slipped sideways.

Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Table:
    path: Path
    wanted: tuple[str, ...]
    found: Mapping[str, str]  # For each wanted column that the table has, its name in the relation.
    relation: str  # DuckDB's SQL for the file, which is its one parameter.
    overflow: str = "NULL"

    def rows(self, *columns: str) -> Iterator[tuple[str | None, ...]]:
        """The values of these columns (by default, all wanted) as trimmed text, in the file's order.

        An empty cell or an absent column gives None. Rows with nothing in any wanted column are left out.
        """
        columns = columns or self.wanted
        cells = [_cell(self.found[name]) if name in self.found else "NULL" for name in columns]
        any_cell = ", ".join(map(_cell, self.found.values()))
        query = (
            f"SELECT {', '.join(cells)} FROM {self.relation} WHERE CASE WHEN {self.overflow} IS NOT NULL "
            f"THEN error('the row with ' || concat_ws(', ', {any_cell}) || ' has more values than the header') "
            f"ELSE coalesce({any_cell}) IS NOT NULL END"
        )
        with _duckdb(self.path) as duck:
            duck.execute(query, [_literal(self.path)])
            while batch := duck.fetchmany(10_000):
                yield from batch


def read_table(path: Path, columns: Columns) -> Table:
    """Find the wanted columns, given as each one's name and its other spellings, best first.

    Letter case, spacing, punctuation and a unit in brackets do not count. At least one must be there.
    """
    ending = path.suffix.lower()
    if ending not in TABLE_ENDINGS:
        raise BelvedereError(f"{path} is not a table. Save it as CSV, TSV, Parquet or JSON Lines.")
    if not path.is_file():
        raise BelvedereError(f"There is no file {path}. Check the path.")
    table = _text_table(path, columns) if ending in TEXT_ENDINGS else _typed_table(path, columns)
    if not table.found:
        raise BelvedereError(
            f"{path} has no header with a column that Belvedere knows. Name them: {', '.join(columns)}."
        )
    return table


def _text_table(path: Path, columns: Columns) -> Table:
    """The header is the row, under any separator, that names the most wanted columns."""
    candidates: list[tuple[int, str, list[str]]] = [(0, ",", [])]
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = list(islice(iter(lambda: file.readline(100_000), ""), HEADER_WITHIN_ROWS))
    except UnicodeError:
        raise _not_utf8(path) from None
    except OSError as error:
        raise BelvedereError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    for number, line in enumerate(lines):
        candidates += [
            (number, s, next(csv.reader([line], delimiter=s, skipinitialspace=True))) for s in SEPARATORS
        ]
    number, separator, header = max(
        candidates, key=lambda row: (len(_places(row[2], columns)), -row[0], len(row[2]))
    )
    _refuse_twins(path, header, columns)
    fields = ", ".join(f"c{place}: 'VARCHAR'" for place in range(len(header) + SPARE_FIELDS))
    relation = (
        f"read_csv(?, auto_detect = false, header = false, skip = {number + 1}, delim = '{separator}', "
        f"quote = '\"', escape = '\"', columns = {{{fields}}}, null_padding = true, strict_mode = false, "
        "parallel = false)"
    )
    found = {name: f"c{place}" for name, place in _places(header, columns).items()}
    return Table(path, tuple(columns), found, relation, overflow=_cell(f"c{len(header)}"))


def _typed_table(path: Path, columns: Columns) -> Table:
    relation = "read_parquet(?)" if path.suffix.lower() == ".parquet" else "read_json(?, sample_size = -1)"
    with _duckdb(path) as duck:
        header = [row[0] for row in duck.execute(f"DESCRIBE FROM {relation}", [_literal(path)]).fetchall()]
    _refuse_twins(path, header, columns)
    found = {name: header[place] for name, place in _places(header, columns).items()}
    return Table(path, tuple(columns), found, relation)


def _key(heading: str) -> str:
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", heading.casefold())


def _places(header: Sequence[str], columns: Columns) -> dict[str, int]:
    keys = [_key(heading) for heading in header]
    best = {
        name: next((k for k in map(_key, (name, *others)) if k in keys), None)
        for name, others in columns.items()
    }
    return {name: keys.index(key) for name, key in best.items() if key}


def _refuse_twins(path: Path, header: Sequence[str], columns: Columns) -> None:
    keys = [_key(heading) for heading in header]
    for place in _places(header, columns).values():
        if keys.count(keys[place]) > 1:
            raise BelvedereError(f"{path} has two columns named {header[place]!r}. Rename or delete one.")


def _cell(column: str) -> str:
    quoted = '"' + column.replace('"', '""') + '"'
    text = f"trim(replace({quoted}::VARCHAR, chr(0), ''), ' \t\r\n\u00a0')"
    return f"CASE WHEN lower({text}) NOT IN {NO_VALUE} THEN {text} END".replace("\\\\", "\\")


def _literal(path: Path) -> str:
    """DuckDB takes a path for a pattern."""
    return re.sub(r"[*?[]", r"[\g<0>]", str(path.absolute()))


def _not_utf8(path: Path) -> BelvedereError:
    return BelvedereError(f"{path} is in an unknown encoding. Save it as UTF-8 (in Excel: CSV UTF-8).")


@contextmanager
def _duckdb(path: Path) -> Iterator["DuckDBPyConnection"]:
    import duckdb  # Slow to import, and a folder of photos needs none of it.

    settings = {"autoinstall_known_extensions": False, "threads": 2}
    try:
        with duckdb.connect(config=settings) as duck:  # type: ignore[arg-type]
            yield duck
    except duckdb.Error as error:
        if re.search(r"utf-?8|invalid unicode", str(error), re.IGNORECASE):
            raise _not_utf8(path) from None
        cause = str(error).partition("\n")[0].rpartition("Error: ")[2].rstrip(".")
        raise BelvedereError(f"{path} cannot be read: {cause}. Mend the file or export it again.") from None

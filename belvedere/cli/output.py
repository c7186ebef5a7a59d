"""Rows for standard output, and messages for standard error."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, TextIO

import typer

from belvedere.analytics.csv_text import write_csv
from belvedere.analytics.plain_values import as_plain, as_text
from belvedere.errors import BelvedereError

Rows = Iterable[Sequence[object]]


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")
]

# Control characters in a title or a name would otherwise drive the terminal, or turn its text round.
VISIBLE = {
    code: ascii(chr(code))[1:-1]
    for code in (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
}
# Seven decimals of a degree are a centimetre.
DECIMALS = 7


@contextmanager
def _while_read(stream: TextIO) -> Iterator[None]:
    """A reader that has seen enough, as `head` does, ends the output but neither the work nor its success."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _write(text: str, stream: TextIO) -> None:
    with _while_read(stream):
        print("\n".join(line.translate(VISIBLE) for line in text.split("\n")), file=stream)


def say(message: str) -> None:
    """Tell the user something, apart from the answer."""
    _write(message, sys.stderr)


def print_answer(text: str) -> None:
    _write(text, sys.stdout)


def print_list(title: str, entries: Iterable[Sequence[str]]) -> None:
    """Numbered entries, of a few lines each."""
    blocks = ("\n    ".join(line.translate(VISIBLE) for line in lines) for lines in entries)
    numbered = (f"{number:2}. {block}" for number, block in enumerate(blocks, 1))
    print_answer("\n\n".join([title, *numbered]) + "\n")


def confirm(question: str, otherwise: str) -> None:
    say(f"{question} [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise BelvedereError(f"{otherwise} Answer y, or pass --yes.")


def print_rows(columns: Sequence[str], rows: Rows, format: Format = Format.table) -> None:
    with _while_read(sys.stdout):
        if format == Format.csv:
            write_csv(sys.stdout, columns, rows)
        elif format == Format.json:
            _print_json(columns, rows)
        else:
            _print_table(columns, list(rows))


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    keys: list[str] = []
    for key in columns:  # A join can give two columns one name.
        while key in keys:
            key += "_"
        keys.append(key)
    opening = "[\n"
    for row in rows:
        record = dict(zip(keys, map(as_plain, row), strict=True))
        sys.stdout.write(f"{opening}  {json.dumps(record, ensure_ascii=False)}")
        opening = ",\n"
    print("[]" if opening == "[\n" else "\n]")


def _print_table(columns: Sequence[str], rows: list[Sequence[object]]) -> None:
    """Nothing is ever cut off: rows too wide for the terminal are printed one column a line."""
    from rich.cells import cell_len

    header, *body = lines = [[_cell(value) for value in row] for row in [columns, *rows]]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    if (
        body
        and sys.stdout.isatty()
        and sum(widths) + 2 * len(widths) - 2 > shutil.get_terminal_size().columns
    ):
        width = max(map(len, header))
        for line in body:
            print(*(f"{name:{width}}  {cell}" for name, cell in zip(header, line, strict=True)), "", sep="\n")
        return
    is_numeric = [any(type(row[i]) in (int, float, Decimal) for row in rows) for i in range(len(columns))]
    for line in [header, ["-" * width for width in widths], *body]:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        cells = zip(line, gaps, is_numeric, strict=True)
        print("  ".join(gap + cell if right else cell + gap for cell, gap, right in cells).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, float | Decimal) and isinstance(number := as_plain(value), float):
        return str(round(number, DECIMALS) or number)
    return as_text(value).translate(VISIBLE)

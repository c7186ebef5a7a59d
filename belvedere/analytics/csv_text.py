"""Rows as CSV that a spreadsheet opens without running anything."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from belvedere.analytics.plain_values import as_text

# A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a header and rows. Text that looks like a formula gets a leading apostrophe; numbers never do."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, str):
        # The writer quotes only the line ending that it uses itself.
        text = value.replace("\r\n", "\n").replace("\r", "\n")
        return f"'{text}" if text.lstrip(" ").startswith(FORMULA_SIGNS) else text
    return as_text(value)

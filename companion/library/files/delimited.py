"""This reader splits text into a sheet, at commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from companion.library.files.faults import MAX_COLUMNS, MAX_ROWS, Fault, too_many_rows
from companion.library.files.headings import HEADER_WITHIN, known_headings
from companion.library.files.sheet import Row, Sheet

_SEPARATORS = ",;\t|"
_LONGEST_CELL = 1_000_000  # An exported definition may exceed the csv module's default limit.
csv.field_size_limit(_LONGEST_CELL)


def read_sheet(text: str) -> Sheet:
    lines = list(islice(io.StringIO(text, newline=""), 4 * MAX_ROWS + 1))
    if len(lines) > 4 * MAX_ROWS:
        raise too_many_rows()
    declared = re.match(r'"?sep=([^"\r\n])', text, re.IGNORECASE)
    if declared:
        lines[0] = "\n"
    top = [line[:5000] for line in lines[:HEADER_WITHIN]]
    found = Sheet(
        separator=max((declared[1] if declared else "") + _SEPARATORS, key=lambda mark: _separator_score(top, mark))
    )
    for number, cells in enumerate(_rows(lines, found.separator), 1):
        if number > MAX_ROWS:
            raise too_many_rows()
        if cells is None:
            found.faults.append(Fault("A quotation mark opens here and never closes.", number))
            continue
        found.too_wide |= any(cells[MAX_COLUMNS:])
        if any(map(str.strip, cells[:MAX_COLUMNS])):
            found.rows.append(Row(number, cells[:MAX_COLUMNS]))
    return found


def _separator_score(top: list[str], separator: str) -> tuple[int, int]:
    """Score a separator by how many known headings it gives, and then by how many numbers it sets apart."""
    rows = [cells[:MAX_COLUMNS] for cells in _rows(top, separator) if cells]
    headings = max(map(known_headings, rows), default=0)
    return headings if headings > 1 else 0, sum(cell.strip().isdigit() for cells in rows for cell in cells)


def _rows(lines: list[str], separator: str) -> Iterator[list[str] | None]:
    """Yield each row's cells, or None for a line whose unclosed quotation mark would swallow the rows below it.

    Swallowed rows are recognised by a number between separators inside the quoted cell.
    """
    swallowed = re.compile(rf"[\r\n][^\r\n]{{0,200}}?{re.escape(separator)} ?\d+{re.escape(separator)}")
    at = 0
    while at < len(lines):
        rest = (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
        try:
            cells: list[str] | None = next(reader)
        except csv.Error:
            cells = None
        if (
            cells
            and reader.line_num > 1
            and any(map(swallowed.search, cells))
            and not _well_quoted(lines, at, separator)
        ):
            cells = None
        at += 1 if cells is None else reader.line_num
        yield cells


def _well_quoted(lines: list[str], at: int, separator: str) -> bool:
    try:
        next(csv.reader((lines[index] for index in range(at, len(lines))), delimiter=separator, strict=True))
    except csv.Error:
        return False
    return True

"""Anything beyond the last column that is read gets a warning."""

import io
import json

import openpyxl
import pytest

from companion.library.files.reading import read_file


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


FORMATS = {
    "csv": lambda rows: "\n".join(map(",".join, rows)).encode(),
    "objects": lambda rows: json.dumps([dict(zip(*rows, strict=True))]).encode(),
    "lists": lambda rows: json.dumps(rows).encode(),
    "xlsx": workbook,
}


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("width", [100, 101])
def test_a_text_in_the_last_column_is_read_or_warned_of(kind, width):
    between = [f"x{number}" for number in range(width - 5)]
    rows = [
        ["name", "cost", "attack", "health", *between, "text"],
        ["Ox", "2", "2", "3", *[""] * len(between), "Charge."],
    ]
    file = read_file(FORMATS[kind](rows))
    warned = any("first 100 columns" in str(warning) for warning in file.warnings)
    assert (file.entries[0].text, warned) == (("Charge.", False) if width == 100 else ("", True))

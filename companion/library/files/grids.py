"""From a file's bytes to numbered rows of text, whatever program saved it."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice

from companion.library.files.columns import HEADER_WITHIN, is_header
from companion.library.files.faults import MAX_BYTES, Fault

MAX_UNPACKED = 40 * 1024 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 100
_SEPARATORS = ",;\t|"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)

Rows = Iterator[tuple[int, list[str]]]


def rows(data: bytes) -> Rows:
    if len(data) > MAX_BYTES:
        raise Fault("The file is larger than 5 MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Fault("This is an old or password-protected Excel file. Save it as XLSX or CSV.")
    for number, row in _workbook_rows(data) if data.startswith(b"PK\x03\x04") else _text_rows(_decode(data)):
        if number > MAX_ROWS:
            raise Fault("The file has more than %(limit)s rows.", limit=MAX_ROWS)
        yield number, row


def _decode(data: bytes) -> str:
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and data[:200].count(0) > len(data[:200]) // 4:
        encodings = ["utf-16-le" if data[1:200:2].count(0) > data[0:200:2].count(0) else "utf-16-be"]
    for encoding in encodings or ("utf-8", _legacy_encoding(data)):
        try:
            text = data.decode(encoding).rstrip("\x1a\x00")
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return text.lstrip("\ufeff")
    raise Fault("This file is not text or a spreadsheet that can be read. Save it as CSV (UTF-8) or XLSX.")


def _legacy_encoding(data: bytes) -> str:
    # The two Polish code pages differ in ą, ś and ź.
    windows, iso = (
        sum(map(data.count, letters)) for letters in (b"\xb9\x9c\x9f\xa5\x8c\x8f", b"\xb1\xb6\xbc\xa1\xa6\xac")
    )
    return "iso8859-2" if iso and not windows and not re.search(rb"[\x80-\x9f]", data) else "cp1250"


def _text_rows(text: str) -> Rows:
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    candidates = declared[1] + _SEPARATORS if declared and declared[1] not in '"\r\n' else _SEPARATORS
    separator = next((mark for mark in candidates if _has_header(text[:100_000], mark)), ",")
    number = 0
    try:
        for number, row in enumerate(_split(text, separator), 1):
            if any("\n" in cell or "\r" in cell for cell in row):
                _require_closed_quotes(row, separator, number)
            yield number, row
    except csv.Error:
        raise _open_quote(number + 1) from None


def _require_closed_quotes(row: list[str], separator: str, number: int) -> None:
    """A quote that is never closed swallows the rows below it: their separators give it away."""
    for cell in row:
        if any(re.search(rf"{re.escape(separator)}\d+{re.escape(separator)}", line) for line in cell.splitlines()[1:]):
            raise _open_quote(number)


def _open_quote(row: int) -> Fault:
    return Fault("A quotation mark opens here and never closes.", row)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _has_header(start: str, separator: str) -> bool:
    try:
        return any(is_header(row) for row in islice(_split(start, separator), HEADER_WITHIN))
    except csv.Error:
        return False


def _workbook_rows(data: bytes) -> Rows:
    """The first sheet that has a header row."""
    import openpyxl  # slow to import, and rarely needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Fault("This spreadsheet unpacks to more than 40 MB.")
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
        for sheet in sorted(sheets, key=lambda sheet: sheet.sheet_state != "visible")[:20]:
            sheet.reset_dimensions()
            cells = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
            found = (
                ["" if cell is None else str(cell) for cell in row] if any(c is not None for c in row) else []
                for row in cells
            )
            top = list(islice(found, HEADER_WITHIN))
            if any(is_header(row) for row in top):
                yield from enumerate(top, 1)
                yield from enumerate(found, len(top) + 1)
                return
    except Fault:
        raise
    except Exception as error:  # a damaged workbook fails in the zip, XML or cell code, each in its own way
        raise Fault("This spreadsheet is damaged, or is not an XLSX file. Save it again as XLSX or CSV.") from error

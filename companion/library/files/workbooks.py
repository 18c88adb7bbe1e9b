"""This reader turns an XLSX workbook into sheets. It fills in merged cells and marks formulas that have no result."""

import io
import warnings
import zipfile
from typing import Any

from companion.library.files.faults import MAX_COLUMNS, MAX_ROWS, Fault, too_many_rows
from companion.library.files.sheet import Row, Sheet, Uncalculated

MAX_UNPACKED = 40 * 1024 * 1024
MAX_SHEETS = 50
_MAX_MERGED_CELLS = 200_000


def read_sheets(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Fault("This spreadsheet unpacks to more than 40 MB.")
        workbook = _open_workbook(data)
        if len(workbook.worksheets) > MAX_SHEETS:
            raise Fault("This spreadsheet has more than %(limit)s sheets.", limit=MAX_SHEETS)
        recalculates = bool(workbook.calculation and workbook.calculation.fullCalcOnLoad)
        return [_sheet(source, recalculates) for source in workbook.worksheets]
    except (Fault, MemoryError):
        raise
    except Exception as error:  # A damaged workbook can raise almost anything from the zip, XML or cell code.
        raise Fault("This spreadsheet is damaged, or is not an XLSX file. Save it again as XLSX or CSV.") from error


def _open_workbook(data: bytes) -> Any:
    import openpyxl  # The package is slow to import and rarely needed.

    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)


def _sheet(source: Any, recalculates: bool) -> Sheet:
    source.reset_dimensions()
    rows: dict[int, list[str]] = {}
    too_wide = False
    for number, values in enumerate(source.iter_rows(values_only=True), 1):
        too_wide |= any(values[MAX_COLUMNS:])
        if any(value is not None for value in values[:MAX_COLUMNS]):
            if number > MAX_ROWS:
                raise too_many_rows()
            rows[number] = ["" if value is None else _text(value) for value in values[:MAX_COLUMNS]]
    _apply_merges_and_formulas(rows, source, recalculates)
    filled = [Row(number, rows[number]) for number in sorted(rows) if any(map(str.strip, rows[number]))]
    return Sheet(source.title, filled, hidden=source.sheet_state != "visible", too_wide=too_wide)


def _text(value: object) -> str:
    return str(value).replace("_x000D_", "")  # Excel escapes a carriage return this way.


def _apply_merges_and_formulas(rows: dict[int, list[str]], source: Any, recalculates: bool) -> None:
    """Read merges and formulas from the sheet's XML, because openpyxl hides both when it streams values."""
    from openpyxl.utils import coordinate_to_tuple, range_boundaries
    from openpyxl.xml.functions import iterparse

    with source._get_source() as file:
        xml = file.read()
    if not any(mark in xml for mark in (b"mergeCell ", b"<f>", b"<f ", b":f>", b":f ")):
        return
    zeros, calculated, budget = [], False, _MAX_MERGED_CELLS
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "c" and element.get("r") and (formula := element.find("{*}f")) is not None:
            value, place = element.findtext("{*}v"), coordinate_to_tuple(element.get("r"))
            mark = Uncalculated(f"={formula.text or ''}")
            if not value and element.get("t") != "str":
                _put(rows, *place, mark)
            elif value == "0":
                zeros.append((place, mark))
            else:
                calculated = True
        elif tag == "mergeCell":
            left, top, _, bottom = (edge or 1 for edge in range_boundaries(element.get("ref")))
            first = "".join(rows.get(top, [])[left - 1 : left])
            below = range(top + 1, min(bottom + 1, top + 1 + budget))
            budget -= len(below)
            for number in below:
                if number in rows:
                    _put(rows, number, left, first)
        elif tag == "row":
            element.clear()
    # Some programs write 0 for every formula's result, and ask the spreadsheet to recalculate on opening.
    for place, mark in zeros if recalculates and not calculated else ():
        _put(rows, *place, mark)


def _put(rows: dict[int, list[str]], number: int, column: int, cell: str) -> None:
    if column <= MAX_COLUMNS:
        cells = rows.setdefault(number, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = cell

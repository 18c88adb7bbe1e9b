"""A fault is an error or a warning about a card file. The limits on such files are set here too."""

from companion.problems import Malformed

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_CARDS = 50_000
MAX_ROWS = 100_000
MAX_COLUMNS = 100


class Fault(Malformed):
    """`row` counts from 1, as in a spreadsheet. It is None if the fault concerns the whole file or sheet."""

    def __init__(self, message: str, row: int | None = None, **slots: object) -> None:
        super().__init__(message, **slots)
        self.row = row
        self.sheet = ""  # The sheet is named only if the workbook has several.
        self.skips_row = False


def too_large() -> Fault:
    return Fault("The file is larger than %(limit)s MB.", limit=MAX_MEGABYTES)


def too_many_rows() -> Fault:
    return Fault("The file has more than %(limit)s rows.", limit=MAX_ROWS)

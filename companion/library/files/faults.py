"""What can be wrong with a card file, or worth saying about it."""

from companion.problems import Malformed

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_CARDS = 50_000
MAX_ROWS = 100_000
MAX_COLUMNS = 100


class Fault(Malformed):
    """`row` counts from 1, as a spreadsheet does. It is None for a fault of the whole file or sheet."""

    def __init__(self, message: str, row: int | None = None, **slots: object) -> None:
        super().__init__(message, **slots)
        self.row = row
        self.sheet = ""  # named only where a workbook has several
        self.skips_row = False


def too_large() -> Fault:
    return Fault("The file is larger than %(limit)s MB.", limit=MAX_MEGABYTES)


def too_many_rows() -> Fault:
    return Fault("The file has more than %(limit)s rows.", limit=MAX_ROWS)

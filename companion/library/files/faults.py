"""What can be wrong with a card file."""

from companion.problems import Malformed

MAX_BYTES = 5 * 1024 * 1024
MAX_CARDS = 10_000


class Fault(Malformed):
    """`row` counts from 1, as a spreadsheet does. It is None for a fault of the whole file."""

    def __init__(self, message: str, row: int | None = None, **slots: object) -> None:
        super().__init__(message, **slots)
        self.row = row


class Faults(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

"""Files wait here until they are read. Photos from tables have places of their own, and devices take turns."""

from typing import NamedTuple

from companion.problems import OverLimit
from companion.scan.unsaved_scans import Scan
from companion.storage.database import Database

# The queue has this many places for reviews' files, and as many again for photos from tables.
PLACES = 8
PLACES_FOR_AN_ADDRESS = 6
PLACES_FOR_A_GROUP = 6
PLACES_FOR_A_BROWSER = 4
_BYTES_PER_PLACE = 8 * 2**20  # A large file takes several places, because waiting files are held in memory.


class WaitingFile(NamedTuple):
    db: Database
    scan: Scan
    data: bytes
    address: str

    @property
    def places(self) -> int:
        return 1 + len(self.data) // _BYTES_PER_PLACE


class WaitingFiles:
    def __init__(self) -> None:
        # Each file is paired with its round, and they are sorted in reading order.
        self._files: list[tuple[int, WaitingFile]] = []
        self._round = {True: 0, False: 0}  # Tables (True) and reviews (False) count their rounds separately.

    def require_room(self, new: WaitingFile) -> None:
        alike = [new, *(file for _, file in self._files if file.scan.at_table == new.scan.at_table)]
        for limit, files in (
            (PLACES, alike),
            (PLACES_FOR_AN_ADDRESS, [file for file in alike if file.address == new.address]),
            (PLACES_FOR_A_GROUP, [file for file in alike if file.scan.group == new.scan.group]),
            (PLACES_FOR_A_BROWSER, [file for file in alike if file.scan.device_id == new.scan.device_id]),
        ):
            if sum(file.places for file in files) > limit:
                raise OverLimit("The host is busy reading other photos. Try again in a minute.")

    def add(self, new: WaitingFile) -> None:
        """Add a file. Each round has one file per device. Photos from tables go first, since a game waits for them."""
        device_id, at_table = new.scan.device_id, new.scan.at_table
        own = (turn for turn, file in self._files if (file.scan.device_id, file.scan.at_table) == (device_id, at_table))
        self._files.append((max(own, default=self._round[at_table]) + 1, new))
        self._files.sort(key=lambda item: (not item[1].scan.at_table, item[0]))

    def take(self) -> WaitingFile | None:
        if not self._files:
            return None
        turn, file = self._files.pop(0)
        self._round[file.scan.at_table] = turn
        return file

    def place_of(self, scan: Scan) -> int:
        """Return the scan's place in the queue, counted from 1, or 0 if it has no file waiting."""
        return next((place for place, (_, file) in enumerate(self._files, 1) if file.scan is scan), 0)

    def remove(self, scan: Scan) -> None:
        self._files = [item for item in self._files if item[1].scan is not scan]

"""The scan queue accepts photos and PDFs, has them read in turn, and adds their cards to each player's scan."""

import logging
import time
from contextlib import closing, suppress
from weakref import WeakValueDictionary

from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from companion.problems import Malformed, OverLimit, Problem, Unknown
from companion.runtime import tasks
from companion.scan import photos, pictures, reader_process, unsaved_scans, waiting_files
from companion.scan.reader_messages import BlankPage, Progress, Reading, StrayText
from companion.scan.unsaved_scans import Scan
from companion.storage import space_limits, stored_scans
from companion.storage.database import Database

SCANS_AN_HOUR = 120  # A group may scan this many files for reviews, and as many again at its tables.
_KEPT_AT_A_TABLE_SECONDS = 120

logger = logging.getLogger(__name__)


def picture_only(data: bytes) -> Reading:
    if photos.is_pdf(data):
        raise Malformed("A PDF can't be read here. Send a photo.")
    picture = pictures.from_file(data)
    return Reading(unsure=("cost", "attack", "health"), crop=picture.whole, picture=picture)


class ScanQueue:
    """The queue reads one file at a time, because each takes a whole core and about 300 MB."""

    def __init__(self) -> None:
        # All requests that use a scan at the same time share one object with the reader.
        self._in_use: WeakValueDictionary[str, Scan] = WeakValueDictionary()
        self._at_tables: dict[Scan, float] = {}  # Each scan maps to the time when it was last polled.
        self._waiting = waiting_files.WaitingFiles()
        self._reading: tuple[Scan, tasks.Task] | None = None
        self._counted = FixedWindowRateLimiter(MemoryStorage())

    def find(self, db: Database, scan_id: str, device_id: str) -> Scan:
        scan = self._in_use.get(scan_id)
        if scan in self._at_tables and scan.device_id == device_id:
            self._at_tables[scan] = time.monotonic()
            return scan
        stored = stored_scans.group_and_review(db, scan_id, device_id, time.time())
        if stored is None:
            raise Unknown("That scan is no longer on the host. Take the photo again.")
        return scan or self._in_use.setdefault(scan_id, unsaved_scans.restore(db, scan_id, device_id, *stored))

    def unsaved(self, db: Database, device_id: str) -> list[stored_scans.UnsavedScan]:
        being_read = {scan.id for scan in self._in_use.values() if scan.unread_files}
        return [one for one in stored_scans.of_device(db, device_id, time.time()) if one.cards or one.id in being_read]

    def ahead_of(self, scan: Scan) -> int:
        return self._waiting.place_of(scan)

    def add(self, db: Database, scan: Scan, data: bytes, address: str) -> None:
        reader_process.check(data)
        if len(scan.readings) >= reader_process.MAX_CARDS:
            raise OverLimit(
                "One review holds at most %(limit)s cards. Save these first.", limit=reader_process.MAX_CARDS
            )
        if not scan.at_table:
            unsaved_scans.require_room(db, scan)
        space_limits.require_in_group(db.within(scan.group))
        self._stop_abandoned()
        file = waiting_files.WaitingFile(db, scan, data, address)
        self._waiting.require_room(file)
        if not self._counted.hit(RateLimitItemPerHour(SCANS_AN_HOUR), str(scan.group), str(scan.at_table)):
            raise OverLimit("A group may scan %(limit)s files an hour. Try again later.", limit=SCANS_AN_HOUR)
        photo = None if reader_process.is_installed() else picture_only(data)
        if scan.at_table:
            self._at_tables[scan] = time.monotonic()
        elif scan.id not in self._in_use:
            unsaved_scans.begin(db, scan)
        self._in_use[scan.id] = scan
        scan.problem = None
        if photo:
            unsaved_scans.add_card(db, scan, photo)
        else:
            scan.unread_files += 1
            self._waiting.add(file)
            self._read_next()
            unsaved_scans.store(db, scan)

    def discard(self, db: Database, scan: Scan) -> None:
        with db.writing():
            stored_scans.delete(db, scan.id)
        self._stop(scan)

    def _stop(self, scan: Scan) -> None:
        self._at_tables.pop(scan, None)
        self._waiting.remove(scan)
        if self._reading and self._reading[0] is scan:
            self._reading[1].kill(block=False)

    def _stop_abandoned(self) -> None:
        for scan, asked in list(self._at_tables.items()):
            if time.monotonic() - asked > _KEPT_AT_A_TABLE_SECONDS:
                self._stop(scan)

    def _read_next(self) -> None:
        if self._reading is None and (file := self._waiting.take()):
            db, scan, data, _ = file
            self._reading = scan, tasks.spawn(_read, db, scan, data)
            self._reading[1].link(lambda _: self._finished(db, scan))

    def _finished(self, db: Database, scan: Scan) -> None:
        scan.unread_files -= 1
        scan.progress = self._reading = None
        self._read_next()
        with suppress(Problem):  # If the disk is full, the review will later say that the reading was cut short.
            unsaved_scans.store(db, scan)


def _read(db: Database, scan: Scan, data: bytes) -> None:
    scan.progress, scan.blank_pages = Progress(), []
    stray: list[str] = []
    try:
        with closing(reader_process.read(data)) as reports:
            for report in reports:
                if isinstance(report, Progress):
                    scan.progress = report
                elif isinstance(report, BlankPage):
                    scan.blank_pages += [report.page] * (scan.progress.pages > 1)
                elif isinstance(report, StrayText):
                    stray.append(report.words)
                elif len(scan.readings) < reader_process.MAX_CARDS:
                    unsaved_scans.add_card(db, scan, report)
                else:
                    raise reader_process.too_many_cards()
        if stray and not (scan.at_table or scan.card_id):  # Those photos are meant to show only one card.
            scan.problem = scan.problem or reader_process.card_may_be_missed(stray)
    except Problem as problem:
        scan.problem = problem
    except OSError:
        logger.exception("The reader could not be started")
        scan.problem = reader_process.failed()

"""The queue of files to be read, and the scans that they belong to."""

import logging
import time
from collections import deque
from contextlib import closing, suppress
from weakref import WeakValueDictionary

from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from companion.problems import Malformed, OverLimit, Problem, Unknown
from companion.runtime import tasks
from companion.scan import keeping, photos, pictures, running
from companion.scan.keeping import Scan
from companion.scan.readings import BlankPage, Progress, Reading
from companion.storage import scans
from companion.storage.database import Database

MAX_WAITING = 8
MAX_WAITING_FOR_A_GROUP = 4
SCANS_AN_HOUR = 120  # for a group
_KEPT_AT_A_TABLE_SECONDS = 120

log = logging.getLogger(__name__)


def picture_only(data: bytes) -> Reading:
    if photos.is_pdf(data):
        raise Malformed("A PDF can't be read here. Send a photo.")
    picture = pictures.of_file(data)
    return Reading(unsure=("cost", "attack", "health"), crop=picture.whole, picture=picture)


class Desk:
    """Files are read one at a time, as each takes a core and about 300 MB."""

    def __init__(self) -> None:
        # The requests and the reader that use a scan at one time share one object.
        self._in_use: WeakValueDictionary[str, Scan] = WeakValueDictionary()
        self._at_tables: dict[Scan, float] = {}  # with when each was last asked for
        self._waiting: deque[tuple[Database, Scan, bytes]] = deque()
        self._reading: tuple[Scan, tasks.Task] | None = None
        self._counted = FixedWindowRateLimiter(MemoryStorage())

    def find(self, db: Database, scan_id: str, holder: str) -> Scan:
        scan = self._in_use.get(scan_id)
        if scan in self._at_tables and scan.holder == holder:
            self._at_tables[scan] = time.monotonic()
            return scan
        stored = scans.group_and_review(db, scan_id, holder, time.time())
        if stored is None:
            raise Unknown("That scan is no longer on the host. Take the photo again.")
        return scan or self._in_use.setdefault(scan_id, keeping.restored(db, scan_id, holder, *stored))

    def unsaved(self, db: Database, holder: str) -> list[scans.Unsaved]:
        being_read = {scan.id for scan in self._in_use.values() if scan.unread_files}
        return [one for one in scans.of_holder(db, holder, time.time()) if one.cards or one.id in being_read]

    def ahead_of(self, scan: Scan) -> int:
        return next((place + 1 for place, (_, waiting, _) in enumerate(self._waiting) if waiting is scan), 0)

    def add(self, db: Database, scan: Scan, data: bytes) -> None:
        running.check(data)
        if len(scan.readings) >= running.MAX_CARDS:
            raise OverLimit("One review holds at most %(limit)s cards. Save these first.", limit=running.MAX_CARDS)
        if not scan.at_table:
            keeping.require_room(db, scan)
        own = sum(waiting.group == scan.group for _, waiting, _ in self._waiting)
        if len(self._waiting) >= MAX_WAITING or own >= MAX_WAITING_FOR_A_GROUP:
            raise OverLimit("The host is busy reading other photos. Try again in a minute.")
        if not self._counted.hit(RateLimitItemPerHour(SCANS_AN_HOUR), str(scan.group)):
            raise OverLimit("A group may scan %(limit)s files an hour. Try again later.", limit=SCANS_AN_HOUR)
        photo = None if running.is_installed() else picture_only(data)
        if scan.at_table:
            self._at_tables[scan] = time.monotonic()
        elif scan.id not in self._in_use:
            keeping.begin(db, scan)
        self._in_use[scan.id] = scan
        scan.problem = None
        if photo:
            keeping.add_card(db, scan, photo)
        else:
            scan.unread_files += 1
            # A game waits for a photo taken at the table.
            place = sum(waiting.at_table for _, waiting, _ in self._waiting) if scan.at_table else len(self._waiting)
            self._waiting.insert(place, (db, scan, data))
            self._read_next()
            keeping.keep(db, scan)
        self._clear_old(db)

    def discard(self, db: Database, scan: Scan) -> None:
        with db.writing():
            scans.delete(db, scan.id)
        self._stop(scan)

    def _stop(self, scan: Scan) -> None:
        self._at_tables.pop(scan, None)
        self._waiting = deque(item for item in self._waiting if item[1] is not scan)
        if self._reading and self._reading[0] is scan:
            self._reading[1].kill(block=False)

    def _clear_old(self, db: Database) -> None:
        for scan, asked in list(self._at_tables.items()):
            if time.monotonic() - asked > _KEPT_AT_A_TABLE_SECONDS:
                self._stop(scan)
        keeping.clear_expired(db)

    def _read_next(self) -> None:
        if self._reading is None and self._waiting:
            db, scan, data = self._waiting.popleft()
            self._reading = scan, tasks.spawn(_read, db, scan, data)
            self._reading[1].link(lambda _: self._finished(db, scan))

    def _finished(self, db: Database, scan: Scan) -> None:
        scan.unread_files -= 1
        scan.progress = self._reading = None
        self._read_next()
        with suppress(Problem):  # on a full disk the review says that the reading was cut short
            keeping.keep(db, scan)


def _read(db: Database, scan: Scan, data: bytes) -> None:
    scan.progress, scan.blank_pages = Progress(), []
    try:
        with closing(running.read(data)) as reports:
            for report in reports:
                if isinstance(report, Progress):
                    scan.progress = report
                elif isinstance(report, BlankPage):
                    scan.blank_pages += [report.page] * (scan.progress.pages > 1)
                elif len(scan.readings) < running.MAX_CARDS:
                    keeping.add_card(db, scan, report)
                else:
                    raise running.too_many_cards()
    except Problem as problem:
        scan.problem = problem
    except OSError:
        log.exception("The reader could not be started")
        scan.problem = running.failed()

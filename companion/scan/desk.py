"""The scans that wait, run or await their review. They live in memory: nothing is stored until it is saved."""

import logging
import secrets
import time
from collections import Counter, deque
from contextlib import closing
from dataclasses import dataclass, field

import gevent
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from companion.problems import Malformed, OverLimit, Problem, Unknown
from companion.scan import photos, pictures, running
from companion.scan.readings import BlankPage, Progress, Reading

MAX_WAITING = 8
MAX_WAITING_FOR_A_GROUP = 4
SCANS_AN_HOUR = 120  # for a group
KEPT_SECONDS = 2 * 3600
_KEPT_AT_A_TABLE_SECONDS = 120
MAX_CARDS_KEPT = 1000  # about 60 MB of crops and pictures
MAX_CARDS_KEPT_FOR_A_GROUP = 300

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Scan:
    """One review's cards, from one file or several."""

    holder: str
    group: int
    at_table: bool = False
    card_id: int = 0  # the library's card that this is a photo of
    back: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    touched: float = field(default_factory=time.monotonic)
    readings: list[Reading] = field(default_factory=list)
    blank_pages: list[int] = field(default_factory=list)
    problem: Problem | None = None  # with the last file
    progress: Progress | None = None  # None until its turn comes
    unread_files: int = 0
    unread: Reading | None = None  # the bare photo, for when no card is found in it
    edits: dict[int, dict[str, str]] = field(default_factory=dict)  # each card's fields, as last seen
    deck: str = ""
    saved_to: str = ""


def picture_only(data: bytes) -> Reading:
    if photos.is_pdf(data):
        raise Malformed("A PDF can't be read here. Send a photo.")
    picture = pictures.of_file(data)
    return Reading(unsure=("cost", "attack", "health"), crop=picture.whole, picture=picture)


class Desk:
    """Files are read one at a time, as each takes a core and about 300 MB."""

    def __init__(self) -> None:
        self._scans: dict[str, Scan] = {}
        self._waiting: deque[tuple[Scan, bytes]] = deque()
        self._reading: tuple[Scan, gevent.Greenlet[..., None]] | None = None
        self._counted = FixedWindowRateLimiter(MemoryStorage())

    def find(self, scan_id: str, holder: str) -> Scan:
        scan = self._scans.get(scan_id)
        if scan is None or scan.holder != holder:
            raise Unknown("That scan is no longer on the host. Take the photo again.")
        scan.touched = time.monotonic()
        return scan

    def unsaved(self, holder: str) -> list[Scan]:
        own = (scan for scan in self._scans.values() if scan.holder == holder and not scan.at_table)
        return [scan for scan in own if scan.readings or scan.unread_files]

    def ahead_of(self, scan: Scan) -> int:
        return next((place + 1 for place, (waiting, _) in enumerate(self._waiting) if waiting is scan), 0)

    def add(self, scan: Scan, data: bytes) -> None:
        running.check(data)
        if len(scan.readings) >= running.MAX_CARDS:
            raise OverLimit("One review holds at most %(limit)s cards. Save these first.", limit=running.MAX_CARDS)
        own = sum(waiting.group == scan.group for waiting, _ in self._waiting)
        if len(self._waiting) >= MAX_WAITING or own >= MAX_WAITING_FOR_A_GROUP:
            raise OverLimit("The host is busy reading other photos. Try again in a minute.")
        if not self._counted.hit(RateLimitItemPerHour(SCANS_AN_HOUR), str(scan.group)):
            raise OverLimit("A group may scan %(limit)s files an hour. Try again later.", limit=SCANS_AN_HOUR)
        scan.problem = None
        if running.is_installed():
            scan.unread_files += 1
            # A game waits for a photo taken at the table.
            place = sum(waiting.at_table for waiting, _ in self._waiting) if scan.at_table else len(self._waiting)
            self._waiting.insert(place, (scan, data))
            self._read_next()
        else:
            scan.readings.append(picture_only(data))
        self._scans[scan.id] = scan
        self._clear_old()

    def drop(self, scan: Scan) -> None:
        self._scans.pop(scan.id, None)
        self._waiting = deque(item for item in self._waiting if item[0] is not scan)
        if self._reading and self._reading[0] is scan:
            self._reading[1].kill(block=False)

    def _clear_old(self) -> None:
        held: Counter[int] = Counter()
        for scan in sorted(self._scans.values(), key=lambda scan: -scan.touched):
            size = len(scan.readings) + 1
            crowded = held[scan.group] + size > MAX_CARDS_KEPT_FOR_A_GROUP or held.total() + size > MAX_CARDS_KEPT
            idle = time.monotonic() - scan.touched
            if crowded or idle > (_KEPT_AT_A_TABLE_SECONDS if scan.at_table else KEPT_SECONDS):
                self.drop(scan)
            else:
                held[scan.group] += size

    def _read_next(self) -> None:
        if self._reading is None and self._waiting:
            scan, data = self._waiting.popleft()
            self._reading = scan, gevent.spawn(_read, scan, data)
            self._reading[1].link(lambda _: self._finished(scan))

    def _finished(self, scan: Scan) -> None:
        scan.unread_files -= 1
        scan.progress = self._reading = None
        self._read_next()


def _read(scan: Scan, data: bytes) -> None:
    scan.progress, scan.blank_pages = Progress(), []
    try:
        with closing(running.read(data)) as reports:
            for report in reports:
                if isinstance(report, Progress):
                    scan.progress = report
                elif isinstance(report, BlankPage):
                    scan.blank_pages += [report.page] * (scan.progress.pages > 1)
                elif len(scan.readings) < running.MAX_CARDS:
                    scan.readings.append(report)
                else:
                    raise running.too_many_cards()
    except Problem as problem:
        scan.problem = problem
    except OSError:
        log.exception("The reader could not be started")
        scan.problem = running.failed()

"""A scan is kept in the database until the player saves or discards it. At a limit, new cards are refused, so that no
older scan is lost.
"""

import secrets
import time
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from companion.problems import OverLimit, Problem, Stale
from companion.runtime.pacing import paced
from companion.runtime.tasks import RLock
from companion.scan.pictures import Picture
from companion.scan.reader_messages import Progress, Reading
from companion.storage import stored_scans
from companion.storage.database import Database

KEPT_DAYS = 30
_KEPT_WITHOUT_CARDS_SECONDS = 2 * 3600
MAX_CARDS_FOR_A_BROWSER = 300
MAX_CARDS_FOR_A_GROUP = 1000  # Their crops and pictures take about 60 MB.


@dataclass(eq=False)
class Scan:
    """A scan holds one review's cards, from one or more files. A scan at a table has no review and is never stored."""

    device_id: str
    group: int
    at_table: bool = False
    card_id: int = 0  # The photo is meant to show this library card.
    typed_name: str = ""  # The player had typed this name for that card.
    back: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    # In a review, the readings' crops and pictures stay in the database.
    readings: list[Reading] = field(default_factory=list)
    blank_pages: list[int] = field(default_factory=list)
    problem: Problem | None = None  # The latest file had this problem.
    progress: Progress | None = None  # This is None while no file of the scan is being read.
    unread_files: int = 0
    unread: Reading | None = None  # The whole photo is used if no card is found in it.
    # Each card's fields are kept as the form last sent them.
    edits: dict[int, dict[str, str]] = field(default_factory=dict)
    deck: str = ""
    saved_to: str = ""
    # Saving lets other requests run, so a second tap on Save must wait for this lock.
    lock: RLock = field(default_factory=RLock)


class _Review(msgspec.Struct):
    """These fields of a `Scan` are stored, under the same names."""

    card_id: int
    typed_name: str
    back: str
    blank_pages: list[int]
    edits: dict[int, dict[str, str]]
    deck: str
    saved_to: str


class _Stored(msgspec.Struct):
    review: _Review
    being_read: bool
    problem: tuple[str, dict[str, object]] | None


def _encode(scan: Scan) -> bytes:
    review = msgspec.convert(scan, _Review, from_attributes=True)
    problem = (scan.problem.message, scan.problem.slots) if scan.problem else None
    return msgspec.json.encode(_Stored(review, scan.unread_files > 0, problem))


def _expires(scan: Scan) -> float:
    return time.time() + (KEPT_DAYS * 24 * 3600 if scan.readings else _KEPT_WITHOUT_CARDS_SECONDS)


def begin(db: Database, scan: Scan) -> None:
    with db.writing():
        stored_scans.insert(db.within(scan.group), scan.id, scan.device_id, _expires(scan), _encode(scan))


def store(db: Database, scan: Scan) -> None:
    if not scan.at_table:
        with db.writing():
            stored_scans.update(db, scan.id, _expires(scan), _encode(scan))


def restore(db: Database, scan_id: str, device_id: str, group: int, stored_review: bytes) -> Scan:
    """Rebuild a scan that isn't in memory. If one of its files was being read, that reading has been interrupted."""
    stored = msgspec.json.decode(stored_review, type=_Stored)
    scan = Scan(device_id, group, id=scan_id, **msgspec.structs.asdict(stored.review))
    scan.readings = [msgspec.json.decode(one, type=Reading) for one in stored_scans.readings(db, scan_id)]
    if stored.being_read:
        scan.problem = Stale("The host stopped before it had read everything. Send the last photo or file again.")
    elif stored.problem:
        scan.problem = Problem(stored.problem[0], **stored.problem[1])
    return scan


def require_room(db: Database, scan: Scan) -> None:
    own, everybody = stored_scans.cards_held(db.within(scan.group), scan.device_id, time.time())
    if own >= MAX_CARDS_FOR_A_BROWSER:
        raise OverLimit(
            "Your unsaved reviews hold %(limit)s cards, which is the limit. Save or discard one first.",
            limit=MAX_CARDS_FOR_A_BROWSER,
        )
    if everybody >= MAX_CARDS_FOR_A_GROUP:
        raise OverLimit(
            "The group's unsaved reviews hold %(limit)s cards, which is the limit. Somebody must save or discard one.",
            limit=MAX_CARDS_FOR_A_GROUP,
        )


def add_card(db: Database, scan: Scan, reading: Reading) -> None:
    if not scan.at_table:
        crop, images = reading.crop, (reading.picture.whole, reading.picture.tile) if reading.picture else None
        reading = replace(reading, crop=b"", picture=None)
        with db.writing():
            require_room(db, scan)
            stored_scans.add_card(db, scan.id, msgspec.json.encode(reading), crop, images)
    scan.readings.append(reading)
    store(db, scan)


def picture(db: Database, scan: Scan, number: int) -> Picture | None:
    images = stored_scans.picture(db, scan.id, number)
    return Picture(*images) if images else None


def close(db: Database, scan: Scan, saved_to: str) -> None:
    """Delete a saved scan's cards. Its `saved_to` address is kept, so that a second tap on Save goes there too."""
    closed = Scan(scan.device_id, scan.group, id=scan.id, saved_to=saved_to)
    with db.writing():
        stored_scans.delete_cards(db, scan.id)
        store(db, closed)
    scan.saved_to, scan.readings, scan.edits = saved_to, [], {}


def clear_expired(db: Database) -> None:
    """Delete the scans that have expired.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    for scan_id in paced(stored_scans.expired(db, time.time())):
        with db.writing():
            stored_scans.delete(db, scan_id)

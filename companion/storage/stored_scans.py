"""These queries read and write the scans that await their review."""

from typing import NamedTuple

from companion.storage.database import Database


class UnsavedScan(NamedTuple):
    id: str
    group: int
    cards: int


def insert(db: Database, scan_id: str, device_id: str, expires: float, review: bytes) -> None:
    query = "insert into scans (id, group_id, holder, expires, review) values (?, ?, ?, ?, ?)"
    db.execute(query, (scan_id, db.group, device_id, expires, review))


def update(db: Database, scan_id: str, expires: float, review: bytes) -> None:
    db.execute("update scans set expires = ?, review = ? where id = ?", (expires, review, scan_id))


def group_and_review(db: Database, scan_id: str, device_id: str, now: float) -> tuple[int, bytes] | None:
    """Look in every group, because the device may have switched groups since the scan."""
    query = "select group_id, review from scans where id = ? and holder = ? and expires > ?"
    row = db.execute(query, (scan_id, device_id, now)).fetchone()
    return (row[0], row[1]) if row else None


def of_device(db: Database, device_id: str, now: float) -> list[UnsavedScan]:
    query = "select id, group_id, cards from scans where holder = ? and expires > ? order by rowid"
    return [UnsavedScan(*row) for row in db.execute(query, (device_id, now))]


def cards_held(db: Database, device_id: str, now: float) -> tuple[int, int]:
    """Count the group's scanned cards that await review: first this device's, then everybody's."""
    query = "select total(cards * (holder = ?)), total(cards) from scans where group_id = ? and expires > ?"
    own, everybody = db.execute(query, (device_id, db.group, now)).fetchone()
    return int(own), int(everybody)


def add_card(db: Database, scan_id: str, reading: bytes, crop: bytes, picture: tuple[bytes, bytes] | None) -> None:
    """Store a scanned card, unless the scan was discarded or its group deleted while the file was being read."""
    db.execute(
        """insert into scanned_cards (scan_id, number, group_id, reading, crop, picture, tile)
           select id, cards, group_id, ?, ?, ?, ? from scans where id = ?""",
        (reading, crop, *(picture or (None, None)), scan_id),
    )
    db.execute("update scans set cards = cards + 1 where id = ?", (scan_id,))


def readings(db: Database, scan_id: str) -> list[bytes]:
    query = "select reading from scanned_cards where scan_id = ? order by number"
    return [row[0] for row in db.execute(query, (scan_id,))]


def crop(db: Database, scan_id: str, number: int) -> bytes:
    query = "select crop from scanned_cards where scan_id = ? and number = ?"
    row = db.execute(query, (scan_id, number)).fetchone()
    return row[0] if row else b""


def picture(db: Database, scan_id: str, number: int) -> tuple[bytes, bytes] | None:
    query = "select picture, tile from scanned_cards where scan_id = ? and number = ? and picture is not null"
    row = db.execute(query, (scan_id, number)).fetchone()
    return (row[0], row[1]) if row else None


def delete_cards(db: Database, scan_id: str) -> None:
    db.execute("delete from scanned_cards where scan_id = ?", (scan_id,))
    db.execute("update scans set cards = 0 where id = ?", (scan_id,))


def delete(db: Database, scan_id: str) -> None:
    db.execute("delete from scans where id = ?", (scan_id,))


def expired(db: Database, now: float) -> list[str]:
    """Return the expired scans of every group."""
    return [row[0] for row in db.execute("select id from scans where expires <= ?", (now,))]

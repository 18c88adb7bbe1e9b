"""SQL for how often a card has been played. It orders the pad's offers, so it moves with a group."""

from companion.storage.database import Database


def uses(db: Database, card_id: int) -> int:
    row = db.execute("select uses from cards where id = ?", (card_id,)).fetchone()
    return max(0, row[0]) if row else 0


def set_uses(db: Database, key: str, count: int) -> None:
    db.execute("update cards set uses = ? where group_id = ? and key = ? and not removed", (count, db.group, key))

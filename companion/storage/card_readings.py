"""These queries find the cards whose texts are due to be read again, and the tribes that reading a text needs."""

from companion.cardtext.edition import DUE, EDITION
from companion.storage.database import Database

_MOST_TRIBE_SETS = 500
# The query uses two ranges instead of `!=`, so that a library with nothing due costs only two index lookups.
_DUE = """select id, cost, uses from cards where group_id = :group and text != '' and read_by < :edition
          union all
          select id, cost, uses from cards where group_id = :group and text != '' and read_by > :edition"""


def due(db: Database, limit: int = -1) -> list[int]:
    """Return the ids of the due cards, the most played first.

    Summon-only cards come before all others, because their summoners contain them.
    """
    query = f"select id from ({_DUE}) order by cost is not null, uses desc, id limit :limit"
    return [row[0] for row in db.execute(query, {"group": db.group, "edition": EDITION, "limit": limit})]


def group_ids(db: Database) -> list[int]:
    return [row[0] for row in db.execute("select group_id from card_totals")]


def read_by(db: Database, card_id: int) -> str:
    row = db.execute("select read_by from cards where id = ? and text != ''", (card_id,)).fetchone()
    return row[0] if row else EDITION


def mark(db: Database, card_id: int, edition: str) -> None:
    db.execute("update cards set read_by = ? where id = ?", (edition, card_id))


def mark_due(db: Database, card_id: int) -> None:
    db.execute("update cards set read_by = ? where id = ? and read_by = ?", (DUE, card_id, EDITION))


def mark_naming_due(db: Database, word: str) -> None:
    """Mark as due the cards that have a note and whose text may contain this word."""
    query = """update cards set read_by = ? where read_by = ? and instr(card, '"note":') and id in (
                   select id from cards where group_id = ? and removed = 0 and instr(search, ?))"""
    db.execute(query, (DUE, EDITION, db.group, word))


def tribes(db: Database, but: int = 0) -> frozenset[str]:
    """Return the library's tribes, ignoring the card with the id `but`.

    The query skips from one distinct value of the index to the next, so its time doesn't grow with the library.
    """
    query = """with recursive found(listed) as (
                   select ''
                   union all
                   select (select min(tribes) from cards where group_id = ?1 and tribes != '' and not removed
                           and tribes > listed and id != ?2)
                   from found where listed is not null limit ?3)
               select listed from found where listed != ''"""
    rows = db.execute(query, (db.group, but, _MOST_TRIBE_SETS))
    return frozenset(tribe for (listed,) in rows for tribe in listed.split("\n"))

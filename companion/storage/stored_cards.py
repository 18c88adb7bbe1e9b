"""These queries read and write the library's cards.

A card is identified by its row's id. `links` maps each card that it summons to a row. Links are followed on every read,
so editing a card updates all its summoners at once. `card_aliases` holds each card's former keys.
"""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.cardtext.edition import EDITION
from companion.case_folding import loose
from companion.engine.cards import MAX_NESTING, Card, Manual, name_key, summoned_by, with_summons
from companion.storage import card_keys, card_readings, learned_plays, stored_decks, stored_versions
from companion.storage.database import Database
from companion.storage.records import KnownCard
from companion.storage.stored_games import as_json

_card = msgspec.json.Decoder(Card).decode
_links = msgspec.json.Decoder(dict[str, int]).decode
_COLUMNS = "id, cast(card as blob), cast(text as blob), removed, cast(links as blob)"
_SELECT = f"select {_COLUMNS} from cards where group_id = ?"
_RECENT_PLAYS = 1000
_BATCH = 100

logger = logging.getLogger(__name__)


@cache
def _placeholder(card_id: int) -> Card:
    logger.error("The library's card %s is damaged. Type it again at /library/%s, or remove it.", card_id, card_id)
    return Card(name=f"?{card_id}", kind="spell", cost=None, effects=(Manual("?"),))


def _stored(row: Any) -> tuple[Card, str, dict[str, int]]:
    """Decode a row. A damaged card becomes a placeholder that keeps its text, so that a player can type it again."""
    text = row[2].decode(errors="replace")
    try:
        return _card(row[1]), text, _links(row[4]) if row[4] else {}
    except (msgspec.DecodeError, ValueError):
        return _placeholder(row[0]), text, {}


def _known(db: Database, row: Any, met: dict[int, Card | None] | None = None, depth: int = 0) -> KnownCard:
    """Decode a row, and replace each summon with the current version of its linked card.

    `met` holds the cards resolved so far, and None for those being resolved, because cards may summon one another.
    """
    card_id, (card, text, links) = row[0], _stored(row)
    if links and depth < MAX_NESTING:
        seen: dict[int, Card | None] = {card_id: None} if met is None else met

        def current(copy: Card) -> Card:
            linked = links.get(copy.key)
            if linked and linked not in seen:
                seen[linked] = None
                found = _row(db, merge_target(db, linked))
                seen[linked] = _known(db, found, seen, depth + 1).card if found else None
            now = seen[linked] if linked else None
            if now is None or now.kind != "minion":
                return copy
            return replace(now, attack=copy.attack, health=copy.health) if card_keys.prints_numbers(text, copy) else now

        with suppress(ValueError):  # With its current summons the card would exceed its limits, so it stays as stored.
            card = with_summons(card, current)
    return KnownCard(card_id, card, text, bool(row[3]))


def _row(db: Database, card_id: int) -> Any:
    return db.execute(f"{_SELECT} and id = ?", (db.group, card_id)).fetchone()


def _select(db: Database, condition: str, *values: object) -> list[KnownCard]:
    return [_known(db, row) for row in db.execute(f"{_SELECT} and {condition}", (db.group, *values)).fetchall()]


def by_id(db: Database, card_id: int) -> KnownCard | None:
    row = _row(db, card_id)
    return _known(db, row) if row else None


def by_version(db: Database, version_id: int) -> KnownCard:
    """Return an earlier version of a card, with the current versions of the cards that it summons."""
    return _known(db, _version_row(db, version_id))


def _version_row(db: Database, version_id: int) -> Any:
    return db.execute(f"select card_{_COLUMNS} from card_versions where id = ?", (version_id,)).fetchone()


def by_ids(db: Database, ids: list[int]) -> dict[int, KnownCard]:
    """Return the cards in the order of `ids`."""
    query = f"select {_COLUMNS} from cards where id in (select value from json_each(?)) and +group_id = ?"
    rows = {row[0]: row for row in db.execute(query, (as_json(ids), db.group))}
    return {card_id: _known(db, rows[card_id]) for card_id in ids if card_id in rows}


def by_key(db: Database, key: str) -> KnownCard | None:
    return next(iter(_select(db, "key = ? and not removed", key)), None)


def held_keys(db: Database, keys: Iterable[str]) -> set[str]:
    query = "select key from cards where group_id = ? and key in (select value from json_each(?)) and not removed"
    return {row[0] for row in db.execute(query, (db.group, as_json(list(keys))))}


def by_name(db: Database, key: str) -> KnownCard | None:
    """Return the card with this key, or else the only card whose name differs just in accents and punctuation."""
    if exact := by_key(db, key):
        return exact
    alike = _select(db, "loose = ? and not removed limit 2", card_keys.loose_key(key))
    return alike[0] if len(alike) == 1 else None


def merge_target(db: Database, card_id: int) -> int:
    """Return the id of the card that this one was finally merged into, or its own id if it was not merged."""
    query = "select merged_into from cards where id = ? and merged_into is not null"
    while row := db.execute(query, (card_id,)).fetchone():
        card_id = row[0]
    return card_id


def merged_into(db: Database, card_id: int) -> int | None:
    row = db.execute("select merged_into from cards where id = ?", (card_id,)).fetchone()
    return row[0] if row else None


def has_merged_cards(db: Database, card_id: int) -> bool:
    return bool(db.execute("select 1 from cards where merged_into = ?", (card_id,)).fetchone())


def current_card(db: Database, card_id: int) -> KnownCard | None:
    found = by_id(db, merge_target(db, card_id))
    return found if found and not found.removed else None


def by_alias(db: Database, alias: str) -> KnownCard | None:
    """Return the current version of the card that once had this key, loose key or fingerprint."""
    query = "select card_id from card_aliases where group_id = ? and alias = ?"
    row = db.execute(query, (db.group, alias)).fetchone()
    return current_card(db, row[0]) if row else None


def _played_as(db: Database, key: str) -> KnownCard | None:
    return by_key(db, key) or by_alias(db, key)


def pinned(db: Database, key: str) -> str:
    """Return a "pin": a played card's key, prefixed with the id of the library card that has it.

    The id is needed because another card may take that key later.
    """
    found = _played_as(db, key)
    return f"{found.id}{key}" if found else key


def unpinned(pin: str) -> tuple[int, str]:
    key = pin.lstrip("0123456789")
    return int(pin.removesuffix(key)[:12] or 0), key


def by_pin(db: Database, pin: str) -> KnownCard | None:
    card_id, key = unpinned(pin)
    return current_card(db, card_id) if card_id else _played_as(db, key)


def former_keys(db: Database, ids: Iterable[int]) -> dict[int, tuple[str, ...]]:
    """Return each card's former keys, without those that another card has taken since."""
    query = """select card_id, alias from card_aliases
               where card_id in (select value from json_each(?)) and substr(alias, 1, 1) in ('@', '#')
               and not exists (select 1 from cards
                               where cards.group_id = card_aliases.group_id and key = alias and not removed)"""
    found: dict[int, tuple[str, ...]] = {}
    for card_id, key in db.execute(query, (as_json(list(ids)),)):
        found[card_id] = (*found.get(card_id, ()), key)
    return found


def former_names_of(db: Database, card_id: int) -> list[str]:
    """Return the former names of this card and of every card merged into it, since texts may still use them."""
    query = """with recursive doubles (id) as (
                   select ? union select cards.id from doubles join cards on merged_into = doubles.id)
               select id from doubles"""
    former = former_keys(db, [row[0] for row in db.execute(query, (card_id,))])
    return [key[1:] for keys in former.values() for key in keys if key.startswith("@")]


def former_names(db: Database, limit: int, text: str = "") -> list[tuple[str, int]]:
    """Return the former names of summon-only cards, since texts may still use them.

    The names most like a word of this text come first.
    """
    query = """select substr(alias, 2), card_id from card_aliases cross join cards on card_id = id
               where card_aliases.group_id = ? and alias >= '@' and alias < 'A' and cost is null
               order by instr(?2, substr(alias, 2)) = 0, instr(?2, substr(alias, 2, 3)) = 0 limit ?3"""
    return db.execute(query, (db.group, name_key(text), limit)).fetchall()


def count(db: Database, *, removed: bool = False) -> int:
    query = "select count(*) from cards where group_id = ? and removed = ?"
    return int(db.execute(query, (db.group, removed)).fetchone()[0])


def weight(card: Card, text: str) -> int:
    """Return the bytes that a card counts against the library's limit."""
    return len(msgspec.json.encode(card)) + len(text.encode())


def totals(db: Database) -> tuple[int, int]:
    """Return the number of cards in the library, and their weight in bytes."""
    row = db.execute("select held, weight from card_totals where group_id = ?", (db.group,)).fetchone()
    return (row[0], row[1]) if row else (0, 0)


def names(db: Database) -> list[tuple[int, str]]:
    """Return each named card's id, and its name in lower case."""
    query = "select id, substr(key, 2) from cards where group_id = ? and key >= '@' and not removed"
    return db.execute(query, (db.group,)).fetchall()


def matching(
    db: Database, query: str = "", *, removed: bool = False, limit: int = -1, skip: int = 0
) -> list[KnownCard]:
    """Return the cards whose name, numbers, tribes or text contain every word of the query.

    Names that begin with the query come first.
    """
    return list(by_ids(db, matching_ids(db, query, removed=removed, limit=limit, skip=skip)).values())


def matching_ids(db: Database, query: str = "", *, removed: bool = False, limit: int = -1, skip: int = 0) -> list[int]:
    words = loose(query).split()[:8]
    conditions = " and instr(search, ?)" * len(words)
    first, phrase = ("instr(search, ?) != 1, ", [" ".join(words)]) if words else ("", [])
    rows = db.execute(
        f"""select id from cards where group_id = ? and removed = ?{conditions}
            order by {first}cost is null, cost, search, id limit ? offset ?""",
        (db.group, removed, *words, *phrase, limit, skip),
    )
    return [row[0] for row in rows]


def every(db: Database) -> Iterator[KnownCard]:
    return each(db, matching_ids(db))


def each(db: Database, ids: list[int]) -> Iterator[KnownCard]:
    """Fetch the cards in batches, so that the caller may let other requests run between cards."""
    for start in range(0, len(ids), _BATCH):
        yield from by_ids(db, ids[start : start + _BATCH]).values()


def most_used_ids(db: Database, cost: int | None, limit: int) -> list[int]:
    query = "select id from cards where group_id = ? and cost is ? and not removed order by uses desc, id desc limit ?"
    return [row[0] for row in db.execute(query, (db.group, cost, limit))]


def most_used(db: Database, cost: int | None, limit: int) -> list[KnownCard]:
    return list(each(db, most_used_ids(db, cost, limit)))


def summon_only_in(db: Database, text: str, limit: int) -> list[KnownCard]:
    """Return the summon-only cards, beginning with those whose names are most like a word of this text."""
    query = """select id from cards where group_id = ?1 and cost is null and not removed and key >= '@'
               order by instr(?2, substr(loose, 2)) = 0, instr(?2, substr(loose, 2, 3)) = 0, uses desc limit ?3"""
    return list(by_ids(db, [row[0] for row in db.execute(query, (db.group, loose(text), limit))]).values())


def unnamed(db: Database, limit: int) -> list[KnownCard]:
    return _select(db, "key < '@' and not removed limit ?", limit)


def unnamed_with_text(db: Database, cost: int | None, text: str) -> list[KnownCard]:
    return _select(db, "key < '@' and not removed and cost is ? and text = ? limit 20", cost, text)


def played_by(db: Database, device_id: str) -> list[KnownCard]:
    """Return the cards that this device has played lately, the most often played first."""
    query = """select coalesce(merged_into, id) as standing
               from (select card_id, rowid as play from plays where holder = ? order by rowid desc limit ?)
               cross join cards on card_id = id where group_id = ?
               group by standing order by count(*) desc, max(play) desc limit 200"""
    ids = [row[0] for row in db.execute(query, (device_id, _RECENT_PLAYS, db.group))]
    return [known for known in by_ids(db, ids).values() if not known.removed]


def _links_json(db: Database, card: Card, text: str, before: Collection[int]) -> str:
    """A link to a merged card keeps that card's id, so that undoing the merge also restores the link."""
    links, standing_for = {}, {merge_target(db, one): one for one in before} | {one: one for one in before}
    for copy in summoned_by(card.all_effects()):
        entry = by_key(db, copy.key)
        if not (entry and (card_keys.summon_refers_to(text, copy, entry.card) or entry.id in standing_for)):
            entry = None if card_keys.prints_numbers(text, copy) else by_alias(db, card_keys.fingerprint(copy))
        if entry:
            links[copy.key] = standing_for.get(entry.id, entry.id)
    return as_json(links) if links else ""


def _columns(db: Database, card: Card, text: str, linked_before: Collection[int] = ()) -> tuple[object, ...]:
    key, links = card.key, _links_json(db, card, text, linked_before)
    search, tribes = card_keys.search_words(card, text), "\n".join(card_keys.declared_tribes(card))
    return key, card_keys.loose_key(key), card.cost, search, as_json(card), text, links, tribes


def insert(db: Database, card: Card, text: str, *, kept: bool) -> int:
    """A card that is not `kept` was only learned at a table, and is deleted if every play of it is undone."""
    query = """insert into cards (key, loose, cost, search, card, text, links, tribes, kept, group_id, read_by)
               values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    return db.execute(query, (*_columns(db, card, text), kept, db.group, EDITION)).lastrowid or 0


def update(db: Database, card_id: int, card: Card, text: str, *, kept: bool) -> None:
    row = _row(db, card_id)
    old, old_text, old_links = _stored(row)
    _add_former_aliases(db, card_id, old, card)
    if kept and (old, old_text) != (card, text):
        learned_plays.make_repairs_final(db, card_id)
    if old.name and old.key != card.key and not row[3]:
        stored_decks.pin(db, old.key, card_id)
    _write(db, card_id, _columns(db, card, text, old_links.values() if text == old_text else ()), kept=kept)
    if text != old_text:
        card_readings.mark(db, card_id, EDITION)


def relink_as(db: Database, card_id: int, version_id: int) -> None:
    """Restore the links of an earlier version, after that version's text has been restored."""
    (card, text, _), (_, _, links) = _stored(_row(db, card_id)), _stored(_version_row(db, version_id))
    _write(db, card_id, _columns(db, card, text, links.values()), kept=True)


def correct(db: Database, known: KnownCard, card: Card) -> None:
    """Store another reading of the same text. A summon that reads differently loses its old link."""
    old, text, links = _stored(_row(db, known.id))
    _add_former_aliases(db, known.id, old, card)
    _add_former_aliases(db, known.id, known.card, card)
    same = {copy.key for copy in summoned_by(card.all_effects()) if copy in summoned_by(known.card.all_effects())}
    before = [
        one for key, one in links.items() if key in same or ((now := current_card(db, one)) and now.card.key in same)
    ]
    _write(db, known.id, _columns(db, card, text, before), kept=False)


def _write(db: Database, card_id: int, columns: tuple[object, ...], *, kept: bool) -> None:
    query = """update cards set key = ?, loose = ?, cost = ?, search = ?, card = ?, text = ?, links = ?, tribes = ?,
               kept = kept or ? where id = ?"""
    db.execute(query, (*columns, kept, card_id))
    stored_versions.trim(db)


def _add_former_aliases(db: Database, card_id: int, old: Card, new: Card) -> None:
    def aliases(card: Card) -> set[str]:
        return {card.key, card_keys.loose_key(card.key), card_keys.fingerprint(card)}

    for alias in aliases(old) - aliases(new) if old != new else ():
        add_alias(db, card_id, alias)


def add_alias(db: Database, card_id: int, alias: str) -> None:
    db.execute("insert or replace into card_aliases values (?, ?, ?)", (db.group, alias, card_id))


def unnamed_summoners(db: Database, limit: int) -> list[tuple[str, KnownCard]]:
    """Return the nameless cards that summon library cards, each with its stored key.

    Editing a summoned card makes that key out of date.
    """
    query = (
        f"select {_COLUMNS}, key from cards where group_id = ? and key < '@' and not removed and links != '' limit ?"
    )
    return [(row[-1], _known(db, row)) for row in db.execute(query, (db.group, limit)).fetchall()]


def keep(db: Database, card_id: int) -> None:
    db.execute("update cards set kept = 1 where id = ?", (card_id,))


def remove(db: Database, card_id: int) -> None:
    db.execute("update cards set removed = 1, kept = 1 where id = ?", (card_id,))
    stored_versions.trim(db)


def merge(db: Database, duplicate: KnownCard, kept: KnownCard) -> None:
    """Decks, summons and plays keep the duplicate's id, so `bring_back` undoes the merge for all of them."""
    for one in (duplicate, kept):
        if not one.removed:
            stored_decks.pin(db, one.card.key, one.id)
    _transfer_uses(db, duplicate.id, -1)  # The duplicate may have been merged into another card before.
    keep(db, kept.id)
    _add_former_aliases(db, duplicate.id, duplicate.card, kept.card)
    db.execute("update cards set removed = 1, kept = 1, merged_into = ? where id = ?", (kept.id, duplicate.id))
    _transfer_uses(db, duplicate.id, 1)


def bring_back(db: Database, card_id: int) -> None:
    _transfer_uses(db, card_id, -1)
    db.execute("update cards set removed = 0, merged_into = null where id = ?", (card_id,))


def unmerge_removed(db: Database, card_id: int, into: int | None) -> None:
    """Undo the merge of a card that was already removed. The card stays removed, and points at `into` again."""
    _transfer_uses(db, card_id, -1)
    db.execute("update cards set merged_into = ? where id = ?", (into, card_id))
    _transfer_uses(db, card_id, 1)


def _transfer_uses(db: Database, duplicate_id: int, sign: int) -> None:
    query = """update cards set uses = uses + ?2 * (select uses from cards where id = ?1)
               where id = (select merged_into from cards where id = ?1)"""
    db.execute(query, (duplicate_id, sign))


def uses(db: Database, card_id: int) -> int:
    row = db.execute("select uses from cards where id = ?", (card_id,)).fetchone()
    return max(0, row[0]) if row else 0


def set_uses(db: Database, key: str, count: int) -> None:
    db.execute("update cards set uses = ? where group_id = ? and key = ? and not removed", (count, db.group, key))

"""Decks: lists of cards by key, so a name may be listed before its card is known."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial

from msgspec.structs import replace

from companion.engine.cards import MAX_NAME, Card, name_key
from companion.engine.state import DECK_SIZE
from companion.folding import fold
from companion.problems import Malformed, OverLimit, Unknown
from companion.storage import cards, decks
from companion.storage.database import Database
from companion.storage.records import Deck, DeckLine

MAX_LINES = 100
MAX_DECKS = 500
_LIST_MARK = re.compile(r"^(?:[-*•]\s*|\d{1,3}[.)]\s+)")
_COPIES = re.compile(r"^(\d{1,2})\s*[x×]?\s+(.+)$|^(.+?)\s+[x×]\s*(\d{1,2})$")


@dataclass
class Verdict:
    """A deck is usable whatever this says; it only warns."""

    size: int
    doubled: list[DeckLine]
    summon_only: list[DeckLine]

    @property
    def legal(self) -> bool:
        return self.size == DECK_SIZE and not self.doubled and not self.summon_only


def check(deck: Deck) -> Verdict:
    """Of a deck that holds its cards: see `with_cards`."""
    copies = Counter(line.key for line in deck.lines)
    distinct = {line.key: line for line in deck.lines}.values()
    return Verdict(
        len(deck.lines),
        [line for line in distinct if copies[line.key] > 1],
        [line for line in distinct if line.card and line.card.cost is None],
    )


def _stored(db: Database, deck_id: int) -> Deck:
    deck = decks.by_id(db, deck_id)
    if deck is None:
        raise Unknown("The library has no such deck.")
    return deck


def with_cards(db: Database, deck_id: int) -> Deck:
    """The deck, each line with a copy of its card where the library knows it, cheapest first."""
    deck = _stored(db, deck_id)
    lines = [replace(line, card=known.card) if (known := cards.by_key(db, line.key)) else line for line in deck.lines]
    lines.sort(key=lambda line: (line.card is None, (line.card and line.card.cost) or 0, fold(line.name)))
    return replace(deck, lines=tuple(lines))


def line_for(card: Card) -> DeckLine:
    return DeckLine(card.key, (card.name or "").strip())


def read_list(db: Database, text: str) -> list[DeckLine]:
    """Names, one to a line or between commas, with list marks and counts such as "2x"."""
    find = cache(partial(_find, db))  # a miss searches the whole library, and each name is tried up to three times
    rows = text.splitlines()
    if len(rows) == 1 and not find(text):
        rows = re.split(r"[,;]", text)
    _require_size(len(names := [name for row in rows if (name := row.strip().split("\t")[0].strip())]))
    lines: list[DeckLine] = []
    for written in names:
        name, copies = written, 1
        if not find(name):
            name = _LIST_MARK.sub("", name) or name
        if not find(name) and (counted := _COPIES.match(name[: MAX_NAME * 2])):
            name, copies = counted[2] or counted[3], int(counted[1] or counted[4])
        if len(name) > MAX_NAME:
            raise Malformed("“%(name)s…” is too long to be a card's name.", name=name[:30])
        card = find(name)
        lines += [line_for(card) if card else DeckLine(name_key(name), name)] * copies
    return lines


def _find(db: Database, name: str) -> Card | None:
    if known := cards.by_key(db, name_key(name)):
        return known.card
    alike = [known.card for known in cards.matching(db, name, limit=20) if fold(known.card.name or "") == fold(name)]
    return alike[0] if len(alike) == 1 else None


def _require_size(size: int) -> None:
    if size > MAX_LINES:
        raise OverLimit("A deck's list holds at most %(limit)s cards.", limit=MAX_LINES)


def _tidy(name: str) -> str:
    if not name.strip():
        raise Malformed("Give the deck a name.")
    return " ".join(name.split())[:MAX_NAME]


def create(db: Database, name: str, lines: list[DeckLine]) -> int:
    """The same deck made twice, as by a double tap, is one deck."""
    _require_size(len(lines))
    with db.writing():
        existing = decks.every(db)
        for deck in existing:
            if (deck.name, deck.lines) == (_tidy(name), tuple(lines)):
                return deck.id
        if len(existing) >= MAX_DECKS:
            raise OverLimit("The library holds at most %(limit)s decks.", limit=MAX_DECKS)
        _keep(db, lines)
        return decks.insert(db, _tidy(name), tuple(lines))


def create_from_cards(db: Database, name: str, played: list[Card]) -> int:
    with db.writing():
        for card in played:
            if not cards.by_key(db, card.key):
                cards.insert(db, card, "", kept=True)
        return create(db, name, [line_for(card) for card in played])


def _keep(db: Database, lines: list[DeckLine]) -> None:
    for line in lines:
        cards.keep(db, line.key)


def edit(db: Database, deck_id: int, *, name: str | None, add: list[DeckLine], drop: str | None) -> None:
    """Rename a deck, add the cards that it lacks, or drop one copy of a card."""
    with db.writing():
        deck = _stored(db, deck_id)
        keys = [line.key for line in deck.lines]
        lines = [*deck.lines, *(line for line in add if line.key not in keys)]
        if drop in keys:
            del lines[keys.index(drop)]
        _require_size(len(lines))
        _keep(db, add)
        decks.update(db, Deck(deck.id, deck.name if name is None else _tidy(name), tuple(lines)))


def delete(db: Database, deck_id: int) -> None:
    with db.writing():
        decks.delete(db, deck_id)


def follow(db: Database, old: Card, new: Card) -> None:
    """A card was renamed or merged: its decks list the new one."""
    for deck in decks.every(db):
        keys = {line.key for line in deck.lines}
        if old.key in keys:
            merged = old.key != new.key and new.key in keys
            kept = (line for line in deck.lines if not (merged and line.key == old.key))
            decks.update(
                db, replace(deck, lines=tuple(line_for(new) if line.key == old.key else line for line in kept))
            )

"""Remembering the cards entered at a table. Each function runs inside the move's own transaction."""

from typing import NamedTuple

from companion.engine.cards import MOMENTS, Card, Effects, Summon
from companion.library import collection
from companion.storage import cards
from companion.storage.database import Database


class Source(NamedTuple):
    table_id: str
    seq: int
    holder: str


def learn(db: Database, source: Source, card: Card, text: str = "") -> None:
    """A card that is already known stays as it is: one slip at a table must not rewrite it."""
    known = cards.by_key(db, card.key)
    if known or cards.count(db) < collection.MAX_CARDS:
        card_id = known.id if known else cards.insert(db, card, text, kept=False)
        cards.add_lesson(db, *source, cards.Lesson(card_id, None))
    for moment in MOMENTS:
        learn_summons(db, source, card.at(moment))


def learn_summons(db: Database, source: Source, effects: Effects) -> None:
    for effect in effects:
        if isinstance(effect, Summon):
            learn(db, source, effect.card)


def repair(db: Database, source: Source, mistyped: Card, card: Card, text: str) -> None:
    entry, twin = cards.by_key(db, mistyped.key), cards.by_key(db, card.key)
    if entry and twin and twin.id != entry.id:
        # The minion was really another known card. The slip goes, unless other games or its owner vouch for it.
        cards.take_plays_at(db, source.table_id, entry.id)
        cards.delete_if_unlearned(db, entry.id)
        learn(db, source, card)
    elif entry := entry or twin:
        same_abilities = not text and card.abilities() == entry.card.abilities()
        collection.rewrite(db, entry, card, entry.text if same_abilities else text, kept=False)
        cards.add_lesson(db, *source, cards.Lesson(entry.id, entry))
    else:
        learn(db, source, card, text)


def forget(db: Database, table_id: str, from_seq: int) -> None:
    """Unlearn what the moves from this entry on have taught."""
    for card_id, replaced in cards.take_lessons(db, table_id, from_seq):
        entry = cards.by_id(db, card_id)
        if entry and replaced:
            twin = cards.by_key(db, replaced.card.key)
            if twin is None or twin.id == card_id:
                collection.rewrite(db, entry, replaced.card, replaced.text, kept=False)
        cards.delete_if_unlearned(db, card_id)

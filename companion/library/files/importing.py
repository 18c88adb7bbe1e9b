"""Putting a file's cards into the library: all of them or none."""

from typing import Literal, NamedTuple

from companion.engine.cards import Card
from companion.library import collection
from companion.library.files.reading import FileCard
from companion.storage import cards
from companion.storage.database import Database
from companion.storage.records import KnownCard


class Step(NamedTuple):
    card: Card
    text: str
    known: KnownCard | None

    @property
    def change(self) -> Literal["new", "changed", "same"]:
        return "new" if self.known is None else "same" if self.known.card == self.card else "changed"


def plan(db: Database, found: list[FileCard]) -> list[Step]:
    return [Step(card, text, cards.by_key(db, card.key)) for card, text in found]


def store(db: Database, found: list[FileCard]) -> list[Step]:
    with db.writing():
        steps = plan(db, found)
        collection.require_room(db, sum(step.known is None for step in steps))
        for card, text, known in steps:
            if known:
                cards.update(db, known.id, card, text, kept=True)
            else:
                cards.insert(db, card, text, kept=True)
        return steps

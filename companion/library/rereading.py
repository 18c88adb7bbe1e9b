"""Reading the library's stored texts again, since the reader may understand more than when they were stored."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from companion.cardtext.reading import read_card
from companion.engine.cards import Card, Manual, every_effect
from companion.library import collection
from companion.library.files import exporting, fields
from companion.pacing import paced
from companion.storage import cards
from companion.storage.database import Database
from companion.storage.records import KnownCard


class Rereading(NamedTuple):
    known: KnownCard
    card: Card
    text: str

    @property
    def loses(self) -> bool:
        """Abilities that were keyed in beside a text are not in it, so a reading may hold less than the card does."""
        before, left_before = self.known.card, _left_to_players(self.known.card)
        dropped = _parts(self.card) < _parts(before) or set(before.keywords) - set(self.card.keywords)
        return bool(dropped) or _left_to_players(self.card) > left_before


def _left_to_players(card: Card) -> int:
    prompts = (effect.text for effect in every_effect(card.all_effects()) if isinstance(effect, Manual))
    return len(card.note or "") + sum(map(len, prompts))


def _parts(card: Card) -> int:
    understood = [effect for effect in every_effect(card.all_effects()) if not isinstance(effect, Manual)]
    return len(understood) + len(card.auras) + bool(card.spell_power)


def changes(db: Database, ids: Iterable[int], describe: Callable[[Card], str]) -> Iterator[Rereading]:
    """The cards that would now be read differently. It yields."""
    summons = collection.summon_only(db)
    for card_id in paced(ids):
        known = cards.by_id(db, card_id)
        if known and not known.removed and (known.text or _left_to_players(known.card)):
            text = exporting.text_of(known, describe)
            card = fields.with_looks_of(read_card(fields.bare_of(known.card), text, summons), known.card)
            if fields.without_looks(card) != fields.without_looks(known.card):
                yield Rereading(known, card, text)


def accept(db: Database, rereading: Rereading) -> None:
    """A nameless card that now reads just like another is merged into it."""
    known, card, text = rereading
    with db.writing():
        twin = cards.by_key(db, card.key)
        if twin and twin.id != known.id:
            collection.merge(db, known.id, twin.id)
        else:
            collection.rewrite(db, known, card, text, kept=False)

"""Imported cards are read again from their printed text if another edition of the card reader produced them."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from companion.cardtext.clauses.summons import summonable
from companion.cardtext.edition import EDITION, UNMARKED
from companion.cardtext.reading import read_card
from companion.engine.cards import Card, summoned_by, with_summons
from companion.groups.files.archive import CardPart
from companion.library import card_editing, keyed_abilities
from companion.runtime.pacing import paced
from companion.storage import card_keys
from companion.storage.database import Database


def _tribes(part: CardPart) -> list[str]:
    own = card_keys.tribes_without_guess(part.card, part.text) if part.read_by == UNMARKED else part.card.tribes
    return card_keys.declared_tribes(replace(part.card, tribes=own))


def corrected_cards(db: Database, parts: list[CardPart]) -> list[CardPart]:
    """Return the cards in the same order, as the current reader reads them.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    if all(part.read_by == EDITION for part in parts):
        return parts
    tribes = card_editing.tribes(db).union(*map(_tribes, paced(parts)))
    tokens = [part for part in parts if part.card.cost is None]
    named = summonable(part.card for part in paced(tokens))
    changed: dict[Card, Card] = {}

    def corrected(part: CardPart) -> CardPart:
        card = part.card
        if changed:
            # The card keeps its old summons if the new ones would take it past a card's limits.
            with suppress(ValueError):
                card = with_summons(card, lambda copy: changed.get(copy, copy))
        if part.text and part.read_by != EDITION:
            summons = named | summonable(summoned_by(card.all_effects()))
            card = keyed_abilities.reread_keeping_keyed(
                card, part.text, partial(read_card, summonable=summons, tribes=tribes), part.read_by
            )
        return part if card == part.card else replace(part, card=card)

    # Summon-only cards are corrected first, because the cards that summon them hold copies of them.
    changed.update({part.card: now.card for part in paced(tokens) if (now := corrected(part)) is not part})
    return [corrected(part) for part in paced(parts)]

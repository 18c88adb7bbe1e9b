"""A token is a minion that has no cost and can only be summoned. A card that summons one finds it by name in the
library, whichever of the two was entered first.
"""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from companion.cardtext.clauses.summons import same_numbers, summonable, with_stated_abilities
from companion.cardtext.edition import EDITION
from companion.cardtext.tokens import tidy, tokens
from companion.engine.cards import Card, Manual, every_effect, summoned_by, with_summons
from companion.library import card_editing, keyed_abilities
from companion.stems import stem
from companion.storage import stored_cards
from companion.storage.database import Database
from companion.storage.records import KnownCard

_COMPARED = 20
_FORMER_NAMES = 60


def token_for(db: Database, summon: Card) -> KnownCard | None:
    """Find the token with the summon's name, in any inflection, and its numbers. A 4/4 Lamb doesn't match a 1/1."""
    if not summon.name or summon.cost is not None:
        return None
    alike = [one for one in stored_cards.summon_only_in(db, summon.name, _COMPARED) if same_numbers(one.card, summon)]
    found = summonable(one.card for one in alike).get(stem(summon.name))
    return next((one for one in alike if one.card is found), None) or _formerly_called(db, summon)


def _formerly_called(db: Database, summon: Card) -> KnownCard | None:
    """Find the token by a former name, since it may be renamed or merged before its summoner is first played."""
    for name, card_id in stored_cards.former_names(db, _FORMER_NAMES, summon.name or ""):
        token = stored_cards.current_card(db, card_id) if stem(name) == stem(summon.name or "") else None
        if (
            token
            and token.card.cost is None
            and same_numbers(token.card, summon)
            and not stored_cards.by_key(db, summon.key)
        ):
            return token
    return None


def _replace_summons(db: Database, card: Card, joined: Callable[[Card, Card], Card]) -> Card:
    def found(summon: Card) -> Card:
        token = token_for(db, summon)
        # A token that summons itself is left alone, or it would nest one more copy each time.
        return joined(token.card, summon) if token and token.card.key != card.key else summon

    if summoned_by(card.all_effects()):
        with suppress(ValueError, msgspec.ValidationError):  # With its tokens, the card may exceed a card's limits.
            return with_summons(card, found)
    return card


def with_tokens(db: Database, card: Card) -> Card:
    """Replace each summon with the library's token, keeping whatever else the card says about that summon."""
    return _replace_summons(db, card, with_stated_abilities)


def read_again(db: Database, known: KnownCard, read_by: str) -> Card:
    """Read the card's text again. A summon stays as it is if its token was removed or has different numbers."""
    # Tokens may summon one another without end, so only a card with a cost has its summons refreshed.
    held = known.card if known.card.cost is None else _replace_summons(db, known.card, lambda token, _: token)
    read = card_editing.reader_for(db, held, known.id)
    return with_tokens(db, keyed_abilities.reread_keeping_keyed(known.card, known.text, read, read_by))


def _count_unread_summons(card: Card) -> int:
    left = [card.note or "", *(one.text for one in every_effect(card.all_effects()) if isinstance(one, Manual))]
    return sum(word.means("summon", "fill", "transform", "become") for words in left for word in tokens(tidy(words)))


def as_played(db: Database, known: KnownCard) -> Card:
    """Return the card with its current tokens.

    The text may be read again, because a summon with no numbers can be read only once its token exists. This function
    lets other requests run, so it must not be called inside a transaction.
    """
    card = known.card
    held = len(summoned_by(card.all_effects()))
    if known.text and ((held and card.cost is not None) or _count_unread_summons(card)):
        fresh = read_again(db, known, EDITION)
        if len(summoned_by(fresh.all_effects())) >= max(held, 1):
            return fresh
    return with_tokens(db, card)

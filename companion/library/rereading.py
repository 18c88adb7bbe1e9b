"""Stored texts are read again when the card text reader has changed, or when a player asks for it.

A card that is waiting to be read again is called due.
"""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from companion.cardtext.edition import EDITION
from companion.engine.cards import Card, summoned_by
from companion.library import card_editing, summons
from companion.problems import Unsaved
from companion.runtime.pacing import paced
from companion.storage import card_readings, stored_cards
from companion.storage.database import Database
from companion.storage.records import KnownCard

# A page waits for this many cards to be read again, which covers most libraries.
BEFORE_A_PAGE = 100
_BATCH = 20

logger = logging.getLogger(__name__)


class Rereading(NamedTuple):
    known: KnownCard
    card: Card


def _reread(db: Database, ids: Iterable[int]) -> Iterator[Rereading]:
    for card_id in paced(ids):
        if known := stored_cards.by_id(db, card_id):
            yield Rereading(known, summons.read_again(db, known, card_readings.read_by(db, card_id)))


def changes(db: Database, ids: Iterable[int]) -> Iterator[Rereading]:
    """Yield the cards that the current reader reads differently.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    return (one for one in _reread(db, ids) if one.card != one.known.card and not one.known.removed)


def accept(db: Database, found: list[Rereading]) -> None:
    """Store new readings. A card and its reader edition change in one transaction, so after a crash it is still due."""
    with db.writing():
        for known, card in found:
            if stored_cards.by_id(db, known.id) != known:  # The card was edited while it was being read.
                continue
            duplicate = None if known.removed else card_editing.find_duplicate(db, known.id, card)
            if duplicate:  # A nameless card's new reading is identical to another card.
                card_editing.merge(db, known.id, duplicate.id)
            if card != known.card:
                stored_cards.correct(db, known, card)
            card_readings.mark(db, known.id, EDITION)
        if any(card != known.card and card.cost is None for known, card in found):
            card_editing.rekey_unnamed(db)


def _bring_up_to_date(db: Database, ids: list[int]) -> None:
    try:
        for start in paced(range(0, len(ids), _BATCH)):
            due = (one for one in ids[start : start + _BATCH] if card_readings.read_by(db, one) != EDITION)
            if found := list(_reread(db, due)):
                accept(db, found)
    except Unsaved as problem:  # The cards stay due, and pages must still open.
        logger.warning("%s", problem)


def catch_up(db: Database, limit: int = -1) -> None:
    """Read the cards that are due.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    _bring_up_to_date(db, card_readings.due(db, limit))


def catch_up_everywhere(db: Database) -> None:
    for group in card_readings.group_ids(db):
        catch_up(db.within(group))


def current(db: Database, known: KnownCard) -> KnownCard:
    """Return the card ready for play: read by the current reader, and summoning the library's current tokens.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    return _current(db, known, set())


def _current(db: Database, known: KnownCard, visited: set[int]) -> KnownCard:
    """`visited` holds the ids of the cards seen so far, because tokens may summon one another."""
    visited.add(known.id)
    if card_readings.read_by(db, known.id) != EDITION:
        _bring_up_to_date(db, [known.id])
        known = _as_stored(db, known)
    known = _with_current_tokens(db, known)
    tokens = (summons.token_for(db, summon) for summon in paced(summoned_by(known.card.all_effects())))
    changed = [token for token in tokens if token and token.id not in visited and _current(db, token, visited) != token]
    return _with_current_tokens(db, _as_stored(db, known)) if changed else known


def _with_current_tokens(db: Database, known: KnownCard) -> KnownCard:
    if known.removed or (card := summons.as_played(db, known)) == known.card:
        return known
    try:
        accept(db, [Rereading(known, card)])
    except Unsaved as problem:  # The card can be played even though it wasn't saved.
        logger.warning("%s", problem)
        return replace(known, card=card)
    return _as_stored(db, known)


def _as_stored(db: Database, known: KnownCard) -> KnownCard:
    return stored_cards.current_card(db, known.id) or stored_cards.by_id(db, known.id) or known

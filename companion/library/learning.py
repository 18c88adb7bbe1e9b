"""The library learns the cards that players enter at a table, and forgets them if the move is undone.

Each function runs inside the move's own transaction.
"""

from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.cards import Card, Effects, summoned_by
from companion.library import card_editing
from companion.library.files.fields import with_face
from companion.storage import card_readings, learned_plays, stored_cards
from companion.storage.card_keys import fingerprint
from companion.storage.database import Database
from companion.storage.learned_plays import LearnedPlay
from companion.storage.records import KnownCard


class SourceMove(NamedTuple):
    table_id: str
    seq: int
    device_id: str


def learn(db: Database, source: SourceMove, card: Card, text: str = "", *, summoned: bool = False) -> None:
    """Record a play, and store the card if it is new. A typing slip in a play never overwrites a known card."""
    learn_summons(db, source, card.all_effects())
    if asked := _newly_answered(db, card, text):
        # Only the answers are taken from the page. The server then reads the text again with them.
        stored_cards.update(db, asked.id, replace(asked.card, answers=card.answers), asked.text, kept=False)
        card_readings.mark_due(db, asked.id)
        learned_plays.make_repairs_final(db, asked.id, but_at=source.table_id)
        learned_plays.add(db, *source, LearnedPlay(asked.id, asked))
        return
    known = stored_cards.by_key(db, card.key)
    # A nameless 2/2 entered today may not be the nameless 2/2 that was later given a name.
    if known is None and (card.name or summoned):
        known = card_editing.find_original(db, card)
    # The update links the card to the summons that were just learned. It is skipped if the library has a different card
    # under a summon's name, because linking to that card would change this one.
    summons = summoned_by(card.all_effects())
    if known and known.card == card and summons and all(_entry_of(db, one) for one in summons):
        stored_cards.update(db, known.id, card, known.text, kept=False)
    if known is None:
        card_editing.mark_due_for_new_tribes(db, card)
    if known or card_editing.has_room(db, 1, stored_cards.weight(card, text)):
        learned_plays.add(
            db, *source, LearnedPlay(known.id if known else stored_cards.insert(db, card, text, kept=False), None)
        )


def _newly_answered(db: Database, card: Card, text: str) -> KnownCard | None:
    """Return the card's entry if this play answered questions about its text that were still open."""
    if not (card.answers and text):
        return None
    entry = card_editing.find_with_text(db, card, text)
    return entry if entry and set(entry.card.answers) < set(card.answers) else None


def learn_summons(db: Database, source: SourceMove, effects: Effects) -> None:
    for card in summoned_by(effects):
        learn(db, source, card, summoned=True)


def _entry_of(db: Database, card: Card) -> KnownCard | None:
    entry = stored_cards.by_key(db, card.key)
    return entry if entry and fingerprint(entry.card) == fingerprint(card) else None


def is_repairable(db: Database, card: Card) -> bool:
    """A repair at a table may change the library only if the minion matches the entry exactly, not just by name."""
    return _entry_of(db, card) is not None


def repair(db: Database, source: SourceMove, mistyped: Card, card: Card, text: str) -> None:
    entry, duplicate = _entry_of(db, mistyped), stored_cards.by_key(db, card.key)
    if entry is None:
        learn(db, source, card, text)
    elif duplicate and duplicate.id != entry.id:
        # The minion was really another known card. The mistyped entry is deleted, unless another game has played it or
        # a player has saved it.
        learned_plays.take_plays_at(db, source.table_id, entry.id)
        learned_plays.delete_if_unlearned(db, entry.id)
        learn(db, source, card)
    else:
        learn_summons(db, source, card.all_effects())
        card = replace(card, picture=card.picture or entry.card.picture, figure=card.figure or entry.card.figure)
        same_kind = entry.card.kind == card.kind
        same_abilities = same_kind and not text and fingerprint(with_face(entry.card, card)) == fingerprint(card)
        card_editing.rewrite(db, entry, card, entry.text if same_abilities else text, kept=False)
        learned_plays.make_repairs_final(db, entry.id, but_at=source.table_id)
        learned_plays.add(db, *source, LearnedPlay(entry.id, entry))


def forget(db: Database, table_id: str, from_seq: int, to_seq: int | None = None) -> None:
    """Undo what the library learned from the table's moves, starting at `from_seq` and ending at `to_seq` if given."""
    for card_id, replaced in learned_plays.take(db, table_id, from_seq, to_seq):
        entry = stored_cards.by_id(db, card_id)
        if entry and replaced:
            duplicate = stored_cards.by_key(db, replaced.card.key)
            if duplicate is None or duplicate.id == card_id:
                card_editing.rewrite(db, entry, replaced.card, replaced.text, kept=False)
                card_readings.mark_due(db, card_id)  # An earlier reader may have read the restored card.
        learned_plays.delete_if_unlearned(db, card_id)

"""These functions find, save, merge, remove and bring back the library's cards, within the library's limits."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from companion.cardtext.clauses.summons import summonable
from companion.cardtext.reading import TextReading, read
from companion.case_folding import loose
from companion.engine.cards import MAX_NAME, MAX_TEXT, Card, name_key, summoned_by
from companion.library.files import faults, fields
from companion.problems import Malformed, OverLimit, Stale, Unknown
from companion.runtime.pacing import paced
from companion.stems import stem
from companion.storage import card_readings, stored_cards, stored_versions
from companion.storage.card_keys import declared_tribes, fingerprint
from companion.storage.database import Database
from companion.storage.records import KnownCard

MAX_CARDS = faults.MAX_CARDS
# Together with `MAX_CARDS`, this limit keeps every library's export small enough to be imported.
MAX_MEGABYTES = 8
_SUMMONS_FOR_A_TEXT = 60
_SUMMONS_FOR_A_FILE = 2000
_UNNAMED_SUMMONERS = 100
_UNINFLECTED_LETTERS = 4  # This many letters at the start of a word survive inflection.


def require_card(db: Database, card_id: int) -> KnownCard:
    found = stored_cards.by_id(db, card_id)
    if found is None:
        raise Unknown("The library has no such card.")
    return found


def find_by_name(db: Database, name: str) -> KnownCard | None:
    return stored_cards.by_name(db, name_key(name)) if name.strip() else None


def find_duplicate(db: Database, card_id: int | None, card: Card) -> KnownCard | None:
    """Return another entry with the card's name, or with its definition if the card has no name."""
    duplicate = stored_cards.by_key(db, card.key)
    return duplicate if duplicate and duplicate.id != card_id else None


def find_original(db: Database, copy: Card) -> KnownCard | None:
    """Return the entry that a played card was copied from, even if it was edited, renamed or merged since."""
    entry = stored_cards.by_key(db, copy.key)
    if entry and fingerprint(entry.card) == fingerprint(copy):
        return entry
    return stored_cards.by_alias(db, fingerprint(copy))


def find_with_text(db: Database, card: Card, text: str) -> KnownCard | None:
    """Return the entry with this card's name, numbers and text, whatever answers were given about the text."""
    found = [stored_cards.by_key(db, card.key)] if card.name else stored_cards.unnamed_with_text(db, card.cost, text)
    face = card.kind, card.attack, card.health
    return next(
        (
            one
            for one in found
            if one and one.text == text and (one.card.kind, one.card.attack, one.card.health) == face
        ),
        None,
    )


def printed_text(db: Database, card: Card) -> str:
    entry = stored_cards.by_key(db, card.key)
    return entry.text if entry and fingerprint(entry.card) == fingerprint(card) else ""


def _summons_by_name(db: Database, tokens: Iterable[KnownCard], text: str = "") -> dict[str, Card]:
    """Index summon-only cards by name. Former names count too, because texts still use them after a rename."""
    named: dict[str, Card] = {}
    for name, card_id in stored_cards.former_names(db, _SUMMONS_FOR_A_TEXT, text):
        if entry := stored_cards.current_card(db, card_id):
            named |= dict.fromkeys(summonable([replace(entry.card, name=name)]), entry.card)
    return named | summonable(entry.card for entry in tokens)


def _summons_by_former_name(db: Database, held: list[Card], text: str) -> dict[str, Card]:
    """Index the cards in `held` by their former names, so that a text finds them even after their removal."""
    named: dict[str, Card] = {}
    for name, card_id in stored_cards.former_names(db, _SUMMONS_FOR_A_TEXT, text) if held else ():
        key = require_card(db, stored_cards.merge_target(db, card_id)).card.key
        named |= {stem(name): one for one in held if one.key == key}
    return named


def summonable_cards(db: Database) -> dict[str, Card]:
    """Return the summon-only cards that a text may name.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    return _summons_by_name(db, paced(stored_cards.each(db, stored_cards.most_used_ids(db, None, _SUMMONS_FOR_A_FILE))))


def tribes(db: Database) -> frozenset[str]:
    """Return the words that the library's cards use as tribes."""
    return card_readings.tribes(db)


def mark_due_for_new_tribes(db: Database, card: Card) -> None:
    """Have earlier cards read again if they may have taken one of this card's new tribes for a note.

    Call this before the card is stored, or its tribes won't count as new.
    """
    if vouched := declared_tribes(card):
        for tribe in set(vouched) - tribes(db):
            card_readings.mark_naming_due(db, loose(tribe)[:_UNINFLECTED_LETTERS])


def text_reading(db: Database, bare: Card, text: str, was: Card | None = None, card_id: int = 0) -> TextReading:
    """Read a card's text, which may name the library's tribes and summon-only cards.

    `bare` is the card without abilities. `was` is its earlier version, whose summons the text may still name. The
    tribes of the entry `card_id` are left out, so that a card can't confirm its own tribe.
    """
    if not text:
        return read(bare, text)
    summons = _summons_by_name(db, stored_cards.summon_only_in(db, text, _SUMMONS_FOR_A_TEXT), text)
    held = summoned_by(was.all_effects()) if was else []
    summons = _summons_by_former_name(db, held, text) | summons | {stem(one.name): one for one in held if one.name}
    return read(bare, text, summons, card_readings.tribes(db, but=card_id))


def read_text(db: Database, bare: Card, text: str) -> Card:
    return text_reading(db, bare, text).card


def reader_for(db: Database, was: Card, card_id: int = 0) -> Callable[[Card, str], Card]:
    """Return a function that reads a text as a new version of the card `was`."""
    return lambda bare, text: text_reading(db, bare, text, was, card_id).card


def has_room(db: Database, more: int, weight: int) -> bool:
    held, weighed = stored_cards.totals(db)
    return (more <= 0 or held + more <= MAX_CARDS) and (weight <= 0 or weighed + weight <= MAX_MEGABYTES * 2**20)


def too_many_cards() -> OverLimit:
    return OverLimit(
        "The library holds at most %(limit)s cards, or %(megabytes)s MB of their texts. Remove some first.",
        limit=MAX_CARDS,
        megabytes=MAX_MEGABYTES,
    )


def require_room(db: Database, more: int, weight: int) -> None:
    if not has_room(db, more, weight):
        raise too_many_cards()


def require_no_duplicate(db: Database, card: Card, card_id: int | None) -> None:
    if find_duplicate(db, card_id, card):
        raise Stale("The library already has this card. Give it another name, or merge the two.")


def rewrite(db: Database, entry: KnownCard, card: Card, text: str, *, kept: bool) -> None:
    """Replace the entry's card. Decks and summoners refer to the entry and follow it; games keep their own copies."""
    stored_cards.update(db, entry.id, card, text, kept=kept)
    rekey_unnamed(db)


def rekey_unnamed(db: Database) -> None:
    """Update the keys of nameless cards. Such a key is the card's definition, so it changes when a summon does."""
    for key, entry in stored_cards.unnamed_summoners(db, _UNNAMED_SUMMONERS):
        if key != entry.card.key and not stored_cards.by_key(db, entry.card.key):
            stored_cards.update(db, entry.id, entry.card, entry.text, kept=False)


def save(db: Database, card_id: int | None, card: Card, text: str) -> int:
    with db.writing():
        if card_id is None or not require_card(db, card_id).removed:
            require_no_duplicate(db, card, card_id)
        mark_due_for_new_tribes(db, card)
        if card_id is None:
            require_room(db, 1, stored_cards.weight(card, text))
            return stored_cards.insert(db, card, text, kept=True)
        entry = require_card(db, card_id)
        require_room(db, 0, stored_cards.weight(card, text) - stored_cards.weight(entry.card, entry.text))
        rewrite(db, entry, card, text, kept=True)
        return card_id


def give_name(db: Database, card_id: int, name: str) -> KnownCard | None:
    """Name the card. If another card has that name, change nothing and return that card for the player to compare."""
    entry, tidy = require_card(db, card_id), fields.clean(name[:MAX_TEXT])[:MAX_NAME].strip()
    # A name typed with accents must match exactly, because Kąt and Kat are different words.
    namesake = find_by_name(db, tidy) if tidy.isascii() else stored_cards.by_key(db, name_key(tidy))
    if namesake and namesake.card.kind != entry.card.kind:
        raise Stale("A minion and a spell can't share a name, and the library has “%(name)s”.", name=namesake.card.name)
    if tidy and not namesake:
        save(db, card_id, replace(entry.card, name=tidy), entry.text)
    return namesake


def set_picture(db: Database, card_id: int, picture: str) -> None:
    with db.writing():
        entry = require_card(db, card_id)
        rewrite(db, entry, replace(entry.card, picture=picture), entry.text, kept=True)


def remove(db: Database, card_id: int) -> None:
    with db.writing():
        stored_cards.remove(db, require_card(db, card_id).id)


def bring_back(db: Database, card_id: int) -> None:
    with db.writing():
        entry = require_card(db, card_id)
        require_no_duplicate(db, entry.card, card_id)
        require_room(db, entry.removed, entry.removed * stored_cards.weight(entry.card, entry.text))
        stored_cards.bring_back(db, card_id)
        rewrite(db, entry, entry.card, entry.text, kept=True)


def require_mergeable(db: Database, card_id: int, into_id: int) -> tuple[KnownCard, KnownCard]:
    duplicate, kept = require_card(db, card_id), require_card(db, into_id)
    if duplicate.id == kept.id or kept.removed:
        raise Malformed("Choose two different cards that are in the library.")
    if duplicate.card.kind != kept.card.kind:
        raise Malformed("A minion and a spell can't be the same card.")
    return duplicate, kept


def merge(db: Database, card_id: int, into_id: int) -> None:
    """Let the card `into_id` replace `card_id` in decks and summons, until `card_id` is brought back."""
    with stored_versions.recording_change(db, stored_versions.Change("merge")):
        duplicate, kept = require_mergeable(db, card_id, into_id)
        if stored_cards.merge_target(db, duplicate.id) != kept.id:
            stored_cards.merge(db, duplicate, kept)
        rewrite(db, kept, fields.with_looks_of(kept.card, duplicate.card), kept.text, kept=True)

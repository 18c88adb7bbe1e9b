"""An import previews a file's cards and then stores them in small batches, so that no game has to wait."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.cardtext.ambiguities import Ambiguity
from companion.engine.cards import Card, name_key
from companion.library import card_editing, deck_lists, decks, keyed_abilities, restoring
from companion.library.files import former_names
from companion.library.files.fields import with_looks_of, without_looks
from companion.library.files.missing_columns import complete_row
from companion.library.files.reading import CardFile, FileCard
from companion.library.files.rows import RowCard
from companion.runtime.pacing import paced
from companion.storage import import_progress, stored_cards, stored_versions
from companion.storage.database import Database
from companion.storage.records import KnownCard

ImportStatus = Literal["changed", "new", "same"]
_STATUSES: tuple[ImportStatus, ...] = ("changed", "new", "same")
_BATCH = 50
_UNNAMED = 40
_COMPARED = 30
_OFFERED = 8
_CHANGES_SHOWN = 2000


class ImportPreview(NamedTuple):
    counts: Counter[ImportStatus]
    shown: list[tuple[ImportStatus, Card]]
    asked: list[Ambiguity]  # The texts of the cards shown raise these questions.
    changes: list[tuple[KnownCard, KnownCard]]  # Each pair is a card before and after the import.


class UnnamedMatch(NamedTuple):
    """A nameless library card may be one of the file's `candidates`. `sure` is set if just one matches it exactly."""

    unnamed: KnownCard
    candidates: list[Card]
    sure: Card | None


class ImportResult(NamedTuple):
    changed: int
    deck_id: int | None


def _with_keyed(db: Database, known: KnownCard, one: FileCard) -> FileCard:
    """Keep the known card's keyed abilities if the file leaves its text unchanged.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    same_face = one.text and (one.text, one.card.kind) == (known.text, known.card.kind)
    if not same_face or without_looks(known.card) == without_looks(one.card):
        return one
    keyed = keyed_abilities.keyed_beside(known.card, one.text, card_editing.reader_for(db, known.card, known.id))
    return one._replace(card=keyed_abilities.with_keyed(one.card, keyed))


def _updated_entry(known: KnownCard, card: Card, text: str) -> KnownCard:
    """Return the library's entry as it will be once the file's card is imported over it."""
    same_abilities = without_looks(known.card) == without_looks(card)
    return KnownCard(known.id, with_looks_of(card, known.card), text or (known.text if same_abilities else ""))


def _is_unchanged(before: KnownCard, after: KnownCard) -> bool:
    """Adding a text to a card that had none is not a change, as long as its abilities stay the same."""
    looks = (before.card.figure, before.card.picture) == (after.card.figure, after.card.picture)
    return looks and before.text in ("", after.text) and without_looks(before.card) == without_looks(after.card)


def find_card(db: Database, name: str) -> Card | None:
    known = stored_cards.by_key(db, name_key(name))
    return known.card if known else None


def complete_from_library(db: Database, file: CardFile, sent: Mapping[str, str]) -> None:
    """Set the player's answers, and fill in missing answers and columns from the library's cards of the same names.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    file.answers, summons_changed = sent, False
    for at, entry in enumerate(paced(file.entries)):
        if entry.bare.name and (known := stored_cards.by_key(db, entry.bare.key)):
            file.entries[at] = complete_row(file, entry, known)
            summons_changed |= entry.bare.cost is None and file.entries[at] != entry
    if summons_changed:
        file.learn_names(file.summons, file.tribes)


def preview(db: Database, file: CardFile, shown: int) -> ImportPreview:
    by_status: dict[ImportStatus, list[RowCard]] = {status: [] for status in _STATUSES}
    changes: list[tuple[KnownCard, KnownCard]] = []
    for entry in paced(file.entries):
        known = stored_cards.by_key(db, (entry.bare if entry.bare.name else file.card(entry).card).key)
        if known is None:
            by_status["new"].append(entry)
        elif _is_unchanged(
            known, after := _updated_entry(known, _with_keyed(db, known, file.card(entry)).card, entry.text)
        ):
            by_status["same"].append(entry)
        else:
            by_status["changed"].append(entry)
            if len(changes) < _CHANGES_SHOWN:
                changes.append((known, after))
    first = [(status, entry) for status in _STATUSES for entry in by_status[status][:shown]][:shown]
    counts = Counter({status: len(entries) for status, entries in by_status.items()})
    readings = (file.reading(one.bare, one.text) for _, one in paced(first) if not one.exact)
    asked = [question for reading in readings for question in reading.questions]
    return ImportPreview(counts, [(status, file.card(entry).card) for status, entry in paced(first)], asked, changes)


def _numbers(card: Card) -> tuple[int | None, ...]:
    return card.cost, card.attack, card.health


def _key_without_name(card: Card) -> str:
    return replace(without_looks(card), name=None, tribes=()).key


def unnamed_matches(db: Database, file: CardFile) -> list[UnnamedMatch]:
    """Find the file's cards that each nameless library card may be.

    A minion needs only the same numbers, because players often don't enter its text. A spell needs the same effects
    too.
    """
    by_numbers = defaultdict(list)
    for entry in paced(file.entries):
        if entry.bare.name:
            by_numbers[_numbers(entry.bare)].append(entry)
    found = []
    for unnamed in stored_cards.unnamed(db, _UNNAMED):
        alike = [file.card(entry).card for entry in paced(by_numbers[_numbers(unnamed.card)][:_COMPARED])]
        exact = [card for card in alike if _key_without_name(card) == _key_without_name(unnamed.card)]
        candidates = exact + [card for card in alike if card.kind == "minion" and card not in exact]
        if candidates:
            found.append(UnnamedMatch(unnamed, candidates[:_OFFERED], exact[0] if len(exact) == 1 else None))
    return found


def require_room(db: Database, found: Sequence[FileCard], deck: str = "") -> None:
    """Refuse cards, or a deck of them, that would pass a limit. This function lets other requests run."""
    if deck:
        deck_lists.require_size(sum(one.copies for one in found if one.card.cost is not None))
        decks.require_room(db)
    more, weight = 0, 0
    for one in paced(found):
        known = stored_cards.by_key(db, one.card.key)
        more += known is None
        weight += stored_cards.weight(one.card, one.text) - (
            stored_cards.weight(known.card, known.text) if known else 0
        )
    card_editing.require_room(db, more, weight)


def store(
    db: Database,
    found: Sequence[FileCard],
    deck: str = "",
    absorbed: Mapping[int, str] = {},
    *,
    cause: stored_versions.Cause = "import",
) -> ImportResult:
    """Store the cards, and a deck of them if `deck` names one. The limits are checked before anything is stored.

    A card replaces the known card of its name, whose picture and figure stay unless it has its own. `absorbed` maps the
    ids of nameless cards to the keys of the cards that they are merged into.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    in_deck = [one for one in found if one.card.cost is not None] if deck else []
    require_room(db, found, deck)
    whole, existing_ids = [], []
    for one in paced(found):
        known = stored_cards.by_key(db, one.card.key)
        whole.append(_with_keyed(db, known, one) if known else one)
        existing_ids += [known.id] if known else []
    change = stored_versions.Change(cause)
    changed = _write(db, whole, change)
    for one in paced(whole):
        former_names.recover(db, one.card, one.text)
    for card_id, key in paced(absorbed.items()):
        duplicate, kept = stored_cards.by_id(db, card_id), stored_cards.by_key(db, key)
        if (
            duplicate
            and kept
            and not duplicate.card.name
            and not duplicate.removed
            and duplicate.card.kind == kept.card.kind
        ):
            with stored_versions.recording_change(db, change):
                card_editing.merge(db, duplicate.id, kept.id)
    restoring.note_listed(db, change, existing_ids)
    lines = [decks.line_for(one.card) for one in in_deck for _ in range(one.copies)]
    return ImportResult(
        changed, restoring.add_deck(db, change, lambda: decks.create(db, deck, lines)) if deck else None
    )


def _write(db: Database, found: Sequence[FileCard], change: stored_versions.Change) -> int:
    # Tokens are stored first, so that their summoners link to them.
    ordered = sorted(
        paced(found), key=lambda one: (one.card.cost is not None, one.card.cost is None and bool(one.text))
    )
    changed = import_id = 0
    for start in paced(range(0, len(ordered), _BATCH)):
        with stored_versions.recording_change(db, change):
            import_id = import_id or import_progress.begin(db, len(ordered))
            changed += sum(_put(db, one.card, one.text) for one in ordered[start : start + _BATCH])
            import_progress.advance(db, import_id, start + _BATCH)
            if start + _BATCH >= len(ordered):
                import_progress.close(db, len(ordered))
                card_editing.rekey_unnamed(db)
    return changed


def _put(db: Database, card: Card, text: str) -> bool:
    known = stored_cards.by_key(db, card.key)
    if known is None:
        stored_cards.insert(db, card, text, kept=True)
        return True
    after = _updated_entry(known, card, text)
    stored_cards.update(db, known.id, after.card, after.text, kept=True)
    return not _is_unchanged(known, after)

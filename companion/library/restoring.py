"""Players can bring back a card's earlier version, or undo a whole import, scan or merge."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.cardtext.edition import EDITION
from companion.library import card_editing, decks
from companion.library.files import fields
from companion.problems import OverLimit, Stale, Unknown
from companion.runtime.pacing import paced
from companion.storage import card_readings, stored_cards, stored_decks, stored_versions
from companion.storage.database import Database
from companion.storage.records import KnownCard
from companion.storage.stored_games import as_json
from companion.storage.stored_versions import StoredChange, Version

_BATCH = 50
_FACE = ("name", "cost", "attack", "health", "tribes", "picture", "figure")


class CardChange(NamedTuple):
    """A `CardChange` says what one change did to one card. `before` is None if the change added the card."""

    before: KnownCard | None
    after: KnownCard
    kind: Literal["added", "changed", "merged", "removed", "returned"]


def earlier_versions(
    db: Database, known: KnownCard, limit: int, skip: int
) -> tuple[list[tuple[Version, KnownCard]], bool]:
    """Return a page of distinct earlier versions, latest first, and whether there are older ones."""
    found, seen, shown = stored_versions.of_card(db, known.id, limit + 1, skip), {(known.card, known.text)}, []
    for version in found[:limit]:
        was = stored_cards.by_version(db, version.id)
        if (was.card, was.text) not in seen:
            seen.add((was.card, was.text))
            shown.append((version, was))
    return shown, len(found) > limit


def require_version(db: Database, card_id: int, version_id: int) -> KnownCard:
    version = stored_versions.by_id(db, version_id)
    if version is None or version.card_id != card_id or version.absent:
        raise Unknown("That version is no longer kept.")
    return stored_cards.by_version(db, version_id)


def bring_back(db: Database, card_id: int, version_id: int) -> None:
    """Restore an earlier version. The card's present state is kept as an earlier version too."""
    with db.writing():
        was = require_version(db, card_id, version_id)
        card_editing.save(db, card_id, was.card, was.text)
        stored_cards.relink_as(db, card_id, version_id)
        # The card is marked as already read, or a new reading would replace the version just restored.
        card_readings.mark(db, card_id, EDITION)
        card_editing.bring_back(db, card_id)


def require_change(db: Database, change_id: int) -> StoredChange:
    found = stored_versions.change(db, change_id)
    if found is None:
        raise Unknown("That change is no longer kept.")
    return found


def card_change(db: Database, version: Version) -> CardChange:
    later = stored_versions.following(db, version)
    after = stored_cards.by_version(db, later.id) if later else card_editing.require_card(db, version.card_id)
    if version.absent:
        return CardChange(None, after, "added")
    before = stored_cards.by_version(db, version.id)
    merged = later.merged_into if later else stored_cards.merged_into(db, after.id)
    if (before.removed, version.merged_into) == (after.removed, merged):
        return CardChange(before, after, "changed")
    return CardChange(before, after, "returned" if not after.removed else "merged" if merged else "removed")


def _deck_snapshot(db: Database, deck_id: int) -> str:
    deck = stored_decks.by_id(db, deck_id)
    return as_json([deck.name, [line.id or line.key for line in deck.lines]]) if deck else ""


def add_deck(db: Database, change: stored_versions.Change, create: Callable[[], int]) -> int:
    """Create a deck as part of a change, so that undoing the change removes it. A deck that existed before stays."""
    with db.writing():
        held = stored_decks.count(db)
        deck_id = create()
        if stored_decks.count(db) > held:
            stored_versions.note_deck(db, change.id, deck_id, _deck_snapshot(db, deck_id))
        return deck_id


def note_listed(db: Database, change: stored_versions.Change, card_ids: list[int]) -> None:
    """Record the known cards that an import lists, so that they stay if the import that added them is undone.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    if not change.id and any(
        stored_versions.has_exactly(db, latest.id, card_ids) for latest in stored_versions.changes(db, 1)
    ):
        return  # The same file sent twice, as by a double tap, counts as one import.
    for start in paced(range(0, len(card_ids), _BATCH)):
        with stored_versions.recording_change(db, change):
            for card_id in card_ids[start : start + _BATCH]:
                stored_versions.add_listing(db, change.id, card_id)


def _undo_listings(db: Database, change_id: int, undoing: stored_versions.Change) -> None:
    listings = stored_versions.listings_in(db, change_id)
    for start in paced(range(0, len(listings), _BATCH)):
        with stored_versions.recording_change(db, undoing):
            for listing_id, card_id in listings[start : start + _BATCH]:
                stored_versions.delete_listing(db, listing_id)
                _finish_blocked_undos(db, card_id, listing_id, (*_FACE, "text"))


def undo(db: Database, change_id: int) -> int:
    """Undo a change, and return how many cards could not be fully restored because of later changes.

    An interrupted undo is finished by running it again. The undo is itself a change that can be undone. This function
    lets other requests run, so it must not be called inside a transaction.
    """
    undone, undoing, left = require_change(db, change_id), stored_versions.Change("undo"), set()
    if undone.undone:
        return 0
    ids, latest = stored_versions.ids_in(db, change_id), stored_versions.latest_id(db)
    if undone.cause == "merge":
        _require_names_free(db, ids)
    for start in paced(range(0, len(ids), _BATCH)):
        with stored_versions.recording_change(db, undoing):
            for version_id in ids[start : start + _BATCH]:
                if (version := stored_versions.by_id(db, version_id)) and not _reverse_with_earlier(db, version):
                    left.add(version.card_id)
    _undo_listings(db, change_id, undoing)
    with stored_versions.recording_change(db, undoing):
        card_editing.rekey_unnamed(db)
        stored_versions.mark_undone(db, change_id, latest, undoing)
        if undone.deck_id:
            _reverse_deck(db, undone.deck_id, undone.deck, undoing)
    return len(left)


def _require_names_free(db: Database, version_ids: list[int]) -> None:
    """Refuse to undo a merge while the card's name is taken or the library is full, so that it can be undone later."""
    for version in filter(None, (stored_versions.by_id(db, one) for one in version_ids)):
        (before, _, kind), now = card_change(db, version), card_editing.require_card(db, version.card_id)
        if kind == "merged" and before and not before.removed and not stored_versions.returned_since(db, version):
            if now.removed and card_editing.find_duplicate(db, now.id, now.card):
                raise Stale(
                    "Another card is now called “%(name)s”. Rename or remove it, then undo the merge.",
                    name=now.card.name or "?",
                )
            card_editing.require_room(db, now.removed, now.removed * stored_cards.weight(now.card, now.text))


def _reverse_deck(db: Database, deck_id: int, left_as: str, undoing: stored_versions.Change) -> None:
    if _deck_snapshot(db, deck_id) != left_as:
        return
    if left_as:
        stored_decks.remove(db, deck_id)
    elif stored_decks.count(db) < decks.MAX_DECKS:
        stored_decks.bring_back(db, deck_id)
    stored_versions.note_deck(db, undoing.id, deck_id, _deck_snapshot(db, deck_id))


def _reverse_with_earlier(db: Database, version: Version) -> bool:
    """Reverse one card's change, and finish any earlier undo that it blocked, so the order of undos doesn't matter."""
    was, merge_target = card_editing.require_card(db, version.card_id), stored_cards.merged_into(db, version.card_id)
    whole = _reverse(db, version)
    old, new = _editable_parts(was), _editable_parts(card_editing.require_card(db, was.id))
    if freed := {part for part in old if old[part] != new[part]}:
        _finish_blocked_undos(db, was.id, version.id, old.keys() - freed)
    if merge_target and merge_target != stored_cards.merged_into(db, was.id):
        _finish_blocked_undos(db, merge_target, version.id, old.keys())
    return whole


def _finish_blocked_undos(db: Database, card_id: int, obstacle_id: int, spared: Collection[str]) -> None:
    for version, undone_after in stored_versions.undone_before(db, card_id, obstacle_id):
        if undone_after >= obstacle_id:
            _reverse(db, version, spared)
            obstacle_id = version.id


def _reverse(db: Database, version: Version, spared: Collection[str] = ()) -> bool:
    """Reverse one card's change, leaving the parts in `spared` alone. Return whether it was reversed in full."""
    (before, after, kind), now = card_change(db, version), card_editing.require_card(db, version.card_id)
    try:
        if before is None or kind == "returned":
            return now.removed or (
                not stored_versions.listed_since(db, version) and _remove_again(db, now, after, version.merged_into)
            )
        if kind == "changed":
            return _restore_fields(db, version, before, after, now, spared)
        if not now.removed or stored_versions.returned_since(db, version):
            return not now.removed
        if before.removed:
            former = stored_cards.current_card(db, version.merged_into) if version.merged_into else None
            stored_cards.unmerge_removed(db, now.id, former.id if former else None)
        else:
            card_editing.require_no_duplicate(db, now.card, now.id)
            card_editing.require_room(db, 1, stored_cards.weight(now.card, now.text))
            stored_cards.bring_back(db, now.id)
    except (Stale, OverLimit):  # The card's name has since been taken, or the library is full.
        return False
    return True


def _remove_again(db: Database, now: KnownCard, after: KnownCard, merged_into: int | None) -> bool:
    if _editable_parts(now) != _editable_parts(after):
        return False
    if merged_into:
        kept = stored_cards.current_card(db, merged_into)
        if kept is None or kept.id == now.id or kept.card.kind != now.card.kind:
            return False
        stored_cards.merge(db, now, kept)
    elif stored_cards.has_merged_cards(db, now.id):
        return False
    else:
        stored_decks.pin(db, now.card.key, now.id)
        stored_cards.remove(db, now.id)
    return True


def _editable_parts(known: KnownCard) -> dict[str, object]:
    """Return the parts that a player can edit. Abilities follow from the text, so a new reading is not an edit."""
    blank = replace(fields.bare_of(known.card), name=None, cost=None, tribes=())
    blank = replace(blank, attack=0, health=1) if blank.kind == "minion" else blank
    abilities = known.card.answers if known.text else fields.with_face(fields.without_looks(known.card), blank)
    return {field: getattr(known.card, field) for field in _FACE} | {"text": (known.card.kind, known.text, abilities)}


def _restore_fields(
    db: Database, version: Version, before: KnownCard, after: KnownCard, now: KnownCard, spared: Collection[str]
) -> bool:
    old, changed, current = _editable_parts(before), _editable_parts(after), _editable_parts(now)
    edited = {part for part in current if current[part] != changed[part] or part in spared}
    tied = {"attack", "health", "tribes", "text"}
    if edited & tied and len({one.card.kind for one in (before, after, now)}) > 1:
        edited |= tied  # These parts stay together, because a spell can't take a minion's numbers.
    wanted = now if "text" in edited else before
    card = replace(wanted.card, **{part: (current if part in edited else old)[part] for part in _FACE})
    if not now.removed and card_editing.find_duplicate(db, now.id, card):
        card, edited = replace(card, name=now.card.name), edited | {"name"}
        card_editing.require_no_duplicate(db, card, now.id)
    if (card, wanted.text) != (now.card, now.text):
        card_editing.require_room(
            db, 0, stored_cards.weight(card, wanted.text) - stored_cards.weight(now.card, now.text)
        )
        stored_cards.update(db, now.id, card, wanted.text, kept=True)
        if wanted is before:
            stored_cards.relink_as(db, now.id, version.id)
            card_readings.mark(db, now.id, version.read_by)
    return all(old[part] in (changed[part], current[part]) for part in edited)

"""Bringing back a card's earlier version, and undoing an import, a scan or a merge as a whole."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.cardtext.edition import EDITION
from companion.library import collection, decks
from companion.library.files import fields
from companion.problems import OverLimit, Stale, Unknown
from companion.runtime.pacing import paced
from companion.storage import cards, readings, versions
from companion.storage import decks as stored_decks
from companion.storage.database import Database
from companion.storage.games import as_json
from companion.storage.records import KnownCard
from companion.storage.versions import StoredChange, Version

_BATCH = 50
_FACE = ("name", "cost", "attack", "health", "tribes", "picture", "figure")


class Step(NamedTuple):
    """What a change did to one card. There is no `before` for a card that it added."""

    before: KnownCard | None
    after: KnownCard
    kind: Literal["added", "changed", "merged", "removed", "returned"]


def earlier(db: Database, known: KnownCard, limit: int, skip: int) -> tuple[list[tuple[Version, KnownCard]], bool]:
    """Each different version once, the latest first, and whether there are older ones."""
    found, seen, shown = versions.of_card(db, known.id, limit + 1, skip), {(known.card, known.text)}, []
    for version in found[:limit]:
        was = cards.as_it_was(db, version.id)
        if (was.card, was.text) not in seen:
            seen.add((was.card, was.text))
            shown.append((version, was))
    return shown, len(found) > limit


def version_of(db: Database, card_id: int, version_id: int) -> KnownCard:
    version = versions.by_id(db, version_id)
    if version is None or version.card_id != card_id or version.absent:
        raise Unknown("That version is no longer kept.")
    return cards.as_it_was(db, version_id)


def bring_back(db: Database, card_id: int, version_id: int) -> None:
    """The card as it is now becomes an earlier version in its turn."""
    with db.writing():
        was = version_of(db, card_id, version_id)
        collection.save(db, card_id, was.card, was.text)
        cards.relink_as(db, card_id, version_id)
        readings.mark(db, card_id, EDITION)  # or a reading that was just refused would be made again
        collection.bring_back(db, card_id)


def change(db: Database, change_id: int) -> StoredChange:
    found = versions.change(db, change_id)
    if found is None:
        raise Unknown("That change is no longer kept.")
    return found


def step(db: Database, version: Version) -> Step:
    later = versions.following(db, version)
    after = cards.as_it_was(db, later.id) if later else collection.known(db, version.card_id)
    if version.absent:
        return Step(None, after, "added")
    before = cards.as_it_was(db, version.id)
    merged = later.merged_into if later else cards.merged_into(db, after.id)
    if (before.removed, version.merged_into) == (after.removed, merged):
        return Step(before, after, "changed")
    return Step(before, after, "returned" if not after.removed else "merged" if merged else "removed")


def _deck_as_it_is(db: Database, deck_id: int) -> str:
    deck = stored_decks.by_id(db, deck_id)
    return as_json([deck.name, [line.id or line.key for line in deck.lines]]) if deck else ""


def add_deck(db: Database, change: versions.Change, create: Callable[[], int]) -> int:
    """A deck that was made with the cards goes when they do, unless it was there before."""
    with db.writing():
        held = stored_decks.count(db)
        deck_id = create()
        if stored_decks.count(db) > held:
            versions.note_deck(db, change.id, deck_id, _deck_as_it_is(db, deck_id))
        return deck_id


def note_listed(db: Database, change: versions.Change, card_ids: list[int]) -> None:
    """A card that an import lists unchanged stays when the one that added it is undone. It yields."""
    if not change.id and any(versions.has_just(db, latest.id, card_ids) for latest in versions.changes(db, 1)):
        return  # the same file twice, as by a double tap, is one import
    for start in paced(range(0, len(card_ids), _BATCH)):
        with versions.together(db, change):
            for card_id in card_ids[start : start + _BATCH]:
                versions.add_listing(db, change.id, card_id)


def _undo_listings(db: Database, change_id: int, undoing: versions.Change) -> None:
    listings = versions.listings_in(db, change_id)
    for start in paced(range(0, len(listings), _BATCH)):
        with versions.together(db, undoing):
            for listing_id, card_id in listings[start : start + _BATCH]:
                versions.delete_listing(db, listing_id)
                _finish_undoings(db, card_id, listing_id, (*_FACE, "text"))


def undo(db: Database, change_id: int) -> int:
    """Gives how many cards were not put back in full, for the sake of what was done since. It yields.

    If it is cut short, doing it again finishes it. The undoing is itself a change that can be undone.
    """
    undone, undoing, left = change(db, change_id), versions.Change("undo"), set()
    if undone.undone:
        return 0
    ids, latest = versions.ids_in(db, change_id), versions.latest_id(db)
    if undone.cause == "merge":
        _require_names_free(db, ids)
    for start in paced(range(0, len(ids), _BATCH)):
        with versions.together(db, undoing):
            for version_id in ids[start : start + _BATCH]:
                if (version := versions.by_id(db, version_id)) and not _reverse_with_earlier(db, version):
                    left.add(version.card_id)
    _undo_listings(db, change_id, undoing)
    with versions.together(db, undoing):
        collection.rekey_unnamed(db)
        versions.mark_undone(db, change_id, latest, undoing)
        if undone.deck_id:
            _reverse_deck(db, undone.deck_id, undone.deck, undoing)
    return len(left)


def _require_names_free(db: Database, version_ids: list[int]) -> None:
    """A merge that can't be undone yet is refused, so that it stays on the list until it can."""
    for version in filter(None, (versions.by_id(db, one) for one in version_ids)):
        (before, _, kind), now = step(db, version), collection.known(db, version.card_id)
        if kind == "merged" and before and not before.removed and not versions.returned_since(db, version):
            if now.removed and collection.rival(db, now.id, now.card):
                raise Stale(
                    "Another card is now called “%(name)s”. Rename or remove it, then undo the merge.",
                    name=now.card.name or "?",
                )
            collection.require_room(db, now.removed, now.removed * cards.weight(now.card, now.text))


def _reverse_deck(db: Database, deck_id: int, left_as: str, undoing: versions.Change) -> None:
    if _deck_as_it_is(db, deck_id) != left_as:
        return
    if left_as:
        stored_decks.remove(db, deck_id)
    elif stored_decks.count(db) < decks.MAX_DECKS:
        stored_decks.bring_back(db, deck_id)
    versions.note_deck(db, undoing.id, deck_id, _deck_as_it_is(db, deck_id))


def _reverse_with_earlier(db: Database, version: Version) -> bool:
    """An earlier undoing that this step stood in the way of is finished too, so the order of undoing doesn't matter."""
    was, host = collection.known(db, version.card_id), cards.merged_into(db, version.card_id)
    whole = _reverse(db, version)
    old, new = _parts(was), _parts(collection.known(db, was.id))
    if freed := {part for part in old if old[part] != new[part]}:
        _finish_undoings(db, was.id, version.id, old.keys() - freed)
    if host and host != cards.merged_into(db, was.id):
        _finish_undoings(db, host, version.id, old.keys())
    return whole


def _finish_undoings(db: Database, card_id: int, obstacle_id: int, spared: Collection[str]) -> None:
    for version, undone_after in versions.undone_before(db, card_id, obstacle_id):
        if undone_after >= obstacle_id:
            _reverse(db, version, spared)
            obstacle_id = version.id


def _reverse(db: Database, version: Version, spared: Collection[str] = ()) -> bool:
    """Whether the step could be taken back in full."""
    (before, after, kind), now = step(db, version), collection.known(db, version.card_id)
    try:
        if before is None or kind == "returned":
            return now.removed or (
                not versions.listed_since(db, version) and _take_out(db, now, after, version.merged_into)
            )
        if kind == "changed":
            return _put_back(db, version, before, after, now, spared)
        if not now.removed or versions.returned_since(db, version):
            return not now.removed
        if before.removed:
            former = cards.successor(db, version.merged_into) if version.merged_into else None
            cards.unmerge_removed(db, now.id, former.id if former else None)
        else:
            collection.require_free(db, now.card, now.id)
            collection.require_room(db, 1, cards.weight(now.card, now.text))
            cards.bring_back(db, now.id)
    except (Stale, OverLimit):  # its name has been taken since, or the library has filled up
        return False
    return True


def _take_out(db: Database, now: KnownCard, after: KnownCard, merged_into: int | None) -> bool:
    if _parts(now) != _parts(after):
        return False
    if merged_into:
        kept = cards.successor(db, merged_into)
        if kept is None or kept.id == now.id or kept.card.kind != now.card.kind:
            return False
        cards.merge(db, now, kept)
    elif cards.stands_for_another(db, now.id):
        return False
    else:
        stored_decks.pin(db, now.card.key, now.id)
        cards.remove(db, now.id)
    return True


def _parts(known: KnownCard) -> dict[str, object]:
    """What a player can edit. Abilities follow from a text, so a fresh reading of it is no edit."""
    blank = replace(fields.bare_of(known.card), name=None, cost=None, tribes=())
    blank = replace(blank, attack=0, health=1) if blank.kind == "minion" else blank
    abilities = known.card.answers if known.text else fields.with_face(fields.without_looks(known.card), blank)
    return {field: getattr(known.card, field) for field in _FACE} | {"text": (known.card.kind, known.text, abilities)}


def _put_back(
    db: Database, version: Version, before: KnownCard, after: KnownCard, now: KnownCard, spared: Collection[str]
) -> bool:
    old, changed, current = _parts(before), _parts(after), _parts(now)
    edited = {part for part in current if current[part] != changed[part] or part in spared}
    tied = {"attack", "health", "tribes", "text"}
    if edited & tied and len({one.card.kind for one in (before, after, now)}) > 1:
        edited |= tied  # a spell can't take a minion's numbers
    wanted = now if "text" in edited else before
    card = replace(wanted.card, **{part: (current if part in edited else old)[part] for part in _FACE})
    if not now.removed and collection.rival(db, now.id, card):
        card, edited = replace(card, name=now.card.name), edited | {"name"}
        collection.require_free(db, card, now.id)
    if (card, wanted.text) != (now.card, now.text):
        collection.require_room(db, 0, cards.weight(card, wanted.text) - cards.weight(now.card, now.text))
        cards.update(db, now.id, card, wanted.text, kept=True)
        if wanted is before:
            cards.relink_as(db, now.id, version.id)
            readings.mark(db, now.id, version.read_by)
    return all(old[part] in (changed[part], current[part]) for part in edited)

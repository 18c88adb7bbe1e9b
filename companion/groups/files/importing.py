"""An import checks the whole of a group's file, and only then stores any of it."""

import pickle
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import IO, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from companion.engine.cards import Card, name_key, summoned_by, with_summons
from companion.groups.files import archive, unpacking
from companion.groups.files.archive import CardPart, DeckPart, GroupPart, ResultPart
from companion.groups.files.reread_cards import corrected_cards
from companion.groups.files.unpacking import NewPicture
from companion.library import card_editing, decks
from companion.library.files import importing
from companion.library.files.reading import FileCard
from companion.problems import OverLimit
from companion.runtime.pacing import paced
from companion.scan import pictures
from companion.storage import stored_cards, stored_decks, stored_groups, stored_pictures, stored_results
from companion.storage.card_keys import fingerprint
from companion.storage.database import Database
from companion.storage.records import DeckLine
from companion.tables.seating.seats import tidy_name

MAX_GAMES = 100_000
MAX_FORMER_NAMES = 20_000
MAX_RESULT_MEGABYTES = 32
MAX_DECK_MEGABYTES = 8
MAX_PICTURE_MEGABYTES = 200
_BATCH = 100
Item = TypeVar("Item")


@dataclass
class CheckedFile:
    """A checked file is ready to store. Its pictures and results wait on disk, as they may take most of 300 MB."""

    waiting: IO[bytes]
    group: GroupPart = field(default_factory=GroupPart)
    cards: list[CardPart] = field(default_factory=list)
    decks: list[DeckPart] = field(default_factory=list)
    pictures: dict[str, str] = field(default_factory=dict)  # This maps a picture's id in the file to its new id.


class Imported(NamedTuple):
    cards: int
    decks: int
    results: int
    kept: int  # This many cards were skipped because the library has a different card of that name.


def check(file: IO[bytes]) -> CheckedFile:
    with ExitStack() as on_failure, closing(unpacking.parts(file)) as parts:
        found = CheckedFile(on_failure.enter_context(tempfile.TemporaryFile()))
        _gather(parts, found)
        on_failure.pop_all()
    return found


def _gather(parts: Iterable[archive.FilePart | NewPicture], found: CheckedFile) -> None:
    held: Counter[str] = Counter()
    for number, part in enumerate(parts):
        match part:
            case GroupPart() if number == 0:
                found.group = part
            case CardPart():
                found.cards.append(part)
                held.update(card_bytes=stored_cards.weight(part.card, part.text), former_names=len(part.former_names))
            case DeckPart():
                found.decks.append(part)
                held.update(deck_bytes=len(msgspec.json.encode(part)))
            case NewPicture(id_in_file, picture):
                found.pictures[id_in_file] = picture.id
                held.update(pictures=1, picture_bytes=len(picture.whole) + len(picture.tile))
                pickle.dump(picture, found.waiting)
            case ResultPart():
                held.update(sides=1, result_bytes=len(msgspec.json.encode(part.result)))
                pickle.dump(part.result, found.waiting)
            case _:
                raise archive.damaged()
        _require_within_limits(found, held)


def _require_within_limits(found: CheckedFile, held: Counter[str]) -> None:
    if len(found.cards) > card_editing.MAX_CARDS or held["card_bytes"] > card_editing.MAX_MEGABYTES * 2**20:
        raise card_editing.too_many_cards()
    if held["former_names"] > MAX_FORMER_NAMES:
        raise OverLimit("A group’s file holds at most %(limit)s former names of cards.", limit=MAX_FORMER_NAMES)
    if held["sides"] > 2 * MAX_GAMES:
        raise OverLimit("A group's file holds the results of at most %(limit)s games.", limit=MAX_GAMES)
    if held["result_bytes"] > MAX_RESULT_MEGABYTES * 2**20:
        raise OverLimit("A group’s file holds at most %(limit)s MB of results.", limit=MAX_RESULT_MEGABYTES)
    if held["deck_bytes"] > MAX_DECK_MEGABYTES * 2**20:
        raise OverLimit("A group’s file holds at most %(limit)s MB of decks.", limit=MAX_DECK_MEGABYTES)
    if held["picture_bytes"] > MAX_PICTURE_MEGABYTES * 2**20:
        raise OverLimit("A group’s file holds at most %(limit)s MB of pictures.", limit=MAX_PICTURE_MEGABYTES)
    _require_room(len(found.decks), held["pictures"])


def _require_room(all_decks: int, all_pictures: int) -> None:
    if all_decks > decks.MAX_DECKS:
        raise decks.too_many_decks()
    if all_pictures > pictures.MAX_PICTURES:
        raise pictures.too_many_pictures()


def _with_pictures(card: Card, ids: Mapping[str, str]) -> Card:
    """Point the card and its summons at their pictures' new ids. A picture that the file lacks is left out."""
    if summoned_by(card.all_effects()):
        card = with_summons(card, lambda summoned: _with_pictures(summoned, ids))
    return replace(card, picture=ids.get(card.picture, "")) if card.picture else card


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    return paced(iter(lambda: list(islice(rest, _BATCH)), []))


def store(db: Database, found: CheckedFile) -> Imported:
    """Add the file's contents to the group, replacing no card.

    Importing a file twice, or again after a crash, therefore adds nothing twice.
    """
    with found.waiting:
        return _store(db, found)


def _store(db: Database, found: CheckedFile) -> Imported:
    new_cards, kept = [], 0
    # When a group imports its own export, the pictures that it already has are reused.
    ids = {old: old if stored_pictures.exists(db, old) else new for old, new in paced(found.pictures.items())}
    parts = [replace(part, card=_with_pictures(part.card, ids)) for part in paced(corrected_cards(db, found.cards))]
    keys = {old.card.key: new.card.key for old, new in paced(zip(found.cards, parts, strict=True)) if old != new}
    found_decks = [
        replace(deck, lines=tuple((keys.get(key, key), name) for key, name in deck.lines)) for deck in found.decks
    ]
    for part in paced(parts):
        if known := stored_cards.by_key(db, part.card.key):
            kept += fingerprint(known.card) != fingerprint(part.card)
        else:
            new_cards.append(part)
    namesakes = {deck.id: _same_deck(db, deck) for deck in paced(found_decks)}
    new_decks = [deck for deck in found_decks if namesakes[deck.id] is None]
    new_pictures = {picture for picture in paced(ids.values()) if not stored_pictures.exists(db, picture)}
    _require_room(stored_decks.count(db) + len(new_decks), stored_pictures.count(db) + len(new_pictures))
    _joined_house_rules(db, found)  # Too many house rules are refused here, before anything is stored.
    _store_cards(db, new_cards)
    _store_former_names(db, parts)
    for deck in paced(new_decks):
        namesakes[deck.id] = decks.create(db, deck.name, [DeckLine(*line) for line in deck.lines])
    sides, pin = 0, cache(lambda old: stored_cards.pinned(db, keys.get(key := stored_cards.unpinned(old)[1], key)))
    pinned = (
        replace(result, cards=tuple(map(pin, paced(result.cards))))
        for result in _results_after_pictures(db, found, new_pictures)
    )
    for batch in _batches(pinned):
        with db.writing():
            sides += sum(_add_result(db, result, namesakes) for result in batch)
    # A file with no settings of its own must not reset the group's.
    if found.group.defaults != stored_groups.TableDefaults():
        with db.writing():
            rules = _joined_house_rules(db, found)
            stored_groups.set_table_defaults(db, replace(found.group.defaults, house_rules=rules))
    return Imported(len(new_cards), len(new_decks), sides // 2, kept)


def _joined_house_rules(db: Database, found: CheckedFile) -> tuple[str, ...]:
    rules = tuple(dict.fromkeys((*stored_groups.table_defaults(db).house_rules, *found.group.defaults.house_rules)))
    if len(rules) > stored_groups.MAX_HOUSE_RULES:
        raise OverLimit(
            "A group holds at most %(limit)s house rules. Drop one at a new table first.",
            limit=stored_groups.MAX_HOUSE_RULES,
        )
    return rules


def _same_deck(db: Database, deck: DeckPart) -> int | None:
    keys = sorted(key for key, _ in deck.lines)
    alike = (decks.fill_in_cards(db, here) for here in paced(stored_decks.called(db, deck.name)))
    return next((here.id for here in alike if sorted(line.key for line in here.lines) == keys), None)


def _store_cards(db: Database, parts: list[CardPart]) -> None:
    importing.store(db, [FileCard(part.card, part.text) for part in paced(parts)])
    for batch in _batches(part for part in parts if part.uses):
        with db.writing():
            for part in batch:
                stored_cards.set_uses(db, part.card.key, part.uses)


def _store_former_names(db: Database, parts: list[CardPart]) -> None:
    """Store the former names of summon-only cards, including cards that the library had already.

    A name that already means a card in this library keeps that meaning.
    """
    for batch in _batches((part.card.key, name_key(name)) for part in parts for name in part.former_names):
        with db.writing():
            for key, former in batch:
                if (known := stored_cards.by_key(db, key)) and not (
                    stored_cards.by_key(db, former) or stored_cards.by_alias(db, former)
                ):
                    stored_cards.add_alias(db, known.id, former)


def _results_after_pictures(db: Database, found: CheckedFile, wanted: set[str]) -> Iterator[stored_results.Result]:
    """Yield the results from the temporary file, and store each wanted picture that is met on the way."""
    end = found.waiting.tell()
    found.waiting.seek(0)
    for _ in paced(iter(found.waiting.tell, end)):
        item = pickle.load(found.waiting)
        if isinstance(item, stored_results.Result):
            yield item
        elif item.id in wanted:
            with db.writing():
                stored_pictures.insert(db, item.id, time.time(), item.whole, item.tile)


def _add_result(db: Database, result: stored_results.Result, deck_ids: dict[int, int | None]) -> bool:
    """Store a result, unless this server has the game itself, whose end may have been undone since the export."""
    names = {"name": tidy_name(result.name), "opponent": tidy_name(result.opponent)}
    moved = replace(result, deck_id=deck_ids.get(result.deck_id or 0), **names)
    return not stored_results.has_game(db, result.game) and stored_results.add(db, moved)

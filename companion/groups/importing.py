"""Taking a group's file in: all of it is checked, and only then is any of it stored."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import IO, NamedTuple, TypeVar

from msgspec.structs import replace

from companion.engine.cards import name_key
from companion.groups import archive
from companion.groups.archive import CardPart, DeckPart, GroupPart, PicturePart, ResultPart
from companion.groups.correcting import corrected_cards
from companion.library import collection, decks
from companion.library.files import importing
from companion.library.files.reading import FileCard
from companion.problems import OverLimit, Problem
from companion.runtime.pacing import paced
from companion.scan import photos, pictures
from companion.storage import cards, groups, results, usage
from companion.storage import decks as stored_decks
from companion.storage import pictures as stored_pictures
from companion.storage.database import Database
from companion.storage.identity import fingerprint
from companion.storage.records import DeckLine
from companion.tables.seats import tidy_name

MAX_GAMES = 100_000
_LONGEST_SIDE = 1000
_BATCH = 100
Item = TypeVar("Item")


@dataclass
class Checked:
    """Pictures and results stay in the file until they are stored, as they may be most of 300 MB."""

    file: IO[bytes]
    group: GroupPart = field(default_factory=GroupPart)
    cards: list[CardPart] = field(default_factory=list)
    decks: list[DeckPart] = field(default_factory=list)
    tiles: dict[str, bytes] = field(default_factory=dict)


class Imported(NamedTuple):
    cards: int
    decks: int
    results: int
    kept: int  # cards that the library has otherwise, under the same name


def check(file: IO[bytes]) -> Checked:
    found, weight, sides, images = Checked(file), 0, 0, 0
    for number, part in enumerate(archive.unpacked(file)):
        match part:
            case GroupPart() if number == 0:
                found.group = part
            case CardPart():
                found.cards.append(part)
                weight += cards.weight(part.card, part.text)
            case DeckPart():
                found.decks.append(part)
            case PicturePart():
                images += 1
                picture = _with_tile(part.webp)
                found.tiles[picture.id] = picture.tile
            case ResultPart():
                sides += 1
            case _:
                raise archive.damaged()
        if len(found.cards) > collection.MAX_CARDS or weight > collection.MAX_MEGABYTES * 2**20:
            raise collection.too_many_cards()
        if sides > 2 * MAX_GAMES:
            raise OverLimit("A group's file holds the results of at most %(limit)s games.", limit=MAX_GAMES)
        _require_room(len(found.decks), images)
    return found


def _require_room(all_decks: int, all_pictures: int) -> None:
    if all_decks > decks.MAX_DECKS:
        raise decks.too_many_decks()
    if all_pictures > pictures.MAX_PICTURES:
        raise pictures.too_many_pictures()


def _with_tile(whole: bytes) -> pictures.Picture:
    """The tile is made here. Groups share a picture's id, so one from the file could show in another group."""
    try:
        header = photos.header(whole)
        if header.format == "WEBP" and max(header.size) <= _LONGEST_SIDE:
            return pictures.Picture(whole, pictures.of_file(whole).tile)
    except Problem:
        pass
    raise archive.damaged()


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    return paced(iter(lambda: list(islice(rest, _BATCH)), []))


def store(db: Database, found: Checked) -> Imported:
    """Adds to the group and replaces no card, so a file that is imported twice, or again after a crash, counts once."""
    new_cards, kept = [], 0
    parts = corrected_cards(db, found.cards)
    keys = {old.card.key: new.card.key for old, new in paced(zip(found.cards, parts, strict=True)) if old is not new}
    found_decks = [
        replace(deck, lines=tuple((keys.get(key, key), name) for key, name in deck.lines)) for deck in found.decks
    ]
    for part in paced(parts):
        if known := cards.by_key(db, part.card.key):
            kept += fingerprint(known.card) != fingerprint(part.card)
        else:
            new_cards.append(part)
    namesakes = {deck.id: _same_deck(db, deck) for deck in paced(found_decks)}
    new_decks = [deck for deck in found_decks if namesakes[deck.id] is None]
    new_pictures = {picture for picture in paced(found.tiles) if not stored_pictures.exists(db, picture)}
    _require_room(stored_decks.count(db) + len(new_decks), stored_pictures.count(db) + len(new_pictures))
    _store_cards(db, new_cards, found)
    _store_former_names(db, parts)
    for deck in paced(new_decks):
        namesakes[deck.id] = decks.create(db, deck.name, [DeckLine(*line) for line in deck.lines])
    sides, pin = 0, cache(lambda old: cards.pinned(db, keys.get(key := cards.unpinned(old)[1], key)))
    pinned = (
        replace(result, cards=tuple(map(pin, paced(result.cards))))
        for result in _results_after_pictures(db, found, new_pictures)
    )
    for batch in _batches(pinned):
        with db.writing():
            sides += sum(_add_result(db, result, namesakes) for result in batch)
    if found.group.customs != groups.Customs():  # a file with none would only wipe those agreed here
        with db.writing():
            rules = dict.fromkeys((*groups.customs(db).house_rules, *found.group.customs.house_rules))
            groups.set_customs(db, replace(found.group.customs, house_rules=tuple(rules)[: groups.MAX_HOUSE_RULES]))
    return Imported(len(new_cards), len(new_decks), sides // 2, kept)


def _same_deck(db: Database, deck: DeckPart) -> int | None:
    keys = sorted(key for key, _ in deck.lines)
    alike = (decks.filled(db, here) for here in paced(stored_decks.called(db, deck.name)))
    return next((here.id for here in alike if sorted(line.key for line in here.lines) == keys), None)


def _store_cards(db: Database, parts: list[CardPart], found: Checked) -> None:
    def shown(part: CardPart) -> FileCard:
        lacking = part.card.picture and part.card.picture not in found.tiles
        return FileCard(replace(part.card, picture="") if lacking else part.card, part.text)

    importing.store(db, [shown(part) for part in paced(parts)])
    for batch in _batches(part for part in parts if part.uses):
        with db.writing():
            for part in batch:
                usage.set_uses(db, part.card.key, part.uses)


def _store_former_names(db: Database, parts: list[CardPart]) -> None:
    """A token that was here already gets them too. A name that means a card here goes on meaning it."""
    for batch in _batches((part.card.key, name_key(name)) for part in parts for name in part.former_names):
        with db.writing():
            for key, former in batch:
                if (known := cards.by_key(db, key)) and not (cards.by_key(db, former) or cards.by_alias(db, former)):
                    cards.add_alias(db, known.id, former)


def _results_after_pictures(db: Database, found: Checked, wanted: set[str]) -> Iterator[results.Result]:
    """The file's second reading, which stores each picture as it passes."""
    for part in archive.unpacked(found.file):
        if isinstance(part, ResultPart):
            yield part.result
        elif isinstance(part, PicturePart) and (picture := pictures.Picture(part.webp, b"").id) in wanted:
            with db.writing():
                stored_pictures.insert(db, picture, time.time(), part.webp, found.tiles[picture])


def _add_result(db: Database, result: results.Result, deck_ids: dict[int, int | None]) -> bool:
    """A game that is kept here has the last word: it may have been undone since the export."""
    names = {"name": tidy_name(result.name), "opponent": tidy_name(result.opponent)}
    moved = replace(result, deck_id=deck_ids.get(result.deck_id or 0), **names)
    return not results.has_game(db, result.game) and results.add(db, moved)

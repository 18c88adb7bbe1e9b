"""What goes into a group's file."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from msgspec.structs import replace

from companion.engine.cards import MAX_NAME, Card, summoned_by
from companion.groups import archive, membership
from companion.library import decks, rereading
from companion.storage import cards, groups, pictures, readings, results, usage
from companion.storage import decks as stored_decks
from companion.storage.database import Database


def file_of(db: Database) -> Iterator[bytes]:
    return archive.packed(chain(_library(db, membership.existing(db).name), _results(db)))


def library_file_of(db: Database) -> Iterator[bytes]:
    """Without the group's name and results."""
    return archive.packed(_library(db, ""))


def _pictures_on(card: Card) -> Iterator[str]:
    yield card.picture
    for summoned in summoned_by(card.all_effects()):
        yield from _pictures_on(summoned)


def _library(db: Database, name: str) -> Iterator[archive.Part]:
    """Decks and results name each card as it is called today, so the file needs no history of renames."""
    yield archive.GroupPart(name, groups.customs(db))
    rereading.catch_up(db)
    sent = {""}
    for known in cards.every(db):
        former = cards.names_stood_for(db, known.id) if known.card.cost is None else []
        names = tuple(one[:MAX_NAME] for one in former[: archive.MAX_FORMER_NAMES])
        yield archive.CardPart(known.card, known.text, usage.uses(db, known.id), names, readings.read_by(db, known.id))
        for picture in _pictures_on(known.card):
            if picture not in sent and pictures.exists(db, picture):
                sent.add(picture)
                yield archive.PicturePart(pictures.image(db, picture, tile=False) or b"")
    for deck in stored_decks.every(db):
        yield archive.DeckPart(
            deck.id, deck.name, tuple((line.key, line.name) for line in decks.filled(db, deck).lines)
        )


def _results(db: Database) -> Iterator[archive.Part]:
    @cache
    def today(pin: str) -> str:
        known = cards.by_pin(db, pin)
        return known.card.key if known else cards.unpinned(pin)[1]

    for result in results.every(db):
        yield archive.ResultPart(replace(result, cards=results.distinct(map(today, result.cards))))

"""An export writes a group's settings, cards, pictures, decks and results as the parts of a group's file."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from msgspec.structs import replace

from companion.engine.cards import MAX_NAME, Card, summoned_by
from companion.groups import membership
from companion.groups.files import archive
from companion.library import decks, rereading
from companion.storage import card_readings, stored_cards, stored_decks, stored_groups, stored_pictures, stored_results
from companion.storage.database import Database


def file_of(db: Database) -> Iterator[bytes]:
    return archive.packed(chain(_library(db, membership.existing(db).name), _results(db)))


def library_file_of(db: Database) -> Iterator[bytes]:
    """Yield a group's file that has neither the group's name nor its results."""
    return archive.packed(_library(db, ""))


def _pictures_on(card: Card) -> Iterator[str]:
    yield card.picture
    for summoned in summoned_by(card.all_effects()):
        yield from _pictures_on(summoned)


def _library(db: Database, name: str) -> Iterator[archive.FilePart]:
    """Yield everything but the results. Decks use each card's current name, so they need no history of renames."""
    yield archive.GroupPart(name, stored_groups.table_defaults(db))
    rereading.catch_up(db)
    sent = {""}
    for known in stored_cards.every(db):
        former = stored_cards.former_names_of(db, known.id) if known.card.cost is None else []
        names = tuple(one[:MAX_NAME] for one in former[: archive.MAX_FORMER_NAMES])
        yield archive.CardPart(
            known.card, known.text, stored_cards.uses(db, known.id), names, card_readings.read_by(db, known.id)
        )
        for picture in _pictures_on(known.card):
            if picture not in sent and stored_pictures.exists(db, picture):
                sent.add(picture)
                yield archive.PicturePart(stored_pictures.image(db, picture, tile=False) or b"")
    for deck in stored_decks.every(db):
        yield archive.DeckPart(
            deck.id, deck.name, tuple((line.key, line.name) for line in decks.fill_in_cards(db, deck).lines)
        )


def _results(db: Database) -> Iterator[archive.FilePart]:
    @cache
    def today(pin: str) -> str:
        known = stored_cards.by_pin(db, pin)
        return known.card.key if known else stored_cards.unpinned(pin)[1]

    for result in stored_results.every(db):
        yield archive.ResultPart(replace(result, cards=stored_results.distinct(map(today, result.cards))))

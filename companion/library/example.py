"""The example deck: our own invention, loaded only on request."""

from pathlib import Path

from companion.library import decks
from companion.library.files import importing
from companion.library.files.reading import read_file
from companion.storage import cards
from companion.storage.database import Database

FILE = Path(__file__).with_name("example-deck.csv")


def load(db: Database, deck_name: str) -> int:
    """Add its cards and their deck. A card of the players' own that has the same name stays as it is."""
    found = read_file(FILE.read_bytes())
    with db.writing():
        importing.store(db, [entry for entry in found if not cards.by_key(db, entry.card.key)])
        return decks.create(db, deck_name, [decks.line_for(card) for card, _ in found if card.cost is not None])

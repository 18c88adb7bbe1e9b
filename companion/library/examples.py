"""The app ships two example decks of our own invention, which are loaded only when a player asks."""

import csv
from functools import cache
from pathlib import Path

from companion.library import decks
from companion.library.files import importing
from companion.library.files.reading import FileCard, read_file
from companion.storage import stored_cards
from companion.storage.database import Database

FOLDER = Path(__file__).with_name("example_decks")
NAMES = {
    "herd": {"en": "The High Pasture (example)", "pl": "Hala (przykładowa)"},
    "marsh": {"en": "The Black Marsh (example)", "pl": "Czarne Mokradła (przykładowa)"},
}


def cards_of(deck: str, language: str) -> list[FileCard]:
    return read_file((FOLDER / f"{deck}.{language}.csv").read_bytes(), encoding="utf-8").cards()


def load(db: Database, language: str) -> list[int]:
    """Add the example cards and decks. A card that the library already has under the same name is left alone."""
    ids = []
    for deck, names in NAMES.items():
        found = cards_of(deck, language)
        importing.store(db, [one for one in found if not stored_cards.by_key(db, one.card.key)])
        lines = [decks.line_for(one.card) for one in found if one.card.cost is not None]
        ids.append(decks.create(db, names[language], lines))
    return ids


def _card_names(deck: Path) -> list[str]:
    with deck.open(encoding="utf-8", newline="") as rows:
        return [row[0] for row in csv.reader(rows)][1:]


@cache
def name_translations() -> dict[str, str]:
    """Map each example card's English name to its Polish name, and the other way round."""
    pairs = [
        pair
        for english in FOLDER.glob("*.en.csv")
        for pair in zip(
            _card_names(english), _card_names(english.with_name(english.name.replace(".en.", ".pl."))), strict=True
        )
    ]
    return dict(pairs) | {polish: english for english, polish in pairs}

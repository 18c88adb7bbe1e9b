"""Finding the header row, and which column holds what."""

import re
from collections.abc import Sequence

from companion.folding import fold

_NAMES = {
    "name": "name|nazwa|card name|nazwa karty",
    "cost": "cost|koszt|mana|mana cost|koszt many",
    "attack": "attack|atak|atk",
    "health": "health|zdrowie|zycie|hp",
    "text": "text|opis|tekst|description|card text|tekst karty|opis karty",
    "definition": "definition",
}
_COLUMN_OF = {name: column for column, names in _NAMES.items() for name in names.split("|")}
HEADER_WITHIN = 50


def column_of(cell: str) -> str | None:
    words = re.findall(r"[a-z0-9]+", re.sub(r"\(.*\)", "", fold(cell[:60])))
    return _COLUMN_OF.get(" ".join(words))


def is_header(row: Sequence[str]) -> bool:
    found = {column_of(cell) for cell in row} - {None}
    return len(found) >= 2

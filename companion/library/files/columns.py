"""Finding the header row, and which column holds what."""

import re
from collections.abc import Sequence

from companion.folding import fold
from companion.library.files.faults import Fault

HEADER_WITHIN = 50
# Each column's own names, then looser ones that count only where none of those is used.
_NAMES = {
    "name": ("name|nazwa", "card name|nazwa karty|card|karta"),
    "cost": ("cost|koszt", "mana|mana cost|koszt many|crystals|krysztaly"),
    "attack": ("attack|atak", "atk"),
    "health": ("health|zdrowie|zycie", "hp"),
    "text": ("text|opis", "tekst|description|card text|tekst karty|opis karty|effect|efekt|abilities|zdolnosci"),
    "tribe": ("tribe|tribes|plemie", "race|races|rasa", "typ|type"),
    "definition": ("definition",),
}
_MEANINGS = {
    name: (looseness, column)
    for column, tiers in _NAMES.items()
    for looseness, names in enumerate(tiers)
    for name in names.split("|")
}


def _meaning(cell: str) -> tuple[int, str] | None:
    words = re.findall(r"[a-z0-9]+", re.sub(r"\(.*\)", "", fold(cell[:60])))
    return _MEANINGS.get(" ".join(words))


def is_header(row: Sequence[str]) -> bool:
    return len({meaning[1] for cell in row if (meaning := _meaning(cell))}) >= 2


def places(header: Sequence[str], row: int) -> dict[str, int]:
    named = sorted((meaning, place) for place, cell in enumerate(header) if (meaning := _meaning(cell)))
    found: dict[str, int] = {}
    for meaning, place in named:
        first = found.setdefault(meaning[1], place)
        if first != place and _meaning(header[first]) == meaning:
            raise Fault(
                "Two columns mean the same: “%(one)s” and “%(other)s”.", row, one=header[first], other=header[place]
            )
    if "cost" not in found:
        raise Fault("The header has no cost column. Name one “cost” or “koszt”.", row)
    if ("attack" in found) != ("health" in found):
        raise Fault("The header needs both an attack and a health column (atak, zdrowie).", row)
    return found

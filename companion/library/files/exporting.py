"""The library as a CSV file that opens in Excel, runs no formula there, and imports back the same."""

import csv
import io
from collections.abc import Callable

import msgspec

from companion.cardtext.reading import read_card
from companion.cardtext.summons import summonable
from companion.engine.cards import MAX_TEXT, Card
from companion.library.files import fields
from companion.library.files.reading import NEEDS_MARK, Definition
from companion.storage.records import KnownCard

_HEADER = ("name", "cost", "attack", "health", "text", "definition")


def text_of(known: KnownCard, describe: Callable[[Card], str]) -> str:
    """A card that was tapped in has no printed text, so it is described."""
    return fields.clean(known.text or describe(known.card))[:MAX_TEXT].strip()


def export(library: list[KnownCard], describe: Callable[[Card], str], separator: str) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    writer.writerow(_HEADER)
    summons = summonable(known.card for known in library)
    for known in library:
        card, text = known.card, text_of(known, describe)
        bare = Card(name=card.name, kind=card.kind, cost=card.cost, attack=card.attack, health=card.health)
        reads_back = read_card(bare, text) == card == read_card(bare, text, summons)
        definition = "" if reads_back else msgspec.json.encode(Definition(text, card)).decode()
        writer.writerow(
            (_inert(fields.clean(card.name or "")), card.cost, card.attack, card.health, _inert(text), definition)
        )
    # The byte order mark tells Excel that this is UTF-8.
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    return f"'{cell}" if NEEDS_MARK.match(cell) else cell

"""The export is a CSV file that opens in Excel, runs no formula there, and imports back as the same cards."""

import csv
import io
from collections.abc import Callable, Iterable

import msgspec
from msgspec.structs import replace

from companion.cardtext.clauses.summons import summonable
from companion.cardtext.edition import EDITION
from companion.cardtext.reading import read_card
from companion.engine.cards import MAX_TEXT, Card
from companion.library.files import fields
from companion.library.files.rows import NEEDS_APOSTROPHE
from companion.runtime.pacing import paced
from companion.storage.records import KnownCard

_HEADER = ("name", "cost", "attack", "health", "text", "tribe", "definition", "figure")
# Only this many cards are checked for whether their text alone restores them. The rest always get a definition, because
# that check is slow.
_TRIED_WITHOUT_DEFINITION = 500


def text_of(known: KnownCard, describe: Callable[[Card], str]) -> str:
    """Return the card's printed text. A card entered with the pad's keys has none, so it is described instead."""
    return fields.clean_text(known.text or describe(known.card))[:MAX_TEXT].strip()


def export(known_cards: Iterable[KnownCard], describe: Callable[[Card], str], separator: str) -> bytes:
    """Return the cards as CSV.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    library = [
        (replace(known, card=fields.without_looks(known.card)), known.card.figure) for known in paced(known_cards)
    ]
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    writer.writerow(_HEADER)
    summons = summonable(known.card for known, _ in paced(library))
    tribes = frozenset(tribe for known, _ in paced(library) for tribe in known.card.tribes)
    for at, (known, figure) in enumerate(paced(library)):
        card, text = known.card, text_of(known, describe)
        bare = fields.bare_of(card)  # The answers are left out, because only a definition can hold them.
        reads_back = at < _TRIED_WITHOUT_DEFINITION and read_card(bare, text) == card == read_card(
            bare, text, summons, tribes
        )
        definition = "" if reads_back else msgspec.json.encode(fields.Definition(text, card, EDITION)).decode()
        name, own_tribes = fields.clean(card.name or ""), ", ".join(card.tribes)
        numbers = card.cost, card.attack, card.health
        writer.writerow(
            (_escape_formula(name), *numbers, _escape_formula(text), _escape_formula(own_tribes), definition, figure)
        )
    # The byte order mark tells Excel that this is UTF-8.
    return out.getvalue().encode("utf-8-sig")


def _escape_formula(cell: str) -> str:
    return f"'{cell}" if NEEDS_APOSTROPHE.match(cell) else cell

"""The matcher finds the library's card that a scanned card shows, so that the card isn't stored twice."""

from functools import cached_property

from rapidfuzz import fuzz, process

from companion.case_folding import fold
from companion.library import card_editing
from companion.runtime.pacing import paced
from companion.scan.reader_messages import NUMBERS, Reading
from companion.storage import stored_cards
from companion.storage.database import Database
from companion.storage.records import KnownCard

_ALIKE = 90  # Names match from this similarity, out of 100. At 80, "Król" would match "Królowa".
_ROUGHLY_ALIKE = 75
_SAME_TEXT = 90
_MOST_COMPARED = 5


def disagreements(reading: Reading, known: KnownCard) -> list[str]:
    sure = (field for field in NUMBERS if field not in reading.unsure)
    return [field for field in sure if getattr(reading, field) != getattr(known.card, field)]


def _is_same_card(reading: Reading, known: KnownCard, likeness: float) -> bool:
    """A name that is slightly off matches only if nothing else differs, since "Wolf 2" is not "Wolf 1"."""
    same_text = fuzz.ratio(fold(reading.text), fold(known.text)) >= _SAME_TEXT
    digits = [[char for char in name if char.isdigit()] for name in (reading.name, known.card.name or "")]
    if disagreements(reading, known) or digits[0] != digits[1]:
        return False
    if likeness >= _ALIKE:
        return same_text or not known.text or "text" in reading.unsure
    return "name" in reading.unsure and same_text and not set(NUMBERS) & set(reading.unsure)


class LibraryMatcher:
    def __init__(self, db: Database) -> None:
        self._db = db

    @cached_property
    def _names(self) -> dict[int, str]:
        return {card_id: fold(name) for card_id, name in paced(stored_cards.names(self._db))}

    def __call__(self, reading: Reading) -> KnownCard | None:
        """Return the matching card, if any.

        This function lets other requests run, so it must not be called inside a transaction.
        """
        if not reading.name:
            return None
        if namesake := card_editing.find_by_name(self._db, reading.name):
            return namesake
        alike = process.extract(
            fold(reading.name), self._names, scorer=fuzz.ratio, score_cutoff=_ROUGHLY_ALIKE, limit=_MOST_COMPARED
        )
        for _, likeness, card_id in alike:
            if (known := stored_cards.by_id(self._db, card_id)) and _is_same_card(reading, known, likeness):
                return known
        return None

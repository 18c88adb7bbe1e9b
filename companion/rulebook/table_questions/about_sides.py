"""This module reads a question about one player's side: whose turn it is, a count, or what the player may still do."""

from typing import NamedTuple

from companion.engine.state import OTHER, SEATS, Seat
from companion.rulebook.entries import LANGUAGES
from companion.rulebook.table_questions import mentions, names

_MOST_DIGITS = 2
_NUMBER = "number"
# Each form gives what is asked, its required terms and its optional terms. The first form that fits is used.
_FORMS = (
    ("turn", "turn who", ""),
    ("turn", "turn side", ""),
    ("health", "amount health side", "hero"),
    ("crystals", "amount crystals side", ""),
    ("cards", "amount card side", "deck"),
    ("minions", "amount minion side", ""),
    ("attackers", "who can attack", "side minion"),
    ("guards", "who intercept", "side minion"),
    ("guards", "asks side intercept", "minion"),
    ("lethal", "side lethal", ""),
    ("end", "can side end turn", ""),
    ("minion", "can side play minion", "number cost crystals"),
    ("spell", "can side play spell", "number cost crystals"),
    ("card", "can side play card", "number cost crystals"),
    ("card", "can side play number", "cost crystals"),
)


class SideQuestion(NamedTuple):
    asks: str
    seat: Seat | None  # The seat is None when the question asks who.
    cost: int | None = None


def _terms(said: list[str], language: str) -> list[str]:
    found: list[str] = []
    while said and mentions.UNKNOWN not in found:
        length, terms = mentions.phrase(said, language, "side-words.toml")
        is_a_number = said[0].isdecimal() and len(said[0]) <= _MOST_DIGITS
        found += [said[0]] if is_a_number else terms.split()
        said = said[length or 1 :]
    return found


def _is_a_cost(number: str, said: list[str], row: list[str]) -> bool:
    """Return whether the number is a cost, unlike in “can I play 2 minions” or “can I play it with 2 crystals”."""
    if "cost" in row or {"za", "for"}.intersection(said[: said.index(number)][-1:]):
        return True
    return row[row.index(number) + 1 :][:1] == ["crystals"] and "with" not in said


def _read(said: list[str], language: str, asker: Seat) -> SideQuestion | None:
    row = _terms(said, language)
    numbers = [word for word in said if word.isdecimal()]
    seats = [seat for term, seat in (("mine", asker), ("theirs", OTHER[asker])) if term in row]
    if mentions.UNKNOWN in row or len(numbers) > 1 or len(seats) == len(SEATS):
        return None
    if numbers and not _is_a_cost(numbers[0], said, row):
        return None
    # In “who can attack my minion”, the side is the target's.
    if "attack" in row and {"mine", "theirs", "minion"}.intersection(row[row.index("attack") :]):
        return None
    terms = {"side" if one in ("mine", "theirs") else _NUMBER if one in numbers else one for one in row}
    for asks, needed, allowed in _FORMS:
        if set(needed.split()) <= terms <= {"filler", "asks", *needed.split(), *allowed.split()}:
            if "play" in terms and not numbers and terms & {"cost", "crystals"}:
                return None
            return SideQuestion(asks, seats[0] if seats else None, int(numbers[0]) if numbers else None)
    return None


def read(question: str, asker: Seat) -> SideQuestion | None:
    said = names.words(question)
    return next(filter(None, (_read(said, language, asker) for language in LANGUAGES)), None)

"""Scoring compares what was read with what was printed."""

from collections import Counter

from rapidfuzz import fuzz

from companion.case_folding import fold

NUMBERS = ("cost", "attack", "health")


def _plain(text):
    return " ".join(fold(text).split()).rstrip(".")


def paired(printed, readings):
    """Pair each printed card with its closest reading or with None, and then pair None with each leftover reading."""

    def likeness(card, reading):
        words = fuzz.ratio(_plain(f"{card.name} {card.text}"), _plain(f"{reading.name} {reading.text}"))
        return words + 10 * sum(getattr(card, field) == getattr(reading, field) for field in NUMBERS)

    cards, left = list(printed), list(readings)
    while cards and left:
        card, reading = max(((card, reading) for card in cards for reading in left), key=lambda pair: likeness(*pair))
        cards.remove(card)
        left.remove(reading)
        yield card, reading
    yield from ((card, None) for card in cards)
    yield from ((None, reading) for reading in left)


def verdict(card, reading):
    """Grade one reading.

    It is "whole" if every number is right and sure, and the name and text are exact apart from case, diacritics and a
    last full stop. It is "queried" if its only flaw is a doubt about a number more than 7 above the cost, as many
    invented ones are. It is "wrong" if it is sure of a wrong number, or takes a minion for a spell.
    """
    if card is None or reading is None:
        return "missed" if card else "invented"
    sure = [field for field in NUMBERS if field not in reading.unsure]
    if any(getattr(card, field) != getattr(reading, field) for field in sure):
        return "wrong"
    marked = [field for field in NUMBERS if field not in sure and (field != "cost" or card.cost is not None)]
    highest = 7 + (2 if card.cost is None else card.cost)
    odd = all(
        getattr(reading, field) == getattr(card, field) and (getattr(card, field) or 0) > highest for field in marked
    )
    words = (_plain(card.name), _plain(card.text)) == (_plain(reading.name), _plain(reading.text))
    if not (words and odd):
        return "partial"
    return "queried" if marked else "whole"


def tally_names(printed, readings):
    """Count the names by whether they are right, diacritics included, and whether they are marked unsure."""
    return Counter(
        (card.name.lower() == reading.name.lower(), "name" in reading.unsure)
        for card, reading in paired(printed, readings)
        if card and reading
    )


def tally(printed, readings):
    return Counter(verdict(*pair) for pair in paired(printed, readings))

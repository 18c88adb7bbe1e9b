"""A file may be uploaded as cards or as a deck, so its contents decide whether it holds cards, a deck list or both."""

from collections import Counter
from typing import NamedTuple

from companion.case_folding import loose
from companion.library.files import uploaded
from companion.library.files.fields import STATS, whole_number
from companion.library.files.reading import CardFile
from companion.runtime.pacing import paced

_ONLY_ON_CARDS = ("attack", "health", "stats", "text", "keywords", "definition")


class ListedDeck(NamedTuple):
    copies: list[int]  # Each of the file's entries has this many copies in the deck.
    others: list[str]  # The file has no playable card for these names. Each appears once per copy.
    skipped: list[str]


def _unexplained_numbers(file: CardFile) -> int:
    """Count the numbers that a typical row has in columns with no recognised heading."""
    unnamed = [column for column in file.columns.values() if not column.headed]
    single = sum(column.share(lambda cell: whole_number(cell) is not None) > 0.5 for column in unnamed)
    return single + 2 * sum(column.share(lambda cell: bool(STATS.fullmatch(cell))) > 0.5 for column in unnamed)


def holds_cards(file: CardFile) -> bool:
    """Tell whether the file says more than a deck list would, which has only names, counts and perhaps costs."""
    headed = [column for column in file.columns.values() if column.headed]
    # Values that the library filled in for a row are no evidence of what the file holds.
    described = (entry for entry in file.entries if not entry.columns.isdisjoint((*_ONLY_ON_CARDS, "ability")))
    return (
        any(entry.bare.kind == "minion" or entry.text or entry.exact for entry in described)
        or (len(headed) > 1 and any(column.cells and column.headed in _ONLY_ON_CARDS for column in headed))
        or _unexplained_numbers(file) >= 3
    )


def is_only_a_list(file: CardFile) -> bool:
    """A file of names and costs with no counts could be cards or a list, so it doesn't count as only a list."""
    meanings = {column.meaning for column in file.columns.values() if column.headed or file.entries}
    for_cards = meanings & {"cost", "tribe", "figure", *_ONLY_ON_CARDS} and "copies" not in meanings
    return not (holds_cards(file) or for_cards or _unexplained_numbers(file) > 1)


def deck_in(file: CardFile, beside: str = "") -> ListedDeck:
    """Work out the deck from the file and from the list typed `beside` it.

    A list that names some of the file's cards is the whole deck. A list that names none of them is added to them.
    """
    texts = [text for text in (file.list_table, "\n".join(file.list_rows), beside) if text]
    named = (one.bare for one in paced(file.entries if texts else []))
    playable = {loose(card.name) for card in named if card.name and card.cost is not None}
    lists = [uploaded.deck_list(text, lambda name: loose(name) in playable) for text in texts]
    names = [name for one in lists for name in one.names]
    counts = Counter(key for key in map(loose, names) if key in playable)
    copies = [0 if one.bare.cost is None else one.copies for one in file.entries]
    if counts:
        copies = [0 if one.bare.cost is None else counts.pop(loose(one.bare.name or ""), 0) for one in file.entries]
    others = [name for name in names if loose(name) not in playable]
    return ListedDeck(copies, others, [line for one in lists for line in one.skipped])

"""Whether a file holds cards, a deck's list or both, wherever it was handed in."""

from collections import Counter
from typing import NamedTuple

from companion.case_folding import loose
from companion.library.files import uploaded
from companion.library.files.fields import STATS, whole_number
from companion.library.files.reading import CardFile
from companion.runtime.pacing import paced

_ONLY_ON_CARDS = ("attack", "health", "stats", "text", "keywords", "definition")


class ListedDeck(NamedTuple):
    copies: list[int]  # of each of the file's entries
    others: list[str]  # names that the file has no playable card for, one for each copy
    skipped: list[str]


def _unexplained_numbers(file: CardFile) -> int:
    """How many a row has in columns that no heading names."""
    unnamed = [column for column in file.columns.values() if not column.headed]
    single = sum(column.share(lambda cell: whole_number(cell) is not None) > 0.5 for column in unnamed)
    return single + 2 * sum(column.share(lambda cell: bool(STATS.fullmatch(cell))) > 0.5 for column in unnamed)


def holds_cards(file: CardFile) -> bool:
    """Whether it says more of its cards than a list does, which has names, counts and perhaps costs."""
    headed = [column for column in file.columns.values() if column.headed]
    # What the library has supplied for a row says nothing of the file.
    described = (entry for entry in file.entries if not entry.columns.isdisjoint((*_ONLY_ON_CARDS, "ability")))
    return (
        any(entry.bare.kind == "minion" or entry.text or entry.exact for entry in described)
        or (len(headed) > 1 and any(column.cells and column.headed in _ONLY_ON_CARDS for column in headed))
        or _unexplained_numbers(file) >= 3
    )


def is_only_a_list(file: CardFile) -> bool:
    """Names with costs and no counts may be either, so they stay where they were handed in."""
    meanings = {column.meaning for column in file.columns.values() if column.headed or file.entries}
    for_cards = meanings & {"cost", "tribe", "figure", *_ONLY_ON_CARDS} and "copies" not in meanings
    return not (holds_cards(file) or for_cards or _unexplained_numbers(file) > 1)


def deck_in(file: CardFile, beside: str = "") -> ListedDeck:
    """A list that names some of the file's cards is the deck. One that names none of them adds to them."""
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

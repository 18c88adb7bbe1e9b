"""This module recognises a question about a table's house rules, and orders those rules by relevance to a question."""

import re
from collections.abc import Sequence

from companion.case_folding import loose
from companion.rulebook import search
from companion.rulebook.concepts import lexicon
from companion.runtime.pacing import paced

_HOUSE = "dispute"
# Most rules mention these concepts, so sharing one says little about relevance.
_COMMON = frozenset(
    {
        "minion", "card", "player", "turn", "game", "play", "my", "own", "enemy", "none", "each", "all", "only", "must",
        "use", "take", "gain", "rules", "when", "after", "before", "still", "howmany", "more", "first", "1", "2",
    }
)  # fmt: skip
_COMMON_WEIGHT = 0.2
_AGREED = re.compile(
    r"\b(?:(?:did|have|had) we (?:agree|decide|settle|say)|we (?:agreed|decided|settled)|(?:was|is|been) agreed"
    r"|our (?:agreement|deal)|agreements|(?:ustal|uzgodn|uzgadn|umow|umawi|dogad)\w*(?:smy|ne)\b|ustalen|uzgodnien"
    r"|nasz\w* umow)"
)
_ASKS_PERMISSION = re.compile(r"\b(?:can|may|must|moge|moze|mozna|musze|wolno)\b")


def are_asked_for(question: str) -> bool:
    """Return whether the question asks what the house rules are.

    “We agreed on five, so can I play a sixth?” doesn't count: it mentions an agreement but asks something else.
    """
    words, concepts = loose(question), set(lexicon().concepts(question))
    if _AGREED.search(words) and not _ASKS_PERMISSION.search(words):
        return True
    return ({_HOUSE, "rules"} <= concepts and concepts <= _COMMON | {_HOUSE, "board", "look"}) or concepts == {
        "my",
        "rules",
    }


def likeliest_first(question: str, rule: str | None, house_rules: Sequence[str]) -> list[str]:
    """Return all the house rules, the most relevant first. `rule` is the book's rule that the search found."""
    index, asked = search.load_index(), set(lexicon().concepts(question))
    likeness = {}
    for text in paced(house_rules):
        concepts = lexicon().concepts(text)
        shared = sum(_COMMON_WEIGHT if concept in _COMMON else 1 for concept in asked.intersection(concepts))
        likeness[text] = shared + sum(1 / place for place, one in enumerate(index.rank(concepts), 1) if one == rule)
    return sorted(house_rules, key=lambda text: -likeness[text])

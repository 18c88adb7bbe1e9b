"""A table's house rules: whether a question asks for them, and which of them it is likeliest to be about."""

import re
from collections.abc import Sequence

from companion.case_folding import loose
from companion.rulebook import search
from companion.rulebook.search_terms import lexicon
from companion.runtime.pacing import paced

_HOUSE = "dispute"
# Ideas that most rules mention, and so tie no two of them together.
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
_ASKS_LEAVE = re.compile(r"\b(?:can|may|must|moge|moze|mozna|musze|wolno)\b")


def are_asked_for(question: str) -> bool:
    """“We agreed on five, so can I play a sixth?” tells of one, and asks something else."""
    words, ideas = loose(question), set(lexicon().ideas(question))
    if _AGREED.search(words) and not _ASKS_LEAVE.search(words):
        return True
    return ({_HOUSE, "rules"} <= ideas and ideas <= _COMMON | {_HOUSE, "board", "look"}) or ideas == {"my", "rules"}


def likeliest_first(question: str, rule: str | None, house_rules: Sequence[str]) -> list[str]:
    """All of them. `rule` is the one that the question found."""
    index, asked = search.prepared(), set(lexicon().ideas(question))
    likeness = {}
    for text in paced(house_rules):
        ideas = lexicon().ideas(text)
        shared = sum(_COMMON_WEIGHT if idea in _COMMON else 1 for idea in asked.intersection(ideas))
        likeness[text] = shared + sum(1 / place for place, one in enumerate(index.rank(ideas), 1) if one == rule)
    return sorted(house_rules, key=lambda text: -likeness[text])

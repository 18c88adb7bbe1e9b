"""Which of a table's house rules a question is about."""

from collections.abc import Sequence

from companion.pacing import paced
from companion.rulebook import search
from companion.rulebook.ideas import lexicon

_HOUSE = "dispute"
# Ideas that most rules mention, and so tie no two of them together.
_COMMON = frozenset(
    {
        "minion", "card", "player", "turn", "game", "play", "my", "own", "enemy", "none", "each", "all", "only", "must",
        "use", "take", "gain", "rules", "when", "after", "before", "still", "howmany", "more", "first", "1", "2",
    }
)  # fmt: skip
_NAMES_ITS_RULE = 0.28


def are_asked_for(question: str) -> bool:
    ideas = set(lexicon().ideas(question))
    return ({_HOUSE, "rules"} <= ideas and ideas <= _COMMON | {_HOUSE, "board", "look"}) or ideas == {"my", "rules"}


def _is_telling(idea: str) -> bool:
    """A word of the players' own, or the name of an ability."""
    names = lexicon().names.values()
    return (idea[0] == "~" and len(idea) > 4) or any(signs.get(idea, 0) >= _NAMES_ITS_RULE for signs in names)


def bearing_on(question: str, rule: str | None, house_rules: Sequence[str]) -> list[str]:
    """`rule` is the one that the question found."""
    index, asked = search.prepared(), set(lexicon().ideas(question)) - _COMMON
    found = []
    for text in paced(house_rules):
        ideas = lexicon().ideas(text)
        shared = asked.intersection(ideas)
        if any(map(_is_telling, shared)) or (shared and rule in index.rank(ideas)[: len(shared)]):
            found.append(text)
    return found

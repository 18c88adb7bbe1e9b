"""A tribe is a kind of minion, such as Beast. Players invent their own, so this module decides which words are tribes.

For example:

    tribes_used("Your other Goblins have +1 Attack")  ->  {"Goblin"}
    tribes_used("Destroy a Flying minion")            ->  set()
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise

from companion.cardtext import lexicon
from companion.cardtext.tokens import Token, tidy, tokens
from companion.stems import stem


@lru_cache(maxsize=8)
def stems_of(names: frozenset[str]) -> frozenset[str]:
    """Return the stems of these names and of the tribes that the lexicons list."""
    listed = (name for language in lexicon.LANGUAGES for name in lexicon.source(language)["values"]["tribe"])
    return frozenset(map(stem, (*names, *listed)))


def is_listed(name: str) -> bool:
    return stem(name) in stems_of(frozenset())


def is_among(name: str, names: Iterable[str]) -> bool:
    return stem(name) in map(stem, names)


def without_doubtful_tribes(run: list[Token], is_tribe: Callable[[str], bool]) -> list[Token]:
    """Stop an unknown word before "minion" from being a tribe. In "a Flying minion", it may be an ability."""
    found = list(run)
    for at, (token, following) in enumerate(pairwise(run)):
        tribe = token.senses.get("tribe")
        declared = at and run[at - 1].means("of_tribe")
        if tribe and following.means("minion") and not (declared or tribe.get("exact") or is_tribe(tribe["value"])):
            found[at] = token._replace(senses={name: one for name, one in token.senses.items() if name != "tribe"})
    return found


def tribes_used(text: str) -> set[str]:
    """Return the words that the text itself treats as tribes, as "your other Goblins" does."""
    run = without_doubtful_tribes(tokens(tidy(text)), is_listed)
    return {
        token.senses["tribe"]["value"]
        for before, token in pairwise(run)
        if token.means("tribe") and before.means("own", "enemy", "other", "another", "all", "for_each", "of_tribe")
    }

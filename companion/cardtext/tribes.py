"""Which words are tribes. An unknown word is one only if a card, the lexicon or its own grammar says so."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from companion.cardtext import lexicon
from companion.cardtext.tokens import tidy, tokens
from companion.stems import stem


@lru_cache(maxsize=8)
def stems_of(names: frozenset[str]) -> frozenset[str]:
    """With the lexicons' own."""
    listed = (name for language in lexicon.LANGUAGES for name in lexicon.source(language)["values"]["tribe"])
    return frozenset(map(stem, (*names, *listed)))


def is_among(name: str, names: Iterable[str]) -> bool:
    return stem(name) in map(stem, names)


def tribes_used(text: str) -> set[str]:
    """Those that the text itself treats as kinds of minion, as "your other Goblins" does."""
    return {
        token.senses["tribe"]["value"]
        for before, token in pairwise(tokens(tidy(text)))
        if token.means("tribe") and before.means("own", "enemy", "other", "another", "all", "for_each", "of_tribe")
    }

"""These functions compute the keys that find a stored card, and decide which library card a summon refers to.

A named card's key begins with "@" and a nameless card's with "#". A loose key begins with "~", and a fingerprint of a
named card with "=".
"""

import hashlib
import re

import msgspec
from msgspec.structs import replace

from companion.case_folding import fold, loose
from companion.engine.cards import Card, ordered, with_summons
from companion.stems import stem

_BETWEEN_CLAUSES = re.compile(r"[.,;:\n]| (?:and|or|i|oraz|albo|lub) ")
_TRIBE_USED = re.compile(rb'"(?:not_)?tribe":"([^"\\]+)"')
_ANY_MINION = Card(kind="minion", cost=None, attack=0, health=1)


def loose_key(key: str) -> str:
    """Return a key that ignores the accents and punctuation of a name."""
    return "~" + (loose(key[1:]) or key[1:]) if key.startswith("@") else key


def fingerprint(card: Card) -> str:
    """Return a hash that identifies one version of a card.

    The hash ignores the card's picture, its figure and the cards that it summons.
    """
    if card.key.startswith("#"):
        return card.key
    alone = with_summons(card, lambda _: _ANY_MINION)
    plain = replace(alone, name=None, picture="", figure="", answers=(), keywords=ordered(card.keywords))
    return "=" + hashlib.sha256(card.key.encode() + msgspec.json.encode(plain)).hexdigest()[:16]


def search_words(card: Card, text: str) -> str:
    stats = f"{card.attack}/{card.health}" if card.kind == "minion" else ""
    return loose(f"{card.name or '~'} {stats} {' '.join(card.tribes)} {text}")


def _tribes_used(card: Card) -> list[str]:
    return [tribe.decode() for tribe in _TRIBE_USED.findall(msgspec.json.encode(card))]


def declared_tribes(card: Card) -> list[str]:
    """Return the words that this card establishes as tribes: its own tribes, and those that its abilities name."""
    return sorted({*card.tribes, *_tribes_used(card)})


def tribes_without_guess(card: Card, text: str) -> tuple[str, ...]:
    """Return the card's tribes, without one that was only guessed from the text's first word, such as "Trample".

    Cards stored with the `UNMARKED` edition may have such a tribe.
    """
    first = re.search(r"\w+(?:['’-]\w+)*", re.sub(r"<[^<>]*>|^\[x\]", "", text))
    guessed = first and card.tribes == (first[0].capitalize(),)
    return () if guessed and stem(card.tribes[0]) not in map(stem, _tribes_used(card)) else card.tribes


def prints_numbers(text: str, summoned: Card) -> bool:
    """Tell whether the text gives the summoned card's Attack and Health.

    If a clause names the card, the numbers must be in that clause.
    """
    stats, root = f"{summoned.attack}/{summoned.health}", fold(summoned.name or "")[:3]
    if stats not in text:
        return False
    naming = [clause for clause in _BETWEEN_CLAUSES.split(fold(text)) if f" {root}" in f" {clause}"]
    return not naming or any(stats in clause for clause in naming)


def summon_refers_to(text: str, summoned: Card, namesake: Card) -> bool:
    """Tell whether a summon means the library's card of the same name.

    For example, "Summon a 4/4 Lamb" does not mean the library's 1/1 Lamb.
    """
    by_name_alone = bool(text) and summoned.cost == namesake.cost and not prints_numbers(text, summoned)
    return namesake.kind == "minion" and (by_name_alone or fingerprint(summoned) == fingerprint(namesake))

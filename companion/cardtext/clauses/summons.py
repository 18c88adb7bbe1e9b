"""This module builds the card that a text summons or transforms a minion into. Its name may be any words.

    "a 1/1 Rat with Charge"  ->  Card(name="Rat", attack=1, health=1, keywords=("charge",), ...)

Here `token` means a summon-only card in the library, not a token of text.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.cardtext.clauses.context import Context, require, require_all_read
from companion.cardtext.clauses.picks import tribe_name
from companion.cardtext.parsing import Draft
from companion.engine.cards import Card, ordered
from companion.stems import singular, stem

_ABILITIES = (
    "spell_power", "entry", "deathrattle", "fuse", "auras", "turn_start", "turn_end", "note", "triggers", "prices",
    "overload",
)  # fmt: skip


def with_stated_abilities(token: Card, said: Card) -> Card:
    """Add what the summoner's text says to the token. Raise ValueError if the result exceeds a card's limits."""
    stated = {field: value for field in _ABILITIES if (value := getattr(said, field))}
    own = set(map(stem, token.tribes))
    tribes = (*token.tribes, *(tribe for tribe in said.tribes if stem(tribe) not in own))[:4]
    keywords = token.keywords if set(said.keywords) <= set(token.keywords) else ordered(token.keywords + said.keywords)
    return replace(token, keywords=keywords, tribes=tribes, **stated)


def same_numbers(token: Card, said: Card) -> bool:
    return (token.attack, token.health) == (said.attack, said.health)


def _covers(token: Card, other: Card) -> bool:
    """Tell whether the token has the other card's numbers and everything else that the other card has."""
    try:
        return same_numbers(token, other) and with_stated_abilities(token, other) == token
    except ValueError:
        return False


def summonable(cards: Iterable[Card]) -> dict[str, Card]:
    """Index the named summon-only cards by stem. A stem that two conflicting cards share is left out.

    A text may summon "Pszczołę" before anybody enters the Pszczoła itself, so the card with more abilities is
    preferred.
    """
    by_stem: dict[str, list[Card]] = {}
    for card in cards:
        if card.cost is None and card.name and card.kind == "minion":
            by_stem.setdefault(stem(card.name), []).append(card)
    named = {}
    for root, found in by_stem.items():
        found.sort(key=lambda card: (card.key.endswith(("ę", "ą", "y", "i")), len(card.key), card.key))
        fullest = found[0]
        for card in found[1:]:
            fullest = card if _covers(card, fullest) and not _covers(fullest, card) else fullest
        if all(card.key == fullest.key or _covers(fullest, card) for card in found):
            named[root] = fullest
    return named


def take_name(draft: Draft, *, plural: bool = False) -> str | None:
    words: list[str] = draft.pop("words", [])
    english = draft.pop("english", False)
    if not words:
        return None
    if words[0].startswith("«"):
        require(len(words) == 1)
        return words[0][1:-1]
    proper = any(word[0].isupper() for word in words) and not any(word.isupper() for word in words)
    # In English, a lower-case last word is not part of the name, as in "Summon a 1/1 Lamb somewhere".
    require(len(words) <= (5 if proper else 2) and not (english and proper and words[-1][0].islower()))
    # A lower-case word before a capitalised name is not part of it either, as in "a 1/1 flying Rat".
    require(not (proper and words[0][0].islower() and (english or (words[1][0].isupper() and len(words) == 2))))
    name = " ".join(words)
    name = singular(name) if english and plural and " of " not in name else name
    return (name[0].upper() + name[1:])[:60]


def summoned_card(draft: Draft, context: Context, *, plural: bool = False) -> Card:
    words = draft.get("words", [])
    # With no capital to mark the name, a second word may be a rule, as in "a 1/1 rat nearby".
    unmarked = len(words) > 1 and (" ".join(words).islower() or " ".join(words).isupper())
    name = take_name(draft, plural=plural)
    known = context.shared.summonable.get(stem(name or ""))
    # A text may use a card's old name, while its summoner holds that card under the new one.
    known = known and context.shared.summonable.get(stem(known.name or ""), known)
    require(known or not unmarked)
    if "attack" not in draft:
        require(known and not draft)
        assert known
        return known
    card = Card(name=name, kind="minion", cost=None, attack=draft.pop("attack"), health=draft.pop("health"))
    if "tribe" in draft:
        card = replace(card, tribes=(tribe_name(draft.pop("tribe")),))
    keywords, power, quotes = (
        ordered(tuple(draft.pop("keywords", ()))),
        draft.pop("spell_power", 0),
        draft.pop("quotes", []),
    )
    require_all_read(draft)
    card = context.read_quote(card, "\n".join(quotes)) if quotes else card
    card = replace(card, keywords=ordered(card.keywords + keywords), spell_power=card.spell_power + power)
    return with_stated_abilities(known, card) if known and same_numbers(known, card) else card

"""The cards that a text summons or transforms into: the only phrases that hold free words."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.cardtext.context import Context, require, used_up
from companion.cardtext.parsing import Draft
from companion.cardtext.picks import tribe_name
from companion.engine.cards import Card, ordered
from companion.stems import singular, stem


def summonable(cards: Iterable[Card]) -> dict[str, Card]:
    """Named summon-only cards by stem. A stem that two of them share names neither."""
    by_stem: dict[str, list[Card]] = {}
    for card in cards:
        if card.cost is None and card.name and card.kind == "minion":
            by_stem.setdefault(stem(card.name), []).append(card)
    return {root: found[0] for root, found in by_stem.items() if len({card.key for card in found}) == 1}


def name_in(draft: Draft, *, plural: bool = False) -> str | None:
    words: list[str] = draft.pop("words", [])
    english = draft.pop("english", False)
    if not words:
        return None
    if words[0].startswith("«"):
        require(len(words) == 1)
        return words[0][1:-1]
    proper = any(word[0].isupper() for word in words) and not any(word.isupper() for word in words)
    # A small word at the end is no part of the name: "Summon a 1/1 Lamb somewhere". Polish puts the name first.
    require(len(words) <= (5 if proper else 2) and not (english and proper and words[-1][0].islower()))
    # Nor is one before a name with a capital: "a 1/1 flying Rat".
    require(not (proper and words[0][0].islower() and (english or (words[1][0].isupper() and len(words) == 2))))
    name = " ".join(words)
    name = singular(name) if english and plural and " of " not in name else name
    return (name[0].upper() + name[1:])[:60]


def summoned(draft: Draft, context: Context, *, plural: bool = False) -> Card:
    words = draft.get("words", [])
    # With no capital to mark the name, a second word may be a rule, as in "a 1/1 rat nearby".
    unmarked = len(words) > 1 and (" ".join(words).islower() or " ".join(words).isupper())
    name = name_in(draft, plural=plural)
    known = context.known.summonable.get(stem(name or ""))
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
    used_up(draft)
    fits = known and (known.attack, known.health) == (card.attack, card.health) and set(keywords) <= set(known.keywords)
    if known and fits and set(card.tribes) <= set(known.tribes) and not (quotes or power):
        return known
    card = context.read_quote(card, "\n".join(quotes)) if quotes else card
    return replace(card, keywords=ordered(card.keywords + keywords), spell_power=card.spell_power + power)

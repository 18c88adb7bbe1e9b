"""This module finds the library's cards that a question names, and lists the rules that a card uses."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.case_folding import loose
from companion.engine import cards, rules
from companion.engine.cards import Card
from companion.engine.rules import Rule
from companion.engine.state import Minion
from companion.rulebook.concepts import lexicon
from companion.runtime.pacing import paced, pause
from companion.stems import stem
from companion.storage import stored_cards
from companion.storage.database import Database
from companion.storage.records import KnownCard

_MOST_CARDS = 3
_PREFIX = 2
_RULE_BY_FIELD = {
    "entry": Rule.ENTRY, "deathrattle": Rule.DEATHRATTLE, "fuse": Rule.FUSE, "spell_power": Rule.SPELL_POWER,
    "auras": Rule.AURAS, "triggers": Rule.TRIGGERS, "turn_start": Rule.TURN_ORDER, "turn_end": Rule.TURN_ORDER,
    "prices": Rule.COSTS, "overload": Rule.OVERLOAD, "tribes": Rule.TRIBES,
}  # fmt: skip
_RULE_BY_EFFECT: dict[type, Rule] = {
    cards.Heal: Rule.HEALING, cards.Buff: Rule.INFLUENCE, cards.SetStats: Rule.SET_STAT, cards.Silence: Rule.SILENCE,
    cards.Summon: Rule.SUMMON, cards.Transform: Rule.TRANSFORM, cards.Copy: Rule.TRANSFORM, cards.Swap: Rule.TRANSFORM,
    cards.Double: Rule.TRANSFORM, cards.Draw: Rule.HAND_LIMIT, cards.Discard: Rule.DISCARD, cards.If: Rule.CONDITIONS,
    cards.Crystals: Rule.CRYSTALS, cards.Reprice: Rule.COSTS, cards.Unlock: Rule.OVERLOAD,
    cards.Choose: Rule.CHOOSE_ONE, cards.ReturnToHand: Rule.CARD_ANATOMY, cards.SwitchSides: Rule.CARD_ANATOMY,
}  # fmt: skip


class NamedCard(NamedTuple):
    known: KnownCard
    words: range  # These are the positions of the name's words in the question.
    is_a_game_term: bool  # A card may be called Shield while the question is about the status.


def in_question(db: Database, question: str) -> list[NamedCard]:
    """Find the cards that the question names, in any inflected form. Where names overlap, the longest wins."""
    words = loose(question).split()
    stems = [stem(word) for word in words]
    beginnings = {word[:_PREFIX] for word in words}
    found = []
    pause()
    names = stored_cards.names(db)
    pause()
    for card_id, name in paced(names):
        if loose(name[:_PREFIX]) in beginnings:
            wanted = stem(loose(name)).split()
            starts = (at for at, one in enumerate(stems) if one == wanted[0] and stems[at : at + len(wanted)] == wanted)
            if (start := next(starts, None)) is not None:
                span = range(start, start + len(wanted))
                found.append((-len(span), loose(name).split() != words[span.start : span.stop], card_id, span))
    named: list[NamedCard] = []
    for *_, card_id, span in sorted(found, key=lambda one: one[:3]):
        is_free = not any(at in other.words for other in named for at in span)
        if is_free and len(named) < _MOST_CARDS and (known := stored_cards.by_id(db, card_id)):
            concepts = lexicon().concepts(" ".join(words[span.start : span.stop]))
            named.append(
                NamedCard(known, span, len(concepts) < 2 and not any(concept[0] == "~" for concept in concepts))
            )
    return named


def in_general_terms(question: str, named: list[NamedCard]) -> str:
    """Replace each card's name with its keywords and kind, so that the general rules can answer the question."""
    words: list[str] = []
    commas = set()
    for clause in question.split(","):
        commas.add(len(words))
        words += loose(clause).split()
    for one in named:
        card = one.known.card
        kind = " ".join([*(keyword.replace("_", "") for keyword in card.keywords), card.kind])
        words[one.words.start : one.words.stop] = [kind] + [""] * (len(one.words) - 1)
    said = (f", {word}" if at and at in commas else word for at, word in enumerate(words))
    return " ".join(said) + "?" * question.endswith("?")


def is_plain(card: Card) -> bool:
    """Return whether the card is a minion whose keywords alone decide how it fights."""
    return card.kind == "minion" and not (card.note or card.auras or card.triggers or card.fuse)


def _rules(card: Card) -> Iterator[Rule]:
    yield from map(rules.keyword_rule, card.keywords)
    yield from (rule for field, rule in _RULE_BY_FIELD.items() if getattr(card, field))
    if card.cost is None:
        yield Rule.SUMMON
    for effect in cards.every_effect(card.all_effects()):
        if isinstance(effect, cards.Buff | cards.Lose):
            yield from map(rules.keyword_rule, effect.keywords)
        if rule := _RULE_BY_EFFECT.get(type(effect)):
            yield rule
        for pick in cards.picks_in(effect):
            yield from [Rule.CHANCE] * (pick.how == "random") + [Rule.PLACES] * bool(pick.beside)
    yield Rule.SPELLS if card.kind == "spell" else Rule.COMBAT


def rules_used(card: Card) -> list[str]:
    return [rule.value for rule in dict.fromkeys(_rules(card))]


def rules_in_force(minion: Minion) -> list[str]:
    printed = [Rule.SILENCE.value, Rule.COMBAT.value] if minion.silenced else rules_used(minion.card)
    keywords = [rules.keyword_rule(keyword).value for keyword in minion.keywords]
    return keywords + [rule for rule in printed if rule != Rule.SUMMON]

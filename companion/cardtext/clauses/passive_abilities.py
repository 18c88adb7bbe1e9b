"""This module reads abilities that need no moment: keywords, auras, changed costs and a Fuse's bonus while damaged.

For example:

    "Your other minions have +1 Attack"  ->  Passives(auras=(Aura("other_own_minions", attack=1),))
"""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext.clauses import amounts, effect_rewrites, effects, picks
from companion.cardtext.clauses.context import Context, Unread, require, require_all_read
from companion.cardtext.clauses.picks import SELF
from companion.cardtext.parsing import Draft
from companion.engine import cards
from companion.engine.cards import SPELL_KEYWORDS, Aura, Count, Filter, Keyword, Price, Test, ordered

_WHILE_DAMAGED = Test(Count(replace(SELF, where=Filter(damaged=True))))


class Passives(NamedTuple):
    keywords: tuple[Keyword, ...] = ()
    spell_power: int = 0
    overload: int = 0
    tribes: tuple[str, ...] = ()
    auras: tuple[Aura, ...] = ()
    prices: tuple[Price, ...] = ()
    fuse_attack: int = 0
    fuse_keywords: tuple[Keyword, ...] = ()
    entry: cards.Effects = ()

    def plus(self, other: "Passives") -> "Passives":
        return Passives(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))  # type: ignore[operator]


def keyword_line(drafts: list[Draft], context: Context) -> Passives:
    found = Passives()
    for draft in drafts:
        keywords = tuple(draft.pop("keywords", ()))
        if draft.pop("briefly", False):
            more = Passives(entry=(cards.Buff("self", keywords=keywords, until_next_turn=True),))
        else:
            tribes = (picks.tribe_name(draft.pop("tribe")),) if "tribe" in draft else ()
            more = Passives(keywords, draft.pop("spell_power", 0), draft.pop("overload", 0), tribes)
        require_all_read(draft)
        require(context.on_minion or (set(keywords) <= set(SPELL_KEYWORDS) and not (more.spell_power or more.entry)))
        found = found.plus(more)
    return found


def sentence(drafts: list[Draft], context: Context) -> Passives:
    itself = SELF if context.on_minion and not context.after_other_subject else None
    context.topic = itself
    found = Passives()
    for at, draft in enumerate(drafts):
        require(not (at and effects.continues_a_buff(draft.get("then", {"effects": [draft]})["effects"][0])))
        if draft["do"] != "if":
            found = found.plus(_clause(draft, None, context))
            continue
        test = effects.condition(draft, context)
        if draft["then"]["effects"][0].pop("only", False):
            test = amounts.negated(test)
        context.topic, context.other_topics = itself, ()
        for place, inner in enumerate(draft.pop("then")["effects"]):
            require(not (place and effects.continues_a_buff(inner)))
            found = found.plus(_clause(inner, test, context))
        require(draft.keys() <= {"do", "continuous"})
    return found


def _clause(draft: Draft, test: Test | None, context: Context) -> Passives:
    draft.pop("subject", None)
    draft.pop("third", None)
    draft.pop("on_board", None)
    if draft["do"] == "price":
        return _price(draft, test, context)
    require(context.on_minion and draft["do"] in ("buff", "set"))
    return _aura(draft, test, context)


def _price(draft: Draft, test: Test | None, context: Context) -> Passives:
    unsaid, counted = "what" not in draft, "per" in draft
    price, rest = effect_rewrites.price(draft, context)
    if price.kind == "self":
        # "Draw a card. It costs 3 less" is about another card.
        holds_a_card = any(isinstance(one, cards.Draw | cards.Manual | cards.ReturnToHand) for one in context.effects)
        named = rest.pop("ref") == "this"
        require((named or (unsaid and (counted or test))) and (counted or not holds_a_card))
    else:
        require(context.on_minion)
    require_all_read(rest | draft)
    return Passives(prices=(replace(price, test=test),))


def _aura(draft: Draft, test: Test | None, context: Context) -> Passives:
    verb, per, fused = draft.pop("verb", None), draft.pop("per", None), context.moment == "fuse"
    context.letters = {one.pop("letter"): one for one in draft.pop("lets", ())}
    whom = effects.targets(draft.pop("to", [SELF]), context)
    # A bare "gains +1/+1" doesn't say when it happens, so it is not read as an aura.
    require(verb or (draft.pop("no_verb", False) and (test or fused)))
    require(verb == "have" or whom != [SELF] or test or per or fused)
    if draft.pop("do") == "set":
        require(draft.pop("stat") == "attack")
        draft["set_attack"] = draft.pop("value")["amount"]
    effect_rewrites.rewrite_buff_fields(draft, context)
    for name in ("deathrattle", "triggers"):
        require(not draft.pop(name, ()))
    context.other_topics = ()
    context.topic = SELF if whom == [SELF] else cards.Pick(ref="each")
    for name in draft.keys() & {"attack", "health", "set_attack"}:
        number = amounts.amount(draft[name], context)
        draft[name] = amounts.scaled(amounts.amount(per, context), number) if per else number
    require(not (per and draft.keys() & {"keywords", "spell_power"}))
    draft["keywords"] = ordered(tuple(draft.get("keywords", ())))
    auras = tuple(msgspec.convert(draft | {"to": to, "test": test}, Aura) for to in whom)
    if any(
        to.kind != "minion" and not to.ref and (one.attack or one.health) for to, one in zip(whom, auras, strict=True)
    ):
        raise Unread
    plain = whom == [SELF] and draft.keys() <= {"attack", "keywords"} and isinstance(draft.get("attack", 0), int)
    if plain and ((fused and not test) or test == _WHILE_DAMAGED):
        return Passives(fuse_attack=draft.get("attack", 0), fuse_keywords=draft["keywords"])
    require(not fused)
    return (
        Passives(keywords=draft["keywords"]) if plain and not test and "attack" not in draft else Passives(auras=auras)
    )

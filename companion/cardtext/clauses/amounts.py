"""This module turns amounts into the engine's formulas, and conditions into its tests.

For example:

    "for each enemy minion"  ->  Count("enemy_minions")
    "if you have a Beast"    ->  Test(Count(Pick("own", "minion", where=Filter(tribe="Beast"))), Range(least=1))
"""

import dataclasses
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from companion.cardtext.clauses import picks
from companion.cardtext.clauses.context import Context, Unread, require, require_all_read
from companion.cardtext.parsing import Draft
from companion.engine import cards
from companion.engine.cards import NO_FILTER, PICKS, Count, Pick, Range, SignedNumber, Stat, Test

OWN_HERO, ENEMY_HERO = PICKS["own_hero"], PICKS["enemy_hero"]
READY_CRYSTALS = Stat(OWN_HERO, "ready")


def scaled(number: SignedNumber, by: int) -> Any:
    if isinstance(number, int):
        return number * by
    if by == 1:
        return number
    if isinstance(number, cards.Sum):
        return cards.Sum(tuple(scaled(term, by) for term in number.terms))
    if isinstance(number, cards.Roll):
        raise Unread
    return replace(number, each=number.each * by)


def amount(said: SignedNumber | str | Draft, context: Context) -> Any:
    if not isinstance(said, str | dict):
        return said
    if isinstance(said, str):
        require(said[-1] in context.letters)
        # The result is saved, because the formula may choose the target, and that can happen only once.
        context.letters[said[-1]] = number = amount(context.letters[said[-1]], context)
        return scaled(number, -1 if said[0] == "-" else 1)
    draft = deepcopy(said)
    found = scaled(_formula(draft, context), draft.pop("each", 1))
    require_all_read(draft)
    return found


def take_player(draft: Draft) -> Pick | None:
    return OWN_HERO if draft.pop("mine", False) else ENEMY_HERO if draft.pop("theirs", False) else None


def require_zone_owner(draft: Draft, *players: Pick) -> None:
    """Require that "your" or "their" hand or deck belongs to the player whom the clause is about."""
    if owner := draft.pop("zone_owner", None):
        require((owner == "you") == (players == (OWN_HERO,)))


def recalled(context: Context) -> cards.Formula:
    """Resolve "that much", which means the crystals spent or the amount of the event's damage or healing."""
    if context.spends_all:
        return READY_CRYSTALS
    require(context.event in ("damaged", "healed") and not context.effects)
    return cards.Recalled()


def _formula(draft: Draft, context: Context) -> cards.Formula:
    if draft.pop("each_of_them", False):
        draft.pop("is", None)
        require(context.effects and isinstance(context.effects[-1], cards.Destroy))
        return Count(picks.AFFECTED)
    match draft.pop("is"):
        case "count":
            yours = {"side": "own"} if draft.pop("yours", False) else {}
            return Count(picks.pick(yours | draft.pop("of"), context, counting=True, landing=False))
        case "stat":
            of = take_player(draft) or picks.pick(dict(draft.pop("of")), context, landing=False)
            require_zone_owner(draft, of)
            # A hero has neither Attack nor a cost.
            require(of.kind != "hero" or draft["stat"] not in ("attack", "cost"))
            return Stat(of, draft.pop("stat"))
        case "played":
            return _played(draft)
        case "roll":
            return cards.Roll(draft.pop("low"), draft.pop("high"))
        case "sum":
            return cards.Sum(tuple(amount(term, context) for term in draft.pop("terms")))
        case _:
            what = draft.pop("what", "event")
            require(what != "spent" or context.spends_all)
            return READY_CRYSTALS if what == "spent" else cards.Recalled(what)


def _played(draft: Draft) -> cards.Played:
    if "what" not in draft:
        return cards.Played()
    what = dict(draft.pop("what"))
    what.pop("other", None)
    last_turn, this_turn = draft.pop("last_turn", False), draft.pop("this_turn", False) | what.pop("this_turn", False)
    kind, side, where = picks.card_kind(what)
    require_all_read(what)
    require(last_turn != this_turn and (draft.pop("by_you", False) or side == "own"))
    require(replace(where, tribe=None, not_tribe=None, cost=None, has=None, lacks=None) == NO_FILTER)
    return cards.Played(kind, last_turn, where)


def negated(test: Test) -> Test:
    least, most = test.within.least, test.within.most
    if most is None and least is not None:
        return Test(test.number, Range(most=least - 1))
    require(least is None)
    return Test(test.number, Range(least=(most or 0) + 1))


def test(draft: Draft, context: Context) -> Test:
    draft.pop("already", None)
    is_negated = draft.pop("negated", False)
    if "formula" in draft:
        found = Test(amount(draft.pop("formula"), context), picks.take_range(draft) or Range())
    else:
        bounds = picks.take_range(draft, exact_is_least=True) if "measured" not in draft else None
        found = Test(_measured(draft, context), bounds or Range(least=1))
    require_all_read(draft)
    return negated(found) if is_negated else found


def _subject(said: Draft | None, context: Context) -> Pick:
    if said is None or (said.keys() <= {"ref", "many"} and said.get("ref") == "it"):
        return picks.topic_reference(context)
    named = said.get("noun") == "target" or (said.get("definite") and said.get("kind") != "hero")
    found = picks.pick(said | {"definite": True} if named else said, context, counting=not named, landing=False)
    if found == ENEMY_HERO:
        context.player, context.player_is_subject = found, True
    return picks.TARGET if found.how == "chosen" else found


def _measured(draft: Draft, context: Context) -> cards.Formula:
    kind = draft.pop("is")
    if kind == "paid":
        last = context.effects[-1] if context.effects else None
        # "If you do" needs an effect before it, except at a turn's start or end, whose sentences are joined later.
        require(last.on_minions if isinstance(last, cards.Directed) else not last and context.event.startswith("turn"))
        return Count(picks.AFFECTED)
    if kind == "played":
        if "owner" in draft:
            require(_subject(draft.pop("owner"), context) == OWN_HERO)
            draft["by_you"] = True
        return _played(draft)
    if kind == "stat":
        of, stat = take_player(draft) or _subject(draft.pop("owner", None), context), draft.pop("stat")
        require(of in (OWN_HERO, ENEMY_HERO) if stat not in ("attack", "health") else of.ref or of.kind == "hero")
        require(stat != "attack" or of.kind != "hero")
        require_zone_owner(draft, of)
        return Stat(of, stat)
    if draft.pop("owned", False) or draft.pop("outnumbers", False):
        return _owned(draft, context)
    if draft.pop("alone", False):
        require(_subject(draft.pop("of", None), context) == picks.SELF)
        return cards.Sum((1, Count("other_minions", -1)))
    of = _subject(draft.pop("of", None) or draft.pop("owner", None), context)
    if draft.pop("died", False):
        return Count(replace(of, ref="fallen"))
    require(not draft.pop("only_fallen", False) or of.ref == "fallen")
    if of.kind == "hero" and draft.get("has") == "spell_power":
        return Stat(of, draft.pop("has"))
    if "dead" in draft:
        require(of.ref or context.effects)
        require(of.ref != "self" or context.effects)
        of = of if of.ref else replace(of, ref="affected")
    return Count(picks.narrowed(of, draft))


def _owned(draft: Draft, context: Context) -> cards.Formula:
    owner = _subject(draft.pop("owner", None), context)
    require(owner in (OWN_HERO, ENEMY_HERO))
    if "of" not in draft:
        theirs = replace(owner, kind="minion")
        return cards.Sum((Count(theirs), Count(replace(theirs, side="own" if owner.side == "enemy" else "enemy"), -1)))
    found = picks.narrowed(picks.pick(draft.pop("of"), context, counting=True), {"side": owner.side})
    require(not found.ref)
    if context.moment == "entry" and owner.side == "own":
        # An Entry's condition is about what you had before the card was played, so the minion itself is excluded.
        found = replace(found, where=replace(found.where, other=True))
    context.topic = found if found.side == "enemy" and not context.chosen_target else context.topic
    return Count(found)


def context_for_amount(context: Context, to: list[Draft | Pick]) -> Context:
    """Return the context for an amount. If nothing was named before, "its Attack" is that of each affected piece."""
    unsaid = all(isinstance(one, Pick) for one in to)
    if unsaid or context.effects or context.target_unused or context.topic not in (None, picks.SELF):
        return context
    return dataclasses.replace(context, topic=Pick(ref="each"))

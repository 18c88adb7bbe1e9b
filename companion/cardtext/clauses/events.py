"""This module turns the event of a "whenever" sentence into a `Trigger` that has no effects yet.

For example:

    "Whenever your opponent casts a spell"  ->  Trigger("cast", "enemy_hero", effects=())
"""

from typing import Any

from msgspec.structs import replace

from companion.cardtext.clauses import amounts, picks
from companion.cardtext.clauses.amounts import ENEMY_HERO, OWN_HERO
from companion.cardtext.clauses.context import Context, require, require_all_read
from companion.cardtext.clauses.picks import HEROES, SELF
from companion.cardtext.clauses.pronouns import OPPOSITE, THAT, THAT_PLAYER
from companion.cardtext.parsing import Draft
from companion.engine.cards import NO_FILTER, Count, Filter, Pick, Test, Trigger, pick_of

# Only for these events does the engine tell "whenever" from "after".
_EVENTS_WITH_AFTER = ("played", "cast", "targeted", "attacks", "attacked", "hero_attack")


def _party(said: Draft | None, context: Context) -> Pick | None:
    if said is None:
        return None
    said.pop("one_of", None)
    if said == {"ref": "it"}:
        require(not context.after_other_subject)
        return SELF
    return picks.pick(said, context, counting=True, landing=False)


def _with_card(on: str, player: Pick | None, what: Draft) -> tuple[str, Pick]:
    """Return the event and whom it happens to.

    "You play a Beast" happens to the Beast, and "you cast a spell" to you.
    """
    require(player in (OWN_HERO, ENEMY_HERO, HEROES))
    assert player
    if what.get("ref") == "this":
        require(on == "played" and player == OWN_HERO)
        return "entry", SELF
    kind, side, where = picks.card_kind(what)
    require_all_read(what)
    require(side in ("any", player.side))
    if on in ("drew", "discarded"):
        # The app never learns which card was drawn or discarded, so it can't apply a filter.
        require(kind == "card" and where == NO_FILTER)
    if kind == "minion":
        require(on != "cast")
        return on, Pick(player.side, "minion", where=where)
    require(on != "summoned" and not (where.attack or where.health))
    return "cast" if kind == "spell" else on, replace(player, where=where)


def _remember_parties(found: Trigger, actor: Pick, context: Context, *, by_acts: bool) -> None:
    """Record in the context whom the event names, so that later pronouns can refer to them."""
    who, by, at_turn = pick_of(found.who), found.by and pick_of(found.by), found.on.startswith("turn")
    other = by if by and by.kind != "hero" else None
    if who == SELF:
        context.topic = OPPOSITE if other else SELF
    # A turn's start or end names no piece, and neither does "you restore Health".
    elif at_turn or (who == Pick() and not other and by):
        context.topic = context.topic if context.topic == SELF else None
    else:
        context.topic = THAT if who.kind != "hero" else None
    if other and context.topic and who.kind != "hero":
        both = [SELF if who == SELF else THAT, SELF if other == SELF else OPPOSITE]
        context.other_topics = tuple(one for one in both if one != context.topic)
        context.event_subject = both[by_acts] if SELF in both else None
    if who == SELF and by in (OWN_HERO, ENEMY_HERO) and by:
        context.other_topics, context.event_subject = (by,), by if by_acts else SELF
        context.player = by if by == ENEMY_HERO else None
    if actor.kind == "hero" and actor.side != "own":
        context.player = ENEMY_HERO if actor.side == "enemy" else THAT_PLAYER
        context.player_is_subject = not (at_turn or by_acts)


def trigger(draft: Draft, context: Context) -> Trigger:
    """Build the trigger, and record in the context what "it" and "that much" mean. Its `on` may be "entry"."""
    on: Any = draft.pop("on")
    who = amounts.take_player(draft) or _party(draft.pop("who", None), context)
    by = OWN_HERO if draft.pop("by_mine", False) else _party(draft.pop("by", None), context)
    dealing, test = draft.pop("dealing", False), None
    if draft.pop("everybody", False):
        who = HEROES if on.startswith("turn") else Pick()
    actor = who if on.startswith("turn") or "what" in draft else None
    if "what" in draft:
        on, who = _with_card(on, who, draft.pop("what"))
    who, by = (who or Pick(), by or SELF) if dealing else (who or SELF, by)
    if on == "attacks" and who.kind == "hero":
        on = "hero_attack"
    require(on != "unshielded" or draft.pop("lost") == "shield")
    require(not on.startswith("turn") or who.kind == "hero")
    after, ongoing = draft.pop("after", False), draft.pop("ongoing", False)
    # Polish "gdy" is read as "after", except with an attack in progress or an opponent's spell. That spell might
    # remove the minion before the ability could act.
    after = bool(after) and not (after == "maybe" and (ongoing or (on, who.side) == ("cast", "enemy")))
    gone = [THAT] if (on == "died" and who != SELF) or draft.get("dead") else [OPPOSITE] * ("kills" in draft)
    if draft.pop("kills", False):
        require(on == "attacks" or not by or by.kind == "minion")
        after, test = True, Count(replace(OPPOSITE, where=Filter(dead=True)))
    elif draft.pop("survives", False):
        after, test = True, Count(replace(THAT, where=Filter(dead=False)))
    elif draft.pop("dead", False):
        test = Count(replace(THAT, where=Filter(dead=True)))
    found = Trigger(
        on, who, (), by, Test(test) if test else None, draft.pop("during", "any"), after and on in _EVENTS_WITH_AFTER,
        draft.pop("for_giver", False),
    )  # fmt: skip
    provided = draft.pop("test", None)
    require_all_read(draft)
    context.event, context.dead_topics = on, tuple(gone)
    _remember_parties(found, actor or who, context, by_acts=dealing)
    require(not (provided and test))
    return replace(found, test=amounts.test(provided, context)) if provided else found

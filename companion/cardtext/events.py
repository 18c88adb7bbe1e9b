"""A "whenever" into a Trigger that has no effects yet."""

from typing import Any

from msgspec.structs import replace

from companion.cardtext import amounts, picks
from companion.cardtext.amounts import ENEMY_HERO, OWN_HERO
from companion.cardtext.context import Context, require, used_up
from companion.cardtext.parsing import Draft
from companion.cardtext.picks import HEROES, SELF
from companion.engine.cards import NO_FILTER, Count, Filter, Pick, Test, Trigger

_THAT, _OPPOSITE = Pick(ref="that"), Pick(ref="opposite")
# Only these have a before and an after.
_TAKE_TIME = ("played", "cast", "targeted", "attacks", "attacked", "hero_attack")


def _party(said: Draft | None, context: Context) -> Pick | None:
    if said is None:
        return None
    said.pop("one_of", None)
    return SELF if said == {"ref": "it"} else picks.pick(said, context, counting=True, landing=False)


def _with_card(on: str, player: Pick | None, what: Draft) -> tuple[str, Pick]:
    """ "You play a Beast" happens to the Beast; "you cast a spell" happens to you."""
    require(player in (OWN_HERO, ENEMY_HERO, HEROES))
    assert player
    if what.get("ref") == "this":
        require(on == "played" and player == OWN_HERO)
        return "entry", SELF
    kind, side, where = picks.card_kind(what)
    used_up(what)
    require(side in ("any", player.side))
    if on in ("drew", "discarded"):
        require(kind == "card" and where == NO_FILTER)  # the app never learns which card it was
    if kind == "minion":
        require(on != "cast")
        return on, Pick(player.side, "minion", where=where)
    require(on != "summoned" and not (where.attack or where.health))
    return "cast" if kind == "spell" else on, replace(player, where=where)


def trigger(draft: Draft, context: Context) -> Trigger:
    """Also tells the context what "it" and "that much" now mean. Its `on` may be "entry"."""
    on: Any = draft.pop("on")
    who = amounts.player(draft) or _party(draft.pop("who", None), context)
    by = OWN_HERO if draft.pop("by_mine", False) else _party(draft.pop("by", None), context)
    dealing, test = draft.pop("dealing", False), None
    if draft.pop("everybody", False):
        who = HEROES if on.startswith("turn") else Pick()
    if "what" in draft:
        on, who = _with_card(on, who, draft.pop("what"))
    who, by = (who or Pick(), by or SELF) if dealing else (who or SELF, by)
    if on == "attacks" and who.kind == "hero":
        on = "hero_attack"
    require(on != "unshielded" or draft.pop("lost") == "shield")
    require(not on.startswith("turn") or who.kind == "hero")
    after, ongoing = draft.pop("after", False), draft.pop("ongoing", False)
    after = bool(after) and not (after == "maybe" and ongoing)
    if draft.pop("kills", False):
        require(on == "attacks" or not by or by.kind == "minion")
        after, test = True, Count(replace(_OPPOSITE, where=Filter(dead=True)))
    elif draft.pop("survives", False):
        after, test = True, Count(replace(_THAT, where=Filter(dead=False)))
    elif draft.pop("dead", False):
        test = Count(replace(_THAT, where=Filter(dead=True)))
    found = Trigger(
        on, who, (), by, Test(test) if test else None, draft.pop("during", "any"), after and on in _TAKE_TIME,
        draft.pop("for_giver", False),
    )  # fmt: skip
    provided = draft.pop("test", None)
    used_up(draft)
    if who == SELF:
        context.topic = _OPPOSITE if by and by.kind != "hero" else SELF
    else:
        context.topic = SELF if on.startswith("turn") else _THAT if who.kind != "hero" else None
    context.event = on
    require(not (provided and test))
    return replace(found, test=amounts.test(provided, context)) if provided else found

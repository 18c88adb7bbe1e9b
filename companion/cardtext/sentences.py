"""One sentence's meaning: what each of its parses settles into, if they all agree."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace as changed
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext import amounts, effects, events, picks, statics
from companion.cardtext.context import Context, Unread, require, used_up
from companion.cardtext.parsing import Draft, drafts
from companion.cardtext.picks import SELF
from companion.cardtext.statics import Statics
from companion.cardtext.tokens import Token
from companion.engine import cards
from companion.engine.cards import Pick, Trigger, pick_of
from companion.pacing import paced

# A draft that doesn't fit its effect fails in whichever way comes first.
_MISFITS = (Unread, msgspec.ValidationError, ValueError, KeyError, TypeError)


class Meaning(NamedTuple):
    """`context` holds all the effects of the ability so far; with a `trigger`, of the one that it opens."""

    context: Context
    statics: Statics = Statics()
    trigger: Trigger | None = None


def _agreed(run: list[Token], context: Context, settle: Callable[[Draft, Context], Meaning]) -> Meaning | None:
    found = []
    for draft in paced(drafts(run)):
        try:
            found.append(settle(draft, copy(context)))
        except _MISFITS:
            continue
    said = [(one.context.effects, one.statics, one.trigger) for one in found]
    return found[0] if found and all(one == said[0] for one in said) else None


def as_badges(run: list[Token], context: Context) -> Meaning | None:
    return _agreed(run, context, lambda draft, own: Meaning(own, statics.badges(draft["badges"], own)))


def as_static(run: list[Token], context: Context) -> Meaning | None:
    return _agreed(run, context, _static)


def as_effects(run: list[Token], context: Context) -> Meaning | None:
    return _agreed(run, context, _effects)


def as_trigger(run: list[Token], context: Context) -> Meaning | None:
    return _agreed(run, context, _trigger)


def _static(draft: Draft, context: Context) -> Meaning:
    require(draft.keys() <= {"effects", "number", "mostly_many"})
    return Meaning(context, statics.sentence(draft["effects"], context))


def _effects(draft: Draft, context: Context) -> Meaning:
    before = context.effects
    require(not draft.pop("goes_on", False) or (before and not context.after_unread))
    if chosen := draft.pop("chosen", None):
        context.topic, context.pending = picks.pick(chosen, context), True
        require(context.topic.how == "chosen")
    if "event" in draft:
        _grant(draft, context)
    elif draft.pop("otherwise", False):
        last = before[-1] if before else None
        if not isinstance(last, cards.If) or last.otherwise:
            raise Unread
        context.effects = (*before[:-1], replace(last, otherwise=effects.listed(draft.pop("effects"), context)))
    elif "effects" in draft:
        effects.listed(draft.pop("effects"), context)
        require(not context.pending)
    used_up(draft)
    context.last_sentence, context.letters = len(context.effects) - len(before), {}
    return Meaning(context)


def _grant(draft: Draft, context: Context) -> None:
    """A spell's "whenever" is laid on the minion that it names, or holds for its player this turn."""
    this_turn = draft["event"].pop("this_turn", False)
    require((context.pending or not context.on_minion) and "unsaid" not in draft["event"])
    holder = amounts.OWN_HERO if this_turn and not context.aim else picks.topic(context)
    require(this_turn or holder.kind == "minion" or holder.ref == "target")
    bearer = cards.Card(kind="minion", cost=None, attack=1, health=1)
    inner = Context(
        context.card if holder.kind == "hero" else bearer, "triggers", context.summonable, context.read_quote
    )
    meaning = _trigger(draft, inner)
    assert meaning.trigger
    trigger = replace(meaning.trigger, effects=inner.effects, for_giver=holder.kind != "hero")
    if trigger.on.startswith("turn"):
        # It means once, and only the minion's end keeps it from coming again.
        require(trigger.effects == (cards.Destroy("self"),))
    if (trigger.on, trigger.who) == ("died", "self"):
        context.effects += (cards.Buff(holder, this_turn=this_turn, deathrattle=trigger.effects),)
    else:
        context.effects += (cards.Buff(holder, this_turn=this_turn, triggers=(trigger,)),)


_OPPOSITES_NEIGHBOURS = Pick(ref="opposite", beside="only")


def _trigger(draft: Draft, context: Context) -> Meaning:
    if draft.pop("cleaves", False):
        context.effects = (cards.Damage(_OPPOSITES_NEIGHBOURS, cards.Stat(SELF, "attack")),)
        return Meaning(context, trigger=Trigger("attacks", SELF, (), cards.Pick(kind="minion")))
    if draft.pop("on_hit", False):
        draft["event"] = {"on": "damaged", "who": draft.pop("who"), "by": draft.pop("by", {"ref": "self"})}
        deed: Draft = {"do": "destroy"} if draft.pop("destroys", False) else {"do": "buff", "keywords": ["frozen"]}
        draft["effects"] = [deed | {"to": [{"ref": "it"}]}]
        draft.pop("freezes", None)
    draft["event"].pop("unsaid", None)
    trigger = events.trigger(draft.pop("event"), context)
    context.moment = moment_of(trigger)
    if draft.pop("event_last", False) and context.topic == Pick(ref="that"):
        context.topic = None
    if "test" in draft:
        require(not trigger.test)
        trigger = replace(trigger, test=effects.condition(draft, context))
        context.moment = moment_of(trigger)
    context.last_sentence = len(effects.listed(draft.pop("effects"), context))
    used_up(draft)
    return Meaning(context, trigger=trigger)


def moment_of(trigger: Trigger) -> str:
    """A card holds the commonest triggers in fields of their own."""
    if trigger == Trigger(trigger.on, trigger.who, ()):
        who = pick_of(trigger.who)
        if who == (amounts.OWN_HERO if trigger.on.startswith("turn") else SELF):
            return {"died": "deathrattle", "played": "entry"}.get(trigger.on) or (
                trigger.on if trigger.on in cards.MOMENTS else "triggers"
            )
    return "triggers"


def event_in(run: list[Token], context: Context) -> tuple[Trigger, int, int] | None:
    """For a sentence that is otherwise unread: its event, and where the rest of it starts and ends."""
    filler = [Token({name: {}}, "", 0, 0) for name in (",", "draw", "card")]
    opens = [at for at, token in enumerate(run) if token.means(*_OPENS_AN_EVENT)]
    for start in opens[:1]:
        stops = [at for at in range(start + 1, min(len(run), start + 14)) if run[at].means(",", ":") or not start]
        for end in paced([len(run)] if start else sorted(stops, key=lambda at: (not run[at].means(",", ":"), -at))):
            meaning = as_trigger(run[start:end] + filler, changed(context))
            if meaning and meaning.trigger and (start or run[end].means(",", ":") or not run[end].means(*_GOES_ON)):
                rest = (0, start) if start else (end + run[end].means(",", ":"), len(run))
                return meaning.trigger, *rest
    return None


_OPENS_AN_EVENT = (
    "whenever", "after", "once", "at_start", "at_end", "at_turn_start", "at_turn_end", "inspire",
    "after_casting", "after_playing", "ondeath", "onplay",
)  # fmt: skip
_GOES_ON = ("with", "which", "and", "or", "of", "to", "from", "on", "a", "minion", "spell", "card", "costing")

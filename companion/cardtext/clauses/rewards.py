"""A reward needs its price: "destroy a Sheep and gain +1/+1" gains nothing where there is no Sheep."""

from collections.abc import Sequence
from typing import Literal

from companion.engine import cards
from companion.engine.cards import Count, Effect, Effects, If, Pick, Range, Stat, Test, pick_of

Joint = Literal["and", "then", "sentence", "apart"]  # what stands between an effect and the one before it

PAID = Test(Count(Pick(ref="affected")))
_LOSSES = (cards.Destroy, cards.Remove, cards.ReturnToHand)


def _is_price(effect: Effect, *, on_minion: bool) -> bool:
    """Whether it is something given up, which may not be there to give."""
    if isinstance(effect, cards.Discard):
        return effect.to == "own_hero" and isinstance(effect.amount, int)
    if not isinstance(effect, (*_LOSSES, cards.Damage, cards.Silence)):
        return False
    to = pick_of(effect.to)
    yours = to.side == "own" and to.kind == "minion"
    if to.how == "chosen":
        # A spell can't be cast without its target.
        return on_minion and (yours or isinstance(effect, _LOSSES))
    return yours and not to.ref and (to.how == "random" or isinstance(effect, _LOSSES))


def pays_for(price: Effect, reward: Effect, joint: Joint, *, on_minion: bool = True) -> bool:
    """After "and", anything else is the reward. Further off, only a minion's own gain, or what a sacrifice buys."""
    if joint == "apart" or not _is_price(price, on_minion=on_minion) or isinstance(reward, (type(price), If)):
        return False
    if _is_price(reward, on_minion=on_minion) or (joint == "then" and isinstance(price, cards.Discard)):
        return False
    to = pick_of(price.to) if isinstance(price, cards.Destroy) else None
    sacrifice = to is not None and (to.side, to.how) == ("own", "chosen")
    return joint == "and" or sacrifice or (isinstance(reward, cards.Buff) and reward.to == "self")


def link_rewards(effects: Effects, joints: Sequence[Joint], *, on_minion: bool) -> Effects:
    """Those after a price happen only if it is paid."""
    for at, price in enumerate(effects[:-1]):
        if pays_for(price, effects[at + 1], joints[at + 1], on_minion=on_minion):
            if isinstance(price, cards.Discard) and isinstance(price.amount, int):
                return (*effects[:at], If(Test(Stat("own_hero", "hand"), Range(least=price.amount)), effects[at:]))
            return (*effects[:at], price, If(PAID, effects[at + 1 :]))
    return effects

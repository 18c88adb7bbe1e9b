"""A reward happens only if its price is paid. This module finds such pairs of effects and adds the condition.

    "Destroy a Sheep and gain +1/+1"  ->  (Destroy(...), If(PAID, (Buff("self", 1, 1),)))

Here a price is something that the player gives up, not the engine's `Price`, which changes a card's cost.
"""

from collections.abc import Sequence
from typing import Literal

from companion.engine import cards
from companion.engine.cards import Count, Effect, Effects, If, Pick, Range, Stat, Test, pick_of

# A joint says how an effect is connected to the one before it. "apart" means that they are independent.
Joint = Literal["and", "then", "sentence", "apart"]

PAID = Test(Count(Pick(ref="affected")))
_LOSSES = (cards.Destroy, cards.Remove, cards.ReturnToHand)


def _is_price(effect: Effect, *, on_minion: bool) -> bool:
    """Tell whether the effect gives up something that the player might not have."""
    if isinstance(effect, cards.Discard):
        return effect.to == "own_hero" and isinstance(effect.amount, int)
    if not isinstance(effect, (*_LOSSES, cards.Damage, cards.Silence)):
        return False
    to = pick_of(effect.to)
    yours = to.side == "own" and to.kind == "minion"
    if to.how == "chosen":
        # A spell can't be cast without its target, so only a minion's price can go unpaid.
        return on_minion and (yours or isinstance(effect, _LOSSES))
    return yours and not to.ref and (to.how == "random" or isinstance(effect, _LOSSES))


def pays_for(price: Effect, reward: Effect, joint: Joint, *, on_minion: bool = True) -> bool:
    """Tell whether `reward` depends on `price`.

    After "and", any other kind of effect does. After "then" or a full stop, only the minion's own buff does, or an
    effect that follows destroying a friendly minion of your choice.
    """
    if joint == "apart" or not _is_price(price, on_minion=on_minion) or isinstance(reward, (type(price), If)):
        return False
    if _is_price(reward, on_minion=on_minion) or (joint == "then" and isinstance(price, cards.Discard)):
        return False
    to = pick_of(price.to) if isinstance(price, cards.Destroy) else None
    sacrifice = to is not None and (to.side, to.how) == ("own", "chosen")
    return joint == "and" or sacrifice or (isinstance(reward, cards.Buff) and reward.to == "self")


def link_rewards(effects: Effects, joints: Sequence[Joint], *, on_minion: bool) -> Effects:
    """Make the effects after a price happen only if the price is paid."""
    for at, price in enumerate(effects[:-1]):
        if pays_for(price, effects[at + 1], joints[at + 1], on_minion=on_minion):
            if isinstance(price, cards.Discard) and isinstance(price.amount, int):
                return (*effects[:at], If(Test(Stat("own_hero", "hand"), Range(least=price.amount)), effects[at:]))
            return (*effects[:at], price, If(PAID, effects[at + 1 :]))
    return effects

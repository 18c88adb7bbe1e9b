"""This module lists the effects that have keys on the pad, with their first values, their targets and their edits.

For example:

    after_key(Damage("any", 1), "entry", "amount", "3")  ->  Damage("any", 3)
"""

from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from companion.engine import cards
from companion.engine.cards import Buff, Card, Effect, Pick, Trigger, Whom, ordered, pick_of

TRIGGERS = {
    "cast": Trigger("cast", "own_hero", ()),
    "damaged": Trigger("damaged", "self", ()),
    "summoned": Trigger("summoned", "own_minions", ()),
    "attacks": Trigger("attacks", "self", ()),
    "own_died": Trigger("died", "own_minions", ()),
    "enemy_died": Trigger("died", "enemy_minions", ()),
}
# Each of these moments holds one bonus and no other kind of effect.
BONUSES = {"fuse_bonus": Buff("self", attack=1), "auras": Buff("other_own_minions", attack=1)}
MOMENTS = ("entry", "deathrattle", *BONUSES, "turn_end", "turn_start", "fuse", *TRIGGERS)

# The pad has a key for each of these, in this order. The first seven share a row, so the commonest come first.
KEYED_STATUSES: tuple[cards.Keyword, ...] = (
    "shield", "rush", "stealth", "poisonous", "lifesteal", "cannot_attack", "elusive", "reborn", "immune",
    "spares_heroes",
)  # fmt: skip

GIFTS = (*cards.KEYWORDS[:3], *KEYED_STATUSES)

_PLAIN_MINION = Card(kind="minion", cost=None, attack=1, health=1)
VERBS: dict[str, Effect] = {
    "damage": cards.Damage("any", 1),
    "heal": cards.Heal("any", 1),
    "draw": cards.Draw(amount=1),
    "summon": cards.Summon(_PLAIN_MINION),
    "buff": Buff("minion", attack=1, health=1),
    "destroy": cards.Destroy("minion"),
    "freeze": Buff("enemy_minion", keywords=("frozen",)),
    "silence": cards.Silence("minion"),
    "return_to_hand": cards.ReturnToHand("minion"),
    "switch_sides": cards.SwitchSides("enemy_minion"),
    "transform": cards.Transform("minion", _PLAIN_MINION),
    "copy": cards.Copy("own_minion"),
    "swap": cards.Swap("minion"),
    "set": cards.SetStats("minion", attack=1),
    "crystals": cards.Crystals(amount=1),
    "discard": cards.Discard(amount=1),
}

# The keys appear in this order, so the commonest targets come first.
_AIMED: tuple[cards.To, ...] = ("any", "minion", "enemy_minion", "own_minion")
_UNAIMED: tuple[cards.To, ...] = (
    "self", "own_hero", "enemy_hero", "enemy_minions", "own_minions", "other_own_minions", "all_minions",
)  # fmt: skip
_LARGE_GROUPS: tuple[cards.To, ...] = (
    "enemies",
    "allies",
    "everyone",
    "other_minions",
    "other_allies",
    "everyone_else",
)
TARGETS: dict[str, Whom] = {
    **{to: to for to in _AIMED},
    "same": Pick(ref="target"),
    **{to: to for to in _UNAIMED},
    "neighbours": Pick(kind="minion", ref="self", beside="only"),
    "random_enemy_minion": Pick("enemy", "minion", "random"),
    "random_enemy": Pick("enemy", how="random"),
    **{to: to for to in _LARGE_GROUPS},
}
LARGEST = 99


def verb_of(effect: Effect) -> str:
    if isinstance(effect, Buff) and effect == Buff(effect.to, keywords=("frozen",)):
        return "freeze"
    return str(effect.__struct_config__.tag)


def target_of(effect: Effect) -> str | None:
    whom = effect.of if isinstance(effect, cards.Copy) else getattr(effect, "to", None)
    return next((name for name, one in TARGETS.items() if one == whom), None)


def numbers_of(effect: Effect) -> dict[str, Any]:
    """Return the effect's numbers by the names of their keys. A stat that `set` leaves alone is None."""
    if isinstance(effect, cards.Summon | cards.Transform) and effect.card:
        counted = {"count": effect.count} if isinstance(effect, cards.Summon) else {}
        return {"attack": effect.card.attack, "health": effect.card.health, **counted}
    names = ("attack", "health") if isinstance(effect, Buff | cards.SetStats) else ("amount",)
    return {name: getattr(effect, name) for name in names if hasattr(effect, name)}


def keywords_of(effect: Effect) -> tuple[cards.Keyword, ...] | None:
    """Return the keywords that the effect gives, or None if the effect has no keyword keys."""
    if isinstance(effect, cards.Summon | cards.Transform) and effect.card:
        return effect.card.keywords
    return effect.keywords if isinstance(effect, Buff) and verb_of(effect) == "buff" else None


def switches_of(effect: Effect, moment: str) -> tuple[str, ...]:
    if isinstance(effect, cards.Crystals):
        return ("lasting",)
    return ("this_turn",) if verb_of(effect) in ("buff", "set") and moment not in BONUSES else ()


def is_keyed(effect: Effect) -> bool:
    """Tell whether the keys show the whole effect, so that a key may rewrite its sentence."""
    verb, numbers = verb_of(effect), numbers_of(effect)
    if verb not in VERBS or target_of(effect) is None or getattr(effect, "split", False):
        return False
    return all(number is None or isinstance(number, int) for number in numbers.values())


def targets(effect: Effect, moment: str, *, after_an_aim: bool) -> list[str]:
    if moment in BONUSES:
        return [*get_args(cards.Group), "neighbours"] if moment == "auras" else []
    if isinstance(effect, cards.Summon | cards.ForPlayer):
        return ["own_hero", "enemy_hero"]
    if isinstance(effect, cards.Copy | cards.SwitchSides):
        own = ["own_minion", "minion"] if isinstance(effect, cards.Copy) else []
        return [*own, "enemy_minion", "random_enemy_minion"]
    on_heroes = verb_of(effect) in ("damage", "heal", "freeze")

    def fits(pick: Pick) -> bool:
        if pick.ref == "target":
            return after_an_aim
        about_itself = pick.ref == "self" or pick.where.other
        gone = pick.ref == "self" and moment == "deathrattle"
        return (on_heroes or pick.kind == "minion") and not gone and not (about_itself and moment == "effects")

    def is_unusual(name: str) -> bool:
        pick = pick_of(TARGETS[name])
        if verb_of(effect) in ("heal", "buff"):
            return pick.side == "enemy"
        return pick.side == "own" or pick.ref == "self"

    return sorted((name for name, whom in TARGETS.items() if fits(pick_of(whom))), key=is_unusual)


def initial_effect(verb: str, moment: str) -> Effect:
    """Return the effect that a verb's key first writes. After an event, a buff starts on the minion itself."""
    if verb == "buff" and moment in TRIGGERS:
        return Buff("self", attack=1)
    return VERBS[verb]


def _with_fields(effect: Effect, **fields: Any) -> Effect:
    if isinstance(effect, cards.Summon | cards.Transform) and effect.card and fields.keys() - {"count", "to"}:
        fields = {"card": replace(effect.card, **fields)}
    edited: Effect = msgspec.convert(msgspec.to_builtins(replace(effect, **fields)), type(effect))
    return edited


def after_key(effect: Effect, moment: str, key: str, value: str) -> Effect:
    """Return the effect as the key changes it. Raise ValueError if the key doesn't fit the effect."""
    numbers, keywords = numbers_of(effect), keywords_of(effect)
    if key in numbers and abs(number := int(value)) <= LARGEST:
        if number != numbers[key]:
            return _with_fields(effect, **{key: number})
        unset = {Buff: 0, cards.SetStats: None}
        return _with_fields(effect, **{key: unset[type(effect)]}) if type(effect) in unset else effect
    if key == "to" and value in targets(effect, moment, after_an_aim=True):
        return _with_fields(effect, **{"of" if isinstance(effect, cards.Copy) else "to": TARGETS[value]})
    if key == "with" and keywords is not None and value in cards.KEYWORDS:
        toggled: Any = tuple({*keywords} ^ {value})
        return _with_fields(effect, keywords=ordered(toggled))
    if key == "switch" and value in switches_of(effect, moment):
        return _with_fields(effect, **{value: not getattr(effect, value)})
    raise ValueError(f"`{key}` is no key of this effect")

"""One effect, made with the pad's keys. Whatever the keys don't reach is typed as the card's text."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, get_args

import msgspec
from werkzeug.datastructures import MultiDict

from companion.engine import cards as model
from companion.engine.cards import Card, Effect
from companion.library import collection
from companion.storage import cards
from companion.storage.database import Database
from companion.web.plumbing.language import _

Keys = MultiDict[str, str]

_KEYED: Mapping[str, type[Any]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (
        model.Damage, model.Heal, model.Buff, model.Draw, model.Summon, model.Manual, model.Destroy, model.Crystals,
        model.SetStats, model.Silence, model.ReturnToHand, model.SwitchSides,
    )
}  # fmt: skip
# The commonest first.
_TARGETS: tuple[model.To, ...] = (
    "any", "minion", "own_hero", "enemy_hero", "other_own_minions", "enemy_minions", "own_minions", "all_minions",
    "own_minion", "enemy_minion", "self", "enemies", "allies", "everyone", "other_minions", "other_allies",
    "everyone_else",
)  # fmt: skip
_ADDED_AS_A_BONUS = ("fuse_bonus", "auras")
ADDABLE = ("entry", "deathrattle", "fuse_bonus", "fuse", "auras", "turn_start", "turn_end")
_SUMMONS_OFFERED = 8


class Composer(NamedTuple):
    kind: str  # "" until one is chosen
    kinds: tuple[str, ...]  # to choose from, unless a tab or a sheet has fixed it
    adding: str  # the minion's ability that the effect is for
    targets: tuple[str, ...]
    to: str
    summons: list[Card]
    effect: Effect | None  # None while a key is missing

    @property
    def id(self) -> str:
        return f"{self.adding}-{self.kind}-{len(self.kinds)}"


def _targets(kind: str, adding: str) -> tuple[str, ...]:
    if kind in ("", "manual") or adding == "fuse_bonus":
        return ()
    if adding == "auras":
        return tuple(to for to in _TARGETS if to in get_args(model.Group))
    effect = _KEYED[kind]
    on_heroes, on_minions = issubclass(effect, model.ForAnyone | model.Summon), getattr(effect, "on_minions", False)
    lands_on = {"hero": on_heroes, "minion": on_minions, "character": on_heroes and on_minions}
    return tuple(
        to
        for to in _TARGETS
        if lands_on[(pick := model.PICKS[to]).kind]
        and (adding or not (pick.ref or pick.where.other))  # only a minion has a self, and others
        and (to, adding) != ("self", "deathrattle")
    )


def _summoned(db: Database, keys: Keys) -> Card | dict[str, object]:
    name, attack, health = keys.get("summon_name", "").strip(), keys.get("summon_attack"), keys.get("summon_health")
    if not (attack or health):
        known = collection.namesake(db, name) if name else cards.by_key(db, keys.get("summoned", ""))
        if known:
            return known.card
    keywords = keys.getlist("summon_keywords")
    return {
        "name": name or None,
        "kind": "minion",
        "cost": None,
        "attack": attack,
        "health": health,
        "keywords": keywords,
    }


def _fields(db: Database, kind: str, keys: Keys, number: int | None) -> dict[str, object] | None:
    match kind:
        case "damage" | "heal" | "draw":
            return {"amount": number}
        case "crystals":
            return {"amount": number and (-number if "lose" in keys else number), "lasting": "lasting" in keys}
        case "buff":
            bonus = {
                "attack": keys.get("buff_attack", 0, int),
                "health": keys.get("buff_health", 0, int),
                "keywords": keys.getlist("buff_keywords"),
            }
            return {**bonus, "this_turn": "this_turn" in keys} if any(bonus.values()) else None
        case "set":
            return dict.fromkeys(keys.get("set_stat", "attack").split(), number)
        case "summon":
            return {"card": _summoned(db, keys), "count": keys.get("count", 1, int)}
        case "manual":
            return {"text": keys.get("instruction", "").strip() or _("Do what the card says.")}
        case _:
            return {}


def composer(db: Database, form: Keys) -> Composer | None:
    """None while a minion's own keys are showing."""
    adding, tab = form.get("adding", ""), form.get("tab", "other")
    adding = adding if adding in ADDABLE and tab == "minion" else ""
    if tab == "minion" and not adding:
        return None
    fixed = "buff" if adding in _ADDED_AS_A_BONUS else tab if tab in _KEYED else form.get("fixed_do", "")
    kind = fixed or form.get("do", "damage" if adding else "")
    kind = kind if kind in _KEYED else ""
    targets = _targets(kind, adding)
    summons = cards.most_used(db, None, _SUMMONS_OFFERED) if kind == "summon" else []
    made = Composer(kind, () if fixed else tuple(_KEYED), adding, targets, "", [one.card for one in summons], None)
    # Keys that were pressed for another effect are about to go, and don't count.
    keys = form if form.get("composed") == made.id else Keys()
    if to := form.get("fixed_to", ""):
        made = made._replace(targets=())
    else:
        to = keys["to"] if keys.get("to") in targets else targets[0] if targets else "self"
    number = form.get("amount", type=int) if tab in _KEYED else keys.get("number", type=int)
    effect = None
    if kind and (fields := _fields(db, kind, keys, number)) is not None:
        aimed = {} if kind == "manual" else {"to": to}
        with suppress(msgspec.ValidationError):
            effect = msgspec.convert(msgspec.to_builtins({"do": kind, **aimed, **fields}), _KEYED[kind], strict=False)
    return made._replace(to=to, effect=effect)

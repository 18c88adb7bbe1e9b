"""What a minion simply has: keywords, Spell Power, auras, and a Fuse's bonus."""

import re
from typing import NamedTuple, cast, get_args

from companion.cardtext.bonuses import BONUSES, Bonuses, read_bonuses
from companion.cardtext.targets import TARGET, Context, Unread, read_targets
from companion.cardtext.words import Token, spelled
from companion.engine.cards import KEYWORDS, Aura, Group

_SPELL_POWER = re.compile(r"spellpower (?:: )?(\+?\d+) |(\+\d+) (?:to )?spellpower |spellpower (?!: )")
_AURA = re.compile(rf"{TARGET}have {BONUSES}")
_FUSE_BONUS = re.compile(rf"(?:(?:this minion |it )?(?:gain|have) )?{BONUSES}")
_WHILE_DAMAGED = (
    re.compile(rf"(?:this minion )?(?:have )?{BONUSES}(?:, )?whiledamaged "),
    re.compile(rf"whiledamaged (?:, )?(?:this minion |it )?have {BONUSES}"),
)


class Badge(NamedTuple):
    """One ability in a run such as "Charge, Intercept Spell Power +1"."""

    tokens: list[Token]
    spell_power: int = 0


def leading_badges(run: list[Token]) -> list[Badge]:
    badges: list[Badge] = []
    while run:
        if power := _SPELL_POWER.match(spelled(run[:4])):
            badge = Badge(run[: len(power[0].split())], int(power[1] or power[2] or 1))
        elif run[0].meaning in (*KEYWORDS, "alien") and spelled(run[1:2]) != ": ":
            badge = Badge(run[:1])
        else:
            break
        badges.append(badge)
        run = run[len(badge.tokens) :]
        if len(run) > 1 and run[0].meaning in (",", "and"):
            run = run[1:]
    return badges


def read_aura(run: list[Token]) -> Aura | None:
    found = _AURA.fullmatch(spelled(run))
    try:
        targets = read_targets(found["to"], Context(True, "aura", {})) if found else []
        if found and len(targets) == 1 and targets[0] in get_args(Group):
            return Aura(cast(Group, targets[0]), *read_bonuses(found["bonuses"]))
    except Unread:
        pass
    return None


def read_fuse_bonus(run: list[Token], *, under_fuse: bool) -> Bonuses | None:
    said = spelled(run)
    patterns = (*_WHILE_DAMAGED, _FUSE_BONUS) if under_fuse else _WHILE_DAMAGED
    found = next((found for pattern in patterns if (found := pattern.fullmatch(said))), None)
    try:
        return read_bonuses(found["bonuses"]) if found else None
    except Unread:
        return None

"""A minion's current numbers: its card, then its bonuses in order, then its Fuse and the auras."""

from collections.abc import Iterable

from companion.engine.cards import ordered
from companion.engine.state import Bonus, Minion, Part, State
from companion.engine.targets import covers


def refresh(state: State, only: Iterable[Minion] | None = None) -> None:
    """`only` names the minions that may have changed, when no aura can have."""
    minions = state.minions()
    radiant = [minion for minion in minions if minion.card.auras and not minion.silenced]
    for minion in minions if only is None else only:
        card = minion.card
        minion.passive = _passive(minion, radiant) if radiant or card.fuse else ()
        attack, health = card.attack or 0, card.health or 0
        keywords = () if minion.silenced else card.keywords
        for bonus in minion.bonuses + minion.passive:
            attack = attack + bonus.attack if bonus.set_attack is None else bonus.set_attack
            health = health + bonus.health if bonus.set_health is None else bonus.set_health
            keywords += bonus.keywords
        minion.attack = attack if attack > 0 else 0
        minion.full_health = health
        minion.keywords = ordered(keywords) if len(keywords) > 1 else keywords
        minion.attacks_left = _attacks_left(state, minion)


def _passive(minion: Minion, radiant: list[Minion]) -> tuple[Bonus, ...]:
    bonuses = [
        Bonus("auras", source.piece, aura.attack, aura.health, aura.keywords)
        for source in radiant
        for aura in source.card.auras
        if covers(aura.to, minion.piece, source.side, source.id)
    ]
    fuse = minion.card.fuse
    if fuse and minion.damage and not minion.silenced and (fuse.attack or fuse.keywords):
        bonuses.append(Bonus("fuse", minion.piece, fuse.attack, keywords=fuse.keywords))
    return tuple(bonuses)


def _attacks_left(state: State, minion: Minion) -> int:
    if minion.attacks_granted is not None:
        return minion.attacks_granted
    if minion.just_arrived and "charge" not in minion.keywords:
        return 0
    if "frenzy" not in minion.keywords:
        return 0 if minion.attacks_made else 1
    if minion.attacks_made == 0:
        return 2
    return 1 if minion.attacks_made == 1 and state.last_attacker == minion.id else 0


def attack_parts(minion: Minion) -> tuple[Part, ...]:
    """What stands between a minion's printed Attack and its current one."""
    if not minion.bonuses and not minion.passive:
        return ()
    parts = []
    total = minion.card.attack or 0
    for bonus in minion.bonuses + minion.passive:
        change = bonus.attack if bonus.set_attack is None else bonus.set_attack - total
        total += change
        if change:
            parts.append(Part(bonus.rule, bonus.source, change))
    if total < 0:
        parts.append(Part("attack-floor", None, -total))
    return tuple(parts)

"""This module computes a minion's current numbers from its card, then its bonuses in order, then its Fuse and auras."""

from collections.abc import Iterable

from companion.engine.cards import STATUSES, Aura, Pick, ordered, pick_of
from companion.engine.rules import Rule
from companion.engine.selecting import Scope
from companion.engine.state import SEATS, Body, Bonus, Hero, Job, Minion, Part, Seat, State


def refresh(state: State, only: Iterable[Minion] | None = None) -> int:
    """Recompute the derived fields of the position, and return the work done.

    A caller that knows that no aura has come or gone may name in `only` the minions that have changed.
    """
    if only is not None and not state.has_dynamic_auras:
        work = 0
        for minion in only:
            from_auras = tuple([bonus for bonus in minion.passive if bonus.rule is Rule.AURAS])
            _recalculate(state, minion, from_auras)
            work += 1 + len(from_auras) // 8
        return work
    minions = state.minions()
    aura_sources = [minion for minion in minions if minion.card.auras and not minion.silenced]
    state.has_dynamic_auras = any(_is_dynamic(aura) for minion in aura_sources for aura in minion.card.auras)
    held = [bonus for minion in minions for bonus in minion.bonuses]
    held += state.sides["a"].bonuses + state.sides["b"].bonuses
    state.has_triggers = any(minion.card.triggers for minion in minions) or any(bonus.triggers for bonus in held)
    if state.has_dynamic_auras:
        # Auras are cleared first, because an aura's filters and conditions must not see any aura.
        _recalculate_all(state, minions, {})
    given = _auras(state, aura_sources)
    _recalculate_all(state, minions, given)
    if state.has_dynamic_auras:
        _set_attacks(state, aura_sources)
    return (
        len(minions) * (1 + state.has_dynamic_auras) // 2 + sum(len(minion.card.auras) for minion in aura_sources) * 4
    )


def _is_dynamic(aura: Aura) -> bool:
    plain = isinstance(aura.to, str) and isinstance(aura.attack, int) and isinstance(aura.health, int)
    return not plain or aura.test is not None or aura.set_attack is not None


def _reached(scope: Scope, aura: Aura, pick: Pick) -> list[Body]:
    return scope.bodies(pick) if scope.holds(aura.test) else []


def _auras(state: State, aura_sources: list[Minion]) -> dict[str, list[Bonus]]:
    given: dict[str, list[Bonus]] = {}
    for source in aura_sources:
        piece = source.piece
        scope = Scope(state, Job(source.side, Rule.AURAS, source=piece))
        for aura in source.card.auras:
            pick = pick_of(aura.to)
            if aura.set_attack is not None and not (aura.health or aura.keywords):
                continue
            for body in _reached(scope, aura, pick):
                scope.each = body
                # Spell Power goes to the hero or to its minions but never to both, or it would count twice.
                power = aura.spell_power if (pick.kind == "hero") == isinstance(body, Hero) else 0
                attack, health = scope.signed_number(aura.attack), scope.signed_number(aura.health)
                bonus = Bonus(Rule.AURAS, piece, attack, health, aura.keywords, spell_power=power)
                given.setdefault(body.id, []).append(bonus)
    return given


def _recalculate_all(state: State, minions: list[Minion], given: dict[str, list[Bonus]]) -> None:
    for minion in minions:
        _recalculate(state, minion, tuple(given.get(minion.id, ())))
    for seat in SEATS:
        side = state.sides[seat]
        if side.bonuses or side.passive or side.keywords or seat in given:
            side.passive = tuple(given.get(seat, ()))
            held = {keyword for bonus in side.bonuses + side.passive for keyword in bonus.keywords}
            side.keywords = tuple(keyword for keyword in STATUSES if keyword in held)


def _set_attacks(state: State, aura_sources: list[Minion]) -> None:
    """Apply auras such as "its Attack is always its Health". They come last, so they see the other auras."""
    for source in aura_sources:
        scope = Scope(state, Job(source.side, Rule.AURAS, source=source.piece))
        for aura in source.card.auras:
            for body in _reached(scope, aura, pick_of(aura.to)) if aura.set_attack is not None else ():
                if isinstance(body, Minion) and aura.set_attack is not None:
                    scope.each = body
                    body.attack = scope.number(aura.set_attack)
                    body.passive += (Bonus(Rule.AURAS, source.piece, set_attack=body.attack),)


def _recalculate(state: State, minion: Minion, passive: tuple[Bonus, ...]) -> None:
    card, fuse = minion.card, minion.card.fuse
    if fuse and minion.damage and not minion.silenced and (fuse.attack or fuse.keywords):
        passive += (Bonus(Rule.FUSE, minion.piece, fuse.attack, keywords=fuse.keywords),)
    minion.passive = passive
    attack, health = card.attack or 0, card.health or 0
    keywords = () if minion.silenced else card.keywords
    for bonus in passive:
        keywords += bonus.keywords
    if minion.lost:
        keywords = tuple(keyword for keyword in keywords if keyword not in minion.lost)
    for bonus in minion.bonuses:
        attack = attack + bonus.attack if bonus.set_attack is None else bonus.set_attack
        health = health + bonus.health if bonus.set_health is None else bonus.set_health
        keywords += bonus.keywords
    for bonus in passive:
        attack += bonus.attack
        health += bonus.health
    minion.attack = attack if attack > 0 else 0
    minion.full_health = health
    minion.keywords = keywords = ordered(keywords) if len(keywords) > 1 else keywords
    if minion.attacks_granted is not None:
        minion.attacks_left = minion.attacks_granted
    elif "frozen" in keywords or "cannot_attack" in keywords:
        minion.attacks_left = 0
    else:
        minion.attacks_left = attacks_due(state, minion)


def attacks_due(state: State, minion: Minion) -> int:
    """Return how many attacks the minion would have left if no status stopped it."""
    keywords = minion.keywords
    if minion.just_arrived and "charge" not in keywords and "rush" not in keywords:
        return 0
    if "frenzy" not in keywords:
        return 0 if minion.attacks_made else 1
    if minion.attacks_made == 0:
        return 2
    return 1 if minion.attacks_made == 1 and state.last_attacker == minion.id else 0


def attack_parts(minion: Minion) -> tuple[Part, ...]:
    """Return the changes that turn a minion's printed Attack into its current Attack."""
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
        parts.append(Part(Rule.ATTACK_FLOOR, None, -total))
    return tuple(parts)


def spell_power(state: State, seat: Seat) -> tuple[Part, ...]:
    side = state.sides[seat]
    sources = [(minion.piece, minion.spell_power) for minion in side.minions]
    given = [(bonus.source, bonus.spell_power) for bonus in side.bonuses + side.passive]
    return tuple(Part(Rule.SPELL_POWER, source, power) for source, power in (*sources, *given) if power)

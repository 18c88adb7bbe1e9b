"""This module applies each effect to the position. Dead minions are removed later, by `resolving`.

An effect works out whom it reaches and every number before it changes anything. It therefore affects them all at once,
and it can pause for a roll with nothing half done.
"""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from companion.engine import bonuses, cards, crystals, damage, rules, summoning, targeting, triggers, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.selecting import Scope
from companion.engine.state import MAX_HAND, OTHER, Body, Bonus, Hero, Job, Minion, Part, PriceMark, Seat

Plan = Callable[[], None]
OnMinions = (
    cards.Destroy | cards.Double | cards.Swap | cards.Silence | cards.ReturnToHand | cards.SwitchSides | cards.Remove
    | cards.Transform | cards.TriggerDeathrattle
)  # fmt: skip


def run(out: Outcome, scope: Scope, effect: cards.SimpleEffect) -> None:
    job = scope.job
    match effect:
        case cards.Summon():
            summoning.summon(out, job, _seat(job, effect.to), effect.card, scope.number(effect.count))
        case cards.Copy():
            models = _minions(scope, effect.of) * scope.number(effect.count)
            summoning.copy(out, job, _seat(job, effect.to), models, effect)
        case cards.Reprice():
            crystals.reprice(out, job, effect, scope.signed_number(effect.price.change))
        case cards.Damage(split=True) | cards.Heal(split=True):
            _split(out, scope, effect)
        case _:
            _run_directed(out, scope, effect)


def _seat(job: Job, to: cards.Hero) -> Seat:
    return job.seat if to == "own_hero" else OTHER[job.seat]


def _minions(scope: Scope, whom: cards.Whom) -> list[Minion]:
    return [body for body in scope.bodies(whom) if isinstance(body, Minion)]


def _reached(scope: Scope, effect: cards.Directed) -> list[Body]:
    state, pick = scope.state, cards.pick_of(effect.to)
    if pick.ref and (pick.kind == "hero" or not effect.on_minions):
        # A player's effect that refers to a minion goes to that minion's player, as in "its owner draws a card".
        sides = dict.fromkeys(body.side for body in scope.bodies(replace(pick, kind="character")))
        return [state.hero(seat) for seat in sides]
    return [
        body
        for body in scope.bodies(pick)
        if targeting.works_on(effect, body) and (isinstance(body, Hero) or state.minion(body.id) is body)
    ]


def _run_directed(out: Outcome, scope: Scope, effect: cards.DirectedEffect) -> None:
    job, reached, changes = scope.job, _reached(scope, effect), []
    for scope.each in reached:
        changes.append(_planned(out, scope, effect, scope.each))
    if isinstance(effect, cards.Damage):
        job.dealt = 0
    for change in changes:
        change()
    if effect.on_minions:
        job.affected = tuple([body.id for body in reached])
    leaves_auras_alone = isinstance(effect, cards.Damage | cards.Heal | cards.Destroy | cards.Draw)
    out.refresh([body for body in reached if isinstance(body, Minion)] if leaves_auras_alone else None)


def _amount(scope: Scope, number: cards.Number) -> tuple[int, tuple[Part, ...]]:
    """Return the amount with Spell Power included, and the terms of it that are not printed on the card."""
    amount, parts = scope.number(number), scope.job.spell_power
    if not isinstance(number, int):
        fixed = sum(term for term in number.terms if isinstance(term, int)) if isinstance(number, cards.Sum) else 0
        rule = Rule.CHANCE if isinstance(number, cards.Roll) else Rule.CONDITIONS
        parts = (Part(rule, scope.job.source, amount - fixed), *parts)
    return amount + sum(part.amount for part in scope.job.spell_power), parts


def _split(out: Outcome, scope: Scope, effect: cards.Damage | cards.Heal) -> None:
    """Apply one point now, and queue the remainder as the next effect. Spell Power adds points."""
    job, hurts = scope.job, isinstance(effect, cards.Damage)
    points = scope.number(effect.amount) if job.splitting else _amount(scope, effect.amount)[0]
    among = {body.id: body for body in _reached(scope, replace(effect, to=_all_of(effect.to))) if not body.dead}
    ids = [piece for piece, body in among.items() if hurts or body.damage]
    body = among[scope.roll(ids)] if points and ids else None
    if hurts and not job.splitting:
        job.dealt = 0
    job.splitting = body is not None and points > 1
    if job.splitting:
        job.effects = (replace(effect, amount=min(points - 1, cards.MAX_NUMBER)), *job.effects)
    if body:
        (damage.deal_damage if hurts else damage.heal)(out, job, body, 1, ())
        out.refresh([body] if isinstance(body, Minion) else [])


def _all_of(whom: cards.Whom) -> cards.Pick:
    pick = cards.pick_of(whom)
    return replace(pick, how="all") if pick.how == "random" else pick


def _planned(out: Outcome, scope: Scope, effect: cards.DirectedEffect, body: Body) -> Plan:
    job = scope.job
    match effect:
        case cards.Damage():
            return partial(damage.deal_damage, out, job, body, *_amount(scope, effect.amount))
        case cards.Heal():
            return partial(damage.heal, out, job, body, *_amount(scope, effect.amount))
        case cards.Buff():
            return partial(_give, out, job, effect, body, _buff(scope, effect))
        case cards.Lose():
            return partial(_lose, out, job, body, effect)
        case cards.SetStats():
            attack, health = (None if one is None else scope.number(one) for one in (effect.attack, effect.health))
            if isinstance(body, Hero):
                return partial(_set_hero_health, out, job, body, health or 0)
            bonus = Bonus(Rule.SET_STAT, job.source, set_attack=attack, set_health=health)
            return partial(_give, out, job, effect, body, _with_duration(bonus, job, effect))
        case cards.Ready():
            return partial(_ready, out, job, body, effect)
        case cards.Fight():
            return partial(_fight, out, job, _minions(scope, effect.by), body)
        case cards.Draw():
            return partial(zones.draw, out, job, body.side, scope.number(effect.amount))
        case cards.Discard():
            return partial(zones.discard, out, job, body.side, scope.number(effect.amount), at_random=effect.random)
        case cards.Crystals():
            return partial(crystals.change, out, job, body.side, scope.signed_number(effect.amount), effect)
        case cards.Unlock():
            return partial(_unlock, out, job, body, effect)
        case _:
            assert isinstance(body, Minion)
            return _planned_for_minion(out, scope, effect, body)


def _planned_for_minion(out: Outcome, scope: Scope, effect: OnMinions, minion: Minion) -> Plan:
    job = scope.job
    match effect:
        case cards.Destroy():
            return partial(_destroy, out, job, minion)
        case cards.Double():
            attack = min(minion.attack, cards.MAX_NUMBER) * (effect.stat != "health")
            health = max(0, min(minion.health, cards.MAX_NUMBER)) * (effect.stat != "attack")
            return partial(_give, out, job, effect, minion, Bonus(Rule.INFLUENCE, job.source, attack, health))
        case cards.Swap():
            return partial(_give_each, out, job, effect, _swapped(scope, effect, minion))
        case cards.Silence():
            return partial(_silence, out, job, minion)
        case cards.ReturnToHand() | cards.Remove():
            return partial(_take_off, out, job, minion, effect)
        case cards.SwitchSides():
            return partial(summoning.switch_sides, out, job, minion, borrowed=effect.this_turn)
        case cards.Transform():
            into = effect.card or next(map(replace, _minions(scope, effect.like) if effect.like else ()), None)
            return partial(summoning.transform, out, job, minion, into, effect) if into else lambda: None
        case cards.TriggerDeathrattle():
            return partial(out.triggered.extend, triggers.ability_jobs(minion, "deathrattle"))
        case _:
            assert_never(effect)


def _log_effect(out: Outcome, job: Job, body: Body, effect: cards.Effect, rule: Rule) -> None:
    """Log an effect that has no kind of fact of its own. The fact holds the effect, which the log then describes."""
    out.log(Fact(Kind.AFFECTED, rule, job.seat, body.piece, job.source, effect=effect))


def _give(out: Outcome, job: Job, effect: cards.Directed, body: Body, bonus: Bonus) -> None:
    pick = cards.pick_of(effect.to)
    bonuses.give(out, job, body, bonus, aimed=body.id == job.target and (pick.how == "chosen" or pick.ref == "target"))


def _with_duration(bonus: Bonus, job: Job, effect: cards.Buff | cards.SetStats) -> Bonus:
    return replace(bonus, this_turn=effect.this_turn, until=job.seat if effect.until_next_turn else None)


def _buff(scope: Scope, effect: cards.Buff) -> Bonus:
    attack, health = scope.signed_number(effect.attack), scope.signed_number(effect.health)
    one_status = len(effect.keywords) == 1 and effect.keywords[0] in cards.STATUSES and not (attack or health)
    rule = rules.keyword_rule(effect.keywords[0]) if one_status else Rule.INFLUENCE
    bonus = Bonus(rule, scope.job.source, attack, health, effect.keywords, spell_power=effect.spell_power)
    return _with_duration(replace(bonus, deathrattle=effect.deathrattle, triggers=effect.triggers), scope.job, effect)


def _lose(out: Outcome, job: Job, body: Body, effect: cards.Lose) -> None:
    for keyword in effect.keywords:
        rule = rules.keyword_rule(keyword)
        lost = Bonus(rule, keywords=(keyword,))
        bonuses.lose(out, body, keyword, Fact(Kind.BONUS_ENDED, rule, job.seat, body.piece, job.source, bonus=lost))


def _set_hero_health(out: Outcome, job: Job, body: Hero, health: int) -> None:
    before, body.player.health = body.health, health
    out.log(Fact(Kind.HEALTH_SET, Rule.SET_STAT, job.seat, body.piece, job.source, health, before, health))


def _ready(out: Outcome, job: Job, body: Body, effect: cards.Ready) -> None:
    if isinstance(body, Hero):
        body.player.hero_attacked = False
    else:
        body.just_arrived, body.attacks_made, body.attacks_granted = False, 0, None
    _log_effect(out, job, body, effect, Rule.MINION_EXHAUSTED)


def _unlock(out: Outcome, job: Job, body: Body, effect: cards.Unlock) -> None:
    crystals.unlock(out.state.sides[body.side])
    _log_effect(out, job, body, effect, Rule.OVERLOAD)


def _fight(out: Outcome, job: Job, attackers: list[Minion], target: Body) -> None:
    for attacker in attackers:
        if out.state.minion(attacker.id) is attacker and attacker is not target and not (attacker.dead or target.dead):
            out.log(Fact(Kind.ATTACKED, Rule.COMBAT, attacker.side, target.piece, attacker.piece))
            for event in damage.declare_attack(out, attacker, target):
                triggers.queue_triggers(out, event)
            damage.exchange_blows(out, job, attacker, target)


def _destroy(out: Outcome, job: Job, minion: Minion) -> None:
    minion.destroyed = True
    out.log(Fact(Kind.DESTROYED, job.rule, job.seat, minion.piece, job.source))


def _swapped(scope: Scope, effect: cards.Swap, minion: Minion) -> list[tuple[Minion, Bonus]]:
    def setting(attack: int | None, health: int | None) -> Bonus:
        return Bonus(Rule.SET_STAT, scope.job.source, set_attack=attack, set_health=health)

    def taken_from(other: Minion) -> Bonus:
        return setting(
            other.attack if effect.stat != "health" else None, other.health if effect.stat != "attack" else None
        )

    if effect.partner is None:
        return [(minion, setting(max(0, minion.health), minion.attack))]
    partners = [one for one in _minions(scope, effect.partner) if scope.state.minion(one.id) is one]
    return [(minion, taken_from(partners[0])), (partners[0], taken_from(minion))] if partners else []


def _give_each(out: Outcome, job: Job, effect: cards.Swap, given: list[tuple[Minion, Bonus]]) -> None:
    for minion, bonus in given:
        _give(out, job, effect, minion, bonus)


def _silence(out: Outcome, job: Job, minion: Minion) -> None:
    minion.silenced, minion.bonuses = True, ()
    out.log(Fact(Kind.SILENCED, Rule.SILENCE, job.seat, minion.piece, job.source))
    zones.discard_all_influence(out, minion, keep_top=job.lays_influence and job.target == minion.id)


def _take_off(out: Outcome, job: Job, minion: Minion, effect: cards.ReturnToHand | cards.Remove) -> None:
    owner = out.state.sides[minion.owner]
    out.log(Fact(Kind.REMOVED, Rule.CARD_ANATOMY, job.seat, minion.piece, job.source))
    if isinstance(effect, cards.ReturnToHand) and effect.price and not minion.summoned and owner.hand < MAX_HAND:
        key = (minion.paper or minion.card).key
        crystals.mark_price(owner, PriceMark(cards.Price(change=effect.price), job.source, once=True, key=key))
    zones.remove_minion(
        out, zones.as_fallen(out.state, minion), "hand" if isinstance(effect, cards.ReturnToHand) else "pile"
    )

"""These functions summon, copy and transform minions, move them to the other side, and return the Reborn."""

from msgspec.structs import replace

from companion.engine import bonuses, cards, triggers, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import MAX_MINIONS, OTHER, Bonus, GameEvent, Job, Minion, Seat, hero


def _how_many_fit(out: Outcome, seat: Seat, count: int) -> int:
    return min(count, MAX_MINIONS - len(out.state.sides[seat].minions))


def _log_no_room(out: Outcome, job: Job, seat: Seat, count: int) -> None:
    if count:
        out.log(Fact(Kind.NO_ROOM, Rule.BOARD_LIMIT, seat, None, job.source, count))


def _finish_arrival(out: Outcome, job: Job, minions: list[Minion]) -> None:
    """Queue the triggers for the new minions. Minions that arrive together don't react to each other's arrival."""
    job.affected = tuple(minion.id for minion in minions)
    out.refresh()
    for minion in minions:
        here_before = out.state.arrivals - len(minions)
        triggers.queue_triggers(out, GameEvent("summoned", minion.piece, hero(minion.side), arrivals=here_before))


def summon(out: Outcome, job: Job, seat: Seat, card: cards.Card, count: int) -> None:
    minions = [zones.add_minion(out.state, seat, card, summoned=True) for _ in range(_how_many_fit(out, seat, count))]
    for minion in minions:
        out.log(Fact(Kind.SUMMONED, Rule.SUMMON, seat, minion.piece, job.source, card=card))
        job.summoned += triggers.ability_jobs(minion, "entry")
    _log_no_room(out, job, seat, count - len(minions))
    _finish_arrival(out, job, minions)


def _copy_condition(minion: Minion, model: Minion) -> None:
    minion.damage, minion.silenced, minion.lost = model.damage, model.silenced, model.lost
    minion.bonuses = tuple(replace(bonus, laid=0) for bonus in model.bonuses)


def _set_stats(minion: Minion, job: Job, attack: int | None, health: int | None) -> None:
    if attack is not None or health is not None:
        minion.bonuses += (Bonus(Rule.SET_STAT, job.source, set_attack=attack, set_health=health),)
        minion.damage = minion.damage if health is None else 0


def copy(out: Outcome, job: Job, seat: Seat, models: list[Minion], effect: cards.Copy) -> None:
    minions = []
    for model in models[: _how_many_fit(out, seat, len(models))]:
        minion = zones.add_minion(out.state, seat, model.card, summoned=True)
        if not (effect.fresh or model.dead):
            _copy_condition(minion, model)
        _set_stats(minion, job, effect.attack, effect.health)
        bonuses.strip(minion, effect.without)
        out.log(Fact(Kind.COPIED, Rule.TRANSFORM, seat, minion.piece, job.source, card=model.card))
        minions.append(minion)
    _log_no_room(out, job, seat, len(models) - len(minions))
    if effect.health_left is not None:
        _set_health_left(out, minions, effect.health_left)
    _finish_arrival(out, job, minions)


def _set_health_left(out: Outcome, minions: list[Minion], health: int) -> None:
    out.refresh()
    for minion in minions:
        minion.damage = max(0, minion.full_health - health)


def transform(out: Outcome, job: Job, minion: Minion, into: cards.Card | Minion, effect: cards.Transform) -> None:
    """Turn the minion into another. It keeps its place, its paper card and its counters, but no damage or bonus."""
    was, card = minion.piece, into.card if isinstance(into, Minion) else into
    minion.paper, minion.card = minion.paper or minion.card, card
    minion.damage, minion.bonuses, minion.lost, minion.silenced, minion.destroyed = 0, (), (), False, False
    minion.just_arrived, minion.attacks_made, minion.attacks_granted = True, 0, None
    if isinstance(into, Minion) and not into.dead:
        _copy_condition(minion, into)
    _set_stats(minion, job, effect.attack, effect.health)
    out.log(Fact(Kind.TRANSFORMED, Rule.TRANSFORM, minion.side, was, job.source, card=card))
    zones.discard_all_influence(out, minion, keep_top=job.lays_influence and job.target == minion.id)


def switch_sides(out: Outcome, job: Job, minion: Minion, *, borrowed: bool = False) -> None:
    seat = OTHER[minion.side]
    if not _how_many_fit(out, seat, 1):
        _log_no_room(out, job, seat, 1)
        return
    zones.take_from_row(out.state, minion)
    minion.side, minion.attacks_made, minion.attacks_granted = seat, 0, None
    minion.borrowed, minion.just_arrived = borrowed, not borrowed
    out.state.sides[seat].minions.append(minion)
    out.log(Fact(Kind.SWITCHED_SIDES, Rule.CARD_ANATOMY, seat, minion.piece, job.source))


def return_reborn(out: Outcome, job: Job) -> None:
    """Return a Reborn minion with 1 Health. Its card was not discarded, so that happens here if there is no room."""
    assert job.source
    dead = out.state.recall(job.source.id)
    if not isinstance(dead, Minion) or out.state.minion(dead.id):
        return
    if not _how_many_fit(out, dead.side, 1):
        _log_no_room(out, job, dead.side, 1)
        zones.put_card_away(out, dead)
        return
    minion = zones.add_minion(out.state, dead.side, dead.card, summoned=dead.summoned)
    minion.owner, minion.paper, minion.lost = dead.owner, dead.paper, ("reborn",)
    _set_health_left(out, [minion], 1)
    out.log(Fact(Kind.REBORN, Rule.REBORN, minion.side, minion.piece, job.source))
    _finish_arrival(out, job, [minion])

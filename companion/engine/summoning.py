"""Minions that come from anywhere but the hand: summons, copies, transformations, changed sides and the reborn."""

from msgspec.structs import replace

from companion.engine import bonuses, cards, triggers, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import MAX_MINIONS, OTHER, Bonus, Happening, Job, Minion, Seat, hero


def _fitting(out: Outcome, seat: Seat, count: int) -> int:
    return min(count, MAX_MINIONS - len(out.state.sides[seat].minions))


def _no_room(out: Outcome, job: Job, seat: Seat, count: int) -> None:
    if count:
        out.tell(Fact(Kind.NO_ROOM, Rule.BOARD_LIMIT, seat, None, job.source, count))


def _welcome(out: Outcome, job: Job, minions: list[Minion]) -> None:
    """Minions that arrive together don't hear each other do so."""
    job.affected = tuple(minion.id for minion in minions)
    out.refresh()
    for minion in minions:
        here_before = out.state.arrivals - len(minions)
        triggers.announce(out, Happening("summoned", minion.piece, hero(minion.side), arrivals=here_before))


def summon(out: Outcome, job: Job, seat: Seat, card: cards.Card, count: int) -> None:
    minions = [zones.arrive(out.state, seat, card, summoned=True) for _ in range(_fitting(out, seat, count))]
    for minion in minions:
        out.tell(Fact(Kind.SUMMONED, Rule.SUMMON, seat, minion.piece, job.source, card=card))
        job.summoned += triggers.ability(minion, "entry")
    _no_room(out, job, seat, count - len(minions))
    _welcome(out, job, minions)


def _take_after(minion: Minion, model: Minion) -> None:
    minion.damage, minion.silenced, minion.lost = model.damage, model.silenced, model.lost
    minion.bonuses = tuple(replace(bonus, laid=0) for bonus in model.bonuses)


def _resize(minion: Minion, job: Job, attack: int | None, health: int | None) -> None:
    if attack is not None or health is not None:
        minion.bonuses += (Bonus(Rule.SET_STAT, job.source, set_attack=attack, set_health=health),)
        minion.damage = minion.damage if health is None else 0


def copy(out: Outcome, job: Job, seat: Seat, models: list[Minion], effect: cards.Copy) -> None:
    minions = []
    for model in models[: _fitting(out, seat, len(models))]:
        minion = zones.arrive(out.state, seat, model.card, summoned=True)
        if not (effect.fresh or model.dead):
            _take_after(minion, model)
        _resize(minion, job, effect.attack, effect.health)
        bonuses.strip(minion, effect.without)
        out.tell(Fact(Kind.COPIED, Rule.TRANSFORM, seat, minion.piece, job.source, card=model.card))
        minions.append(minion)
    _no_room(out, job, seat, len(models) - len(minions))
    if effect.health_left is not None:
        _leave_with(out, minions, effect.health_left)
    _welcome(out, job, minions)


def _leave_with(out: Outcome, minions: list[Minion], health: int) -> None:
    out.refresh()
    for minion in minions:
        minion.damage = max(0, minion.full_health - health)


def transform(out: Outcome, job: Job, minion: Minion, into: cards.Card | Minion, effect: cards.Transform) -> None:
    """It keeps its place, its paper card and its markers, and nothing else."""
    was, card = minion.piece, into.card if isinstance(into, Minion) else into
    minion.paper, minion.card = minion.paper or minion.card, card
    minion.damage, minion.bonuses, minion.lost, minion.silenced, minion.destroyed = 0, (), (), False, False
    minion.just_arrived, minion.attacks_made, minion.attacks_granted = True, 0, None
    if isinstance(into, Minion) and not into.dead:
        _take_after(minion, into)
    _resize(minion, job, effect.attack, effect.health)
    out.tell(Fact(Kind.TRANSFORMED, Rule.TRANSFORM, minion.side, was, job.source, card=card))
    zones.shed_influence(out, minion, keep_top=job.lays_influence and job.target == minion.id)


def switch_sides(out: Outcome, job: Job, minion: Minion, *, borrowed: bool = False) -> None:
    seat = OTHER[minion.side]
    if not _fitting(out, seat, 1):
        _no_room(out, job, seat, 1)
        return
    zones.lift(out.state, minion)
    minion.side, minion.attacks_made, minion.attacks_granted = seat, 0, None
    minion.borrowed, minion.just_arrived = borrowed, not borrowed
    out.state.sides[seat].minions.append(minion)
    out.tell(Fact(Kind.SWITCHED_SIDES, Rule.CARD_ANATOMY, seat, minion.piece, job.source))


def be_reborn(out: Outcome, job: Job) -> None:
    """Its card never left the table."""
    assert job.source
    dead = out.state.recall(job.source.id)
    if not isinstance(dead, Minion) or out.state.minion(dead.id):
        return
    if not _fitting(out, dead.side, 1):
        _no_room(out, job, dead.side, 1)
        zones.put_away(out, dead)
        return
    minion = zones.arrive(out.state, dead.side, dead.card, summoned=dead.summoned)
    minion.owner, minion.paper, minion.lost = dead.owner, dead.paper, ("reborn",)
    _leave_with(out, [minion], 1)
    out.tell(Fact(Kind.REBORN, Rule.REBORN, minion.side, minion.piece, job.source))
    _welcome(out, job, [minion])

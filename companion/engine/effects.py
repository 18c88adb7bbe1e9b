"""What each effect does to the position. Nothing dies here: see `resolving`."""

from msgspec.structs import replace

from companion.engine import cards, stats, targets, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import (
    HERO_HEALTH,
    MAX_CRYSTALS,
    MAX_MINIONS,
    OTHER,
    Bonus,
    Job,
    Minion,
    Part,
    Piece,
)

MAX_BONUSES = 100


def run(out: Outcome, job: Job, effect: cards.Directed | cards.Summon) -> None:
    if isinstance(effect, cards.Summon):
        _summon(out, job, effect)
    else:
        for piece in targets.reached(out.state, job, effect):
            _land(out, job, effect, piece)
    stats.refresh(out.state)


def _land(out: Outcome, job: Job, effect: cards.Directed, piece: Piece) -> None:
    power = sum(part.amount for part in job.spell_power)
    match effect:
        case cards.Damage():
            hurt(out, job, piece, effect.amount + power, job.source, job.spell_power)
        case cards.Heal():
            _heal(out, job, piece, effect.amount + power)
        case cards.Draw():
            zones.draw(out, piece.side, effect.amount, job.rule)
        case cards.Crystals():
            _crystals(out, job, effect, piece)
        case _ if minion := out.state.minion(piece.id):
            _land_on_minion(out, job, effect, minion)


def _land_on_minion(out: Outcome, job: Job, effect: cards.Directed, minion: Minion) -> None:
    match effect:
        case cards.Destroy():
            minion.destroyed = True
            out.tell(Fact(Kind.DESTROYED, job.rule, job.seat, minion.piece, job.source))
        case cards.Buff():
            bonus = Bonus("influence", job.source, effect.attack, effect.health, effect.keywords)
            _add_bonus(out, job, minion, replace(bonus, this_turn=effect.this_turn))
        case cards.SetStats():
            if effect.health is not None:
                minion.damage = 0
            bonus = Bonus("set-stat", job.source, set_attack=effect.attack, set_health=effect.health)
            _add_bonus(out, job, minion, replace(bonus, this_turn=effect.this_turn))
        case cards.Silence():
            minion.silenced, minion.bonuses = True, ()
            out.tell(Fact(Kind.SILENCED, "card-anatomy", job.seat, minion.piece, job.source))
            zones.shed_influence(out, minion, keep_top=job.lays_influence and job.target == minion.id)
        case cards.ReturnToHand() | cards.Remove():
            out.tell(Fact(Kind.REMOVED, "card-anatomy", job.seat, minion.piece, job.source))
            zones.leave(out, minion, to_hand=isinstance(effect, cards.ReturnToHand))
        case cards.SwitchSides():
            _switch_sides(out, job, minion)


def hurt(out: Outcome, job: Job, piece: Piece, amount: int, source: Piece | None, parts: tuple[Part, ...]) -> None:
    if minion := out.state.minion(piece.id):
        before = minion.health
        if amount and not minion.damage:
            job.newly_hurt += (minion.id,)
        minion.damage += amount
    else:
        side = out.state.sides[piece.side]
        before = side.health
        side.health -= amount
    seat = source.side if source else job.seat
    out.tell(Fact(Kind.DAMAGED, job.rule, seat, piece, source, amount, before, before - amount, parts))


def _heal(out: Outcome, job: Job, piece: Piece, amount: int) -> None:
    if minion := out.state.minion(piece.id):
        before = minion.health
        minion.damage = max(0, minion.damage - amount)
        after = minion.health
    else:
        side = out.state.sides[piece.side]
        before = side.health
        # A correction can put a hero above full; healing then leaves it there.
        after = side.health = max(before, min(HERO_HEALTH, before + amount))
    out.tell(Fact(Kind.HEALED, "healing", job.seat, piece, job.source, amount, before, after, job.spell_power))


def within_crystal_limits(count: int) -> int:
    return max(0, min(MAX_CRYSTALS, count))


def _crystals(out: Outcome, job: Job, effect: cards.Crystals, piece: Piece) -> None:
    side = out.state.sides[piece.side]
    if effect.lasting:
        kind, before = Kind.CRYSTALS_OWNED, side.crystals
        after = side.crystals = within_crystal_limits(before + effect.amount)
        if effect.amount < 0:
            side.ready = min(side.ready, side.crystals)
    elif piece.side == out.state.active:
        kind, before = Kind.CRYSTALS_NOW, side.ready
        after = side.ready = within_crystal_limits(before + effect.amount)
    else:
        kind, before = Kind.CRYSTALS_NEXT_TURN, side.crystals_next_turn
        after = side.crystals_next_turn = before + effect.amount
    out.tell(Fact(kind, "crystals", piece.side, piece, job.source, effect.amount, before, after))


def _add_bonus(out: Outcome, job: Job, minion: Minion, bonus: Bonus) -> None:
    out.tell(Fact(Kind.BONUS_GAINED, bonus.rule, job.seat, minion.piece, job.source, bonus=bonus))
    last = minion.bonuses[-1] if minion.bonuses else None
    # A bonus that repeats, such as one at the end of every turn, stays one line.
    if last and replace(last, attack=0, health=0) == replace(bonus, attack=0, health=0):
        bonus = replace(bonus, attack=last.attack + bonus.attack, health=last.health + bonus.health)
        minion.bonuses = minion.bonuses[:-1]
    minion.bonuses += (bonus,)
    if max(len(minion.bonuses), len(minion.influence)) > MAX_BONUSES:
        raise Refusal(Reason.ENDLESS, "card-anatomy")


def _summon(out: Outcome, job: Job, effect: cards.Summon) -> None:
    seat = job.seat if effect.to == "own_hero" else OTHER[job.seat]
    fitting = min(effect.count, MAX_MINIONS - len(out.state.sides[seat].minions))
    for _ in range(fitting):
        minion = zones.arrive(out.state, seat, effect.card, summoned=True)
        out.tell(Fact(Kind.SUMMONED, "summon", seat, minion.piece, job.source, card=effect.card))
        job.summoned += ability(minion, "entry")
    if fitting < effect.count:
        out.tell(Fact(Kind.NO_ROOM, "board-limit", seat, amount=effect.count - fitting))


def _switch_sides(out: Outcome, job: Job, minion: Minion) -> None:
    seat = OTHER[minion.side]
    if len(out.state.sides[seat].minions) >= MAX_MINIONS:
        out.tell(Fact(Kind.NO_ROOM, "board-limit", seat, amount=1))
        return
    zones.lift(out.state, minion)
    minion.side, minion.just_arrived, minion.attacks_made, minion.attacks_granted = seat, True, 0, None
    out.state.sides[seat].minions.append(minion)
    out.tell(Fact(Kind.SWITCHED_SIDES, "card-anatomy", seat, minion.piece, job.source))


def ability(minion: Minion, moment: cards.Moment) -> tuple[Job, ...]:
    """The job that a minion's ability queues at this moment, if it has one."""
    effects = minion.at(moment)
    if not effects:
        return ()
    rule = "turn-order" if moment in ("turn_start", "turn_end") else moment
    return (Job(minion.side, rule, effects, minion.piece, moment),)

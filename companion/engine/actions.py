"""The active player's actions, carried out. `legality` has already allowed them."""

from companion.engine import effects, moves, resolving, stats, zones
from companion.engine.cards import aimed, is_influence
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.state import (
    HERO_ATTACK_COST,
    HERO_ATTACK_DAMAGE,
    Influence,
    Job,
    Part,
    Piece,
    Seat,
    Step,
    hero,
)


def _spend(out: Outcome, seat: Seat, amount: int) -> tuple[int, int]:
    """Turn crystals; gives the ready count before and after. An override can't take it below 0."""
    side = out.state.sides[seat]
    before, side.ready = side.ready, max(0, side.ready - amount)
    return before, side.ready


def _act(out: Outcome, seat: Seat, step: Step, attacker: str | None = None) -> None:
    """Move along the order of actions. Whatever comes between a Frenzy's attacks forfeits the second."""
    state = out.state
    if seat == state.active:
        state.step = max(state.step, step)
    previous = state.minion(state.last_attacker) if state.last_attacker else None
    if previous and previous.id != attacker and previous.attacks_left and previous.attacks_granted is None:
        out.tell(Fact(Kind.FRENZY_FORFEITED, "frenzy", previous.side, previous.piece))
    state.last_attacker = attacker


def pay(out: Outcome, seat: Seat, move: moves.Pay) -> None:
    side = out.state.sides[seat]
    before, after = _spend(out, seat, move.amount)
    kind = Kind.PAID_FOR_CARD if move.card else Kind.PAID
    out.tell(Fact(kind, "crystals", seat, amount=move.amount, before=before, after=after))
    if move.card and side.hand:
        side.hand -= 1
        side.discard += 1
    _act(out, seat, Step.CARDS)


def play(out: Outcome, seat: Seat, move: moves.Play) -> None:
    state, card = out.state, move.card
    side = state.sides[seat]
    side.hand = max(0, side.hand - 1)
    zones.mark_played(side, card)
    before, after = _spend(out, seat, move.price)
    minion = zones.arrive(state, seat, card, summoned=False) if card.kind == "minion" else None
    piece = minion.piece if minion else Piece("spell", seat, card.name)
    out.tell(Fact(Kind.PLAYED, "crystals", seat, piece, None, move.price, before, after, card=card))
    _act(out, seat, Step.CARDS)
    if minion is None:
        _cast(out, piece, move)
        return
    entries = effects.ability(minion, "entry")
    for job in entries:
        job.target = move.target if aimed(job.effects) else None
    state.queue += entries
    resolving.settle(out, Job(seat, "auras"))


def _cast(out: Outcome, spell: Piece, move: moves.Play) -> None:
    side = out.state.sides[spell.side]
    power = tuple(
        Part("spell-power", minion.piece, minion.spell_power) for minion in side.minions if minion.spell_power
    )
    job = Job(spell.side, "spells", move.card.effects, spell, target=move.target, spell_power=power)
    bearer = out.state.minion(move.target)
    if bearer and is_influence(move.card):
        bearer.influence += (Influence(spell.side, move.card),)
        job.lays_influence = True
        out.tell(Fact(Kind.INFLUENCE_LAID, "influence", spell.side, bearer.piece, spell))
    else:
        side.discard += 1
        out.tell(Fact(Kind.SPELL_DISCARDED, "spells", spell.side, spell))
    resolving.run(out, job)


def hero_attack(out: Outcome, seat: Seat, move: moves.HeroAttack) -> None:
    target = out.state.piece(move.target)
    assert target
    before, after = _spend(out, seat, HERO_ATTACK_COST)
    out.state.sides[seat].hero_attacked = True
    out.tell(Fact(Kind.HERO_ATTACKED, "hero-attack", seat, target, hero(seat), HERO_ATTACK_COST, before, after))
    _act(out, seat, Step.HERO_ATTACK)
    job = Job(seat, "hero-attack")
    effects.hurt(out, job, target, HERO_ATTACK_DAMAGE, hero(seat), ())
    resolving.settle(out, job)


def attack(out: Outcome, seat: Seat, move: moves.Attack) -> None:
    state = out.state
    attacker, target, defender = state.minion(move.attacker), state.piece(move.target), state.minion(move.target)
    assert attacker
    assert target
    out.tell(Fact(Kind.ATTACKED, "combat", seat, target, attacker.piece))
    touched = [minion for minion in (attacker, defender, state.minion(state.last_attacker)) if minion]
    _act(out, seat, Step.MINION_ATTACKS, attacker.id)
    attacker.attacks_made += 1
    if attacker.attacks_granted == 2 and "frenzy" in attacker.keywords:
        # Two attacks given back to a Frenzy still come one directly after the other.
        attacker.attacks_granted, attacker.attacks_made, attacker.just_arrived = None, 1, False
    elif attacker.attacks_granted:
        attacker.attacks_granted -= 1
    job = Job(seat, "combat")
    # Attack is refreshed only after both blows, so they are simultaneous.
    effects.hurt(out, job, target, attacker.attack, attacker.piece, stats.attack_parts(attacker))
    if defender and defender is not attacker:
        effects.hurt(out, job, attacker.piece, defender.attack, defender.piece, stats.attack_parts(defender))
    resolving.settle(out, job, touched)

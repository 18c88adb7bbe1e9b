"""These functions carry out the active player's actions, which `legality` has already allowed."""

from companion.engine import (
    bonuses,
    cards,
    crystals,
    damage,
    markers,
    moves,
    pricing,
    resolving,
    stats,
    targeting,
    triggers,
    zones,
)
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.selecting import summarise_card
from companion.engine.state import (
    HERO_ATTACK_COST,
    HERO_ATTACK_DAMAGE,
    CardSummary,
    GameEvent,
    Job,
    LaidCard,
    Minion,
    Piece,
    Seat,
    TurnStep,
    hero,
)


def _advance_turn_step(out: Outcome, seat: Seat, step: TurnStep, attacker: str | None = None) -> list[Minion]:
    """Move along the order of actions, and return the previous attacker, whose attacks left may have changed.

    Any action between a Frenzy's two attacks forfeits the second.
    """
    state = out.state
    if seat == state.active and step > state.step:
        state.step = step
    previous = state.minion(state.last_attacker) if state.last_attacker else None
    if previous and previous.id != attacker and previous.attacks_left and previous.attacks_granted is None:
        out.log(Fact(Kind.FRENZY_FORFEITED, Rule.FRENZY, previous.side, previous.piece))
    state.last_attacker = attacker
    return [previous] if previous else []


def _unknown_card_played(out: Outcome, seat: Seat, cost: int) -> None:
    side, card = out.state.sides[seat], CardSummary(cost=cost)
    side.hand = max(0, side.hand - 1)
    side.plays = (*side.plays, card)[-zones.MAX_REMEMBERED :]
    triggers.queue_triggers(out, GameEvent("played", hero(seat), amount=cost, card=card))


def _unknown_spell_cast(out: Outcome, seat: Seat, card: cards.Card) -> None:
    state, side = out.state, out.state.sides[seat]
    pricing.use_one_off_prices(state, seat, card)
    side.hand = max(0, side.hand - 1)
    side.plays = (*side.plays, summarise_card(card))[-zones.MAX_REMEMBERED :]
    side.spells_cast += 1
    events = _events_of_playing(out, targeting.card_job(state, seat, card), side.plays[-1], state.arrivals)
    for after in (False, True):
        for event in events:
            triggers.queue_triggers(out, event, after=after)


def pay(out: Outcome, seat: Seat, move: moves.Pay) -> None:
    side = out.state.sides[seat]
    before, after = crystals.spend(side, move.amount)
    kind = Kind.PAID_FOR_CARD if move.card else Kind.PAID
    out.log(Fact(kind, Rule.CRYSTALS, seat, amount=move.amount, before=before, after=after))
    if move.card:
        side.discard += side.hand > 0
        _unknown_card_played(out, seat, move.amount)
    _advance_turn_step(out, seat, TurnStep.CARDS)
    resolving.settle(out, Job(seat, Rule.AURAS))


def lay(out: Outcome, seat: Seat, move: moves.Lay) -> None:
    markers.lay_beside(out, seat, LaidCard(move.face_up, move.name), cast=move.spell)
    if move.cost is not None:
        before, after = crystals.spend(out.state.sides[seat], move.cost)
        out.log(Fact(Kind.PAID, Rule.CRYSTALS, seat, amount=move.cost, before=before, after=after))
        if move.overload:
            out.state.sides[seat].overload += move.overload
            source = Piece("spell", seat, move.name)
            out.log(Fact(Kind.OVERLOADED, Rule.OVERLOAD, seat, None, source, move.overload))
        cost = move.cost if move.printed is None else move.printed
        if move.spell:
            _unknown_spell_cast(out, seat, cards.Card(name=move.name, kind="spell", cost=cost, overload=move.overload))
        else:
            _unknown_card_played(out, seat, cost)
        _advance_turn_step(out, seat, TurnStep.CARDS)
        resolving.settle(out, Job(seat, Rule.AURAS))


def play(out: Outcome, seat: Seat, move: moves.Play) -> None:
    state, card = out.state, move.card
    side = state.sides[seat]
    job = targeting.card_job(state, seat, card, move.choice)
    wanted = targeting.aimed_effects(state, job)
    job.target, job.from_hand = move.target if wanted else None, True
    parts = pricing.parts(state, seat, card) if move.cost is None else ()
    price = (card.cost or 0) + sum(part.amount for part in parts) if move.cost is None else move.cost
    pricing.use_one_off_prices(state, seat, card)
    side.hand = max(0, side.hand - 1)
    side.plays = (*side.plays, summarise_card(card))[-zones.MAX_REMEMBERED :]
    zones.mark_played(side, card)
    before, after = crystals.spend(side, price)
    here_before = state.arrivals
    if card.kind == "minion":
        minion = zones.add_minion(state, seat, card, summoned=False, at=move.at)
        minion.paid = price if price == card.cost == before - after and not parts else None
        job.source = minion.piece
    assert job.source
    out.log(Fact(Kind.PLAYED, Rule.CRYSTALS, seat, job.source, None, price, before, after, parts, card=card))
    if card.overload:
        side.overload += card.overload
        out.log(Fact(Kind.OVERLOADED, Rule.OVERLOAD, seat, None, job.source, card.overload))
    _advance_turn_step(out, seat, TurnStep.CARDS)
    if card.kind == "spell":
        _cast(out, job, card, wanted)
    resolving.settle(out, Job(seat, Rule.AURAS))
    if state.has_triggers:
        job.afterwards = _events_of_playing(out, job, side.plays[-1], here_before)
        for event in job.afterwards:
            state.queue += triggers.jobs_for_event(out, event, after=False)
    if job.effects or job.afterwards or job.is_spell:
        state.queue += (job,)


def _cast(out: Outcome, job: Job, card: cards.Card, wanted: targeting.AimedEffects) -> None:
    side = out.state.sides[job.seat]
    side.discard += 1
    side.spells_cast += 1
    job.spell, job.keywords, job.spell_power = card, card.keywords, stats.spell_power(out.state, job.seat)
    job.target_asked = bool(wanted)  # A spell that an override played without a target must not ask for one.
    if (bearer := out.state.minion(job.target)) and any(map(is_lasting, wanted.sure)):
        zones.lay_spell_on(out, job, bearer)


def is_lasting(effect: cards.Effect) -> bool:
    if not isinstance(effect, cards.Buff | cards.SetStats):
        return False
    pick, keywords = cards.pick_of(effect.to), effect.keywords if isinstance(effect, cards.Buff) else ()
    on_target = pick.how == "chosen" and pick.beside != "only"
    return on_target and bonuses.lasts(
        this_turn=effect.this_turn, until_next_turn=effect.until_next_turn, keywords=keywords
    )


def _events_of_playing(out: Outcome, job: Job, card: CardSummary, arrivals: int) -> tuple[GameEvent, ...]:
    assert job.source
    player = hero(job.seat)
    if not job.is_spell:
        played = GameEvent("played", job.source, player, card.cost, card, arrivals)
        return played, GameEvent("summoned", job.source, player, arrivals=arrivals)
    target = out.state.piece(job.target) if job.target else None
    return (
        GameEvent("played", player, target, card.cost, card, arrivals),
        GameEvent("cast", player, target, card.cost, card, arrivals),
        *([GameEvent("targeted", target, player, card.cost, arrivals=arrivals)] if target else []),
    )


def hero_attack(out: Outcome, seat: Seat, move: moves.HeroAttack) -> None:
    striker, target = out.state.hero(seat), out.state.body(move.target)
    assert target
    before, after = crystals.spend(striker.player, HERO_ATTACK_COST)
    striker.player.hero_attacked = True
    out.log(Fact(Kind.HERO_ATTACKED, Rule.HERO_ATTACK, seat, target.piece, hero(seat), HERO_ATTACK_COST, before, after))
    touched = _advance_turn_step(out, seat, TurnStep.HERO_ATTACK) + ([target] if isinstance(target, Minion) else [])
    damage.declare_attack(out, striker, target)
    job = Job(seat, Rule.HERO_ATTACK)
    damage.deal_damage(out, job, target, HERO_ATTACK_DAMAGE, (), striker)
    triggers.queue_triggers(out, GameEvent("hero_attack", hero(seat), target.piece))
    resolving.settle(out, job, touched)


def attack(out: Outcome, seat: Seat, move: moves.Attack) -> None:
    state = out.state
    attacker, target = state.minion(move.attacker), state.body(move.target)
    assert attacker
    assert target
    piece = attacker.piece
    out.log(Fact(Kind.ATTACKED, Rule.COMBAT, seat, target.piece, piece))
    touched = [attacker, *_advance_turn_step(out, seat, TurnStep.MINION_ATTACKS, attacker.id)]
    attacker.attacks_made += 1
    if attacker.attacks_granted == 2 and "frenzy" in attacker.keywords:
        # When a correction gives a Frenzy both attacks back, the second must still follow the first directly.
        attacker.attacks_granted, attacker.attacks_made, attacker.just_arrived = None, 1, False
    elif attacker.attacks_granted:
        attacker.attacks_granted -= 1
    job = Job(seat, Rule.COMBAT, (), piece, "blows", target.id, afterwards=damage.declare_attack(out, attacker, target))
    first = [triggered for event in job.afterwards for triggered in triggers.jobs_for_event(out, event, after=False)]
    if first:
        out.refresh(touched)
        state.queue += (*first, job)
    else:
        resolving.resolve_fight(out, job, [*touched, target] if isinstance(target, Minion) else touched)

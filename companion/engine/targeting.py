"""An ability has at most one chosen target. This module decides whether it needs one, and who may be chosen."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.engine import cards, moves
from companion.engine.cards import Effect, Effects, picks_in
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.selecting import Scope
from companion.engine.state import Body, Hero, Job, Minion, Option, Piece, Seat, State


class AimedEffects(NamedTuple):
    """These effects need the target. Those in `sure` will run, and those in `maybe` are in a branch that may run."""

    sure: list[Effect]
    maybe: list[Effect]

    def __bool__(self) -> bool:
        return bool(self.sure or self.maybe)


def is_aimed(effect: Effect) -> bool:
    if isinstance(effect, cards.Directed) and isinstance(effect.to, str) and effect.to in cards.AIMS:
        return True
    return any(pick.how == "chosen" for pick in picks_in(effect))


def _known_beforehand(number: cards.SignedNumber) -> bool:
    if isinstance(number, cards.Sum):
        return all(map(_known_beforehand, number.terms))
    return not isinstance(number, cards.Roll | cards.Recalled) and all(
        pick.how == "all" and pick.ref not in ("target", "affected") for pick in picks_in(number)
    )


def aimed_effects(state: State, job: Job) -> AimedEffects:
    """Find the job's effects that need its target. A mode that isn't chosen yet is left out, and asks later."""
    found, choice = AimedEffects([], []), job.choice

    def walk(effects: Effects, into: list[Effect]) -> None:
        nonlocal choice
        for effect in effects:
            if is_aimed(effect):
                into.append(effect)
            if isinstance(effect, cards.If) and _known_beforehand(effect.test.number):
                walk(effect.then if Scope(state, job).holds(effect.test) else effect.otherwise, into)
            elif isinstance(effect, cards.Choose) and not effect.random:
                mode, choice = choice, None
                walk(effect.modes[mode] if mode is not None and mode < len(effect.modes) else (), into)
            elif not isinstance(effect, cards.Buff):
                walk(effect.inner(), into if isinstance(effect, cards.Repeat) else found.maybe)

    walk(job.effects, found.sure)
    return found


def card_job(state: State, seat: Seat, card: cards.Card, choice: int | None = None) -> Job:
    """Return the job that playing the card would run: a spell's effects, or a minion's Entry."""
    if card.kind == "spell":
        return Job(seat, Rule.SPELLS, card.effects, Piece("spell", seat, card.name), choice=choice)
    return Job(seat, Rule.ENTRY, card.entry, Piece(state.next_id, seat, card.name), "entry", choice=choice)


def by_hand_job(state: State, seat: Seat, move: moves.ByHand) -> Job:
    """Return the job for an effect by hand.

    An effect that carries out a waiting card's text counts as that card's, so the card's Spell Power and keywords
    apply, and so does Intercept.
    """
    card = state.prompt
    if not (move.for_card and card and card.source):
        return Job(seat, Rule.SPELLS, (move.effect,), target=move.target)
    job = Job(card.seat, card.rule, (move.effect,), card.source, card.moment, move.target)
    job.keywords, job.event = card.keywords, card.event
    job.spell_power = () if move.exact else card.spell_power
    return job


def first_choice(effects: Effects) -> cards.Choose | None:
    """Return the choose-one that a move's `choice` answers."""
    for effect in effects:
        if isinstance(effect, cards.Choose) and not effect.random:
            return effect
        if not isinstance(effect, cards.Buff) and (inner := first_choice(effect.inner())):
            return inner
    return None


def works_on(effect: cards.Directed, body: Body) -> bool:
    return effect.on_heroes if isinstance(body, Hero) else effect.on_minions


def _suits(scope: Scope, effect: Effect, body: Body) -> bool:
    if isinstance(effect, cards.Directed) and cards.pick_of(effect.to).how == "chosen":
        if not works_on(effect, body):
            return False
    elif isinstance(effect, cards.Copy | cards.Swap | cards.Transform) and isinstance(body, Hero):
        return False
    return all(
        any(found.id == body.id for found in scope.candidates(pick)) if pick.where.extreme else scope.fits(pick, body)
        for pick in picks_in(effect)
        if pick.how == "chosen"
    )


def protections(body: Body, seat: Seat, *, by_magic: bool) -> list[Refusal]:
    """Return a refusal for each status that stops `seat` from targeting the body.

    `by_magic` is true for spells and the Hero Attack.
    """
    found = []
    if body.keywords:
        if body.side != seat and "stealth" in body.keywords:
            found.append(Refusal(Reason.STEALTHY, Rule.STEALTH, body.piece))
        if body.side != seat and "immune" in body.keywords:
            found.append(Refusal(Reason.IMMUNE, Rule.IMMUNE, body.piece))
        if by_magic and "elusive" in body.keywords:
            found.append(Refusal(Reason.ELUSIVE, Rule.ELUSIVE, body.piece))
    return found


def _unfit(state: State, job: Job, wanted: AimedEffects, body: Body) -> Iterator[Refusal]:
    if job.moment == "entry" and job.source and job.source.id == body.id:
        yield Refusal(Reason.ENTRY_ON_ITSELF, Rule.ENTRY)
    scope = Scope(state, job)
    # The effects share one target, so it must suit each that is sure to run.
    if not (all if wanted.sure else any)(_suits(scope, effect, body) for effect in wanted.sure or wanted.maybe):
        yield Refusal(Reason.WRONG_TARGET, job.rule, body.piece)
    if job.source:
        yield from protections(body, job.seat, by_magic=job.is_spell)


def intercepted(guards: list[Minion], target: Body, option: Option | None) -> Iterator[Refusal]:
    if guards and all(guard is not target for guard in guards):
        yield Refusal(Reason.INTERCEPTED, Rule.INTERCEPT, guards[0].piece, held=len(guards), option=option)


def refusals(state: State, job: Job, wanted: AimedEffects, body: Body) -> Iterator[Refusal]:
    yield from _unfit(state, job, wanted, body)
    hurts = any(isinstance(effect, cards.Damage) for effect in wanted.sure + wanted.maybe)
    if not (hurts and job.is_spell and body.side != job.seat and state.options.intercept_stops_spells):
        return
    guards = [
        minion
        for minion in state.sides[body.side].minions
        if "intercept" in minion.keywords and not minion.dead and not any(_unfit(state, job, wanted, minion))
    ]
    yield from intercepted(guards, body, "intercept_stops_spells")


def legal_targets(state: State, job: Job) -> list[Body]:
    wanted = aimed_effects(state, job)
    return [body for body in state.bodies() if not any(refusals(state, job, wanted, body))] if wanted else []

"""Which abilities an event or a moment sets off, as jobs in the order that they will run."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from companion.engine.cards import Effects, Moment, Trigger, Whom, pick_of
from companion.engine.facts import Outcome
from companion.engine.rules import Rule
from companion.engine.selecting import Scope, card_fits, on_side
from companion.engine.state import HEROES, Body, Happening, Job, Minion, Piece, Seat, State, minion_or_side

_MOMENT_RULES: dict[Moment, Rule] = {"entry": Rule.ENTRY, "deathrattle": Rule.DEATHRATTLE, "fuse": Rule.FUSE}


def ability(minion: Minion, moment: Moment) -> tuple[Job, ...]:
    """The jobs that a minion queues at this moment: its own, then any that it was given."""
    held: list[Effects] = [minion.at(moment)]
    if moment == "deathrattle":
        held += [bonus.deathrattle for bonus in minion.bonuses]
    rule = _MOMENT_RULES.get(moment, Rule.TURN_ORDER)
    return tuple([Job(minion.side, rule, effects, minion.piece, moment) for effects in held if effects])


def in_order(state: State, jobs: Iterable[Job]) -> tuple[Job, ...]:
    """The active player's first, oldest minion first."""

    def age(job: Job) -> tuple[bool, int]:
        assert job.source
        return job.source.side != state.active, int(job.source.id[1:] or 0)

    return tuple(sorted(jobs, key=age))


def abilities(state: State, minions: Iterable[Minion], moment: Moment) -> tuple[Job, ...]:
    jobs = [job for minion in minions for job in ability(minion, moment)]
    return in_order(state, jobs) if len(jobs) > 1 else tuple(jobs)


def _held_by(body: Body) -> Iterator[tuple[Trigger, Seat]]:
    """Each with the player whom it calls "you"."""
    if isinstance(body, Minion) and not body.silenced:
        for trigger in body.card.triggers:
            yield trigger, body.side
    for bonus in minion_or_side(body).bonuses:
        for trigger in bonus.triggers:
            yield trigger, bonus.source.side if trigger.for_giver and bonus.source else body.side


def _is_about(scope: Scope, whom: Whom, piece: Piece | None, happening: Happening) -> bool:
    if piece is None:
        return False
    pick = pick_of(whom)
    if happening.card and pick.kind == "hero":
        # A hero stands for its player, and the filter is about the card.
        return on_side(pick.side, piece.side, scope.job.seat) and card_fits(pick.where, happening.card)
    body = scope.state.recall(piece.side if piece.id == "spell" else piece.id)
    return body is not None and scope.covers(pick, body)


def _can_hear(body: Body, trigger: Trigger, happening: Happening) -> bool:
    if body.id in HEROES:
        return True
    if body.id == happening.who.id:
        # Its own arrival or death is for a trigger that names it.
        return happening.event not in ("played", "summoned", "died") or trigger.who == "self"
    arrived_later = happening.arrivals is not None and int(body.id[1:]) > happening.arrivals
    return not arrived_later and not (happening.event == "died" and body.dead)


def heard(out: Outcome, happening: Happening, *, after: bool | None = None) -> tuple[Job, ...]:
    """`after` keeps to the triggers that wait for the card or the fight, or to those that don't."""
    state = out.state
    if not state.watchful:
        return ()
    out.spend(3)
    jobs = []
    for body in state.bodies():
        for trigger, seat in _held_by(body):
            if trigger.on != happening.event or after not in (None, trigger.after):
                continue
            out.spend(1)
            job = Job(seat, Rule.TRIGGERS, trigger.effects, body.piece, "triggers", heard=happening)
            scope = Scope(state, job)
            if (
                _can_hear(body, trigger, happening)
                and on_side(trigger.during, state.active, seat)
                and _is_about(scope, trigger.who, happening.who, happening)
                and (trigger.by is None or _is_about(scope, trigger.by, happening.by, happening))
            ):
                jobs.append(replace(job, test=trigger.test))
    return in_order(state, jobs)


def announce(out: Outcome, happening: Happening, *, after: bool | None = None) -> None:
    """What it sets off waits until the running card or fight is done."""
    out.triggered += heard(out, happening, after=after)

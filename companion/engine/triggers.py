"""This module finds the abilities that an event or a moment sets off, and returns them as jobs in running order."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from companion.engine.cards import Effects, Moment, Trigger, Whom, pick_of
from companion.engine.facts import Outcome
from companion.engine.rules import Rule
from companion.engine.selecting import Scope, card_fits, on_side
from companion.engine.state import HEROES, Body, GameEvent, Job, Minion, Piece, Seat, State, minion_or_side

_MOMENT_RULES: dict[Moment, Rule] = {"entry": Rule.ENTRY, "deathrattle": Rule.DEATHRATTLE, "fuse": Rule.FUSE}


def ability_jobs(minion: Minion, moment: Moment) -> tuple[Job, ...]:
    """Return the jobs that a minion queues at this moment: its printed ability, then any that it was given."""
    held: list[Effects] = [minion.at(moment)]
    if moment == "deathrattle":
        held += [bonus.deathrattle for bonus in minion.bonuses]
    rule = _MOMENT_RULES.get(moment, Rule.TURN_ORDER)
    return tuple([Job(minion.side, rule, effects, minion.piece, moment) for effects in held if effects])


def in_order(state: State, jobs: Iterable[Job]) -> tuple[Job, ...]:
    """Sort the jobs with the active player's first, and each player's from the oldest minion to the newest."""

    def age(job: Job) -> tuple[bool, int]:
        assert job.source
        return job.source.side != state.active, int(job.source.id[1:] or 0)

    return tuple(sorted(jobs, key=age))


def ordered_ability_jobs(state: State, minions: Iterable[Minion], moment: Moment) -> tuple[Job, ...]:
    jobs = [job for minion in minions for job in ability_jobs(minion, moment)]
    return in_order(state, jobs) if len(jobs) > 1 else tuple(jobs)


def _triggers_on(body: Body) -> Iterator[tuple[Trigger, Seat]]:
    """Yield each of the body's triggers, with the player that "you" means in it."""
    if isinstance(body, Minion) and not body.silenced:
        for trigger in body.card.triggers:
            yield trigger, body.side
    for bonus in minion_or_side(body).bonuses:
        for trigger in bonus.triggers:
            yield trigger, bonus.source.side if trigger.for_giver and bonus.source else body.side


def _is_about(scope: Scope, whom: Whom, piece: Piece | None, event: GameEvent) -> bool:
    if piece is None:
        return False
    pick = pick_of(whom)
    if event.card and pick.kind == "hero":
        # A hero stands for its player, and the filter is about the card.
        return on_side(pick.side, piece.side, scope.job.seat) and card_fits(pick.where, event.card)
    body = scope.state.recall(piece.side if piece.id == "spell" else piece.id)
    return body is not None and scope.covers(pick, body)


def _can_react(body: Body, trigger: Trigger, event: GameEvent) -> bool:
    if body.id in HEROES:
        return True
    if body.id == event.who.id:
        # A minion reacts to its own arrival or death only if the trigger names "self".
        return event.kind not in ("played", "summoned", "died") or trigger.who == "self"
    arrived_later = event.arrivals is not None and int(body.id[1:]) > event.arrivals
    return not arrived_later and not (event.kind == "died" and body.dead)


def jobs_for_event(out: Outcome, event: GameEvent, *, after: bool | None = None) -> tuple[Job, ...]:
    """Return the jobs that the event triggers. If `after` is given, only triggers with that `after` are used."""
    state = out.state
    if not state.has_triggers:
        return ()
    out.spend(3)
    jobs = []
    for body in state.bodies():
        for trigger, seat in _triggers_on(body):
            if trigger.on != event.kind or after not in (None, trigger.after):
                continue
            out.spend(1)
            job = Job(seat, Rule.TRIGGERS, trigger.effects, body.piece, "triggers", event=event)
            scope = Scope(state, job)
            if (
                _can_react(body, trigger, event)
                and on_side(trigger.during, state.active, seat)
                and _is_about(scope, trigger.who, event.who, event)
                and (trigger.by is None or _is_about(scope, trigger.by, event.by, event))
            ):
                jobs.append(replace(job, test=trigger.test))
    return in_order(state, jobs)


def queue_triggers(out: Outcome, event: GameEvent, *, after: bool | None = None) -> None:
    """Collect the jobs that the event triggers. They wait until the running card or fight is done."""
    out.triggered += jobs_for_event(out, event, after=after)

"""The order in which effects, deaths and the abilities that they set off are resolved."""

from collections.abc import Iterable
from copy import copy

from companion.engine import effects, stats, targets, zones
from companion.engine.cards import Manual, Moment, aimed
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import Job, Minion, State

MAX_FACTS = 1000
MAX_QUEUE = 200


def run(out: Outcome, job: Job) -> None:
    """Run a job's effects in order, to their end or to one that the players must carry out."""
    while job.effects:
        effect, job.effects = job.effects[0], job.effects[1:]
        if isinstance(effect, Manual):
            job.instruction = effect.text
            job.dying = tuple(minion.id for minion in out.state.minions() if minion.dead)
            out.state.prompt = job
            out.tell(Fact(Kind.PROMPTED, job.rule, job.seat, source=job.source, text=effect.text))
            return
        effects.run(out, job, effect)
    settle(out, job)


def settle(out: Outcome, job: Job, touched: Iterable[Minion] | None = None) -> None:
    """Remove the dead, then queue new Entries, Deathrattles and one-off Fuses."""
    state = out.state
    spared = set(state.prompt.dying) - {job.target} if state.prompt else ()
    dead: list[Minion] = []
    stats.refresh(state, touched)
    # A death can end an aura that kept another minion alive.
    while dying := [minion for minion in state.minions() if minion.dead and minion.id not in spared]:
        for minion in dying:
            out.tell(Fact(Kind.DIED, job.rule, minion.side, minion.piece))
            zones.leave(out, minion)
        dead += dying
        if any(minion.card.auras for minion in dying):
            stats.refresh(state)
    hurt = [minion for minion in map(state.minion, set(job.newly_hurt)) if minion and minion.card.fuse]
    state.queue += job.summoned + abilities(state, dead, "deathrattle") + abilities(state, hurt, "fuse")
    if len(out.facts) > MAX_FACTS or len(state.queue) > MAX_QUEUE:
        raise Refusal(Reason.ENDLESS, "card-anatomy")


def abilities(state: State, minions: Iterable[Minion], moment: Moment) -> tuple[Job, ...]:
    """The active player's first, oldest minion first."""
    if not minions:
        return ()
    in_order = sorted(minions, key=lambda minion: (minion.side != state.active, minion.number))
    return tuple(job for minion in in_order for job in effects.ability(minion, moment))


def drain(out: Outcome) -> None:
    """Work through the queue until it is empty or a prompt waits."""
    state = out.state
    while state.queue and not state.prompt:
        job, state.queue = copy(state.queue[0]), state.queue[1:]
        if job.source:
            out.tell(Fact(Kind.TRIGGERED, job.rule, job.seat, job.source, text=job.moment))
        if job.target is None and aimed(job.effects):
            if targets.has_legal_target(state, job):
                job.needs_target = True
                state.prompt = job
                return
            out.tell(Fact(Kind.NO_TARGET, job.rule, job.seat, job.source))
        run(out, job)


def answer(out: Outcome, prompt: Job, target: str | None) -> None:
    job = copy(prompt)
    out.state.prompt = None
    if job.needs_target:
        job.target, job.needs_target = target, False
    job.instruction, job.dying = None, ()
    run(out, job)

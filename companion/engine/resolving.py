"""This module resolves effects, deaths and the abilities that they set off, in the order that the rules give.

A branch or a repeat puts its effects at the front of its job, so a paused job can be stored without a call stack.
"""

from collections.abc import Iterable
from copy import copy

from msgspec.structs import replace

from companion.engine import cards, chance, damage, effects, summoning, targeting, triggers, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.refusals import endless_chain
from companion.engine.rules import Rule
from companion.engine.selecting import Scope
from companion.engine.state import GameEvent, Job, Minion

MAX_FACTS = 1000
MAX_QUEUE = 200


def run(out: Outcome, job: Job) -> None:
    """Run a job's effects in order, until they end or one of them needs the players."""
    while job.effects:
        out.step()
        effect, rest = job.effects[0], job.effects[1:]
        if job.target is None and targeting.is_aimed(effect) and asks_for_target(out, job):
            return
        if isinstance(effect, cards.Choose) and not effect.random and job.choice is None:
            job.needs_choice = True
            pause(out, job)
            return
        job.effects = rest
        if isinstance(effect, cards.Manual):
            job.instruction = effect.text
            out.log(Fact(Kind.PROMPTED, job.rule, job.seat, source=job.source, text=effect.text))
            pause(out, job)
            return
        try:
            _carry_out(out, Scope(out.state, job, chance.Dice(out, job)), effect)
        except chance.RollWanted as wanted:
            job.effects, job.candidates = (effect, *rest), wanted.candidates
            pause(out, job)
            return
        job.rolls = ()
    if job.spell:
        out.log(Fact(Kind.SPELL_DISCARDED, Rule.SPELLS, job.seat, job.source))
    settle(out, job, ())  # Nothing needs refreshing, as each effect has refreshed what it touched.


def _carry_out(out: Outcome, scope: Scope, effect: cards.SimpleEffect | cards.If | cards.Choose | cards.Repeat) -> None:
    job = scope.job
    match effect:
        case cards.If():
            holds = scope.holds(effect.test)
            if not holds and not effect.otherwise:
                out.log(Fact(Kind.UNMET, Rule.CONDITIONS, job.seat, None, job.source))
            job.effects = (effect.then if holds else effect.otherwise) + job.effects
        case cards.Choose():
            if effect.random:
                mode = int(scope.roll([f"#{number + 1}" for number in range(len(effect.modes))])[1:]) - 1
            else:
                mode, job.choice = min(job.choice or 0, len(effect.modes) - 1), None
                out.log(Fact(Kind.CHOSE, Rule.CHOOSE_ONE, job.seat, None, job.source, mode + 1))
            job.effects = effect.modes[mode] + job.effects
        case cards.Repeat():
            if times := scope.number(effect.times):
                job.effects = (*effect.effects, *(replace(effect, times=times - 1),) * (times > 1), *job.effects)
        case _:
            effects.run(out, scope, effect)


def asks_for_target(out: Outcome, job: Job) -> bool:
    """Pause for a target and return True, unless the job has a target, has already asked, or has nobody to choose."""
    if job.target is not None or job.target_asked:
        return False
    job.target_asked = True
    if not targeting.legal_targets(out.state, job):
        out.log(Fact(Kind.NO_TARGET, job.rule, job.seat, job.source))
        return False
    job.needs_target = True
    pause(out, job)
    return True


def pause(out: Outcome, job: Job) -> None:
    """Make the job the waiting prompt. If another prompt was waiting, that one goes to the front of the queue."""
    state = out.state
    job.dying = tuple(minion.id for minion in state.minions() if minion.dead)
    job.triggered += tuple(out.triggered)
    out.triggered.clear()
    if state.prompt:
        state.queue = (state.prompt, *state.queue)
    state.prompt = job


def resume(out: Outcome) -> Job:
    """Remove the waiting job from the prompt and return it. The caller applies the answer and runs the job."""
    state = out.state
    assert state.prompt
    job = replace(state.prompt, needs_target=False, instruction=None, needs_choice=False, candidates=(), dying=())
    state.prompt = None
    if state.queue and state.queue[0].asks:
        state.prompt, state.queue = state.queue[0], state.queue[1:]
    return job


def settle(out: Outcome, job: Job, touched: Iterable[Minion] | None = None) -> None:
    """Remove the dead, then queue new Entries, Deathrattles, one-off Fuses and triggers."""
    state = out.state
    spared = set(state.prompt.dying) - {job.target} if state.prompt else ()
    dead: list[Minion] = []
    out.refresh(touched)
    # A death can end an aura that kept another minion alive.
    while dying := [minion for minion in state.minions() if minion.dead and minion.id not in spared]:
        _remove_dead(out, job, dying)
        dead += dying
        if state.has_dynamic_auras or state.has_triggers or any(minion.card.auras for minion in dying):
            out.refresh()
    queued = job.summoned
    if dead:
        queued += triggers.ordered_ability_jobs(state, dead, "deathrattle")
        reborn = [minion for minion in dead if "reborn" in minion.keywords]
        queued += tuple([Job(minion.side, Rule.REBORN, (), minion.piece, "rebirth") for minion in reborn])
    if job.newly_hurt:
        damaged = [minion for minion in map(state.minion, set(job.newly_hurt)) if minion and minion.card.fuse]
        queued += triggers.ordered_ability_jobs(state, damaged, "fuse")
    for event in job.afterwards:
        triggers.queue_triggers(out, event, after=True)
    state.queue += (*queued, *job.triggered, *out.triggered)
    out.triggered.clear()
    if len(out.facts) > MAX_FACTS or len(state.queue) > MAX_QUEUE:
        raise endless_chain()


def _remove_dead(out: Outcome, job: Job, dying: list[Minion]) -> None:
    state = out.state
    for minion in dying if state.has_triggers else ():
        triggers.queue_triggers(out, GameEvent("died", minion.piece))
    for fallen in [zones.as_fallen(state, minion) for minion in dying]:
        minion = fallen.minion
        out.log(Fact(Kind.DIED, job.rule, minion.side, minion.piece))
        zones.remove_minion(out, fallen, "nowhere" if "reborn" in minion.keywords else "pile")


def run_queue(out: Outcome) -> None:
    """Work through the queue until it is empty or a prompt waits."""
    state = out.state
    while state.queue and not state.prompt:
        out.step()
        job, state.queue = copy(state.queue[0]), state.queue[1:]
        if job.test and not Scope(state, job).holds(job.test):
            continue
        if job.moment == "blows":
            resolve_fight(out, job)
            continue
        if job.moment == "rebirth":
            summoning.return_reborn(out, job)
        elif job.source and job.effects and not job.is_spell:
            out.log(Fact(Kind.TRIGGERED, job.rule, job.seat, job.source, text=job.moment))
        if not (targeting.aimed_effects(state, job) and asks_for_target(out, job)):
            run(out, job)


def resolve_fight(out: Outcome, job: Job, touched: Iterable[Minion] | None = None) -> None:
    """Exchange the blows of a declared attack, unless a trigger has removed the attacker or the target."""
    assert job.source
    attacker, target = out.state.minion(job.source.id), out.state.body(job.target)
    if attacker and target:
        damage.exchange_blows(out, job, attacker, target)
        for event in job.afterwards:
            triggers.queue_triggers(out, event, after=True)
    job.afterwards = ()
    settle(out, job, touched)

"""One move sends every ready minion at one target, by making the single attacks one after another."""

from companion.engine import actions, legality, moves, resolving, turns
from companion.engine.facts import MAX_STEPS, Fact, Kind, Outcome, refusal_as_fact
from companion.engine.refusals import Reason, Refusal, endless_chain
from companion.engine.rules import Rule
from companion.engine.state import Minion, Seat, State


def carry_out(out: Outcome, seat: Seat, move: moves.AttackAll) -> None:
    """Make the attacks.

    `legality` has allowed the first one, and an override covers only the rules that the first one breaks.
    """
    target, first = out.state.piece(move.target), len(out.facts)
    sent = legality.ready_minions(out.state, seat)
    passed = {broken.reason for broken in legality.broken_rules(out.state, seat, move)} if move.force else set()
    # The attacks are listed beforehand, so that a minion that readies itself can't attack for ever.
    due = [minion.id for minion in sent for _ in range(max(2, minion.attacks_left))]
    made: list[str] = []
    stop = None
    for attacker in due:
        if _still_ready(out.state, seat, attacker):
            attack = moves.Attack(attacker, move.target)
            if not made:
                _attack(out, seat, attack)
            elif stop := _why_stop(out, seat, attack, passed) or _try_attack(out, seat, attack):
                break
            made.append(attacker)
    out.facts.insert(first, Fact(Kind.ALL_ATTACKED, Rule.COMBAT, seat, target, amount=len(set(made))))
    if stop:
        out.log(stop)
        for minion in sent:
            if left := _still_ready(out.state, seat, minion.id):
                out.log(Fact(Kind.STAYED, Rule.COMBAT, seat, left.piece, amount=made.count(left.id)))


def _still_ready(state: State, seat: Seat, minion_id: str) -> Minion | None:
    minion = state.minion(minion_id)
    return minion if minion and minion.side == seat and legality.is_ready(minion) else None


def _why_stop(out: Outcome, seat: Seat, attack: moves.Attack, passed: set[Reason]) -> Fact | None:
    if len(out.facts) > resolving.MAX_FACTS or out.steps > MAX_STEPS // 2:
        return refusal_as_fact(endless_chain(), Kind.ALL_STOPPED, seat)
    refusal = next(
        (broken for broken in legality.broken_rules(out.state, seat, attack) if broken.reason not in passed), None
    )
    return refusal_as_fact(refusal, Kind.ALL_STOPPED, seat) if refusal else None


def _attack(out: Outcome, seat: Seat, attack: moves.Attack) -> None:
    actions.attack(out, seat, attack)
    turns.resolve_pending(out)
    if out.state.prompt:
        out.refresh()


def _try_attack(out: Outcome, seat: Seat, attack: moves.Attack) -> Fact | None:
    """Make the attack. If it sets off an endless loop, take it back and return the fact that says why."""
    state, facts_before = out.state.clone(), len(out.facts)
    try:
        _attack(out, seat, attack)
    except Refusal as refusal:
        out.state = state
        del out.facts[facts_before:]
        out.triggered.clear()
        return refusal_as_fact(refusal, Kind.ALL_STOPPED, seat)
    return None

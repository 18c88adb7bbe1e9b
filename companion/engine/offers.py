"""Moves tried without being made. A preview is the move itself, applied to a copy."""

from collections.abc import Callable, Iterable

from companion.engine import game, legality, moves
from companion.engine.facts import Outcome
from companion.engine.refusals import Refusal
from companion.engine.state import OTHER, Seat, State

Verdict = Outcome | Refusal


def attempt(state: State, seat: Seat, move: moves.Move, deck: legality.Deck = legality.NO_DECK) -> Verdict:
    try:
        return game.apply(state, seat, move, deck)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def at_each(
    state: State,
    seat: Seat,
    aimed_at: Callable[[str], moves.Move],
    targets: Iterable[str] | None = None,
    deck: legality.Deck = legality.NO_DECK,
) -> dict[str, Verdict]:
    """The verdict on one move at each of the targets: every hero and minion, unless they are given."""
    if targets is None:
        targets = [piece.id for piece in state.pieces()]
    return {target: attempt(state, seat, aimed_at(target), deck) for target in targets}


def attacks(state: State, seat: Seat, attacker: str) -> dict[str, Verdict]:
    """The verdict on an attack at each enemy. `attacker` is a minion's id, or "hero"."""
    enemy = OTHER[seat]
    enemies = [enemy, *(minion.id for minion in state.sides[enemy].minions)]
    if attacker == "hero":
        return at_each(state, seat, moves.HeroAttack, enemies)
    return at_each(state, seat, lambda target: moves.Attack(attacker, target), enemies)


def on_own_turn(state: State, seat: Seat) -> State:
    """The position as `seat` would find it if the turn passed to them now, where it can pass."""
    passed = attempt(state, seat, moves.TakeTurn())
    return passed.state if isinstance(passed, Outcome) and passed.state.active == seat else state

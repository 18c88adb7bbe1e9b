"""Moves tried without being made. A preview is the move itself, applied to a copy."""

from collections.abc import Callable, Iterable

from companion.engine import game, moves
from companion.engine.facts import Outcome, OverBudget
from companion.engine.legality import NO_DECK, NamedCards
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import OTHER, Seat, State

# In the units of `Outcome.work`. Any preview may take a plain fight's worth, and the rest comes from what they share.
_PLAIN_PREVIEW = 16
_SHARED_BY_A_PAGE = 1200
_MOST_FOR_ONE = 300


class Untried:
    """A legal move that would take too long to preview."""


Verdict = Outcome | Refusal
Preview = Verdict | Untried


class Budget:
    """The work that one page's previews share, so that a tangled board can't hold up other tables."""

    def __init__(self) -> None:
        self._left = _SHARED_BY_A_PAGE

    def attempt(self, state: State, seat: Seat, move: moves.Move, deck: NamedCards = NO_DECK) -> Preview:
        share = min(self._left, _MOST_FOR_ONE)
        try:
            outcome = game.apply(state, seat, move, deck, allowed=_PLAIN_PREVIEW + share)
        except Refusal as refusal:
            self._left -= share if refusal.reason is Reason.ENDLESS else 0
            return refusal.with_traceback(None)
        except OverBudget:
            self._left -= share
            return Untried()
        self._left -= min(share, max(0, outcome.work + len(outcome.facts) - _PLAIN_PREVIEW))
        return outcome


def attempt(state: State, seat: Seat, move: moves.Move, deck: NamedCards = NO_DECK) -> Verdict:
    """One move in full, up to any roll."""
    try:
        return game.apply(state, seat, move, deck)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def at_each(
    state: State,
    seat: Seat,
    aimed_at: Callable[[str], moves.Move],
    targets: Iterable[str] | None = None,
    deck: NamedCards = NO_DECK,
    budget: Budget | None = None,
) -> dict[str, Preview]:
    """A preview of one move at each of the targets: every hero and minion, unless they are given."""
    if targets is None:
        targets = [body.id for body in state.bodies()]
    budget = budget or Budget()
    return {target: budget.attempt(state, seat, aimed_at(target), deck) for target in targets}


def attacks(state: State, seat: Seat, attacker: str, budget: Budget | None = None) -> dict[str, Preview]:
    """A preview of an attack at each enemy. `attacker` is a minion's id, or "hero"."""
    enemy = OTHER[seat]
    enemies = [enemy, *(minion.id for minion in state.sides[enemy].minions)]
    if attacker == "hero":
        return at_each(state, seat, moves.HeroAttack, enemies, budget=budget)
    return at_each(state, seat, lambda target: moves.Attack(attacker, target), enemies, budget=budget)


def on_own_turn(state: State, seat: Seat) -> State:
    """The position as `seat` would find it if the turn passed to them now, where it can pass."""
    passed = attempt(state, seat, moves.TakeTurn())
    return passed.state if isinstance(passed, Outcome) and passed.state.active == seat else state

"""A preview shows what a move would do, by applying the real move to a copy of the position."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from companion.engine import game, legality, moves
from companion.engine.facts import Outcome, OverBudget
from companion.engine.legality import NO_DECK, NamedCards
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import OTHER, Seat, State

# These are in the units of `Outcome.work`. Every preview may do the work of a plain fight, and takes any more from an
# allowance that the page's previews share.
_FREE_WORK_PER_FIGHT = 16
_SHARED_WORK_PER_PAGE = 1200
_MAX_SHARE_PER_PREVIEW = 300


class Untried:
    """This stands for a legal move that would take too long to preview."""


Attempt = Outcome | Refusal
Preview = Attempt | Untried


def _fights(state: State, seat: Seat) -> int:
    return sum(min(2, minion.attacks_left) for minion in state.sides[seat].minions)


class Budget:
    """A budget limits the work of one page's previews, so that a complicated board can't hold up other tables."""

    def __init__(self) -> None:
        self._left = _SHARED_WORK_PER_PAGE

    def attempt(self, state: State, seat: Seat, move: moves.Move, deck: NamedCards = NO_DECK) -> Preview:
        share = min(self._left, _MAX_SHARE_PER_PREVIEW)
        plain = _FREE_WORK_PER_FIGHT * (_fights(state, seat) if isinstance(move, moves.AttackAll) else 1)
        try:
            outcome = game.apply(state, seat, move, deck, allowed=plain + share)
        except Refusal as refusal:
            self._left -= share if refusal.reason is Reason.ENDLESS else 0
            return refusal.with_traceback(None)
        except OverBudget:
            self._left -= share
            return Untried()
        self._left -= min(share, max(0, outcome.work + len(outcome.facts) - plain))
        return outcome


def attempt(state: State, seat: Seat, move: moves.Move, deck: NamedCards = NO_DECK) -> Attempt:
    """Try one move with no budget. The move pauses at its first roll."""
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
    """Preview one move at each of the targets, which are all heroes and minions by default.

    With the default targets, a spell that has no legal target gets that same refusal at every one of them.
    """
    if targets is None:
        targets = [body.id for body in state.bodies()]
        if isinstance(move := aimed_at(seat), moves.Play):
            refusal = legality.check(state, seat, replace(move, target=None), deck)
            if refusal and refusal.reason is Reason.NO_LEGAL_TARGET:
                return dict.fromkeys(targets, refusal)
    budget = budget or Budget()
    return {target: budget.attempt(state, seat, aimed_at(target), deck) for target in targets}


def attacks(state: State, seat: Seat, attacker: str, budget: Budget | None = None) -> dict[str, Preview]:
    """Preview an attack at each enemy. `attacker` is a minion's id, "hero" or "all"."""
    enemy = OTHER[seat]
    enemies = [enemy, *(minion.id for minion in state.sides[enemy].minions)]
    if attacker == "all":
        return at_each(state, seat, moves.AttackAll, enemies, budget=budget)
    if attacker == "hero":
        return at_each(state, seat, moves.HeroAttack, enemies, budget=budget)
    return at_each(state, seat, lambda target: moves.Attack(attacker, target), enemies, budget=budget)


def on_own_turn(state: State, seat: Seat) -> State:
    """Return the position that `seat` would have if the turn passed to them now, or `state` if it can't pass."""
    passed = attempt(state, seat, moves.TakeTurn())
    return passed.state if isinstance(passed, Outcome) and passed.state.active == seat else state

"""A count is the health and crystals that players kept on a phone while the server was unreachable.

This module applies a count to the game.
"""

from typing import Annotated

from msgspec import Meta

from companion.engine import legality, moves, resolving, turns
from companion.engine.cards import MAX_NUMBER, Change, Value
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import OTHER, SEATS, Job, Seat, State, hero

Turn = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class Counted(Value, frozen=True):
    """These are the numbers that were counted for one side."""

    health: Change
    crystals: moves.CrystalCount
    ready: moves.CrystalCount


def apply_count(state: State, seat: Seat, turn: int, sides: dict[Seat, Counted]) -> Outcome:
    """Pass turns until the count's turn, and set its numbers.

    A count from an earlier turn sets only health. This raises `Refusal` if the current turn could not end.
    """
    if refusal := legality.check(state, state.active, moves.EndTurn()):
        raise refusal
    out = Outcome(state.clone())
    for _ in range(turn - state.turn):
        _pass_turn(out)
    now = out.state
    out.facts.insert(0, Fact(Kind.COUNT_TAKEN, Rule.CORRECTIONS, now.active, before=state.turn, after=now.turn))
    for player in SEATS:
        side, counted = now.sides[player], sides[player]
        side.health = counted.health
        withheld = side.crystals - side.ready
        if turn >= state.turn:
            side.crystals, side.ready, side.locked = counted.crystals, counted.ready, min(side.locked, counted.crystals)
        if turn > state.turn and side.locked:  # The count may have begun before the table logged the Overload.
            side.ready = min(side.ready, max(0, side.crystals - withheld))
        for field, rule in (("health", Rule.HERO_HEALTH), ("crystals", Rule.CRYSTALS), ("ready", Rule.CRYSTALS)):
            before, after = getattr(state.sides[player], field), getattr(side, field)
            if before != after:
                out.log(Fact(Kind.CORRECTED, rule, seat, hero(player), before=before, after=after, text=field))
    resolving.settle(out, Job(seat, Rule.CORRECTIONS))
    turns.resolve_pending(out)
    return out


def _pass_turn(out: Outcome) -> None:
    """Pass the turn, and end temporary bonuses. Draws and abilities already happened on paper, so they are skipped."""
    state, passing = out.state, Outcome(out.state)
    turns.end_bonuses(passing)
    side = state.sides[OTHER[state.active]]
    cards = side.hand, side.deck, side.discard
    turns.begin(passing, OTHER[state.active])
    side.hand, side.deck, side.discard = cards
    state.queue = ()
    out.facts += [fact for fact in passing.facts if fact.kind in (Kind.BONUS_ENDED, Kind.SWITCHED_SIDES, Kind.DIED)]

"""These functions gain, spend and lock crystals, and record the changes of cost that effects leave."""

from msgspec.structs import replace

from companion.engine import cards
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.selecting import on_side
from companion.engine.state import MAX_CRYSTALS, SEATS, Job, PriceMark, Seat, Side, hero
from companion.engine.zones import MAX_REMEMBERED


def _within_limits(count: int) -> int:
    return max(0, min(MAX_CRYSTALS, count))


def spend(side: Side, amount: int) -> tuple[int, int]:
    """Spend crystals, and return the ready count before and after.

    The count never goes below 0, even under an override. A negative amount is a refund.
    """
    before, side.ready = side.ready, _within_limits(side.ready - amount)
    return before, side.ready


def renew(out: Outcome, seat: Seat) -> None:
    """Give the player a new crystal and refill their crystals, as their turn begins."""
    side = out.state.sides[seat]
    before = side.crystals
    side.crystals = min(MAX_CRYSTALS, before + 1)
    side.locked = min(side.overload, side.crystals)
    side.ready = _within_limits(side.crystals - side.locked + side.crystals_next_turn)
    side.crystals_next_turn = side.overload = 0
    out.log(Fact(Kind.TURN_BEGAN, Rule.TURN_ORDER, seat, amount=side.ready, before=before, after=side.crystals))
    if side.locked:
        out.log(Fact(Kind.LOCKED, Rule.OVERLOAD, seat, amount=side.locked))


def change(out: Outcome, job: Job, seat: Seat, amount: int, effect: cards.Crystals) -> None:
    side = out.state.sides[seat]
    if effect.lasting:
        kind, before = Kind.CRYSTALS_OWNED, side.crystals
        after = side.crystals = _within_limits(before + amount)
        if amount < 0:
            side.ready = min(side.ready, side.crystals)
        elif effect.filled:
            side.ready = _within_limits(side.ready + after - before)
    elif seat == out.state.active:
        kind, before = Kind.CRYSTALS_NOW, side.ready
        after = side.ready = _within_limits(before + amount)
    else:
        kind, before = Kind.CRYSTALS_NEXT_TURN, side.crystals_next_turn
        after = side.crystals_next_turn = before + amount
    out.log(Fact(kind, Rule.CRYSTALS, seat, hero(seat), job.source, amount, before, after))


def unlock(side: Side) -> None:
    side.ready = _within_limits(side.ready + side.locked)
    side.locked = side.overload = 0


def mark_price(side: Side, mark: PriceMark) -> None:
    side.prices = (*side.prices, mark)[-MAX_REMEMBERED:]


def reprice(out: Outcome, job: Job, effect: cards.Reprice, change: int) -> None:
    state = out.state
    for seat in SEATS:
        if on_side(effect.price.side, seat, job.seat):
            next_turn = state.turn + 1 + (seat == state.active)
            turn = {"this_turn": state.turn, "next_turn": next_turn, "game": None}[effect.during]
            price = replace(effect.price, change=change, side="own")
            mark_price(state.sides[seat], PriceMark(price, job.source, turn, effect.once))
    out.log(Fact(Kind.AFFECTED, Rule.COSTS, job.seat, None, job.source, effect=effect))

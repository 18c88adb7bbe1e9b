"""This module works out what a card costs to play.

The printed cost is changed by the minions in play, then by the marks that effects have left, and last by the card's own
text.
"""

from collections.abc import Iterator

from companion.engine.cards import Card, Price
from companion.engine.rules import Rule
from companion.engine.selecting import Scope, card_fits, on_side, summarise_card
from companion.engine.state import Job, Part, Piece, PriceMark, Seat, Side, State


def _is_for(price: Price, card: Card, side: Side) -> bool:
    where = price.where
    if price.kind not in ("card", card.kind) or not card_fits(where, summarise_card(card), card.name):
        return False
    for within, number in ((where.attack, card.attack), (where.health, card.health)):
        if within and (number is None or not within.holds(number)):
            return False
    return not (price.first and any(price.kind in ("card", one.kind) and card_fits(where, one) for one in side.plays))


def _mark_applies(mark: PriceMark, state: State, card: Card, side: Side) -> bool:
    return mark.turn in (None, state.turn) and mark.key in (None, card.key) and _is_for(mark.price, card, side)


def _prices(state: State, seat: Seat, card: Card) -> Iterator[tuple[Price, Seat, Piece | None]]:
    side = state.sides[seat]
    for minion in state.minions():
        for price in () if minion.silenced else minion.card.prices:
            if on_side(price.side, seat, minion.side) and _is_for(price, card, side):
                yield price, minion.side, minion.piece
    yield from ((mark.price, seat, mark.source) for mark in side.prices if _mark_applies(mark, state, card, side))
    yield from ((price, seat, Piece("spell", seat, card.name)) for price in card.prices if price.kind == "self")


def parts(state: State, seat: Seat, card: Card) -> tuple[Part, ...]:
    """Return the changes that turn the printed cost into the price."""
    found, cost = [], card.cost or 0
    for price, owner, source in _prices(state, seat, card):
        scope = Scope(state, Job(owner, Rule.COSTS, source=source))
        if scope.holds(price.test):
            changed = max(min(cost, price.floor), cost + scope.signed_number(price.change))
            change = (changed if price.exactly is None else price.exactly) - cost
            cost += change
            if change:
                found.append(Part(Rule.COSTS, source, change))
    return tuple(found)


def price(state: State, seat: Seat, card: Card) -> int:
    return (card.cost or 0) + sum(part.amount for part in parts(state, seat, card))


def in_force(state: State, seat: Seat) -> bool:
    """Return whether anything on the table may change what this player pays for a card that the app doesn't know."""
    return any(mark.turn in (None, state.turn) for mark in state.sides[seat].prices) or any(
        price.kind != "self" and on_side(price.side, seat, minion.side)
        for minion in state.minions()
        if not minion.silenced
        for price in minion.card.prices
    )


def use_one_off_prices(state: State, seat: Seat, card: Card) -> None:
    side = state.sides[seat]
    side.prices = tuple(mark for mark in side.prices if not (mark.once and _mark_applies(mark, state, card, side)))

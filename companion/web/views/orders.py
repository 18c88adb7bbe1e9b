"""A move as a key carries it: with what the page has still to ask for, such as a mode, a place or a target."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine import aiming, moves, pricing
from companion.engine.cards import Card, Effect, Effects, If, aimed, every_effect
from companion.engine.state import MAX_CRYSTALS, Seat, State
from companion.web.words import cards

DEAREST_PRINTED_COST = 25
_PRINTED_COSTS_OFFERED = 4


class Order(msgspec.Struct, frozen=True, omit_defaults=True):
    move: moves.Move
    label: str
    price: int | None = None
    minion: bool = False
    aimed: bool = False
    places: bool = False
    modes: "tuple[Order, ...]" = ()
    random: "tuple[Order, ...]" = ()  # the same effect, with chance to pick its target
    extra: dict[str, object] | None = None  # for the move's envelope


class Offer(NamedTuple):
    card: Card
    order: Order


def label(card: Card) -> str:
    return cards.title(card) if card.name or card.kind == "minion" else cards.gist(card) or cards.title(card)


def effects_label(effects: Effects) -> str:
    words = cards.effects(effects)
    return words[:1].upper() + words[1:]


def _names_own_neighbours(value: object) -> bool:
    if isinstance(value, dict):
        if value.get("beside") and value.get("ref") == "self":
            return True
        value = [inner for name, inner in value.items() if name != "card"]
    return isinstance(value, list | tuple) and any(map(_names_own_neighbours, value))


def minds_its_place(card: Card) -> bool:
    return card.kind == "minion" and _names_own_neighbours(msgspec.to_builtins(card))


def row_matters(state: State, seat: Seat) -> bool:
    return any(not one.silenced and minds_its_place(replace(one.card, entry=())) for one in state.sides[seat].minions)


def to_play(state: State, seat: Seat, card: Card, text: str = "") -> Order:
    """A minion's Entry is aimed once the minion is down, at a prompt."""
    price, places, minion = pricing.price(state, seat, card), minds_its_place(card), card.kind == "minion"

    def order(words: str, choice: int | None = None) -> Order:
        needs_target = not minion and bool(aiming.aimed(state, aiming.card_job(state, seat, card, choice)))
        extra: dict[str, object] | None = {"text": text} if text else None
        return Order(moves.Play(card, choice=choice), words, price, minion, needs_target, places, extra=extra)

    choose = aiming.first_choice(card.entry if minion else card.effects)
    modes = tuple(order(effects_label(mode), index) for index, mode in enumerate(choose.modes)) if choose else ()
    return replace(order(label(card)), modes=modes)


def offer(state: State, seat: Seat, card: Card) -> Offer:
    return Offer(card, to_play(state, seat, card))


def by_price(state: State, seat: Seat, known: Iterable[Card]) -> dict[int, list[Offer]]:
    """Under the crystal that really pays for each."""
    shelves: dict[int, list[Offer]] = {price: [] for price in range(MAX_CRYSTALS + 1)}
    for card in known:
        if card.cost is not None and (price := pricing.price(state, seat, card)) in shelves:
            shelves[price].append(offer(state, seat, card))
    return shelves


def depends_on_the_table(card: Card) -> bool:
    """Whether its price, or its need of a target, can change with any move."""
    return bool(card.prices) or any(isinstance(effect, If) for effect in every_effect(card.effects))


def printed_costs(state: State, seat: Seat, card: Card, paid: int) -> tuple[int, ...]:
    """What may be printed on a new card that is played for `paid`, the likeliest first."""
    if not (card.prices or pricing.in_force(state, seat)):
        return (paid,)
    costs = range(DEAREST_PRINTED_COST + 1)
    fitting = [cost for cost in costs if pricing.price(state, seat, replace(card, cost=cost)) == paid]
    return tuple(dict.fromkeys([*fitting[:_PRINTED_COSTS_OFFERED], paid]))


def by_hand(effect: Effect, target: str | None = None, *, for_card: bool = False) -> Order:
    needs_target = target is None and bool(aimed((effect,)))
    return Order(moves.ByHand(effect, target, for_card), effects_label((effect,)), aimed=needs_target)

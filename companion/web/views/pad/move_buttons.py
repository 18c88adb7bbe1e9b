"""A move as a key carries it: with what the page has still to ask for, such as a mode, a place or a target."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext import excerpts
from companion.cardtext.pad.text_editing import is_secret, names_a_secret
from companion.engine import moves, pricing, targeting
from companion.engine.cards import Card, Choose, Effect, Effects, If, Manual, aimed, every_effect
from companion.engine.state import MAX_CRYSTALS, Seat, State
from companion.web.common.language import _
from companion.web.words import card_words

DEAREST_PRINTED_COST = 25
_PRINTED_COSTS_OFFERED = 4


class ButtonMove(msgspec.Struct, frozen=True, omit_defaults=True):
    move: moves.Move
    label: str
    price: int | None = None
    minion: bool = False
    aimed: bool = False
    places: bool = False
    modes: "tuple[ButtonMove, ...]" = ()
    asks: str = ""  # the question that the modes answer, unless they are the card's own "Choose one"
    answer: str = ""  # on this order's key, among the answers
    random: "tuple[ButtonMove, ...]" = ()  # the same effect, with chance to pick its target
    entry_aimed: bool = False  # a drag may give the Entry its target
    no_target: bool = False  # it needs one, and none is legal
    secret: str = ""  # a face-down card's key, which stays in the browser
    extra: dict[str, object] | None = None  # for the move's envelope


class CardButton(NamedTuple):
    card: Card
    button_move: ButtonMove
    text: str = ""  # as printed


def label(card: Card) -> str:
    return (
        card_words.title(card)
        if card.name or card.kind == "minion"
        else card_words.gist(card) or card_words.title(card)
    )


def effects_label(effects: Effects) -> str:
    words = card_words.effects(effects)
    return words[:1].upper() + words[1:]


def _names_own_neighbours(value: object) -> bool:
    if isinstance(value, dict):
        if value.get("beside") and value.get("ref") == "self":
            return True
        value = [inner for name, inner in value.items() if name != "card"]
    return isinstance(value, list | tuple) and any(map(_names_own_neighbours, value))


def affects_neighbours(card: Card) -> bool:
    return card.kind == "minion" and _names_own_neighbours(msgspec.to_builtins(card))


def row_matters(state: State, seat: Seat) -> bool:
    return any(
        not one.silenced and affects_neighbours(replace(one.card, entry=())) for one in state.sides[seat].minions
    )


def face_down(price: int, card: Card, key: str = "") -> ButtonMove:
    """The move holds only what the card does to the crystals, so nothing else of it can reach the opponent."""
    move = moves.Lay(cost=price, spell=card.kind == "spell", overload=card.overload, printed=card.cost)
    return ButtonMove(move, _("Lay it face down"), price, secret=key)


def to_play(state: State, seat: Seat, card: Card, text: str = "") -> ButtonMove:
    """A minion's Entry is aimed once the minion is down, at a prompt."""
    price, places, minion = pricing.price(state, seat, card), affects_neighbours(card), card.kind == "minion"
    if is_secret(text or _unread_start(card), card.kind) or names_a_secret(card.name or ""):
        return face_down(price, card, card.key)

    def button_move(words: str, choice: int | None = None) -> ButtonMove:
        job = targeting.card_job(state, seat, card, choice)
        wanted, legal = bool(targeting.aimed(state, job)), bool(targeting.legal_targets(state, job))
        return ButtonMove(
            moves.Play(card, choice=choice), words, price, minion, legal and not minion, places,
            entry_aimed=legal and minion, no_target=wanted and not (legal or minion),
            extra={"text": text} if text else None,
        )  # fmt: skip

    choose = targeting.first_choice(card.entry if minion else card.effects)
    labels = _mode_labels(choose, text, "entry" if minion else "effects") if choose else ()
    return replace(
        button_move(label(card)), modes=tuple(button_move(words, index) for index, words in enumerate(labels))
    )


def _mode_labels(choose: Choose, text: str, moment: str) -> tuple[str, ...]:
    printed = text and excerpts.ability(text, moment)
    return (printed and excerpts.modes(printed, len(choose.modes))) or tuple(map(effects_label, choose.modes))


def _unread_start(card: Card) -> str:
    """For a card that is known without its text."""
    first = card.effects[0] if card.effects else None
    return first.text if isinstance(first, Manual) else card.note or ""


def card_button(state: State, seat: Seat, card: Card, text: str) -> CardButton:
    return CardButton(card, to_play(state, seat, card, text), text)


def by_price(buttons: Iterable[CardButton]) -> dict[int, list[CardButton]]:
    """Under the crystal that really pays for each."""
    by_cost: dict[int, list[CardButton]] = {price: [] for price in range(MAX_CRYSTALS + 1)}
    for one in buttons:
        if one.card.cost is not None and one.button_move.price in by_cost:
            by_cost[one.button_move.price].append(one)
    return by_cost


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


def by_hand(effect: Effect, target: str | None = None, *, for_card: bool = False) -> ButtonMove:
    needs_target = target is None and bool(aimed((effect,)))
    return ButtonMove(moves.ByHand(effect, target, for_card), effects_label((effect,)), aimed=needs_target)
